"""The tables, figures and wording of the seasons."""

from typing import TYPE_CHECKING

from spipollnet.config.covariates import CELSIUS
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import counted

if TYPE_CHECKING:
    from spipollnet.network.matrices import Network


def _season_methods(network: "Network", _: Tables) -> list[str]:
    weather = [c for c in network.features.covariates if c.role == "weather"]
    return [
        "The number of insect taxa per session in each group was predicted over the central 95% of "
        "the days of the year"
        + ", and of the temperatures" * any(c.unit == CELSIUS for c in weather)
        + ", for the reference observer, in a sample of sessions that kept their plants and places."
        + " Each day brought the weather of real sessions." * bool(weather)
    ]


SEASON = Question(
    "Season and temperature",
    (
        Figure(
            "phenology", "seasons.draw.phenology", {"responses": "work/phenology.parquet", **TAXA}
        ),
    ),
    (Table("phenology", "Insect taxa per session", shown=False),),
    answer=Answer(
        "seasons.compute.predict_phenology",
        ("best_fits", "network", "advice"),
        lambda config: {"seed": config.training.seed},
        {"by_group": "work/phenology.parquet"},
    ),
    only_if=lambda config: config.leading_model,
    kind="seasons",
    methods=lambda _: [_season_methods],
)


def _flight_findings(tables: Tables) -> list[str]:
    seasons = tables["flight_seasons"]
    given = seasons.dropna(subset="length")
    if given.empty:
        return ["The records give no insect a flight season."]
    return [
        f"{len(given)} of {counted(len(seasons), 'insect')} can be given a flight season, which "
        f"typically lasts {given['length'].median():.0f} of the days that were surveyed. These "
        "are the days with at least half of its peak chance of a record, and it also flies on "
        "others."
    ]


FLIGHT = Question(
    "Flight seasons",
    tables=(
        Table(
            "flight_seasons",
            "When each insect is most often recorded",
            {
                "peak": "Peak (day of the year)",
                "length": "Days in the season",
                "sessions": "Records",
                "first": "Season starts",
                "last": "Season ends",
                "records_inside": "Share of its records in the season",
            },
            columns=leading("insect", "first", "last", "length", "length_low", "length_high"),
        ),
    ),
    answer=Answer("seasons.flight.find_flight_seasons", ("draws",)),
    note=(
        "The season is the days on which one session's chance of recording the insect is at least "
        "half that at the peak, on the plants and at the places watched on those days. Day 91 is "
        "1 April, and day 182 is 1 July. A season may have a gap, where the chance dips or nobody "
        "watched, and then it has fewer days than lie between its first and its last. The curve is "
        "smooth, so generations merge and a very short season comes out too long."
    ),
    methods=lambda _: [
        "An insect's flight season was the surveyed days on which its fitted chance of a record "
        "was at least half of its peak. That chance was averaged over each week's own sessions at "
        "even effort, for the reference observer, and smoothed with a standard deviation of seven "
        "days. No season was given that held under a third of the insect's records, with or "
        "without any one observer, project or year."
    ],
    findings=_flight_findings,
    notes="notes_on_flight",
    kind="seasons",
    keeps={"flight_seasons": ("sessions", "insect", "insect_order")},
)
