"""What experience does to the records."""

from spipollnet.report.analyses.declaration import INTERVAL, TAXA, Analysis, Figure, Table

EXPERIENCE = Analysis(
    "What experience does",
    (
        Figure(
            "experience",
            "ecology.experience",
            {"responses": "tables/experience_responses.csv", **TAXA},
        ),
        Figure(
            "difference",
            "heatmaps.difference",
            {"changes": "work/differences.parquet", **TAXA},
        ),
    ),
    (
        Table("experience_responses", "Odds ratios per tenfold experience", INTERVAL, latex=True),
        Table("confounding", "What goes with experience", {"r2": "Share of experience explained"}),
    ),
)

ANALYSES = [EXPERIENCE]
