import numpy as np
import pandas as pd
import pytest

from spipollnet.config.inputs import DemoSettings
from spipollnet.simulation.changing import CHANGING
from spipollnet.simulation.effort import simulate_effort
from spipollnet.simulation.surveys import TEN_YEARS, simulate_survey
from spipollnet.simulation.taxa import simulated_insects, simulated_plants


def effort(count):
    return simulate_effort(count, TEN_YEARS, np.random.default_rng(0), earlier_sessions=True)


def test_effort_is_the_papers():
    sessions = effort(12_754)
    quantiles = sessions["participations"].quantile([0.5, 0.75, 0.9])
    assert quantiles.tolist() == pytest.approx([634, 2803, 4841], rel=0.25)
    assert (sessions["participations"] == 1).sum() == 540
    assert sessions.loc[sessions["participations"] > 2800, "observer"].nunique() == 2


def test_observers_come_and_go_and_drift_to_northern_towns():
    sessions = effort(12_754)
    year = sessions["date"].dt.year
    early, late = (
        sessions[part].groupby("observer").first() for part in (year < 2014, year > 2017)
    )
    assert len(early.index.intersection(late.index)) < 0.1 * len(early)
    assert late["latitude"].mean() > early["latitude"].mean() + 1
    assert (late["habitat"] == "town").mean() > (early["habitat"] == "town").mean() + 0.2


def alike(community, count):
    """Sessions that differ only in observer and site, and a community for them."""
    sessions = effort(200).iloc[[100] * count].reset_index(drop=True)
    sessions = sessions.assign(observer=sessions.index, site=sessions.index, plant_number=0, tg=20)
    taxa = simulated_plants(2), simulated_insects(8)
    return sessions, community(sessions, *taxa, np.random.default_rng(0), learning=True)


@pytest.mark.parametrize("community", CHANGING.values())
def test_the_truth_is_the_mean_over_observers_and_sites(community):
    sessions, made = alike(community, 40_000)
    recorded = made.recorded(sessions, np.ones(len(sessions)), -2)
    assert recorded.mean(axis=0) == pytest.approx(
        made.expected(sessions[:1], np.ones(1), -2)[0], 0.03
    )


@pytest.mark.parametrize("community", CHANGING.values())
def test_the_stated_habitat_effects_are_those_at_work(community):
    sessions, made = alike(community, 2)
    farmland, town = made.expected(sessions.assign(habitat=["farmland", "town"]), np.ones(2), -15)
    assert np.log(town / farmland) == pytest.approx(made.effects["town"].to_numpy(), abs=1e-3)


@pytest.mark.parametrize("community", CHANGING.values())
def test_the_stated_trends_are_those_at_work(community):
    dates = pd.to_datetime([f"{year}-06-15" for year in TEN_YEARS])
    sessions = alike(community, 10)[0].assign(date=dates)
    taxa = simulated_plants(2), simulated_insects(200)
    made = community(sessions, *taxa, np.random.default_rng(0), learning=True)
    slopes = np.polyfit(TEN_YEARS, np.log(made.expected(sessions, np.ones(10), -15)), 1)[0]
    assert np.polyfit(made.effects["trend"], slopes, 1)[0] == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize("scenario", ["turnover", "specialists"])
def test_the_truth_depends_on_experience_only_with_learning(scenario):
    size = DemoSettings(sessions=300, plants=3, insects=12)
    learning, none = (simulate_survey(size, scenario, learning=on) for on in (True, False))
    assert learning.truth_at(0).sum(axis=None) < 0.8 * learning.truth_at(3).sum(axis=None)
    pd.testing.assert_frame_equal(none.truth_at(0), none.truth_at(3))
