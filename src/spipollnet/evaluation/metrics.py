"""The paper's Table 2, with calibration beside it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
import pandas as pd

from spipollnet.arrays import standardise
from spipollnet.evaluation.hsic import independence_test
from spipollnet.evaluation.scores import (
    area_under_curve,
    balanced_calibration_error,
    calibration_scores,
    predict_cells,
    ranking_scores,
    reliability,
)
from spipollnet.evaluation.splits import hidden_pairs
from spipollnet.evaluation.summaries import SCORES
from spipollnet.evaluation.trials import Trial
from spipollnet.fits.contract import Fit
from spipollnet.seeds import generator_for


@dataclass(frozen=True)
class Evaluation:
    metrics: pd.DataFrame
    reliability: pd.DataFrame
    fits: pd.DataFrame
    """Every restart, with its status and whether it was chosen."""

    @classmethod
    def joined(cls, parts: Sequence["Evaluation"]) -> "Evaluation":
        return cls(
            *(
                pd.concat(tables, ignore_index=True)
                for tables in zip(*(vars(p).values() for p in parts), strict=True)
            )
        )


def evaluate_restarts(trial: Trial, fits: Iterable[Fit]) -> Evaluation:
    """Score the sound restart with the best validation AUC. With none, the trial has no metrics."""
    restarts, best, best_auc, chosen = [], None, -np.inf, 0
    for restart, fit in enumerate(fits, start=1):
        model, auc = fit.recipe.model, np.nan
        graph = trial.training_graph(model)
        if fit.status == "ok":
            (scores,), _ = predict_cells(
                fit.predictor(graph), graph.links.shape, trial.split.validation
            )
            auc = area_under_curve(trial.split.validation, scores)
        if auc > best_auc:
            best, best_auc, chosen = fit, auc, restart
        restarts.append((model, trial.number, restart, fit.seed, fit.status, auc))
    table = pd.DataFrame(
        restarts, columns=["model", "trial", "restart", "seed", "status", "validation_auc"]
    )
    table["chosen"] = table["restart"] == chosen
    if best is None:
        return Evaluation(pd.DataFrame(), pd.DataFrame(), table)
    return replace(_evaluate(trial, best), fits=table)


def _evaluate(trial: Trial, fit: Fit) -> Evaluation:
    """With no latent space, the test of independence is on the insects expected per session."""
    model, graph = fit.recipe.model, trial.training_graph(fit.recipe.model)
    predict, latent = fit.predictor(graph), next(iter(fit.probes(graph).values()), None)
    network, split = trial.network, trial.split
    generator = generator_for(trial.seed, "pairs", trial.number)
    pairs = hidden_pairs(network.links, split, network.plant_of_session, generator)
    shuffled = generator.permutation(len(network.sessions))
    one_per_plant = shuffled[np.unique(network.plant_of_session[shuffled], return_index=True)[1]]
    sampled_pairs = replace(pairs, rows=one_per_plant[pairs.rows])
    (on_sessions, on_sampled, on_calibration), richness = predict_cells(
        predict, network.links.shape, split.test, sampled_pairs, split.calibration
    )
    averaged = graph.plant_means(predict)[pairs.rows, pairs.columns]
    if fit.kind.gives_probabilities:  # it was shown the hidden links as absences
        on_calibration = np.minimum(on_calibration / split.training_share, 1)
    bins = reliability(split.calibration, on_calibration)
    tested = standardise(richness)[:, None] if latent is None else latent
    values = [
        *ranking_scores(split.test, on_sessions),
        *ranking_scores(pairs, on_sampled),
        *ranking_scores(pairs, averaged),
        *asdict(independence_test(tested, network.protected)).values(),
        *calibration_scores(split.calibration, on_calibration),
        bins["expected"].sum() / bins["observed"].sum(),
        (bins["expected"] - bins["observed"]).abs().sum() / bins["observed"].sum(),
    ]
    row = {"model": model, "trial": trial.number, **dict(zip(SCORES, values, strict=True))}
    row["test_pairs"] = int(pairs.linked.sum())
    row["balanced_calibration_error"] = balanced_calibration_error(
        split.calibration, on_calibration, network.links.sum(axis=0)
    )
    return Evaluation(pd.DataFrame([row]), bins.assign(model=model), pd.DataFrame())
