"""What has changed, and what differs between groups of sessions."""

from spipollnet.report.analyses.declaration import INTERVAL, TAXA, Analysis, Figure, Table

TURNOVER_NOTE = (
    "The intervals between periods ignore that observers and sites come and go, which alone can "
    "make an index seem to change. Do not take them as evidence of a change in the insects."
)

PERIODS = Analysis(
    "Periods",
    (Figure("periods", "heatmaps.periods", {"changes": "tables/period_changes.csv", **TAXA}),),
    (
        Table("period_indices", "Indices by period", INTERVAL, latex=True),
        Table("period_changes", "The change in each link", shown=False),
    ),
    note=TURNOVER_NOTE,
    applies=lambda config: config.ecology.periods,
)

ANALYSES = [PERIODS]
