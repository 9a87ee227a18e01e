"""Projects, effort, localities and careers, on small simulated surveys."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from fits.community.small_survey import small_survey
from scipy.sparse import csr_array
from scipy.special import expit

from spipollnet.arrays import interval_of
from spipollnet.config import Config
from spipollnet.config.inputs import DemoSettings
from spipollnet.config.models import Recipe
from spipollnet.errors import InputError
from spipollnet.fits.checkpoints import load_fit, save_fit
from spipollnet.fits.community import size
from spipollnet.fits.community.draws import response_draws
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.prediction import record_predictor
from spipollnet.fits.community.scope import Scope
from spipollnet.fits.community.solver.fitting import fit
from spipollnet.fits.community.terms.covariates import SeasonByLatitude
from spipollnet.fits.community.terms.sampling import Locality, Observer
from spipollnet.fits.community.terms.term import INSECT
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.fits.prediction import predict_chances
from spipollnet.network.building import build_network
from spipollnet.simulation.surveys import simulate_survey

COMMUNITY = Recipe(model="community")


@cache
def simulated(scenario):
    size = {"sessions": 3000, "insects": 60} if scenario == "projects" else {}
    settings = DemoSettings(**{"sessions": 2000, "plants": 10, "insects": 30, "seed": 1} | size)
    survey = simulate_survey(settings, scenario)
    return survey, build_network(survey.sessions, survey.visits, climate=["tg"])


@cache
def fitted(scenario):
    survey, network = simulated(scenario)
    graph = Graph.of(network, "community")
    return survey, network, graph, fit_model(graph, COMMUNITY, 0)


def test_shortening_sessions_are_no_decline():
    survey, network, graph, model = fitted("effort")
    true = survey.effects["trend"][network.insects.index].mean()
    low, high = interval_of(model.trend_draws(graph, 200).mean(axis=1))
    assert low < true < high
    blind = graph.at_standard_effort()
    assert (
        interval_of(fit_model(blind, COMMUNITY, 0).trend_draws(blind, 200).mean(axis=1))[1] < true
    )


def test_a_few_sessions_do_not_show_that_all_insects_share_one_trend():
    settings = DemoSettings(sessions=400, plants=5, insects=20, seed=1)
    survey = simulate_survey(settings, "turnover")
    graph = Graph.of(build_network(survey.sessions, survey.visits), "community")
    draws = fit_model(graph, COMMUNITY, 0).trend_draws(graph, 200)
    assert draws.std(axis=1).mean() > survey.effects["trend"].std() / 1.5


def test_the_network_is_for_a_stated_standard_session():
    _, network, graph, model = fitted("effort")
    usual = network.sessions["minutes"].median()
    assert f"a length of {usual:g} minutes" in " ".join(model.methods(Config(), network).sentences)
    longer = replace(network, sessions=network.sessions.assign(minutes=600, cloud="hail"))
    assert np.array_equal(model.network(Graph.of(longer, "community")), model.network(graph))


def test_chances_follow_the_minutes_that_a_user_gives():
    _, network, _, model = fitted("effort")
    usual, one = network.sessions["minutes"].median(), network.sessions[:1]
    table = one[["plant", "date", "latitude", "longitude", "tg"]]
    plain, same, double = (
        predict_chances(model, network, table.assign(**given), 20)["probability"].to_numpy()
        for given in ({}, {"minutes": usual}, {"minutes": 2 * usual})
    )
    assert same == pytest.approx(plain)
    assert np.median(double / plain) == pytest.approx(2, abs=0.35)
    with pytest.raises(InputError, match="minutes cannot be 'ten'"):
        predict_chances(model, network, table.assign(minutes="ten"))
    for slip in ("hail", 90):
        with pytest.raises(InputError, match=f"cloud cannot be '{slip}'"):
            predict_chances(model, network, table.assign(cloud=slip))


@pytest.mark.parametrize("scenario", ["effort", "projects"])
def test_the_new_terms_are_stored_whole(scenario, tmp_path):
    _, network, graph, model = fitted(scenario)
    save_fit(model, network, tmp_path / "fit.npz")
    again = load_fit(tmp_path / "fit.npz", network)
    assert np.array_equal(again.network_draws(graph, 3), model.network_draws(graph, 3))
    for predictor in (lambda m: m.predictor(graph), lambda m: m.unseen_predictor(graph, graph)):
        assert np.array_equal(predictor(again)(slice(99)), predictor(model)(slice(99)))


def test_what_a_project_did_not_look_for_is_not_absent(monkeypatch):
    survey, network, graph, model = fitted("projects")
    assert 7 <= model.posterior.scope.narrow_sources <= 12  # ten are narrow, some of them small
    assert "not to have looked for them" in " ".join(model.notes(graph))
    monkeypatch.setattr(Scope, "of", lambda given: Scope.whole(len(given.order)))
    naive = fit_model(graph, COMMUNITY, 0)
    true = survey.variances["project"]
    found, inflated = (
        each.joint_draws(network, 50).other_variances()["project"].mean() for each in (model, naive)
    )
    assert found < 2.5 * true < inflated / 2


@pytest.mark.parametrize("scenario", ["turnover", "specialists", "cohorts"])
def test_people_who_look_for_everything_are_not_taken_for_specialists(scenario):
    assert Scope.of(Given.of(Graph.of(simulated(scenario)[1], "community"))).narrow_sources == 0


def test_a_family_that_some_people_never_record_is_not_absent():
    given = small_survey(sessions=1500)
    family, narrow = np.arange(14) // 7, given.sessions.observer < 6
    links = csr_array(given.links.toarray() * ~np.outer(narrow, family == 1))
    scope = Scope.of(replace(given, links=links, family=family))
    assert np.array_equal(scope.looked[scope.numbers(given.sessions)] < 1, np.outer(narrow, family))


def test_every_observer_has_a_lasting_leaning():
    given, generator = small_survey(sessions=3000, observers=100), np.random.default_rng(0)
    leanings = generator.normal(0, 1, (100, 14))
    links = generator.random((3000, 14)) < expit(leanings[given.sessions.observer] - 1.5)
    posterior = fit(replace(given, links=csr_array(links * 1.0)))
    term = posterior.layout.number_of(Observer)
    assert posterior.variances[INSECT, term] == pytest.approx(1, abs=0.15)
    quietest = np.argsort(np.bincount(given.sessions.observer))[:30]
    found = posterior.known.means[posterior.known.rows(term, quietest)]
    assert np.corrcoef(found.ravel(), leanings[quietest].ravel())[0, 1] > 0.75


def test_keen_people_who_start_later_in_their_careers_are_not_learning():
    given, generator = small_survey(sessions=3000, observers=60), np.random.default_rng(0)
    earlier = generator.uniform(0, 2, 60)[given.sessions.observer]
    sessions = replace(given.sessions, experience=earlier + generator.random(3000) / 2)
    links = generator.random((3000, 14)) < expit(0.8 * earlier[:, None] - 2.5)
    posterior = fit(replace(given, links=csr_array(links * 1.0), sessions=sessions))
    low, high = interval_of(response_draws(posterior, 2.5, 400, 0).mean(axis=1))
    assert low < 0 < high < 0.5
    expected = record_predictor(posterior, sessions, known_sites=False)(slice(None))
    assert expected[earlier > 1.5].mean() == pytest.approx(links[earlier > 1.5].mean(), rel=0.1)


def test_neighbouring_sites_and_northern_seasons_are_learnt_where_they_differ():
    with_them, without = (fitted(scenario)[3].posterior for scenario in ("regional", "effort"))
    of_squares = [p.variances[INSECT, p.layout.number_of(Locality)] for p in (with_them, without)]
    assert of_squares[0] > 2 * of_squares[1]
    # Seasons that come later to the north lower the sine of the day there, which peaks in spring.
    sine = with_them.coefficients[:, with_them.layout.columns_of(SeasonByLatitude)[0]]
    assert sine.mean() < -0.04


def test_a_square_is_about_20_km_each_way_at_any_latitude():
    for latitude in (-35, 0, 45, 68):
        km = np.arange(0, 2000, 0.5)
        east = {"latitude": latitude, "longitude": km / 111.2 / np.cos(np.radians(latitude))}
        for line in (east, {"latitude": latitude + km / 111.2, "longitude": -180}):
            assert len(set(Locality(20).groups(pd.DataFrame(line)))) == pytest.approx(100, abs=2)


def test_what_the_machine_cannot_hold_is_refused_with_a_size_that_would_do(monkeypatch):
    given = small_survey()
    room = size._FIXED_BYTES + 9.5 * size.bytes_per_insect(given, Layout.of(given))
    monkeypatch.setattr(size.psutil, "virtual_memory", lambda: SimpleNamespace(total=room))
    with pytest.raises(InputError, match="room for 9 insects") as refusal:
        fit(given)
    fewest = int(str(refusal.value).split("min_sessions_per_insect: ")[1].split()[0])
    kept = np.flatnonzero(given.links.sum(axis=0) >= fewest)
    assert len(kept) == 9
    assert fit(replace(given, links=given.links[:, kept], order=given.order[kept])).converged


def test_a_sparse_survey_of_many_plants_is_fitted_and_tells_its_progress():
    steps, given = [], small_survey(sessions=3000, plants=1500, insects=8)
    posterior = fit(given, lambda done, _: steps.append(done))
    assert posterior.converged
    assert steps == list(range(1, len(posterior.history)))


def test_one_site_averages_to_any_site_and_a_known_locality_tells_its_records():
    _, network, _, model = fitted("regional")
    draws, unvisited = model.joint_draws(network, 1000), network.sessions[:20].assign(longitude=-9)
    anywhere, garden = (
        draws.chances(unvisited, np.zeros(20, int), where) for where in ("anywhere", "one site")
    )
    assert garden.mean() == pytest.approx(anywhere.mean(), rel=0.06)
    assert garden.sum(axis=2).std() > 1.3 * anywhere.sum(axis=2).std()
    few, each = model.joint_draws(network, 20), np.arange(len(network.sessions))
    general, local = (few.chances(network.sessions, each, w).mean(0) for w in ("anywhere", "there"))
    assert (local / general)[network.links.nonzero()].mean() > 1.05 * (local / general).mean()
