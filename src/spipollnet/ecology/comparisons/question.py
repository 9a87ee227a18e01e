"""The tables, figures and wording of the comparisons."""

from spipollnet.ecology.common import standard
from spipollnet.ecology.question import (
    INDEX_TITLES,
    TAXA,
    Answer,
    Figure,
    Question,
    Table,
    Tables,
    leading,
)
from spipollnet.prose import counted, itemised, listed

_MOST_COMPARISONS, _MOST_NAMED = 6, 3
_FALSE_RATE = 0.05


def _comparison_findings(tables: Tables) -> list[str]:
    keys, findings = ["by", "first", "second"], []
    pairs = tables["comparisons"].groupby(keys, sort=False)
    for key, indices in pairs:
        links, insects, turnover = (
            tables[name][(tables[name][keys] == list(key)).all(axis=1)]
            for name in ("comparison_links", "comparison_insects", "turnover")
        )
        opening = f"From {key[1]} to {key[2]} ({key[0]})"
        if indices["low"].isna().all():
            reason = indices["reason"].iloc[0]
            findings.append(
                f"{opening}, the networks cannot be compared. {reason.removesuffix('.')}"
            )
            continue
        clear = indices[indices["changed"].eq(True)]
        moves = [
            f"{title[0].lower()}{title[1:]} is {'higher' if rise > 0 else 'lower'}"
            for title, rise in zip(
                clear["index"].map(INDEX_TITLES), clear["difference"], strict=True
            )
        ]
        called = insects[insects["changed"].eq(True)]
        more, less = (
            listed(rows.sort_values("ratio", ascending=rising)["insect"], _MOST_NAMED) or "none"
            for rows, rising in (
                (called.query("ratio > 1"), False),
                (called.query("ratio < 1"), True),
            )
        )
        findings.append(
            f"{opening}, on the same {counted(indices['plants'].iloc[0], 'plant')}: "
            f"{listed(moves) or 'no index of the network clearly differs'}. "
            f"Of {counted(insects['low'].count(), 'insect')} compared, clearly recorded more often "
            f"in {key[2]}: {more}. Clearly less often: {less}."
            f"{standard.on_errors(called, 'difference')}"
            f"{standard.on_hanging(insects, 'difference')} "
            + _on_rewiring(turnover["chance_rewired"].iloc[0], links["rewired"].eq(True).sum())
        )
    return itemised(findings, _MOST_COMPARISONS)


def _on_rewiring(chance: float, named: int) -> str:
    if chance < 1 - _FALSE_RATE:
        return "There is no clear sign that insects changed their choice of plants (rewiring)"
    which = f"{counted(named, 'link')} can be named" if named else "no single link is sure"
    return f"Some insects also changed their choice of plants (rewiring), and {which}"


_ANSWER = Answer(
    "comparisons.compute.compare_groups",
    ("fit", "network", "sightings"),
    lambda config: (
        config.ecology.model_dump(
            mode="json", include={"sessions_per_plant", "draws", "periods", "compare"}
        )
        | {"seed": config.training.seed}
    ),
)
_GROUPS = ("first", "second")
_PAIR = {"by": "Compared by", "changed": "Clear change"} | standard.LABELS
COMPARISONS = Question(
    "Comparisons",
    tables=(
        Table(
            "comparisons",
            "Differences in the indices",
            _PAIR
            | {"difference": "Second minus first", "effort": "Sessions on each plant"}
            | {"first_value": "In the first", "second_value": "In the second"},
            columns=leading(*_GROUPS, "index", "difference", "low", "high", "changed"),
            latex=True,
        ),
        Table(
            "comparison_links",
            "The links that differ",
            _PAIR
            | {
                "change": "Change in the chance of a record",
                "first_chance": "Chance in the first",
                "second_chance": "Chance in the second",
                "from_commonness": "Part due to the insect's commonness",
                "from_rewiring": "Part due to rewiring",
                "rewiring_ratio": "Times as often as commonness explains",
            },
            columns=leading("plant", "insect", *_GROUPS, "change", "low", "high", "changed"),
        ),
        Table(
            "comparison_insects",
            "Insects that are more or less common",
            _PAIR | {"ratio": "Times as often in the second"},
            columns=leading("insect", *_GROUPS, "ratio", "low", "high", "changed"),
        ),
        Table(
            "turnover",
            "The turnover of links",
            _PAIR
            | {
                "value": "Share of links that differ",
                "chance_rewired": "Chance that any link was rewired",
                "beyond_chance": "Beyond two surveys of one group",
            },
            columns=leading(*_GROUPS, "part", "value", "low", "high"),
        ),
    ),
    answer=_ANSWER,
    note=(
        "Groups are compared on the same plants, with equal effort, experience and other "
        "covariates. When an insect is commoner, all its links grow. Rewiring is a move of one "
        "link beyond that. " + standard.NOTE
    ),
    only_if=lambda config: config.ecology.periods or config.ecology.compare,
    findings=_comparison_findings,
    methods=lambda config: [
        "Groups were compared on the plants with ten sessions in each, by moving one sample of "
        "sessions into each group in turn within every draw, for the reference observer.",
        "Rewiring was the ratio between groups of a link's records to those that the model "
        "expected given its insect's other links, with evidence discounted for clustering by "
        "observer, site or project, under a spike-and-slab prior learnt from all links.",
        "Indices were compared between surveys of equal effort drawn from the two networks, and "
        "the Sørensen dissimilarity of their links was split into turnover of taxa and turnover "
        "among shared taxa (Poisot et al. 2012) over a common denominator (Fründ 2021).",
        *standard.METHODS,
        "A link's change was called only with its insect's, or if it was rewired. An index was "
        "taken to depend on a source as the records of all insects together did.",
        *[
            "No interval was given between periods for an insect whose identification changed, nor "
            "for the whole network if such insects held half of the records."
        ]
        * bool(config.ecology.periods),
    ],
    references=(
        "Poisot, T., Canard, E., Mouillot, D., Mouquet, N. and Gravel, D. (2012). The "
        "dissimilarity of species interaction networks. Ecology Letters 15, 1353-1361.",
        "Fründ, J. (2021). Dissimilarity of species interaction networks: how to partition "
        "rewiring and species turnover components. Ecosphere 12, e03653.",
        standard.REFERENCE,
    ),
    notes="notes_on_comparisons",
    kind="comparisons",
    keeps={"comparisons": ("by", "first", "second", "index", "plants")},
)

PERIODS = Question(
    "Periods",
    (
        Figure(
            "periods", "comparisons.draw.periods", {"changes": "tables/period_changes.csv", **TAXA}
        ),
    ),
    (Table("period_changes", "The change in each link", shown=False),),
    answer=_ANSWER,
    only_if=lambda config: config.ecology.periods,
    notes="notes_on_periods",
    kind="comparisons",
)
