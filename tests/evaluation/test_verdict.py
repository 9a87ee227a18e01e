from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from spipollnet.config.catalogue import BASELINES
from spipollnet.config.models import Recipe
from spipollnet.ecology.experience.differences import measure_correction
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.audit import audit, confounding
from spipollnet.evaluation.bearing import FAILURES, FINDINGS
from spipollnet.evaluation.candidates import Evidence
from spipollnet.evaluation.diagnostics import model_checks, notes_on_models
from spipollnet.evaluation.scores import balanced_calibration_error, reliability
from spipollnet.evaluation.splits import Cells
from spipollnet.evaluation.verdict import CAUTION, advice_table, write_verdict
from spipollnet.fits.community.terms.experience import Experience
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network

GOOD = {"hidden": 0.08, "unseen": 0.085, "error": 0.05, "balanced": 0.05, "effect": 0.01}
GOOD |= {"p_value": 0.5, "passed": 1, "by_chance": 0.1}


@pytest.fixture
def evidence(network):
    def of(**models):
        """Each model is GOOD but for its changes, and each baseline has log losses of 0.09."""
        listed = {"fair_bvgae": {}} | models
        rows = {name: GOOD | {"hidden": 0.09, "unseen": 0.09} for name in BASELINES}
        rows |= {name: GOOD | changes for name, changes in listed.items()}
        table = pd.DataFrame(rows).T.rename_axis("model").reset_index().assign(trial=1)
        metrics = table.assign(
            log_loss=table["hidden"],
            calibration_error=table["error"],
            balanced_calibration_error=table["balanced"],
            calibration_error_by_chance=table["by_chance"],
            predicted_over_observed=1,
            auc1=0.9,
        )
        audited = table[table["model"].isin(listed)].assign(given="covariates")
        channels = pd.concat(
            [
                audited.assign(channel="insects_per_session"),
                audited.assign(channel="misfit"),
                audited.head(1).assign(model="observed", channel="insects_per_session"),
            ]
        )
        unseen = table.assign(log_loss=table["unseen"])
        checks = table.assign(essential=True, statistic="change", observed=1, low=0, high=0.1)
        return Evidence(metrics, unseen, channels, checks, confounding(network))

    return of


@pytest.fixture
def verdict(network, evidence):
    return lambda **models: write_verdict(network, evidence(**models))


@pytest.fixture
def judged(network, evidence):
    """The verdict's text and its advice on the community model, if that fails these checks."""

    def of(*statistics, observers=1000, **changes):
        checks = pd.DataFrame({"statistic": statistics, "model": "community", "observed": 9.0})
        checks = checks.assign(low=1.0, high=2.0, essential=False, passed=False)
        given = replace(evidence(community=changes), checks=checks)
        people = network.observer_of_session % observers
        survey = replace(network, sessions=network.sessions.assign(observer=people))
        advice = Advice.of(advice_table(survey, given, ["community"]))
        withheld = {kind for kind in FINDINGS if advice.why_withheld("community", [kind])}
        return "\n\n".join(write_verdict(survey, given)), advice.advised, withheld

    return of


def test_the_verdict_names_each_failed_check_and_what_it_withholds(judged):
    failed = ["taxa per observer", "share of records that repeat a taxon at a site"]
    text, advised, withheld = judged(*failed)
    assert all(f"“{name}” gives 9, where 1 to 2 is allowed" in text for name in failed)
    assert "are withheld" in text.splitlines()[0]
    assert advised == "community"
    assert set(FINDINGS) - withheld == {"links", "indices", "seasons"}


def test_a_network_whose_links_are_withheld_is_not_advised(judged):
    text, advised, withheld = judged("insects per session")
    assert "Publish the observed network" in text
    assert (advised, withheld) == ("observed", {"links", "indices", "planting"})


def test_a_model_that_the_verdict_rejects_gives_no_finding(judged):
    assert judged()[2] == set()
    assert judged(unseen=0.1)[2] == set(FINDINGS)


def test_an_error_of_calibration_that_chance_explains_withholds_nothing(judged):
    assert judged(error=0.3, by_chance=0.4)[1:] == ("community", set())
    assert judged(error=0.3)[2] == set(FINDINGS)


def test_with_few_observers_only_what_needs_the_correction_is_withheld(judged):
    text, advised, withheld = judged(observers=4, unseen=0.1)
    assert "trends, comparisons and responses to experience are withheld" in text
    assert advised == "observed"
    assert set(FINDINGS) - withheld == {"planting", "effects", "shares", "seasons"}
    assert judged(observers=4, hidden=0.1)[2] == set(FINDINGS)
    assert "“insects per session”" in judged("insects per session", observers=4)[0]


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({}, "^Publish the adjusted network"),
        ({"hidden": 0.1}, "cannot tell.*hidden records worse than a baseline"),
        ({"unseen": 0.1}, "cannot tell.*held-out observers worse than a baseline"),
        ({"unseen": np.nan}, "cannot tell.*short: it could not be scored on held-out observers"),
        ({"error": 0.5}, "cannot tell.*not shown to be calibrated"),
        ({"balanced": 0.5}, "cannot tell.*not shown to be calibrated"),
        ({"effect": 0.3}, "cannot tell.*experience still shows"),
    ],
)
def test_the_verdict_follows_the_numbers(verdict, changes, advice):
    paragraphs = verdict(adjusted_bvgae=changes)
    assert pd.Series(paragraphs[:1]).str.contains(advice).all()
    assert any("Fair-BVGAE gives scores" in paragraph for paragraph in paragraphs)


