from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from driven import driven_survey, with_lucky_plants
from known_draws import KnownDraws, network_of, plain_sessions
from scipy.special import expit

from spipollnet import InputError
from spipollnet.config import parse_config
from spipollnet.config.models import Recipe
from spipollnet.config.planting import PlantingSettings
from spipollnet.ecology.planting.candidates import is_candidate, notes_on_candidates
from spipollnet.ecology.planting.compute import (
    best_plants,
    notes_on_planting,
    planting_table,
    season_table,
)
from spipollnet.ecology.planting.question import PLANTING
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph

SESSIONS = plain_sessions()
SESSIONS.loc[(SESSIONS["plant"] == "A") & (SESSIONS["date"].dt.month < 7), "plant"] = "F"
NETWORK = network_of(SESSIONS, climate=[])
# B is the second richest, but holds only what A does. Only C holds the bee, z.
LOGITS = np.full((6, 4), -9.0)
LOGITS[0, :3], LOGITS[1, :3], LOGITS[2, 3] = -1.0, -1.5, -2.0
DRAWS = KnownDraws.of(NETWORK, LOGITS[NETWORK.plant_of_session], 0.01)


def planted(**settings):
    return planting_table(DRAWS, PlantingSettings(**settings))


def test_a_plant_is_chosen_for_what_it_adds_and_the_taxa_are_those_expected():
    table = planted(plants=3, sessions_per_plant=8)
    assert list(table["plant"]) == ["A", "C", "B"]
    expected = (1 - np.cumprod((1 - expit(LOGITS[[0, 2, 1]])) ** 8, axis=0)).sum(axis=1)
    assert table["insects"].to_numpy() == pytest.approx(expected, rel=0.01)
    assert table["gain"].cumsum().to_numpy() == pytest.approx(expected, rel=0.01)
    assert (table["low"] < table["insects"]).all() and (table["insects"] < table["high"]).all()
    assert table["most_recorded"].iloc[0] < 0.01  # F has most records
    assert "A, C and B" in PLANTING.findings({"planting": table})[0]


def test_the_opening_gives_each_total_beside_the_plants_that_it_counts():
    table = planted(plants=5).assign(insects=[1, 2, 3, 4, 50])
    (said,) = PLANTING.findings({"planting": table})
    assert "A, C and B would show about 3 of 4 insect taxa (95% interval" in said
    assert "all 5 plants would show 50 (95% interval" in said


def test_the_plants_of_a_garden_share_its_luck():
    class HalfArePoor(KnownDraws):
        def chances(self, sessions, group, where="anywhere"):
            luck = np.resize([0.1, 1.9] if where == "one site" else 1, self.count)
            return super().chances(sessions, group) * luck[:, None, None]

    draws = HalfArePoor(NETWORK, DRAWS.count, DRAWS.values)
    last = planting_table(draws, PlantingSettings(plants=2)).iloc[-1]
    poor, rich = ((1 - (1 - x * expit(LOGITS[[0, 2]])).prod(0) ** 10).sum() for x in (0.1, 1.9))
    expected = [poor, (poor + rich) / 2, rich]
    assert last[["low", "insects", "high"]].tolist() == pytest.approx(expected, rel=0.03)


def test_only_candidates_are_ranked_and_a_slip_among_them_is_named():
    assert list(planted(candidates=["c", "B alba", "Zea"])["plant"]) == ["B", "C"]
    plants = pd.Index(["Hedera", "Salvia pratensis", "Salvia verbenaca"])
    assert is_candidate(plants, ["salvia"]).tolist() == [False, True, True]
    (note,) = notes_on_candidates(plants, ["Zea", "Salvia", "Heddera helix"])
    assert "'Heddera helix' (did you mean Hedera?) and 'Zea'." in note
    with pytest.raises(InputError, match=r"planting.candidates names none.*did you mean Hedera"):
        is_candidate(plants, ["Hedra"])


