"""The tables and wording of the plan for next year."""

import calendar

from spipollnet.ecology.next_sessions import limits
from spipollnet.ecology.question import Answer, Question, Table, Tables, leading
from spipollnet.prose import counted, listed, percent

_MOST_NAMED = 3


def _plan_findings(tables: Tables) -> list[str]:
    steps, needs = tables["next_sessions"], tables["sessions_needed"]
    if steps.empty:
        return []
    commonest = steps.value_counts(["plant", "month"]).index
    which = listed((f"{plant} in {calendar.month_name[m]}" for plant, m in commonest), _MOST_NAMED)
    findings = (
        f"Next year, {steps['sessions'].sum():,} well-placed sessions would remove about "
        f"{percent(steps['gain'].sum())} of the uncertainty (the variance) in the least settled "
        f"findings. By plant and month, the plan asks most often for {which}."
    )
    if len(needs):
        counts = needs["sessions_needed"].dropna()
        usual = (
            f", typically with {counts.quantile(0.5, 'lower'):,.0f} more sessions"
            if len(counts)
            else ""
        )
        findings += (
            f" Of {counted(len(needs), 'uncertain trend')}, {len(counts)} could be settled by "
            f"{limits.YEARS_AHEAD} more years of the survey{usual}, if the trends are as large as "
            "they seem."
        )
    return [findings]


NEXT_SESSIONS = Question(
    "Where to go next",
    tables=(
        Table(
            "next_sessions",
            "Sessions for next year, the most useful first",
            {
                "gain": "Share of the uncertainty removed",
                "gain_so_far": "Removed so far",
                "degrees": "Width of the cell (°)",
                "watched": "Such sessions so far",
                "helps_most": "Helps most",
            },
            columns=leading("step", "plant", "month", "latitude", "longitude", "gain"),
        ),
        Table(
            "sessions_needed",
            "About how many more sessions each uncertain trend needs",
            {
                "sessions_needed": "Sessions needed",
                "would_show": "It would then be",
                "percent_a_year": "Change in odds a year (%)",
            },
            columns=leading("insect", "sessions_needed", "would_show", "percent_a_year"),
        ),
    ),
    answer=Answer("next_sessions.compute.plan_sessions", ("draws", "links", "trends")),
    note=(
        f"Each step asks for {limits.SESSIONS_A_STEP} sessions on a plant, in a month and a cell "
        "where it has been watched before. The position is the cell's middle: go anywhere in it, "
        "to different sites, and send different people. Add these to the usual sessions, since "
        "trends also need people to return to their sites. The sessions that a trend needs are "
        f"spread over {limits.YEARS_AHEAD} years and placed as the survey's were. That number is "
        "rough, and holds only if the trend is as large as it now seems."
    ),
    findings=_plan_findings,
    methods=lambda _: [
        f"Further sessions were chosen {limits.SESSIONS_A_STEP} at a time, each time for the "
        "greatest expected relative fall in the posterior variance of up to "
        f"{limits.MOST_TRENDS} uncertain trends and {limits.MOST_LINKS} uncertain links, with "
        "equal weight on the two kinds, for observers, sites and a year that the survey has not "
        "yet had."
    ],
    kind="links",
)