def test_counting_is_not_advised_as_a_correction(verdict):
    advice = verdict(shrunk_frequency={})[0]
    assert "falls short: it makes no correction for experience" in advice


def test_scores_alone_give_no_advice(verdict):
    assert "no calibrated model" in verdict()[0]


@pytest.mark.parametrize(
    ("community", "advised"),
    [
        ({"hidden": 0.05, "unseen": 0.088}, "adjusted"),  # flattered by knowing the observers
        ({"hidden": 0.085, "unseen": 0.08}, "community"),
        ({"unseen": 0.0855}, "community"),  # as good as the other, and it has intervals
        ({"unseen": 0.07, "error": 0.5}, "adjusted"),
        ({"passed": 0}, "adjusted"),
        ({"effect": 0.15}, "community"),  # no more than observers differ anyway
        ({"effect": 0.15, "p_value": 0.01}, "adjusted"),
    ],
)
def test_unseen_observers_decide_among_the_models_that_pass(verdict, community, advised):
    advice = verdict(adjusted_bvgae={}, community=community)[0]
    assert advice.startswith(f"Publish the {advised} network")


@pytest.mark.parametrize(("factor", "passes"), [(1, True), (2, False)])
def test_an_insect_in_every_session_does_not_hide_the_others_errors(factor, passes):
    rates = np.r_[1, np.full(20, 0.005)]
    linked = np.random.default_rng(0).random((4000, len(rates))) < rates
    cells = Cells.of(np.flatnonzero(linked), np.flatnonzero(~linked), len(rates))
    predicted = np.minimum(factor * rates, 1)[cells.columns]
    bins = reliability(cells, predicted)
    assert (bins["expected"] - bins["observed"]).abs().sum() / linked.sum() < 0.2
    assert (balanced_calibration_error(cells, predicted, linked.sum(axis=0)) < 0.2) == passes


def test_a_reference_that_few_have_reached_is_pointed_out(network, fits):
    graph, fit = Graph.of(network, "adjusted_bvgae"), fits["adjusted_bvgae"]

    def notes_at(quantile):
        recipe = Recipe(model="adjusted_bvgae", adjusted_bvgae={"reference_quantile": quantile})
        return replace(fit, recipe=recipe).notes(graph)

    assert not notes_at(0.1)
    assert "fewer than 10 observers have reached (1)" in notes_at(1)[0]


def test_a_list_of_the_older_models_is_told_what_the_new_one_would_give(network, fits):
    older = list(fits.values())
    assert "Add community to `models`" in notes_on_models(older, network)[-1]


@pytest.fixture(scope="module")
def community(network):
    return fit_model(Graph.of(network, "community"), Recipe(model="community"), 0)


def test_each_check_of_the_community_model_says_what_it_bears_on(network, community):
    assert set(model_checks([community], network).query("not essential")["statistic"]) < {*FAILURES}


def test_a_community_fit_that_ignores_experience_fails_the_audit(network, community):
    posterior = community.posterior
    kept = ~np.isin(range(posterior.coefficients.shape[1]), posterior.layout.columns_of(Experience))
    blind = replace(
        community, posterior=replace(posterior, coefficients=posterior.coefficients * kept)
    )
    rows = audit({"right": community, "blind": blind}, network, 0).set_index("model")
    misfit = rows.query("channel == 'misfit' and given == 'covariates'")
    assert abs(misfit.loc["right", "effect"]) < 0.1 < misfit.loc["blind", "effect"]
    assert misfit.loc["blind", "p_value"] < 0.05


def test_the_community_reference_stays_within_the_data_and_warns_at_either_end(network, community):
    graph = Graph.of(network, "community")

    def at(participations):
        settings = {"reference_participations": participations}
        return replace(community, recipe=Recipe(model="community", community=settings))

    assert not any("participations" in note for note in community.notes(graph))
    assert "what a novice records" in at(1).notes(graph)[-1]
    assert "fewer than 10 observers" in at(10**6).notes(graph)[-1]
    assert at(10**6).reference_experience(graph) == pytest.approx(network.experience.max())


def test_the_advice_says_what_is_wrong_with_these_raw_records_and_no_more(network, verdict):
    unbiased, effort = verdict(community={})[0], network.sessions_per_plant
    assert f"will not do in its place: plants had from {effort.min()} to {effort.max()}" in unbiased
    assert f"{(network.counts == 0).mean():.0%} of the pairs have no record" in unbiased
    assert "novices" not in unbiased
    # The records take the audit of the first model.
    biased = verdict(fair_bvgae={"effect": 0.3, "p_value": 0.001}, community={})[0]
    assert "experienced observers record more insects than novices" in biased


def test_the_verdict_and_the_section_give_one_caution_on_confounding(network, simulated, evidence):
    place = 10 * network.experience
    survey = build_network(
        simulated.sessions.assign(height=place), simulated.visits, numeric=["height"]
    )
    given = replace(evidence(community={}), confounding=confounding(survey))
    (note,) = measure_correction(survey, {})["notes_on_confounding"]
    assert "confounded with" in note and "height (100%)" in note
    assert write_verdict(survey, given)[-1] == CAUTION + note
