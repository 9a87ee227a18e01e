from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from invented import HOSTILE
from keyed import insects_lost, with_specialists
from legibility import faults_of
from monitored import INSECTS, fitted, monitored_network, sightings_of
from scipy.special import expit

from spipollnet.config.figures import FigureSettings
from spipollnet.config.inputs import DemoSettings
from spipollnet.drawing.style import Style
from spipollnet.ecology.common.genera import Genera
from spipollnet.ecology.keystones.compute import find_key_plants
from spipollnet.ecology.keystones.dependence import dependence_tables
from spipollnet.ecology.keystones.draw import key_plants
from spipollnet.ecology.keystones.question import KEYSTONES
from spipollnet.ecology.keystones.robustness import insects_left, robustness, robustness_tables
from spipollnet.fits.contract import Influence
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network
from spipollnet.simulation.surveys import simulate_survey

WEB = np.array(
    [
        [9, 4, 0, 2, 1, 0, 3, 0, 1, 0, 5, 0],
        [3, 0, 7, 0, 0, 0, 1, 0, 0, 0, 0, 2],
        [0, 2, 0, 0, 0, 6, 0, 0, 0, 0, 0, 0],
        [12, 1, 1, 0, 0, 0, 0, 3, 0, 0, 2, 1],
        [1, 0, 0, 8, 2, 0, 1, 0, 0, 4, 0, 0],
        [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0],
        [5, 3, 1, 1, 0, 0, 2, 1, 0, 0, 1, 1],
    ]
)
"""Invented, with no ties among the plants."""


@pytest.mark.parametrize(
    ("plants", "removal", "of_bipartite"),
    [
        (7, "most linked first", 0.47677454),
        (7, "least visited first", 0.67446790),
        (4, "least visited first", 0.51988636),
        (3, "least visited first", 0.41111111),
        (6, "at random", 0.52880256),
    ],
)
def test_robustness_is_that_of_bipartite(plants, removal, of_bipartite):
    """From bipartite 2.24, whose integral is numerical.

    It is robustness(second.extinct(empty(web), "lower", method)), by "degree" and "abundance", and
    as a mean of "external" over all 720 orders.
    """
    left = insects_left(np.pad(WEB[:plants], 1), removal, np.random.default_rng(0))
    assert robustness(left) == pytest.approx(of_bipartite, abs=1e-5)


@pytest.fixture(scope="module")
def network():
    return monitored_network(count=400)


def drawn(level):
    """Every pair has a chance of about 0.1, but for the first plant's first three insects."""
    chances = np.random.default_rng(0).uniform(0.09, 0.11, (200, 4, 12))
    chances[:, 0, :3] = level
    return chances


def influence(kind, shift, source=0):
    each = np.ones((1, 48))
    return Influence(kind, source * each.astype(int), shift * each, each)


def test_an_insect_is_lost_in_the_draws_where_one_plant_has_over_half_of_it(network):
    chances = drawn(expit(np.random.default_rng(1).normal([2, 1, -0.8], 0.5, (200, 3))))
    tables = dependence_tables(Genera.of(network), chances, list)
    lost = [sum(draw[0, j] > draw[1:, j].sum() for j in range(12)) for draw in chances]
    first, *others = tables["keystones"].itertuples()
    assert (first.plant, first.clear) == (network.plants.index[0], True)
    assert (first.insects_lost, first.low, first.high) == (pytest.approx(np.mean(lost)), 2, 3)
    assert {(row.insects_lost, row.high, row.clear) for row in others} == {(0, 0, False)}
    assert tables["keystones"]["strength"].sum() == pytest.approx(12)
    assert tables["main_plants"]["chance_lost"].sum() == pytest.approx(np.mean(lost))


