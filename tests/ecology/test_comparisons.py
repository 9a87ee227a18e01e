from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from monitored import fitted, monitored_network, sightings_of

from spipollnet.config.outputs import EcologySettings
from spipollnet.ecology.comparisons.comparing import Comparer
from spipollnet.ecology.comparisons.compute import changed_links, period_changes
from spipollnet.ecology.comparisons.groupings import by_column, by_period, wary_of_names
from spipollnet.ecology.comparisons.turnover import link_turnover
from spipollnet.ecology.links.compute import notes_on_names
from spipollnet.errors import InputError
from spipollnet.network.building import build_network

PERIODS = {"early": (2010, 2014), "late": (2015, 2020)}


def town_and_switch(sessions):
    """Towns lack two insects, and from 2015 another moves from plant A to plant B."""
    shift = np.zeros((len(sessions), 12))
    shift[sessions["habitat"] == "town", :2] = -1.5
    shift[:, 5] = (sessions["year"] > 2014) * sessions["plant"].map({"A": -2, "B": 1}).fillna(0)
    return shift


@pytest.fixture(scope="module")
def network():
    return monitored_network(town_and_switch)


@pytest.fixture(scope="module")
def fit(network):
    return fitted(network)


def compare(fit, network, grouping):
    settings = EcologySettings(draws=20, sessions_per_plant=10)
    return Comparer(fit, network, settings, np.random.default_rng(0)).compare(grouping)


def test_a_habitats_effect_is_commonness_and_not_rewiring(fit, network):
    (town,), notes = compare(fit, network, by_column(network, "habitat"))
    insects = town.insects.set_index("insect")
    assert {"i0", "i1"} <= set(insects.index[insects["changed"]])
    assert insects["changed"].sum() <= 3
    assert insects.loc[["i0", "i1"], "ratio"].tolist() == pytest.approx([0.27, 0.27], abs=0.08)
    assert not town.links["rewired"].any()
    assert town.turnover["chance_rewired"].max() < 0.95
    assert town.indices.set_index("index").loc["connectance", "difference"] < 0
    assert not notes


def test_a_switch_of_plants_is_rewiring_and_named(fit, network):
    periods = compare(fit, network, by_period(network, PERIODS))[0]
    links = changed_links(periods).query("rewired").set_index(["plant", "insect"])
    assert periods[0].turnover["chance_rewired"].min() > 0.95
    assert set(links.index.get_level_values("insect")) == {"i5"}
    assert links.loc[("A", "i5"), "change"] < 0 < links.loc[("B", "i5"), "change"]
    assert np.allclose(
        links["from_commonness"] + links["from_rewiring"], links["change"], atol=1e-5
    )

    cells = period_changes(periods)
    assert ((cells["change"].abs() > cells["noise"]) == cells["beyond_noise"]).all()
    values = periods[0].indices
    assert np.allclose(values["difference"], values["second_value"] - values["first_value"])


def test_a_difference_that_one_collector_made_is_not_called(network):
    sessions = network.sessions
    observer = sessions["observer"].mask(sessions["habitat"] == "town", 99)
    changed = replace(network, sessions=sessions.assign(observer=observer))
    (town,), _ = compare(fitted(changed), changed, by_column(changed, "habitat"))
    for table in (town.insects, town.links, town.indices):
        assert not table["changed"].any()


def test_a_backlog_at_genus_is_no_change_between_periods():
    osmias = ["Osmia bicornis", "Osmia cornuta"]
    whole = monitored_network(names=[*osmias, "Apis mellifera", "Eristalis tenax", "Lucilia"])
    sightings = sightings_of(whole)
    year = sightings["session"].map(whole.sessions.set_index("session")["year"])
    luck = np.random.default_rng(0).random(len(year))
    waiting = sightings["insect"].isin(osmias) & (luck < np.where(year > 2014, 0.7, 0.1))
    network = build_network(whole.sessions, sightings[~waiting])
    sightings.loc[waiting, ["insect", "fate"]] = "Osmia", "rare"
    fit, periods = fitted(network), by_period(network, PERIODS)

    (blind,), _ = compare(fit, network, periods)
    assert blind.insects.set_index("insect").loc[osmias, "changed"].all()
    wary = wary_of_names(periods, network, sightings)
    (on_links,) = notes_on_names(network, sightings)
    assert all(name in on_links for name in osmias)
    (found,), (note,) = compare(fit, network, wary)
    for table in (found.insects, found.links):
        assert (table["changed"].isna() == table["insect"].isin(osmias)).all()
    assert "2 of 5 insects" in note
    assert found.indices["low"].notna().all()
    (lost,), _ = compare(fit, network, replace(wary, misnamed=wary.misnamed + "Renamed."))
    assert lost.indices["low"].isna().all()

    before = by_period(network, {"first": (2010, 2011), "second": (2012, 2014)})
    assert wary_of_names(before, network, sightings).misnamed is None


def test_what_cannot_be_compared_is_refused(network):
    with pytest.raises(InputError, match="no categorical column 'region'"):
        by_column(replace(network, sessions=network.sessions.assign(region="a")), "region")
    with pytest.raises(InputError, match="holds no record"):
        by_period(network, PERIODS | {"past": (1990, 1995)})


@given(st.integers(0, 10**6))
def test_turnover_is_the_split_written_with_sets(seed):
    webs = np.random.default_rng(seed).random((2, 5, 6)) < 0.25
    first, second = ({*zip(*web.nonzero(), strict=True)} for web in webs)
    plants, insects = ({link[k] for link in first} & {link[k] for link in second} for k in (0, 1))
    rewired = {(plant, insect) for plant, insect in first ^ second if plant in plants}
    rewired = {link for link in rewired if link[1] in insects}
    counts = np.array([len(first ^ second), len((first ^ second) - rewired), len(rewired)])
    assert np.allclose(link_turnover(*webs), counts / (len(first) + len(second)))


@pytest.mark.parametrize(("in_a_row", "apart"), [(1, False), (4, True)])
def test_projects_lie_apart_only_if_neighbours_share_a_group(network, in_a_row, apart):
    project = network.sessions["observer"] % 8
    sessions = network.sessions.assign(
        project=project.astype(str),
        latitude=40 + 2.0 * project,
        longitude=2.0,
        habitat=np.where(project // in_a_row % 2, "meadow", "town"),
    )
    placed = build_network(sessions, sightings_of(network), categorical=["habitat"])
    assert bool(by_column(placed, "habitat").notes) == apart
