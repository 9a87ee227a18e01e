"""The tables, figures and wording of the effects of experience."""

from spipollnet.ecology.common import standard
from spipollnet.ecology.question import (
    TAXA,
    VERDICT,
    Answer,
    Figure,
    Question,
    Table,
    Tables,
    leading,
)
from spipollnet.prose import counted, interval, itemised, naming_among

_NAMED_INSECTS = 3


def _missed_by_novices(tables: Tables) -> list[str]:
    responses = tables["experience_responses"]
    if responses.empty:
        return []
    clear = responses[responses["clear"].eq(True)]
    more, less = clear[clear["odds_ratio"] > 1], clear[clear["odds_ratio"] < 1]
    insects = counted(len(responses), "insect")
    if more.empty and less.empty:
        return [f"Of {insects}, none is clearly recorded more or less often with experience."]
    # How far the interval stays from no effect, whichever way that lies.
    margin = clear["low"].where(clear["odds_ratio"] > 1, 1 / clear["high"])
    surest = clear.loc[margin.sort_values(ascending=False, kind="stable").index]
    called = naming_among(responses["insect"])
    clearest = [
        f"{called(row.insect)}: {_times(row.odds_ratio)} times "
        f"({interval(row.low, row.high, _times)})"
        for row in surest.itertuples()
    ]
    more_are, less_are = (
        f"{len(rows) or 'none'} {'are' if len(rows) > 1 else 'is'}" for rows in (more, less)
    )
    return [
        f"Of {insects}, {more_are} clearly recorded more often by experienced observers than by "
        f"novices, and {less_are} recorded less often."
        f"{standard.on_errors(clear, 'difference')}{standard.on_hanging(responses, 'difference')}"
        " The clearest, with the odds of a record after ten times as many sessions:",
        *itemised(clearest, _NAMED_INSECTS),
    ]


def _times(ratio: float) -> str:
    """With enough digits that a clear ratio near 1, or a small one, is not rounded away."""
    return f"{ratio:.2f}" if ratio < 1.1 else f"{ratio:.1f}"


NOVICES = Question(
    "Which insects novices miss",
    (
        Figure(
            "experience",
            "experience.draw.experience",
            {"responses": "tables/experience_responses.csv", **TAXA},
        ),
    ),
    (
        Table(
            "experience_responses",
            "Odds ratios per tenfold experience",
            {"sessions": "Records", "odds_ratio": "Times the odds, with tenfold experience"}
            | standard.LABELS,
            latex=True,
            columns=leading("insect", "odds_ratio", "low", "high", "clear"),
        ),
    ),
    answer=Answer("experience.compute.measure_responses", ("fit", "network")),
    note=(
        "Experience is the number of sessions that an observer has made so far, and a novice has "
        "made few. An odds ratio of 2 "
        "means that ten times the experience doubles the odds of recording the insect, on the same "
        "plant and in the same conditions. Under 1, veterans may have stopped recording a familiar "
        "insect. " + standard.NOTE
    ),
    findings=_missed_by_novices,
    kind="experience",
    keeps={"experience_responses": ("sessions", "insect", "insect_order", "model")},
    methods=lambda _: [
        "An insect's response to experience was the odds ratio of a record for a tenfold rise in "
        "the observer's number of sessions, given the covariates.",
        "It was the model's mean slope from the least experience to that of the reference "
        "observer, with a 95% interval of 1.96 standard deviations of its posterior draws each "
        "way.",
        *standard.METHODS,
    ],
    references=(standard.REFERENCE,),
)

CORRECTION = Question(
    "Correcting for experience",
    (
        Figure(
            "difference",
            "experience.draw.difference",
            {"changes": "work/differences.parquet", **TAXA, **VERDICT},
        ),
    ),
    (
        Table(
            "confounding",
            "What goes with experience",
            {"label": "Covariate", "r2": "Share of experience explained"},
            columns=lambda _: ["label", "r2", "confounded"],
            from_records=True,
        ),
    ),
    answer=Answer(
        "experience.differences.measure_correction",
        ("network", "predicted"),
        files={"changes": "work/differences.parquet"},
    ),
    notes="notes_on_confounding",
    kind="experience",
    note=(
        "A covariate is confounded with experience if experienced observers and novices differ in "
        "it, as when "
        "they watch in different places. The effects of the two are then hard to tell apart."
    ),
    methods=lambda _: [
        "We measured the confounding of experience with each covariate by the adjusted R² of a "
        "linear regression on that covariate alone."
    ],
)
