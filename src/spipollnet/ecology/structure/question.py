"""The tables, figures and wording of the indices."""

from functools import partial
from typing import TYPE_CHECKING

from spipollnet.config import Config
from spipollnet.config.catalogue import MODELS, giving_probabilities
from spipollnet.ecology.question import VERDICT, Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import counted, interval

if TYPE_CHECKING:
    from spipollnet.network.matrices import Network


def _index_findings(tables: Tables) -> list[str]:
    """Of the first model that the verdict lets stand. Those of the raw records would mislead."""
    rows = tables["indices"].dropna(subset="value")
    rows = rows[rows["network"].isin(MODELS) & (rows["index"] == "h2")]
    if rows.empty:
        return []
    h2 = rows.iloc[0]
    return [
        f"On a scale from 0 (insects share all plants alike) to 1 (each keeps to its own), the "
        f"network's specialisation is {h2['value']:.2f} "
        f"({interval(h2['low'], h2['high'], '{:.2f}'.format)}). Shuffled records would give "
        f"{h2['null_mean']:.2f}."
    ]


def _on_indices(config: Config, network: "Network", _: Tables) -> list[str]:
    draws, effort = config.ecology.webs, config.ecology.sessions_per_plant
    each = counted(effort, "session") if effort else "the survey's median number of sessions"
    resampled = (
        "For the observed network, the 95% interval of an index was 1.96 standard deviations each "
        f"way over {draws} bootstrap samples of the observers."
    )
    drawn = (
        f"For a model of probabilities, an index was its mean over {draws} surveys drawn from the "
        f"model with {each} on every plant, and its 95% interval was 1.96 standard deviations each "
        "way over those surveys."
    )
    return [
        "We described each network by its connectance, its nestedness (NODF, Almeida-Neto et al. "
        "2008; weighted NODF, Almeida-Neto and Ulrich 2011), its specialisation (H2′, Blüthgen et "
        "al. 2006) and its modularity (Barber 2007, on weighted links, taking the best partition "
        "that a search from random starts found).",
        "H2′ was the continuous form, whose bounds on entropy are not held to whole numbers of "
        "records, so it can differ from the integer form.",
        "We described each taxon by its number of partners, its strength (Bascompte et al. 2006) "
        "and its specialisation (d′, Blüthgen et al. 2006).",
        "Links were weighted by their numbers of records, and taxa with no link were left out.",
        *[resampled] * (network.sessions["observer"].nunique() > 1),
        *[drawn] * bool(giving_probabilities(config.models)),
        "The null model shuffled the records among the pairs, and kept the total of every plant "
        "and every insect (Patefield 1981).",
    ]


INDICES = Question(
    "Network indices",
    (
        Figure(
            "indices",
            "structure.draw.indices",
            {"values": "tables/indices.csv", **VERDICT},
        ),
    ),
    (
        Table(
            "indices",
            "Indices of the whole network",
            {
                "null_mean": "Expected by chance",
                "null_low": "By chance: 95% interval, low",
                "null_high": "By chance: 95% interval, high",
            },
            latex=True,
            columns=leading("index", "network", "value", "low", "high", "null_mean"),
        ),
        Table(
            "taxon_indices",
            "Indices of each taxon",
            columns=leading("taxon", "index", "value", "low", "high", "network"),
        ),
    ),
    answer=Answer(
        "structure.compute.compute_indices",
        ("network", "chances"),
        lambda config: {
            "effort": config.ecology.sessions_per_plant,
            "draws": config.ecology.webs,
            "seed": config.training.seed,
        },
        priority=1,
    ),
    note=(
        "Connectance is the share of pairs that are linked. Nestedness is high when specialists "
        "use a subset of the generalists' partners. Specialisation runs from 0 (none) to 1. "
        "Modularity is how far links fall into separate groups. “By chance” is what an index would "
        "be if records were shuffled among the pairs, with each taxon keeping its total. Indices "
        "depend on effort, so compare them only at the same number of sessions."
    ),
    findings=_index_findings,
    methods=lambda config: [partial(_on_indices, config)],
    kind="indices",
    keeps={"indices": ("network", "index"), "taxon_indices": ("network",)},
    references=(
        "Almeida-Neto, M., Guimarães, P., Guimarães, P. R., Loyola, R. D. and Ulrich, W. (2008). A "
        "consistent metric for nestedness analysis in ecological systems: reconciling concept and "
        "measurement. Oikos 117, 1227-1239. doi:10.1111/j.0030-1299.2008.16644.x.",
        "Almeida-Neto, M. and Ulrich, W. (2011). A straightforward computational approach for "
        "measuring nestedness using quantitative matrices. Environmental Modelling & Software 26, "
        "173-178. doi:10.1016/j.envsoft.2010.08.003.",
        "Barber, M. J. (2007). Modularity and community detection in bipartite networks. Physical "
        "Review E 76, 066102. doi:10.1103/PhysRevE.76.066102.",
        "Bascompte, J., Jordano, P. and Olesen, J. M. (2006). Asymmetric coevolutionary networks "
        "facilitate biodiversity maintenance. Science 312, 431-433.",
        "Blüthgen, N., Menzel, F. and Blüthgen, N. (2006). Measuring specialization in species "
        "interaction networks. BMC Ecology 6, 9. doi:10.1186/1472-6785-6-9.",
        "Patefield, W. M. (1981). Algorithm AS 159: an efficient method of generating random R × C "
        "tables with given row and column totals. Applied Statistics 30, 91-97. "
        "doi:10.2307/2346669.",
    ),
)
