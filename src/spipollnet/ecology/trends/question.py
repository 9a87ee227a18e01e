"""The tables, figures and wording of the trends."""

from typing import TYPE_CHECKING

from spipollnet.ecology.common import standard
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import counted, interval, itemised, listed, signed

if TYPE_CHECKING:
    import pandas as pd

    from spipollnet.network.matrices import Network

RATE = ("percent_a_year", "percent_low", "percent_high")
_MOST_NAMED = 3
_CHANGES = ["increasing", "declining"]
_SHARED = {"shared increase": "rising", "shared decline": "falling"}


def yearly_change(percent: float) -> str:
    return f"{signed(percent, '.1f')}%"


def on_whole(whole: "pd.Series") -> str:
    """The trend of all insects together, to follow "the" or "in Lyon, the"."""
    subject = "trend of all insects together"
    if whole["status"] == "not assessable":
        return f"{subject} cannot be assessed. {whole['reason']}"
    return f"{subject} is {whole['status']}: {_rate(whole)}. {whole['reason']}".strip()


def _rate(row: "pd.Series") -> str:
    ends = interval(row["percent_low"], row["percent_high"], yearly_change)
    if row["status"] in _CHANGES:
        ends += f"; {standard.on_error(row['chance_wrong'])}"
    return f"{yearly_change(row['percent_a_year'])} a year ({ends})"


def _trend_findings(tables: Tables) -> list[str]:
    trends = tables["trends"]
    whole, insects = trends.iloc[0], trends[trends["rank"] == "insect"]
    assessed = insects[insects["slope"].notna()]
    if trends["slope"].isna().all():
        return [f"No trend can be assessed. {whole['reason']}"]
    counts = assessed["status"].value_counts()
    tally = [f"{counts.get(s, 'none')} {s}" for s in _CHANGES]
    tally += [f"{counts[s]} {how} with the rest" for s, how in _SHARED.items() if s in counts]
    tally += [f"{counts.get(s, 'none')} {s}" for s in ("stable", "uncertain")]
    called = assessed[assessed["status"].isin(_CHANGES)]
    how_many = "all" if len(assessed) == len(insects) else len(assessed)
    findings = [
        f"These are trends in the odds of a record, and not in abundance. The {on_whole(whole)}",
        f"Of {counted(len(insects), 'insect')}, {how_many} can be assessed: {listed(tally)}."
        + " Uncertain does not mean stable." * ("uncertain" in counts)
        + f"{standard.on_errors(called, 'change')}{standard.on_hanging(assessed, 'change')}",
    ]
    for status, rows in called.sort_values("chance_wrong", kind="stable").groupby("status"):
        items = [f"{row['taxon']} is {status}: {_rate(row)}" for _, row in rows.iterrows()]
        findings += itemised(items, _MOST_NAMED)
    return findings


def _trend_methods(network: "Network", tables: Tables) -> list[str]:
    trends, yearly = tables.get("trends"), tables.get("yearly")
    # A withheld table has no status, and then the methods say what was done.
    if trends is not None and trends["status"].eq("not assessable").all():
        return [f"No trend could be assessed. {trends['reason'].iloc[0]}"]
    used = set() if yearly is None else set(yearly["year"].dropna())
    thin = sorted(set(network.year_of_session.tolist()) - used) if used else []
    places = "half-degree squares" if network.has_positions else "sites"
    return [
        "Yearly indices moved one fixed sample of sessions to each year, for the reference "
        "observer.",
        *[
            f"They left out {listed(map(str, thin))}, for having under 100 sessions and under 5% "
            "of those of the usual year."
        ]
        * bool(thin),
        "A taxon's trend was the least-squares slope of its yearly index in log odds, and its "
        "interval also held the scatter of the years about that line.",
        *[
            "A group's interval also allowed for insects of one family sharing half of the "
            "variance of trends."
        ]
        * bool(trends is not None and trends["rank"].eq("family").any()),
        *standard.METHODS,
        "An insect's change counted as its own only if it also went beyond what insects shared, "
        "which guards against a change in effort per session (Isaac et al. 2014). A taxon was "
        "stable if its interval lay within 0.03 a year of zero.",
        f"To be assessed, a taxon needed two observers, and one of its {places}, to span both "
        "halves of the years, and an unchanged identification: records that did not start or stop "
        "at once, and a steady share of its group's records fully identified or validated. A "
        "group's trend left out the insects whose identification changed, and needed the rest to "
        "hold half of its records.",
    ]


_TRENDS = {"trends": "tables/trends.csv"}
TRENDS = Question(
    "Trends",
    (
        Figure(
            "trends", "trends.draw.trajectories", {**_TRENDS, "yearly": "tables/yearly.csv", **TAXA}
        ),
        Figure("winners_losers", "trends.draw.winners_and_losers", _TRENDS | TAXA),
    ),
    (
        Table(
            "trends",
            "The trend of all insects, each order, each family and each insect",
            {
                "slope": "Slope (log odds a year)",
                "percent_a_year": "Change in odds a year (%)",
                "percent_in_all": "Change in odds over all years (%)",
                "relative_slope": "Slope against the median insect",
                "percent_of_effort": "Change in effort that would explain it (%)",
            }
            | standard.LABELS,
            columns=leading("taxon", "status", *RATE, "chance_wrong"),
        ),
        Table("yearly", "The yearly index", shown=False),
    ),
    answer=Answer(
        "trends.compute.estimate_trends",
        ("fit", "network", "sightings"),
        files={"trend_draws": "work/draws/trends.nc"},
    ),
    note=(
        "A trend is in the odds that the reference observer records the insect, and not in its "
        "abundance. Stable means that the 95% interval lies within 3% a year of no change. "
        "Uncertain means that the records cannot tell, and is no evidence of stability. A shared "
        "decline or increase is that of insects in general, and not the insect's own. "
        f"{standard.NOTE}"
    ),
    findings=_trend_findings,
    methods=lambda _: [_trend_methods],
    references=(
        "Isaac, N. J. B., van Strien, A. J., August, T. A., de Zeeuw, M. P. and Roy, D. B. (2014). "
        "Statistics for citizen science: extracting signals of change from noisy ecological data. "
        "Methods in Ecology and Evolution 5, 1052-1060.",
        standard.REFERENCE,
    ),
    notes="notes_on_trends",
    draws="trend_draws",
    kind="trends",
    keeps={"trends": ("records", "taxon", "rank", "order")},
)
