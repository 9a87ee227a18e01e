"""Artefacts that real compilations gave as findings, each in a small simulated survey."""

import numpy as np
import pandas as pd
from monitored import fitted, sightings_of
from scipy.special import expit

from spipollnet.config.outputs import EcologySettings
from spipollnet.ecology.comparisons.comparing import Comparer
from spipollnet.ecology.comparisons.groupings import by_column
from spipollnet.ecology.links.compute import list_links
from spipollnet.ecology.links.question import LINKS
from spipollnet.ecology.seasons.flight import flight_seasons
from spipollnet.ecology.trends.compute import estimate_trends
from spipollnet.evaluation.advice import Advice
from spipollnet.fits.ensemble import predict_networks
from spipollnet.network.building import build_network

INSECTS = 12
CHANGES = ["increasing", "declining"]


def sessions_in(years, **columns):
    """By 30 observers on four plants. A column may be a function of the generator and the table."""
    random, count = np.random.default_rng(0), len(years)
    sessions = pd.DataFrame(
        {
            "session": np.arange(count).astype(str),
            "year": years,
            "day": random.integers(90, 270, count),
            "observer": random.integers(30, size=count),
            "plant": random.choice(list("ABCD"), count),
            "plant_order": "Rosales",
            "latitude": 46.0,
            "longitude": 2.0,
            "participations": 1,
            "log10_participations": 0.0,
        }
    )
    for name, column in columns.items():
        sessions[name] = column(random, sessions)
    days = pd.to_timedelta(sessions["day"] - 1, "D")
    return sessions.assign(date=pd.to_datetime(sessions["year"].astype(str)) + days)


