"""The paper's Table 2, with calibration beside it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats, standardise
from spipollnet.evaluation.hsic import independence_test
from spipollnet.evaluation.scores import (
    area_under_curve,
    balanced_calibration_error,
    calibration_scores,
    predict_cells,
    ranking_scores,
    reliability,
)
from spipollnet.evaluation.splits import Cells, hidden_pairs
from spipollnet.evaluation.summaries import SCORES
from spipollnet.evaluation.trials import Trial
from spipollnet.fits.contract import Fit
from spipollnet.network.incidence import averaging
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


class _Predicted(NamedTuple):
    """All that the scores need of B̂, which is costly to go through."""

    validation: Floats
    test: Floats
    sampled_pairs: Floats
    """In one session of each plant."""
    calibration: Floats
    averaged_pairs: Floats
    richness: Floats


def evaluate_restarts(trial: Trial, fits: Iterable[Fit]) -> Evaluation:
    """Score the sound restart with the best validation AUC. With none, the trial has no metrics."""
    pairs, sampled_pairs = _pairs(trial)
    restarts, best, best_auc, chosen = [], None, -np.inf, 0
    for restart, fit in enumerate(fits, start=1):
        auc = np.nan
        if fit.status == "ok":
            predicted = _predict(trial, fit, pairs, sampled_pairs)
            auc = area_under_curve(trial.split.validation, predicted.validation)
            if auc > best_auc:
                best, best_auc, chosen = (fit, predicted), auc, restart
        restarts.append((fit.recipe.model, trial.number, restart, fit.seed, fit.status, auc))
    table = pd.DataFrame(
        restarts, columns=["model", "trial", "restart", "seed", "status", "validation_auc"]
    )
    table["chosen"] = table["restart"] == chosen
    if best is None:
        return Evaluation(pd.DataFrame(), pd.DataFrame(), table)
    return replace(_evaluate(trial, pairs, *best), fits=table)


def _pairs(trial: Trial) -> tuple[Cells, Cells]:
    """The plant-insect pairs of the test, and the same in one session of each plant."""
    network, generator = trial.network, generator_for(trial.seed, "pairs", trial.number)
    pairs = hidden_pairs(network.links, trial.split, network.plant_of_session, generator)
    shuffled = generator.permutation(len(network.sessions))
    one_per_plant = shuffled[np.unique(network.plant_of_session[shuffled], return_index=True)[1]]
    return pairs, replace(pairs, rows=one_per_plant[pairs.rows])


def _predict(trial: Trial, fit: Fit, pairs: Cells, sampled_pairs: Cells) -> _Predicted:
    graph, split = trial.training_graph(fit.recipe.model), trial.split
    predict, weights = fit.predictor(graph), averaging(graph.survey.plant_of_session)
    plant_means = np.zeros((weights.shape[1], graph.links.shape[1]))

    def predict_and_average(rows: slice) -> Floats:
        block = predict(rows)
        plant_means[:] += weights[rows].T @ block
        return block

    cell_sets = split.validation, split.test, sampled_pairs, split.calibration
    scores, richness = predict_cells(predict_and_average, graph.links.shape, *cell_sets)
    return _Predicted._make([*scores, plant_means[pairs.rows, pairs.columns], richness])


def _evaluate(trial: Trial, pairs: Cells, fit: Fit, predicted: _Predicted) -> Evaluation:
    """With no latent space, the test of independence is on the insects expected per session."""
    model, network, split = fit.recipe.model, trial.network, trial.split
    latent = next(iter(fit.probes(trial.training_graph(model)).values()), None)
    _, on_sessions, on_sampled, on_calibration, averaged, richness = predicted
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
