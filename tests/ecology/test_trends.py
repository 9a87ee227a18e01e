from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from monitored import fitted, monitored_network, sightings_of
from scipy.sparse import csr_array

from spipollnet.ecology.common.assessable import abrupt_changes, lacking_support
from spipollnet.ecology.trends.compute import estimate_trends
from spipollnet.ecology.trends.curves import Curves
from spipollnet.ecology.trends.question import TRENDS

SLOPES = {"i0": 0.15, "i1": -0.15}


def trends_of(network):
    return estimate_trends(fitted(network), network, sightings_of(network))


def own_slopes(sessions):
    return np.outer(sessions["year"] - 2015, [*SLOPES.values(), *[0] * 10])


@pytest.fixture(scope="module")
def trends():
    return trends_of(monitored_network(own_slopes))


def test_known_slopes_are_found_and_the_others_left_alone(trends):
    insects = trends["trends"].query("rank == 'insect'").set_index("taxon")
    assert list(insects.loc[["i0", "i1"], "status"]) == ["increasing", "declining"]
    assert set(insects["status"].drop(["i0", "i1"])) <= {"stable", "uncertain"}
    for insect, slope in SLOPES.items():
        assert insects.loc[insect, "low"] < slope < insects.loc[insect, "high"]
    percent = 100 * (np.exp(insects["slope"]) - 1)
    assert np.allclose(insects["percent_a_year"], percent)
    narrow = (insects["low"] > -0.03) & (insects["high"] < 0.03)
    assert narrow[insects["status"] == "stable"].all()


def test_yearly_indices_follow_the_slopes_and_add_up(trends):
    index = trends["yearly"].pivot(index="year", columns=["rank", "taxon"], values="value")
    odds = np.log(index["insect"] / (1 - index["insect"]))
    assert np.polyfit(index.index, odds["i1"], 1)[0] == pytest.approx(-0.15, abs=0.04)
    for rank in ("insect", "order"):
        assert np.allclose(index[rank].sum(axis=1), index["all", "All insects"], rtol=1e-4)
    assert (
        trends["yearly"]["value"].between(trends["yearly"]["low"], trends["yearly"]["high"]).all()
    )


def test_a_decline_that_all_share_is_theirs_and_a_fall_in_effort_would_explain_it():
    trends = trends_of(monitored_network(lambda s: -0.1 * (s[["year"]].to_numpy() - 2015)))
    insects = trends["trends"].query("rank == 'insect'")
    assert (insects["high"] < 0).mean() > 0.8
    assert set(insects["status"]) == {"shared decline"}
    whole = trends["trends"].iloc[0]
    assert whole["percent_of_effort"] == pytest.approx(100 * np.expm1(-1), abs=6)
    assert f"fall of {-whole['percent_of_effort']:.0f}% in the effort" in TRENDS.findings(trends)[0]
    assert any("how keenly people look" in note for note in trends["notes_on_trends"])


def test_growing_experience_is_no_increase():
    def gains(sessions):
        return sessions[["log10_participations"]].to_numpy() * np.resize([1, 0, 0], 12) - 1

    network = monitored_network(gains, learning=True)
    seen = pd.Series(network.links[:, [0]].toarray().ravel()).groupby(network.sessions["year"])
    assert seen.mean().iloc[-3:].mean() > 1.5 * seen.mean().iloc[:3].mean()
    assert "increasing" not in set(trends_of(network)["trends"]["status"])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda s: {}, ""),
        (lambda s: {"date": s["date"].where(s["year"] < 2012, "2012-06-01")}, "needs 4 years"),
        (lambda s: {"observer": s["observer"] + 100 * (s["year"] > 2015)}, "change of people"),
        (lambda s: {"latitude": s["latitude"] + 20 * (s["year"] > 2015)}, "change of places"),
    ],
)
def test_thin_support_has_its_reason(change, reason):
    network = monitored_network()
    network = replace(network, sessions=network.sessions.assign(**change(network.sessions)))
    reasons = lacking_support(network, network.links)
    assert all(reason in each and bool(reason) == bool(each) for each in reasons)


def test_a_name_that_stops_at_once_was_changed():
    network = monitored_network()
    links = network.links.toarray()
    links[network.sessions["year"] > 2016, 0] = 0
    reasons = abrupt_changes(replace(network, links=csr_array(links)))
    assert "stop after 2016" in reasons[0]
    assert not any(reasons[1:])


def test_relatives_widen_their_groups_trend_and_like_groups_have_like_draws():
    network = monitored_network(count=600)
    draws = fitted(network).joint_draws(network, 200)
    members = np.c_[np.ones((12, 2)), np.eye(12)]
    family = pd.Series("Apidae", network.insects.index)
    related = replace(draws, network=replace(network, insect_families=family))
    apart, together = (Curves.of(each, members).scatter for each in (draws, related))
    assert together[:, 0].std() > 1.5 * apart[:, 0].std()
    assert np.allclose(together[:, 0], together[:, 1])
    assert np.allclose(together[:, 2:], apart[:, 2:], atol=1e-4)
