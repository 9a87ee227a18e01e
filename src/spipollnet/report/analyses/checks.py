"""How far the models can be trusted."""

from spipollnet.report.analyses.declaration import Analysis, Figure, Table

MODEL_CHECKS = Analysis(
    "Model checks",
    (
        Figure("reliability", "diagnostics.reliability", {"bins": "tables/reliability.csv"}),
        Figure("latent", "diagnostics.latent", {"positions": "work/latent.parquet"}),
        Figure("training", "diagnostics.training", {"losses": "work/training.parquet"}),
    ),
    (
        Table(
            "metrics_summary",
            "Scores, mean ± sd over trials",
            latex=True,
            arranged_by="spipollnet.report.tables:table_2",
        ),
        Table(
            "audit",
            "Does experience still show?",
            {"effect": "Rank correlation", "r2_new_observers": "Experience predicted (R²)"},
            latex=True,
        ),
        Table("unseen_observers", "Predictions for observers who were held out"),
        Table(
            "model_checks",
            "Convergence, and the model against the data",
            {"low": "Allowed, from", "high": "to"},
        ),
        Table("fits", "Fits in the trials"),
        Table("final_fits", "Fits on all links"),
        Table("metrics", "Scores of each trial", shown=False),
        Table("reliability", "Calibration, bin by bin", shown=False),
    ),
    note=(
        "In the scores, hsic, cor and rejected concern an auto-encoder's latent means, less "
        "what its covariates explain, and any other model's insects per session. Hidden links "
        "were shown to the models as absences, so probabilities are scaled up by their share "
        "before calibration is scored."
    ),
)

ANALYSES = [MODEL_CHECKS]
