"""The tables, figure and wording of the shifts."""

from typing import TYPE_CHECKING

from spipollnet.ecology.common import standard
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import counted, interval, itemised

if TYPE_CHECKING:
    import pandas as pd

    from spipollnet.network.matrices import Network

SHIFTED = ["earlier", "later"]
_MOST_NAMED = 3


def _findings(tables: Tables) -> list[str]:
    shifts = tables["season_shifts"]
    whole, assessed = shifts.iloc[0], shifts.dropna(subset="days_per_decade")
    if assessed.empty:
        return [f"No shift of season can be assessed. {whole['reason']}"]
    insects = assessed[assessed["rank"] == "insect"]
    if whole["status"] in SHIFTED:
        opening = f"The average insect flies {_shift(whole)}."
    elif whole["status"] == "uncertain":
        ends = interval(whole["low"], whole["high"], _days)
        opening = f"The average insect's shift of season is uncertain (each decade, {ends})."
    else:
        opening = "The average insect's shift of season cannot be assessed."
    called = insects[insects["status"].isin(SHIFTED)]
    earlier, later = ((called["status"] == status).sum() or "none" for status in SHIFTED)
    tally = f"{earlier} clearly earlier and {later} later" if len(called) else "no clear shift"
    # A lone order would repeat the average insect.
    orders = assessed[assessed["rank"] == "order"]
    orders = orders[orders["status"].isin(SHIFTED) & (orders["insects"] != whole["insects"])]
    return [
        f"{opening} Among the {counted(len(insects), 'insect')} that can be assessed: {tally}."
        f"{standard.on_errors(called, 'shift')}{standard.on_hanging(insects, 'shift')}",
        *_items(orders),
        *_items(called),
    ]


def _items(called: "pd.DataFrame") -> list[str]:
    rows = called.sort_values("chance_wrong").iterrows()
    return itemised((f"{row['taxon']}: {_shift(row)}" for _, row in rows), _MOST_NAMED)


def _shift(row: "pd.Series") -> str:
    least, most = sorted([abs(row["low"]), abs(row["high"])])
    return (
        f"{abs(row['days_per_decade']):.1f} days {row['status']} each decade "
        f"({interval(least, most, '{:.1f}'.format)}; {standard.on_error(row['chance_wrong'])})"
    )


def _days(shift: float) -> str:
    return f"{abs(shift):.1f} days {SHIFTED[int(shift > 0)]}"


def _methods(_: "Network", tables: Tables) -> list[str]:
    shifts = tables.get("season_shifts")
    if shifts is not None and shifts["status"].eq("not assessable").all():
        return ["No shift of season could be assessed."]
    return [
        "An insect's shift of season was the change, from the first year "
        "to the last, in the mean day of its fitted chance of a record over the surveyed weeks. "
        "Each week had the same sample of sessions, with their plants, places and weather, in both "
        "years. A group's shift was the mean of its insects'.",
        "The interval of a shift also held the scatter of early and late years, from each year's "
        "pull on the estimate. Shifts were assessed and called as trends were, but not for an "
        "insect that was at half of its peak or more in the first or the last surveyed week.",
    ]


SHIFTS = Question(
    "Shifts of season",
    (
        Figure(
            "season_shifts",
            "shifts.draw.shifts_and_seasons",
            {"shifts": "tables/season_shifts.csv", "curves": "tables/season_curves.csv", **TAXA},
        ),
    ),
    (
        Table(
            "season_shifts",
            "The shift of all insects, each order and each insect",
            {
                "days_per_decade": "Days a decade (negative is earlier)",
                "insects": "Insects assessed",
            }
            | standard.LABELS,
            columns=leading("taxon", "status", "days_per_decade", "low", "high"),
        ),
        Table("season_curves", "Each season in the first year and the last", shown=False),
    ),
    answer=Answer(
        "shifts.compute.estimate_shifts",
        ("draws", "sightings"),
        files={"shift_draws": "work/draws/shifts.nc"},
    ),
    note=(
        "A shift is in the mean day of the flight season. Years are compared on the same days, "
        "plants and places, so observers who go out earlier do not cause one. Uncertain means that "
        f"the records cannot tell, and is no evidence that a season stayed put. {standard.NOTE}"
    ),
    findings=_findings,
    methods=lambda _: [_methods],
    draws="shift_draws",
    kind="seasons",
    keeps={"season_shifts": ("records", "taxon", "rank", "order")},
)
