"""The tables, figures and wording of the comparison of radii."""

from spipollnet.config import Config
from spipollnet.config.covariates import in_metres
from spipollnet.ecology.question import Answer, Question, Table, Tables, leading
from spipollnet.prose import listed


def _radius_findings(tables: Tables) -> list[str]:
    radii = tables["radii"]
    if radii.empty:
        return []

    def named(verdict: str) -> list[str]:
        chosen = radii.loc[radii["verdict"].str.startswith(verdict), "radius_m"]
        return [f"land cover within {in_metres(r)}" if r else "no land cover" for r in chosen]

    text = f"The records of held-out observers are predicted best with {named('best')[0]}."
    if close := named("within noise"):
        text += f" Its lead over {listed(close)} is within noise."
    if worse := named("worse"):
        text += f" It does clearly better than {listed(worse)}."
    return [text]


def _has_radii(config: Config) -> bool:
    has_rasters = config.land_cover.files or not config.survey.files
    return bool(has_rasters) and len(config.land_cover.radii_m) > 1


RADII = Question(
    "The radius of the land cover",
    tables=(
        Table(
            "radii",
            "How well each radius predicts held-out observers",
            {
                "radius_m": "Radius in metres (0 is no land cover)",
                "log_loss": "Log loss (lower is better)",
                "gap": "Gap to the best",
            },
            columns=leading("radius_m", "verdict", "gap", "low", "high"),
        ),
    ),
    answer=Answer(
        "radius.compute.compare_radii",
        ("radius_losses",),
        lambda config: {"used_m": config.land_cover.radii_m[0]},
    ),
    note="All other results use the first radius that is listed.",
    only_if=_has_radii,
    findings=_radius_findings,
    methods=lambda _: [
        "Radii of land cover were compared by their log loss in a three-fold cross-validation over "
        "observers, with 95% intervals of the paired differences from a jackknife over observers."
    ],
    notes="notes_on_radii",
    kind="effects",
)
