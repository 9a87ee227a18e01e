"""The tables, figures and wording of the checks on the models."""

from spipollnet.ecology.question import Figure, Question, Table, leading

_SCORES = {
    "auc1": "Ranking of hidden records (AUC1)",
    "ap1": "Precision on hidden records (AP1)",
    "auc2": "Ranking of hidden pairs, from one session a plant (AUC2)",
    "ap2": "Precision on hidden pairs, from one session a plant (AP2)",
    "auc3": "Ranking of hidden pairs, from the network (AUC3)",
    "ap3": "Precision on hidden pairs, from the network (AP3)",
    "hsic": "Dependence on experience (HSIC)",
    "cor": "Correlation with experience",
    "rejected": "Trials with a significant dependence on experience",
    "log_loss": "Log loss (lower is better)",
    "brier": "Brier score (lower is better)",
    "predicted_over_observed": "Records predicted for each one observed",
    "calibration_error": "Calibration error (share of the records)",
}
_STATUS = {"status": {"ok": "sound"}}

MODEL_CHECKS = Question(
    "Model checks",
    (
        Figure("reliability", "checks.draw.reliability", {"bins": "tables/reliability.csv"}),
        Figure(
            "latent",
            "checks.latent.latent",
            {"positions": "work/latent.parquet"},
            uses_palette=True,
        ),
        Figure("training", "checks.draw.training", {"losses": "work/training.parquet"}),
    ),
    (
        Table(
            "metrics_summary",
            "Scores on hidden records, mean ± standard deviation over trials",
            latex=True,
            arranged_by="spipollnet.report.tables:table_2",
            words={"score": _SCORES},
        ),
        Table(
            "audit",
            "Does experience still show?",
            {
                "channel": "Where it was sought",
                "given": "Allowing for",
                "effect": "Rank correlation with experience",
                "r2_new_observers": "Experience of held-out observers predicted (R²)",
            },
            latex=True,
            columns=leading("model", "channel", "given", "effect", "p_value"),
            words={
                "channel": {
                    "mu": "Sessions' latent positions",
                    "sigma": "Spread of those positions",
                    "insects_per_session": "Insect taxa per session",
                    "misfit": "Errors of prediction",
                },
                "given": {"covariates": "the covariates"},
            },
        ),
        Table(
            "unseen_observers",
            "Predictions for observers who were held out",
            {"auc": "Ranking (AUC)", "brier": "Brier score"},
            words=_STATUS,
            columns=lambda scores: scores.columns.drop("held_out"),
        ),
        Table(
            "model_checks",
            "Convergence, and the model against the data",
            {
                "statistic": "Check",
                "low": "Allowed, low",
                "high": "Allowed, high",
                "essential": "Needed for the verdict",
            },
            columns=leading("statistic", "passed", "observed", "low", "high"),
        ),
        Table(
            "fits",
            "Fits in the trials",
            {"validation_auc": "Ranking on validation (AUC)", "chosen": "Best of its trial"},
            words=_STATUS,
        ),
        Table("final_fits", "Fits on all links", words=_STATUS),
        Table("metrics", "Scores of each trial", shown=False),
        Table("reliability", "Calibration, bin by bin", shown=False),
    ),
    note=(
        "Each model was shown only part of the records, and asked for the rest. A ranking (AUC) "
        "is 0.5 by chance and 1 at best. For log loss and the Brier score, lower is better. Hidden "
        "records were shown to the models as absences, so probabilities are scaled up by their "
        "share before calibration is scored.\n\n"
        "Among the scores, dependence on experience is sought in an auto-encoder's latent "
        "positions, less what its covariates explain, and in any other model's taxa per session "
        "before correction. So it is no fault in those other models. The verdict rests on the "
        "table “Does experience still show?”, which is of the corrected predictions."
    ),
    judges_models=True,
)
