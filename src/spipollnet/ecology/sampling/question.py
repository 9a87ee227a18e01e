"""The tables, figures and wording of the account of sampling."""

from spipollnet.config import Config
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import listed, percent

_MOST_NAMED = 3


def _sampling_findings(tables: Tables) -> list[str]:
    plants = tables["completeness"].dropna(subset="completeness")
    if plants.empty:
        return []
    least = plants.nsmallest(_MOST_NAMED, "completeness")["plant"]
    return [
        f"On a typical plant, at most about {percent(plants['completeness'].median())} of the "
        "insect taxa that visit it have been recorded."
        + f" The lists are least complete for {listed(least)}."
        * (len(plants) > _MOST_NAMED)
    ]


def _on_completeness(config: Config) -> list[str]:
    fewest = config.survey.min_sessions_per_insect
    on_rare_insects = (
        "These estimates, and the mean number of taxa per session at each level of experience, "
        f"also counted the insects recorded in fewer than {fewest} sessions, which the network "
        "leaves out."
    )
    return [
        "With sessions as the sampling units, we estimated the number of insect taxa on each plant "
        "by Chao2 (Chao 1987), in its bias-corrected form where no insect was recorded exactly "
        "twice, and the sample coverage (Chao and Jost 2012).",
        "A plant's completeness was its recorded number of taxa over the estimated one.",
        *[on_rare_insects] * (fewest > 1),
    ]


SAMPLING = Question(
    "Sampling",
    (
        Figure(
            "sampling",
            "sampling.draw.sampling",
            {"panels": "work/sampling.parquet"},
            from_records=True,
            uses_palette=True,
        ),
        Figure(
            "completeness",
            "sampling.draw.completeness",
            {"plants": "tables/completeness.csv", **TAXA},
            from_records=True,
        ),
    ),
    (
        Table(
            "completeness",
            "Sampling completeness",
            {
                "insects_observed": "Insect taxa recorded",
                "insects_certain": "Fewest that the names allow",
                "chao2": "Taxa estimated (Chao2)",
                "coverage": "Sample coverage",
                "completeness": "Share of them recorded",
            },
            latex=True,
            columns=leading(
                "plant", "insects_observed", "chao2", "completeness", "coverage", "sessions"
            ),
        ),
    ),
    answer=Answer(
        "sampling.compute.describe_survey",
        ("network", "sightings"),
        files={name: f"work/{name}.parquet" for name in ("taxa", "observed", "sampling")},
    ),
    note=(
        "Insects that are too rare for the network count here, so a plant may have more than in "
        "the look-up. Chao2 estimates the least number of taxa that visit a plant. Coverage is "
        "the chance that its next record is of an insect already found on it. Records named only "
        "to genus are shared among that genus's species, so they may stand for species that were "
        "not named on the plant."
    ),
    findings=_sampling_findings,
    methods=_on_completeness,
    references=(
        "Chao, A. (1987). Estimating the population size for capture-recapture data with unequal "
        "catchability. Biometrics 43, 783-791. doi:10.2307/2531532.",
        "Chao, A. and Jost, L. (2012). Coverage-based rarefaction and extrapolation: standardizing "
        "samples by completeness rather than size. Ecology 93, 2533-2547. doi:10.1890/11-1952.1.",
    ),
)
