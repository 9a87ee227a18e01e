"""How the survey was made, and how complete it is."""

from spipollnet.report.analyses.declaration import Analysis, Figure, Table

SAMPLING = Analysis(
    "Sampling",
    (
        Figure("sampling", "sampling.sampling", {"panels": "work/sampling.parquet"}),
        Figure("completeness", "sampling.completeness", {"plants": "tables/completeness.csv"}),
    ),
    (Table("completeness", "Sampling completeness", {"chao2": "Insects estimated"}, latex=True),),
)

ANALYSES = [SAMPLING]