def network_with(sessions, shift=0, first=None, **keywords):
    """`shift` is in log odds. `first` gives the chances of insect i0 outright."""
    random = np.random.default_rng(1)
    chances = expit(np.full((len(sessions), INSECTS), -1.5) + shift)
    if first is not None:
        chances[:, 0] = first
    row, column = np.nonzero(random.random(chances.shape) < chances)
    visits = pd.DataFrame({"session": row.astype(str), "insect": [f"i{k:x}" for k in column]})
    visits["insect_order"] = np.where(column < INSECTS // 2, "Hymenoptera", "Diptera")
    return build_network(sessions, visits, **keywords)


def trends_of(network):
    answer = estimate_trends(fitted(network), network, sightings_of(network))
    return answer["trends"].set_index("taxon"), answer["yearly"].set_index("taxon")


def season_of(network):
    return flight_seasons(fitted(network).joint_draws(network, 200)).set_index("insect").loc["i0"]


def test_a_few_early_sessions_do_not_turn_a_falling_curve_into_a_rise():
    years = np.r_[np.arange(1988, 2016, 2), np.arange(2016, 2024).repeat(200)]
    sessions = sessions_in(years)
    shift = np.where(years < 2016, 0.25 * (years - 2016), -0.06 * (years - 2016))
    trends, yearly = trends_of(network_with(sessions, shift[:, None]))
    whole, curve = trends.loc["All insects"], yearly.loc["All insects"]
    assert whole["status"] == "declining"
    assert list(curve["year"]) == list(range(2016, 2024))
    odds = np.log(curve["value"] / (INSECTS - curve["value"]))
    assert np.isclose(np.polyfit(curve["year"], odds, 1)[0], whole["slope"], atol=1e-4)


def test_one_early_project_makes_no_decline():
    years = np.r_[[2005] * 40, np.arange(2012, 2022).repeat(120)]
    sessions = sessions_in(years, project=lambda _, s: np.where(s["year"] == 2005, "Secret", "B"))
    trends, _ = trends_of(network_with(sessions, first=np.where(years == 2005, 0.5, 0.02)))
    assert trends.loc["i0", "status"] not in CHANGES
    assert not trends["reason"].str.contains("Secret").any()


def test_ten_records_make_no_rise():
    sessions = sessions_in(np.arange(2010, 2022).repeat(100))
    first = np.zeros(len(sessions))
    first[[750, 1050, *range(1100, 1108)]] = 1
    others = np.outer(sessions["year"] - 2015.5, np.resize([0.15, -0.15], INSECTS))
    trends, _ = trends_of(network_with(sessions, others, first))
    assert trends.loc["i0", "records"] == 10
    assert trends.loc["i0", "status"] == "uncertain"
    assert "hangs on the year 2021" in trends.loc["i0", "reason"]
    assert trends["status"].iloc[3:].drop("i0").isin(CHANGES).all()


def test_one_collectors_link_is_not_the_surest():
    sessions = sessions_in(np.resize(np.arange(2016, 2022), 900))
    sessions.loc[:35, "plant"] = "E"
    sessions.loc[:35, "observer"] = np.r_[[99] * 24, np.arange(12) // 2]
    first = np.select([sessions["observer"] == 99, sessions["plant"] == "E"], [1, 0], 0.05)
    hosts = np.outer(sessions["plant"] == "A", np.arange(INSECTS) % 2) * 2.0 - 1.5
    network = network_with(sessions, hosts, first)
    fit, advice = fitted(network), Advice("community", {"community": ""})
    intervals = {"community": predict_networks([fit], network)}
    answer = list_links(network, sightings_of(network), intervals, advice, fit)
    assert not answer["notes_on_links"]
    assert "i0 on E" not in " ".join(LINKS.findings(answer))
    link = answer["links"].set_index(["plant", "insect"]).loc["E", "i0"]
    assert not link["sure"]
    assert answer["links"]["sure"].head(5).all()


def test_a_specialist_flies_when_its_host_is_watched():
    def plants(random, sessions):
        in_flower = sessions["day"].between(120, 160) & (random.random(len(sessions)) < 0.5)
        return sessions["plant"].mask(in_flower, "Host")

    sessions = sessions_in(np.resize([2020, 2021], 1200), plant=plants)
    first = np.where(sessions["plant"] == "Host", 0.8, 0.03 * (sessions["day"] > 240))
    season = season_of(network_with(sessions, first=first))
    assert 110 < season["first"] < 130 < 150 < season["last"] < 170


def test_an_insect_of_every_session_has_no_short_season():
    sessions = sessions_in(np.resize([2020, 2021], 800))
    summer = -(((sessions[["day"]].to_numpy() - 180) / 30) ** 2) / 2 + 2
    assert season_of(network_with(sessions, summer, first=1))["length"] >= 175


def test_projects_dealt_at_random_do_not_differ():
    sessions = sessions_in(
        np.resize(np.arange(2016, 2022), 1200),
        project=lambda random, s: random.integers(10, size=len(s)).astype(str),
        hand=lambda _, s: np.where(s["project"].astype(int) % 2, "odd", "even"),
    )
    faunas = np.random.default_rng(2).normal(0, 1, (10, INSECTS))[sessions["project"].astype(int)]
    network = network_with(sessions, faunas, categorical=["hand"])
    comparer = Comparer(fitted(network), network, EcologySettings(), np.random.default_rng(0))
    (found,), _ = comparer.compare(by_column(network, "hand"))
    assert not found.insects["changed"].any()
    assert not found.links["changed"].any()


def test_one_session_does_not_bridge_early_and_late_observers():
    years = np.arange(2010, 2022).repeat(100)
    sessions = sessions_in(years, observer=lambda _, s: s["observer"] + 30 * (s["year"] > 2015))
    sessions.loc[600, "observer"] = 0
    trends, _ = trends_of(network_with(sessions, -0.6 * (sessions[["observer"]].to_numpy() >= 30)))
    assert not trends["status"].isin([*CHANGES, "shared decline"]).any()


def test_a_season_that_one_observer_made_is_not_given():
    sessions = sessions_in([2020] * 1500)
    is_theirs = (sessions["day"] > 245) & (np.arange(1500) % 3 > 0)
    sessions["observer"] = sessions["observer"].where(~is_theirs, sessions["observer"].iloc[0])
    season = season_of(network_with(sessions, first=np.where(is_theirs, 0.8, 0.03)))
    assert pd.isna(season["peak"]) and "hangs on one observer" in season["caution"]
