"""The community model's joint draws, and what they find in a survey with known effects."""

import numpy as np
import pytest
from driven import driven_survey
from scipy.special import expit

from spipollnet.config.models import Recipe
from spipollnet.ecology.drivers.contrasts import all_contrasts
from spipollnet.ecology.drivers.effects import effect_table
from spipollnet.ecology.drivers.entanglement import entanglements
from spipollnet.ecology.drivers.importance import importance_tables
from spipollnet.fits.community.given import Sessions
from spipollnet.fits.community.terms.plants import Matching, Plant
from spipollnet.fits.community.terms.sampling import Observer, Session
from spipollnet.fits.contract import ALL
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph


@pytest.fixture(scope="module")
def fitted():
    idle = {"session": 3, "site": 3, "observer": 3, "smooth": 3}
    survey = driven_survey(1, size=(2000, 12, 45), idle=idle, real={"session": 2, "site": 1})
    graph = Graph.of(survey.network, "community")
    fit = fit_model(graph, Recipe(model="community"), 1)
    return survey, graph, fit, fit.joint_draws(survey.network, 200)


def design_of(fit, sessions):
    layout = fit.posterior.layout
    return np.c_[layout.design(sessions), np.eye(layout[Plant].plants)[sessions.plant]]


def test_chances_are_the_integral_over_observer_site_and_luck(fitted):
    survey, graph, fit, draws = fitted
    some, posterior = graph.take(np.arange(60)).with_experience(draws.experience), fit.posterior
    logits = design_of(fit, Sessions.of(some).by_strangers()) @ draws.coefficients[0].T
    sd = np.sqrt(posterior.variance_of(*posterior.layout.grouped))
    z = np.linspace(-7, 7, 141)
    cells = np.average([expit(logits + sd * at) for at in z], 0, np.exp(-(z**2) / 2))
    found = draws.chances(survey.network.sessions[:60], np.arange(60) % 2)[0]
    assert found == pytest.approx(np.array([cells[::2].mean(0), cells[1::2].mean(0)]), rel=1e-3)


def test_sessions_that_share_their_work_get_the_chances_that_each_gets_alone(fitted, monkeypatch):
    survey, _, _, draws = fitted
    few, rows = draws.first(5), np.tile(np.arange(40), 3)
    plants = survey.network.plants.index[[0, 4, 4]].repeat(40)
    sessions, group = survey.network.sessions.iloc[rows].assign(plant=plants), rows % 3
    alone = few.chances(sessions, np.arange(len(rows)), "one site")
    expected = np.stack([alone[:, group == each].mean(axis=1) for each in range(3)], axis=1)
    monkeypatch.setattr("spipollnet.fits.community.draws._SESSIONS_PER_BLOCK", 50)
    assert few.chances(sessions, group, "one site") == pytest.approx(expected, rel=1e-4)
    assert few.chances(sessions, group) == pytest.approx(draws.chances(sessions, group)[:5])


def test_chances_can_be_asked_at_another_experience(fitted):
    survey, graph, fit, draws = fitted
    sessions, group = survey.network.sessions[:20], np.arange(20) % 2
    novice = graph.imagining(sessions, np.log10(2)).at_standard_effort()
    found = draws.chances(sessions.assign(at_participations=2), group)
    assert found == pytest.approx(fit.group_draws(graph, novice, group, draws.count))
    assert found != pytest.approx(draws.chances(sessions, group))


def test_slopes_give_the_whole_difference_between_two_plants(fitted):
    _, graph, fit, draws = fitted
    assert fit.posterior.layout[Matching].traits.size
    sessions = Sessions.of(graph.take(np.zeros(2, int)))
    sessions.plant[:] = 3, 7
    logits = draws.coefficients @ design_of(fit, sessions).T
    assert np.diff(draws.slopes([3, 7])) == pytest.approx(np.diff(logits), abs=1e-4)


def test_known_effects_are_found_and_idle_ones_are_not(fitted):
    survey, _, _, draws = fitted
    network = survey.network
    table = effect_table(draws, entanglements(network, all_contrasts(network)))
    table = table.join(survey.effects.stack().rename("true"), ["taxon", "covariate"], "inner")
    real, covered = table["true"] != 0, table["true"].between(table["low"], table["high"])
    assert covered[~real].mean() >= 0.95
    assert covered[real].mean() >= 0.85
    assert table.loc[real, "effect"].corr(table.loc[real, "true"]) > 0.75
    shares = importance_tables(draws)[0].set_index("covariate")["share"]
    assert shares.filter(like="real").min() > shares.filter(like="idle").median()


def test_a_spread_that_rests_on_fewer_effects_is_less_sure(fitted):
    *_, fit, draws = fitted
    variances = draws.other_variances()
    for source in ("site", "session"):
        terms = [k for k, term in fit.posterior.layout.grouped.items() if term.source == source]
        fitted_variance = fit.posterior.variance_of(*terms).mean()
        assert variances[source].mean() == pytest.approx(fitted_variance, rel=0.05)
    spreads = (draws._spread(fit.posterior.layout.number_of(k), ALL) for k in (Observer, Session))
    observer, session = (each.std() / each.mean() for each in spreads)
    assert 0.5 > observer > session > 0.03


def test_the_variances_of_some_insects_average_to_those_of_all(fitted):
    *_, draws = fitted
    thirds = [draws.other_variances(np.arange(k, 45, 3))["year"] for k in range(3)]
    assert np.mean(thirds, axis=0) == pytest.approx(draws.other_variances()["year"], rel=1e-4)
    assert not np.allclose(thirds[0], thirds[1])
