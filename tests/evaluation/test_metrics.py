from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from spipollnet import InputError
from spipollnet.config.catalogue import MODELS
from spipollnet.config.models import Recipe
from spipollnet.evaluation.holdout import held_out_sessions, score_holdout
from spipollnet.evaluation.metrics import evaluate_restarts
from spipollnet.evaluation.scores import area_under_curve, calibration_scores
from spipollnet.evaluation.splits import Cells, all_cells, hidden_pairs, split_links
from spipollnet.evaluation.summaries import summarise
from spipollnet.evaluation.trials import Trial
from spipollnet.fits.baselines.ridge import Design
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.incidence import incidence


def pairs(cells, linked=None):
    chosen = slice(None) if linked is None else cells.linked == linked
    return set(zip(cells.rows[chosen].tolist(), cells.columns[chosen].tolist(), strict=True))


@given(st.integers(0, 10**6), st.sampled_from([0.05, 0.3]))
def test_a_split_partitions_the_links(seed, density):
    random = np.random.default_rng(seed)
    b, plant = random.random((80, 25)) < density, np.arange(80) % 20
    split = split_links(csr_array(b * 1.0), random)
    links, training = (
        set(map(tuple, np.argwhere(m).tolist())) for m in (b, split.training.toarray())
    )
    validation, test = pairs(split.validation, True), pairs(split.test, True)
    assert sorted([*training, *validation, *test]) == sorted(links)
    assert (len(validation), len(test)) == (round(0.2 * len(links)), round(0.1 * len(links)))
    assert (len(pairs(split.validation, False)), len(pairs(split.test, False))) == (
        len(validation),
        len(test),
    )
    assert not links & (pairs(split.validation, False) | pairs(split.calibration, False))
    assert not pairs(split.validation) & pairs(split.calibration)
    assert np.average(split.calibration.linked, weights=split.calibration.weights) == pytest.approx(
        b.mean()
    )

    def by_plant(cells):
        return {(plant[i], j) for i, j in cells}

    hidden = hidden_pairs(csr_array(b * 1.0), split, plant, random)
    assert pairs(hidden, True) == by_plant(test) - by_plant(training | validation)
    assert not pairs(hidden, False) & by_plant(links)


@pytest.mark.parametrize("model", MODELS)
def test_no_hidden_link_reaches_training(network, model):
    """Moving every hidden link changes the whole survey's degrees and B′, and no prediction."""
    trial = Trial.of(network, 0, 1)
    absent = np.array(sorted(pairs(trial.split.calibration, False)))
    other = replace(network, links=trial.split.training + incidence(*absent.T, network.links.shape))
    assert ((other.counts > 0) != (network.counts > 0)).any()
    assert (trial.training != trial.split.training).nnz == 0

    def predictions(trial):
        graph = trial.training_graph(model)
        return fit_model(graph, Recipe(model=model, epochs=5), 0).predictor(graph)(slice(None))

    assert np.array_equal(predictions(trial), predictions(replace(trial, network=other)))


@given(st.integers(0, 10**6), st.integers(1, 40), st.integers(1, 40), st.integers(0, 3))
def test_auc_is_scikit_learns_even_with_ties(seed, links, absences, digits):
    cells = Cells.of(np.arange(links), links + np.arange(absences), 10)
    scores = np.random.default_rng(seed).random(links + absences).round(digits)
    assert area_under_curve(cells, scores) == pytest.approx(roc_auc_score(cells.linked, scores))


def test_auc_refuses_a_prediction_that_is_no_number():
    with pytest.raises(ValueError, match="finite"):
        area_under_curve(Cells.of(np.array([0]), np.array([1]), 2), np.array([np.nan, 0.5]))


