"""What drives the network, and what to plant."""

from spipollnet.report.analyses.declaration import TAXA, Analysis, Figure, Table

SEASON = Analysis(
    "Season and temperature",
    (Figure("phenology", "ecology.phenology", {"responses": "work/phenology.parquet", **TAXA}),),
    (Table("phenology", "Insects per session", shown=False),),
    applies=lambda config: config.leading_model,
    rests_on=lambda config: config.leading_model,
)

ANALYSES = [SEASON]
