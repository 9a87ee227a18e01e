"""Effects, importance, curves and flight seasons, against logits that are written out."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from known_draws import KnownDraws, network_of, plain_sessions
from scipy.sparse import csr_array
from scipy.special import expit

from spipollnet.config.names import UNASSIGNED
from spipollnet.ecology.drivers.contrasts import all_contrasts, studied_covariates
from spipollnet.ecology.drivers.curves import leading_covariates, response_curves
from spipollnet.ecology.drivers.effects import COLUMNS, effect_table
from spipollnet.ecology.drivers.entanglement import entanglements, notes_on_covariates
from spipollnet.ecology.drivers.importance import importance_tables
from spipollnet.ecology.drivers.question import EFFECTS, IMPORTANCE
from spipollnet.ecology.seasons.flight import ALL_ALONG, CUT, GAP, find_flight_seasons

SESSIONS = plain_sessions()
NETWORK = network_of(SESSIONS)
GAINS = np.array([1.0, 2.0, 3.0, -2.0])


def logits(sessions):
    value = 0.05 * sessions["tg"] - 0.8 * sessions["town"] + 0.3 * sessions["wood"]
    value += sessions["habitat"].map({"01": 0.4, "garden": 0.1, "meadow": -0.2})
    level = sessions["plant"].map(dict(zip("ABCDEF", np.linspace(-6, -3, 6), strict=True)))
    return level.to_numpy()[:, None] + np.outer(value, GAINS / 2)


def effects_of(network, cells):
    found = entanglements(network, all_contrasts(network))
    return effect_table(KnownDraws.of(network, cells, 1e-4), found)


def test_an_effect_is_per_sd_or_against_the_commonest_level_or_class():
    table = effects_of(NETWORK, logits(SESSIONS)).set_index(["covariate", "level", "taxon"])
    sd = SESSIONS[["tg", "town"]].std(ddof=0)
    expected = {
        ("tg", ""): (0.05 * sd["tg"], ""),
        ("town", ""): (-0.8 * sd["town"], "farm"),
        ("habitat", "01"): (0.3, "garden"),
        ("habitat", "meadow"): (-0.3, "garden"),
    }
    for key, (unit, against) in expected.items():
        for taxon, gain in {"x": 2, "z": -2, "Diptera": 2, "All insects": 1}.items():
            row = table.loc[(*key, taxon)]
            assert row["effect"] == pytest.approx(unit * gain / 2, abs=1e-3)
            assert row["low"] < row["effect"] < row["high"]
            assert row["against"] == against
    assert len(table) == 6 * 7
    assert table.loc[("town", "", "x"), "contrast"] == "16 points more, in place of farm"


def test_a_survey_of_one_order_gets_its_families():
    families = pd.Series(["Apidae", "Apidae", "Halictidae", UNASSIGNED], NETWORK.insects.index)
    bees = replace(
        NETWORK, insects=NETWORK.insects.replace("Diptera", "Hymenoptera"), insect_families=families
    )
    table = effects_of(bees, logits(SESSIONS)).query("level == '01' and rank == 'family'")
    assert list(table["taxon"]) == ["Apidae", "Halictidae", "Unplaced Hymenoptera"]
    assert list(table["effect"]) == pytest.approx([0.225, 0.45, -0.3], abs=1e-3)
    assert list(table["taxa"]) == [2, 1, 1]


def test_a_curve_has_the_slope_of_its_best_line_and_is_called_a_hump():
    z = (SESSIONS["rr"] - SESSIONS["rr"].mean()) / SESSIONS["rr"].std(ddof=0)
    curve = 0.5 * z - 0.2 * z.clip(-3, 3) ** 2
    table = effects_of(NETWORK, np.outer(curve, GAINS))
    rain = table[table["covariate"] == "rr"].set_index("taxon")
    assert rain.loc["w", "effect"] == pytest.approx(np.polyfit(z, curve, 1)[0], abs=1e-3)
    assert rain.loc["w", "effect"] < 0.3  # so not the slope at the mean
    assert list(rain.loc[["w", "z"], "bend"]) == ["hump", "dip"]


def test_collinear_personal_and_constant_covariates_are_named_and_no_others():
    noise = np.random.default_rng(1).normal(size=len(SESSIONS))
    sessions = SESSIONS.assign(
        heat=SESSIONS["tg"] + noise, age=SESSIONS["observer"] + noise, same=3.0, kind="one"
    )
    network = network_of(
        sessions, climate=["tg", "rr"], numeric=["heat", "age", "same"], categorical=["kind"]
    )
    found = entanglements(network, all_contrasts(network))
    assert {each.contrast.covariate.name: each.caution for each in found} == {
        "tg": "collinear with heat",
        "rr": "",
        "heat": "collinear with mean temperature",
        "age": "hardly varies within observers",
    }
    within = (sessions["age"] - sessions.groupby("observer")["age"].transform("mean")).var()
    assert found[-1].within_observers == pytest.approx(within / sessions["age"].var())
    collinear, personal, constant = notes_on_covariates(network, found)
    assert ("heat" in collinear, "age" in personal, "same and kind" in constant) == (True,) * 3
    assert not notes_on_covariates(NETWORK, entanglements(NETWORK, all_contrasts(NETWORK)))


def test_shares_are_variances_and_two_covariates_that_cancel_count_for_nothing():
    noise = np.random.default_rng(1).normal(0, 0.3, len(SESSIONS))
    sessions = SESSIONS.assign(tx=SESSIONS["tg"] + noise)
    network = network_of(sessions, climate=["tg", "tx"], numeric=["rr"])
    parts = {
        "weather": sessions["tx"] - sessions["tg"],
        "user": 0.2 * sessions["rr"],
        "plant": 1.0 * (sessions["plant"] == "A"),
    }
    draws = KnownDraws.of(network, np.outer(sum(parts.values()), GAINS))
    covariates, groups = importance_tables(draws)
    variances = pd.DataFrame(parts).var(ddof=0) * (GAINS**2).mean()
    shares = groups.set_index("group")["share"]
    expected = variances / (variances.sum() + 0.5)
    assert shares[list(parts)].to_numpy() == pytest.approx(expected.to_numpy(), abs=1e-3)
    assert covariates.groupby("group")["share"].sum().to_dict() == pytest.approx(shares.to_dict())
    assert covariates["share"].sum() == pytest.approx(1)
    assert leading_covariates(network, covariates)[0].name == "rr"
    (finding,) = IMPORTANCE.findings({"importance_groups": groups})
    assert f"is other covariates ({shares['user']:.0%};" in finding


def test_curves_match_setting_every_session_to_each_value():
    draws = KnownDraws.of(NETWORK, logits(SESSIONS), count=2)
    covariates = studied_covariates(NETWORK)
    table = response_curves(draws, draws.links(NETWORK), covariates, 20)
    for row in table.itertuples():
        altered = SESSIONS.assign(**{row.covariate: row.level or row.at})
        if other := {"town": "wood", "wood": "town"}.get(row.covariate):
            altered[other] = altered[other].clip(upper=1 - row.at)
        cells = pd.DataFrame(expit(logits(altered)))
        expected = {
            "insects_per_session": cells.sum(axis=1).mean(),
            "connectance": (1 - (1 - cells.groupby(altered["plant"]).mean()) ** 20).mean(axis=None),
        }
        assert row.value == pytest.approx(expected[row.response], rel=0.04), row
    warm = table.query("covariate == 'tg' and response == 'insects_per_session'")["value"]
    assert warm.iloc[-1] > 2 * warm.iloc[0]
    assert set(table["level"]) == {"", "01", "garden", "meadow"}


def seasons_of(sessions, error=0.0):
    """Peaks in spring and at new year, one that comes of warmth alone, and none."""
    network = network_of(sessions, climate=["tg"])
    angle = 2 * np.pi * sessions["date"].dt.day_of_year / 365.25
    spring = 2 * np.cos(angle - 2 * np.pi * 100 / 365.25)
    cells = np.column_stack([spring, 2 * np.cos(angle), sessions["tg"] / 4, 0 * angle]) - 9
    seen = np.random.default_rng(0).random(cells.shape) < np.exp(cells - cells.max(axis=0))
    network = replace(network, links=csr_array(seen * 1.0))
    answer = find_flight_seasons(KnownDraws.of(network, cells, error))
    assert bool(answer["notes_on_flight"]) == answer["flight_seasons"].empty
    return answer["flight_seasons"].set_index("insect")


def test_a_flight_season_is_where_the_chance_is_half_its_peak_even_over_new_year():
    table = seasons_of(SESSIONS, 0.03)
    length = 365.25 * np.arccos(1 - np.log(2) / 2) / np.pi
    assert table.loc["w", ["peak", "first", "last"]].tolist() == pytest.approx(
        [100, 100 - length / 2, 100 + length / 2], abs=2
    )
    assert table["length"].iloc[:3].tolist() == pytest.approx([length] * 3, rel=0.12)
    winter = table.loc["x"]
    assert winter["last"] < 60 < 300 < winter["first"]
    assert winter["peak_high"] < 15 < 350 < winter["peak_low"]
    assert table.loc["y", ["first", "last"]].mean() == pytest.approx(183, abs=10)
    assert list(table["caution"]) == ["", "", "", ALL_ALONG]


def test_no_season_is_claimed_for_days_that_were_not_surveyed():
    month = SESSIONS["date"].dt.month
    table = seasons_of(SESSIONS[month.between(4, 9)].reset_index(drop=True))
    assert (table.loc["w", "caution"], table.loc["y", "caution"]) == (CUT, "")
    assert table.loc["w", "first"] >= 91 - 7
    short = seasons_of(SESSIONS[month == 6].reset_index(drop=True))
    assert short.empty


def test_the_finding_gives_the_surest_effect_as_a_change_in_odds():
    cells = np.outer(SESSIONS["habitat"] == "meadow", np.full(4, np.log(0.6)))
    finding = EFFECTS.findings({"effects": effects_of(NETWORK, cells)})[1]
    assert (
        "habitat is meadow and not garden, the average insect's odds of a record are 40% lower"
        in finding
    )


def test_whether_towns_matter_is_answered_in_words_with_the_insects_named():
    cells = np.outer(SESSIONS["town"] / SESSIONS["town"].std(), np.log([0.5, 0.8, 0.25, 2]))
    table = effects_of(NETWORK, cells)
    towns = table.replace({"label": {"of town": "of artificial land"}}, regex=True)
    answer = EFFECTS.findings({"effects": towns})[-1]
    assert answer.startswith("Do towns matter? For what is recorded, yes. Artificial land is towns")
    assert "odds of a record are 33% lower (95% interval" in answer
    assert "lower for y (−75%), w (−50%) and x (−20%), and higher for z (+100%)." in answer
    unclear = EFFECTS.findings({"effects": towns.assign(clear=False)})[-1]
    assert "Not clearly" in unclear and "No single insect" in unclear
    commonest = EFFECTS.findings({"effects": table.replace("farm", "artificial land")})
    assert "each other class is measured against it" in " ".join(commonest)
    none = EFFECTS.findings({"effects": table[table["role"] != "land_cover"]})
    assert none[-1] == "Whether towns matter cannot be told without land cover."


def test_a_season_with_fewer_days_than_it_spans_says_why():
    table = seasons_of(SESSIONS[SESSIONS["date"].dt.month != 7].reset_index(drop=True))
    spans_more = (table["last"] - table["first"]) % 365 + 1 > table["length"]
    assert spans_more["y"] and not spans_more["w"]
    assert list(table["caution"].str.contains(GAP)) == list(spans_more)


def test_without_covariates_the_table_is_empty_and_the_finding_says_why():
    table = effects_of(network_of(SESSIONS, climate=[]), logits(SESSIONS))
    assert (list(table.columns), len(table)) == (COLUMNS, 0)
    assert "has no weather" in EFFECTS.findings({"effects": table})[0]
