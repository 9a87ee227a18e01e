"""The table, figure and wording of the indicator."""

from typing import TYPE_CHECKING

from spipollnet.ecology.question import TAXA, Figure, Question, Table, Tables
from spipollnet.ecology.trends.question import TRENDS
from spipollnet.prose import counted, interval

if TYPE_CHECKING:
    from spipollnet.network.matrices import Network


def _findings(tables: Tables) -> list[str]:
    """It calls no change of its own, and repeats what the trend found."""
    whole = tables["indicator"].query("rank == 'all'")
    first, last = whole.iloc[0], whole.iloc[-1]
    if not last["insects"]:
        return [f"There is no indicator for all insects together. {last['reason']}"]
    is_against = {"increasing": last["indicator"] < 100, "declining": last["indicator"] > 100}
    return [
        f"With {first['year']} at 100, the indicator of {counted(last['insects'], 'insect')} "
        f"stands at {last['indicator']:.0f} in {last['year']} "
        f"({interval(last['low'], last['high'], '{:.0f}'.format)}). "
        "That compares two single years: over all years, the trend of all "
        f"insects together is {last['trend']}."
        + " The trend also gives common insects more weight than the indicator does."
        * bool(is_against.get(last["trend"]))
    ]


def _methods(_: "Network", tables: Tables) -> list[str]:
    indicator = tables.get("indicator")
    if indicator is not None and indicator["insects"].eq(0).all():
        return []
    return [
        "The indicator of a group that had a trend was the geometric mean of the yearly indices of "
        "its assessed insects, with the first year at 100 and no smoothing. Its interval came from "
        "the joint draws, and took the set of insects as fixed."
    ]


INDICATOR = Question(
    "Indicator",
    (Figure("indicator", "indicator.draw.lines", {"indicator": "tables/indicator.csv", **TAXA}),),
    (Table("indicator", "The indicator of all insects and each order", shown=False),),
    answer=TRENDS.answer,
    note=(
        "The indicator is the geometric mean of the insects' chances of a record, so a rare insect "
        "counts as much as a common one, and a halving cancels a doubling. It is no measure of "
        "abundance. Every year is compared with the first, which may have been good or bad: take "
        "a rise or a fall from the trends."
    ),
    findings=_findings,
    methods=lambda _: [_methods],
    kind="trends",
)