def test_scores_of_a_baseline_match_a_direct_calculation(network):
    trial = Trial.of(network, 0, 1)
    b, plant, test = trial.split.training.toarray(), network.plant_of_session, trial.split.test
    shrunk = np.array(
        [
            (b[plant == k].sum(0) + 30 * b.mean(0)) / ((plant == k).sum() + 30)
            for k in range(plant.max() + 1)
        ]
    )
    scores = shrunk[plant[test.rows], test.columns]
    wins = np.sign(scores[test.linked][:, None] - scores[~test.linked])
    fit = fit_model(trial.training_graph("shrunk_frequency"), Recipe(model="shrunk_frequency"), 0)
    row = evaluate_restarts(trial, [fit]).metrics.iloc[0]
    assert row["auc1"] == pytest.approx((wins.mean() + 1) / 2)
    assert row["predicted_over_observed"] == pytest.approx(1, abs=0.06)


def test_calibration_scores_of_a_constant_are_its_entropy_and_variance(network):
    cells, rho = all_cells(network.links, np.random.default_rng(0)), network.links.mean()
    entropy = -rho * np.log(rho) - (1 - rho) * np.log(1 - rho)
    assert calibration_scores(cells, np.full(len(cells.rows), rho)) == pytest.approx(
        (entropy, rho * (1 - rho))
    )


def test_the_logistic_baseline_is_scikit_learns(network):
    graph = Graph.of(network, "logistic")
    x = np.column_stack(
        [graph.features.toarray(), Design.of(graph, network.experience).others[:, -1]]
    )
    j = network.links.sum(axis=0).argmax()
    reference = LogisticRegression(tol=1e-8, max_iter=1000).fit(x, network.links.toarray()[:, j])
    fit = fit_model(graph, Recipe(model="logistic"), 0)
    assert fit.predictor(graph)(slice(None))[:, j] == pytest.approx(
        reference.predict_proba(x)[:, 1], abs=2e-3
    )


def test_the_best_sound_restart_on_validation_is_scored(network):
    trial = Trial.of(network, 0, 1)
    brief, longer = (
        fit_model(trial.training_graph("bvgae"), Recipe(model="bvgae", epochs=n), 0)
        for n in (1, 150)
    )
    failed = replace(longer, status="collapsed")
    evaluation = evaluate_restarts(trial, [failed, brief, longer])
    assert evaluation.fits["chosen"].tolist() == [False, False, True]
    assert evaluation.metrics.equals(evaluate_restarts(trial, [longer]).metrics)
    assert evaluate_restarts(trial, [failed]).metrics.empty


def test_summaries():
    table = pd.DataFrame(
        {"model": "m", "auc": [0.7, 0.8, 0.9, np.nan], "p_value": [0.01, 0.2, 0.6, np.nan]}
    )
    summary = summarise(table, ["model"], ["auc", "p_value"]).set_index("score")
    assert summary.loc["auc", ["mean", "sd", "trials", "margin"]].tolist() == pytest.approx(
        [0.8, 0.1, 3, 0.2484], abs=1e-4
    )
    assert summary.loc["rejected", "mean"] == pytest.approx(1 / 3)


def test_too_few_links_to_split_is_explained():
    with pytest.raises(InputError, match=r"9 links.*too few"):
        split_links(csr_array(np.eye(9)), np.random.default_rng(0))


def test_held_out_sessions_are_whole_observers_or_the_last_year(network):
    held = held_out_sessions(network, "observers", np.random.default_rng(0))
    assert not set(network.sessions["observer"][held]) & set(network.sessions["observer"][~held])
    last = held_out_sessions(network, "last_year", None)
    assert set(network.sessions["date"].dt.year[last]) == {2020}
    with pytest.raises(InputError, match="single year"):
        held_out_sessions(network.take(np.flatnonzero(last)), "last_year", None)


def test_covariates_alone_predict_new_observers(network):
    models = [
        Recipe(model=m, epochs=400)
        for m in ("adjusted_bvgae", "shrunk_frequency", "degree_product")
    ]
    losses = [score_holdout(network, "observers", model, 0, 1)["log_loss"] for model in models]
    assert losses == sorted(losses)