@pytest.mark.parametrize(
    ("influences", "source"),
    [
        ([influence("observer", -0.3), influence("year", -0.3)], ""),
        ([influence("observer", -1), influence("year", -0.3)], "one observer"),
        ([influence("year", -1, 2013)], "the year 2013"),
    ],
)
def test_a_key_plant_must_stand_without_any_one_source(network, influences, source):
    first = dependence_tables(Genera.of(network), drawn(0.6), lambda: influences)["keystones"].loc[
        0
    ]
    assert (first["insects_lost"], first["clear"], first["hangs_on"]) == (3, not source, source)


def test_one_observer_who_made_all_the_records_makes_no_key_plant(network):
    observers = network.sessions["observer"].where(network.plant_of_session != 0, 0)
    alone = Genera.of(replace(network, sessions=network.sessions.assign(observer=observers)))
    tables = dependence_tables(alone, drawn(0.9), lambda: [influence("observer", 0)])
    assert tables["keystones"].loc[0, "hangs_on"] == "one observer"
    assert KEYSTONES.findings(tables) == [
        "No insect clearly depends on one plant for most of its visits. Not counted: 1 apparent "
        "key plant hangs on one observer, project or year."
    ]


def test_a_genus_is_no_further_insect_and_lends_its_species_no_plant():
    network = monitored_network(count=400, names=["Osmia", "Osmia cornuta", *INSECTS[2:]])
    chances = drawn(0.1)
    chances[:, 0, network.insects.index.get_loc("Osmia")] = 0.99
    tables = dependence_tables(Genera.of(network), chances, list)
    assert not tables["keystones"]["insects_lost"].any()
    assert "Osmia" not in set(tables["main_plants"]["insect"])


def test_robustness_rises_with_effort_and_an_empty_survey_has_none(network):
    def of(chances, effort):
        tables = robustness_tables(Genera.of(network), chances, effort, np.random.default_rng(0))
        return tables["robustness"]["robustness"]

    assert (of(drawn(0.1)[:20], 3) + 0.1 < of(drawn(0.1)[:20], 100)).all()
    assert not of(np.zeros((5, 4, 12)), 1).any()


@pytest.fixture(scope="module")
def found():
    survey = simulate_survey(DemoSettings(sessions=1500, plants=12, insects=24, seed=1), "turnover")
    survey = with_specialists(survey, 1)
    network = build_network(survey.sessions, survey.visits)
    fit = fitted(network)
    links = fit.network_draws(Graph.of(network, "community"), 200)
    return find_key_plants(fit, network, links, None, 0), insects_lost(survey.truth)


def test_the_true_key_plant_comes_first_and_no_idle_one_is_called(found):
    tables, truth = found
    plants = tables["keystones"].set_index("plant")
    assert list(tables["keystones"])[:4] == ["plant", "insects_lost", "low", "high"]
    assert plants.index[0] == truth.idxmax()
    assert not plants.loc[truth == 0, "clear"].any()
    assert KEYSTONES.findings(tables)[1].startswith(f"- {truth.idxmax()}: about ")


@pytest.mark.parametrize(("width", "high"), [("single", 9), ("double", 9), ("single", 0)])
def test_the_figure_is_legible(found, monkeypatch, width, high):
    names = [*HOSTILE, *(f"Symphyotrichum novae-angliae var. {k}" for k in range(9))]
    plants = found[0]["keystones"].assign(plant=pd.Series(names), high=high)
    style = Style(FigureSettings(width=width), simulated=True)
    with style.applied():
        plate = key_plants(style, plants, found[0]["extinction_curves"])
        assert not faults_of(plate.figure, monkeypatch)
    assert ("(a)" in plate.caption) == bool(high)


def test_one_of_two_plants_is_no_key_plant_for_lack_of_others(network):
    sessions = network.sessions[network.sessions["plant"].isin(["A", "B"])]
    two = build_network(sessions, sightings_of(network))
    tables = dependence_tables(Genera.of(two), drawn(0.2)[:, :2], list)
    assert not tables["keystones"]["clear"].any()
    assert "cannot be assessed" in KEYSTONES.findings(tables)[0]
