"""The tables, figures and wording of the trends."""

from typing import TYPE_CHECKING

from spipollnet.ecology.common import standard
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import listed

if TYPE_CHECKING:
    import pandas as pd

_MOST_NAMED = 3
_CHANGES = ["increasing", "declining"]
_SHARED = {"shared increase": "rising", "shared decline": "falling"}


def _trend_findings(tables: Tables) -> list[str]:
    trends = tables["trends"]
    whole, insects = trends.iloc[0], trends[trends["rank"] == "insect"]
    assessed = insects[insects["slope"].notna()]
    if trends["slope"].isna().all():
        return [f"No trend can be assessed. {whole['reason']}"]

    def rate(row: "pd.Series") -> str:
        columns = ["percent_a_year", "percent_low", "percent_high"]
        return "{:+.1f}% a year, from {:+.1f}% to {:+.1f}%".format(*row[columns])

    measured = f"It is {rate(whole)}" * (whole["status"] != "not assessable")
    measured += f" ({standard.on_error(whole['chance_wrong'])})" * (whole["status"] in _CHANGES)
    overall = f"{measured}{'. ' * bool(measured)}{whole['reason']}".strip()
    counts = assessed["status"].value_counts()
    tally = [f"{counts.get(s, 0)} {s}" for s in ("stable", "uncertain")]
    tally += [f"{counts[s]} {how} with the rest" for s, how in _SHARED.items() if s in counts]
    tally += [f"{counts.get(s, 0)} {s}" for s in _CHANGES]
    called = assessed[assessed["status"].isin(_CHANGES)]
    findings = [
        f"The trend in the odds of a record for all insects together is {whole['status']}. "
        f"{overall} Of {len(insects)} insects, {len(assessed)} can be assessed: {listed(tally)}."
        f"{standard.on_errors(called, 'change')}{standard.on_hanging(assessed, 'change')}"
    ]
    findings[0] += " These are trends in the chance of a record, and not in abundance."
    for status, rows in called.groupby("status"):
        findings += [
            f"- {row['taxon']} is {status} ({rate(row)}; {standard.on_error(row['chance_wrong'])})."
            for _, row in rows.nsmallest(_MOST_NAMED, "chance_wrong").iterrows()
        ]
    return findings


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
                "percent_in_all": "Change over all years (%)",
                "relative_slope": "Slope against the median insect",
                "percent_of_effort": "Change in effort that would explain it (%)",
            }
            | standard.LABELS,
            columns=leading("taxon", "status", "percent_a_year", "percent_low", "percent_high"),
        ),
        Table("yearly", "The yearly index", shown=False),
    ),
    answer=Answer("trends.compute.estimate_trends", ("fit", "network", "sightings")),
    note=(
        "A trend is in the chance that a new observer records the insect, and not in its "
        "abundance. Stable means that the interval lies within 3% a year of no change. Uncertain "
        "means that the records cannot tell, and is no evidence of stability. A shared decline or "
        f"increase is that of insects in general, and not the insect's own. {standard.NOTE}"
    ),
    findings=_trend_findings,
    methods=lambda _: [
        "Yearly indices moved one fixed sample of sessions to each year, at the reference "
        "experience. Years with under 100 sessions were left out if they also had under 5% of "
        "those of the usual year.",
        "A taxon's trend was the least-squares slope of its yearly index in log odds, and its "
        "interval also held the scatter of the years about that line. Insects whose identification "
        "changed were left out of their group, which was not assessed if they held over half of "
        "its records.",
        *standard.METHODS,
        "An insect's change counted as its own only if it also went beyond what insects shared, "
        "which guards against a change in effort per session (Isaac et al. 2014). A taxon was "
        "stable if its interval lay within 0.03 a year of zero.",
        "A taxon was not assessed if fewer than four years were left, if fewer than two of its "
        "observers, or none of its half-degree squares, spanned both halves of those years, if its "
        "records started or stopped at once, or if the share of its group's records that were "
        "fully identified or validated changed over the years.",
    ],
    references=(
        "Isaac, N. J. B., van Strien, A. J., August, T. A., de Zeeuw, M. P. and Roy, D. B. (2014). "
        "Statistics for citizen science: extracting signals of change from noisy ecological data. "
        "Methods in Ecology and Evolution 5, 1052-1060.",
        standard.REFERENCE,
    ),
    notes="notes_on_trends",
    kind="trends",
    keeps={"trends": ("records", "taxon", "rank", "order")},
)