def test_orders_and_months_narrow_the_choice():
    bees = planted(orders="hymenoptera")
    assert (bees["plant"].iloc[0], bees["taxa"].iloc[0]) == ("C", 1)
    spring = planted(months=[3, 4])
    assert list(spring["plant"][:2]) == ["B", "C"]
    assert "A" not in set(spring["plant"])
    assert "offers only 5" in notes_on_planting(spring, NETWORK, PlantingSettings())[0]
    with pytest.raises(InputError, match=r"'Bees', which is no order.*Diptera, Hymenoptera"):
        planted(orders=["Bees"])


def test_months_without_sessions_give_no_list_and_a_reason():
    network = NETWORK.take(np.flatnonzero(SESSIONS["date"].dt.month > 1))
    draws, settings = replace(DRAWS, network=network), PlantingSettings(months=1)
    table = planting_table(draws, settings)
    assert table.empty and season_table(draws, table, settings).empty
    assert "planting.months" in notes_on_planting(table, network, settings)[0]


def test_a_plant_covers_only_the_months_in_which_it_was_watched():
    season = season_table(DRAWS, planted(plants=2), PlantingSettings())
    season = season.set_index(["month", "plant"])
    assert np.isnan(season.loc[(3, "A"), "insects_per_session"])
    assert season.loc[(8, "A"), "insects_per_session"] == pytest.approx(3 * expit(-1), rel=0.01)
    flies, bee = 3 * (1 - expit(1) ** 10), 1 - expit(2) ** 10
    both = season.loc[[(3, "C"), (8, "C")], "insects"]
    assert both.tolist() == pytest.approx([bee, flies + bee], rel=0.01)


def test_a_sure_plant_comes_before_a_doubtful_one_that_is_a_little_better_on_average():
    noise = np.random.default_rng(0).normal(size=(200, 2, 1))
    seen = np.tile([[0.52], [0.5]] + [[0.1], [0.01]] * noise, 5)
    assert seen[:, 0].mean() > seen[:, 1].mean()
    assert best_plants(seen[:, None], 5, np.ones(2, bool)) == [1, 0]
    assert best_plants(seen[:, None], 5, np.array([True, False])) == [0, 1]


def test_an_error_that_all_plants_share_does_not_hide_the_doubt_about_one():
    own, shared = np.random.default_rng(0).normal(size=(2, 2000, 1, 1))
    seen = ([[0.21], [0.2], [0.1]] + [[0.02], [0], [0]] * own) * np.exp(0.4 * shared)
    assert np.quantile(seen[:, :, 0], 0.025, axis=0).argmax() == 0
    assert best_plants(seen[:, None], 1, np.ones(3, bool)) == [1]


def test_ten_lucky_sessions_do_not_beat_a_well_known_good_plant():
    seed = 1
    whole = driven_survey(seed, size=(1200, 8, 40), idle={}, real={}).network
    runners_up = np.argsort(whole.counts.sum(axis=1) / whole.sessions_per_plant)[3:6]
    network = with_lucky_plants(whole, runners_up, 50, np.random.default_rng(seed))
    assert (network.counts.sum(axis=1) / network.sessions_per_plant).argmax() in runners_up
    graph = Graph.of(network, "community")
    fit, settings = fit_model(graph, Recipe(model="community"), seed), PlantingSettings(plants=8)
    table = planting_table(fit.joint_draws(network, 200), settings)
    assert set(table["plant"][-3:]) == set(network.plants.index[runners_up])
    set_aside, thin = notes_on_planting(table, network, settings)
    assert "(3 of 8)" in set_aside
    assert all(plant in thin for plant in network.plants.index[runners_up])


@pytest.mark.parametrize(
    "wrong", [{"months": [0]}, {"months": 13}, {"months": "May"}, {"plants": 0}]
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError, match=f"planting.{next(iter(wrong))}"):
        parse_config({"planting": wrong})
