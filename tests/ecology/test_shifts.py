import numpy as np
import pandas as pd
import pytest
from legibility import faults_of
from monitored import fitted, monitored_network, sightings_of

from spipollnet.config.figures import FigureSettings
from spipollnet.drawing.style import Style
from spipollnet.ecology.joint_draws import gather_draws
from spipollnet.ecology.sampling.summaries import list_taxa
from spipollnet.ecology.shifts.compute import CUT, estimate_shifts
from spipollnet.ecology.shifts.curves import Seasons
from spipollnet.ecology.shifts.draw import shifts_and_seasons
from spipollnet.ecology.shifts.question import SHIFTED, SHIFTS
from spipollnet.evaluation.advice import Advice
from spipollnet.fits.community.terms.shifts import SeasonByYear
from spipollnet.fits.contract import DRAWS
from spipollnet.network.building import build_network

TRUTH = np.array([-20, 20, *[0] * 10])
PEAKS = np.array([175, 175, *np.linspace(155, 195, 9), 100])
"""Sessions run from day 100 to day 250, so half of the last season is never seen."""


def day_of(sessions):
    return sessions["date"].dt.day_of_year.to_numpy()[:, None]


def decades(sessions):
    return (sessions[["year"]].to_numpy() - 2015) / 10


def seasons(sessions, moved=0):
    return 1 - ((day_of(sessions) - PEAKS - moved) / 25) ** 2 / 2


def shifts_of(network):
    return estimate_shifts(fitted(network).joint_draws(network, DRAWS), sightings_of(network))


def insects_of(answer):
    return answer["season_shifts"].query("rank == 'insect'").set_index("taxon").sort_index()


@pytest.fixture(scope="module")
def network():
    return monitored_network(lambda s: seasons(s, TRUTH * decades(s)))


@pytest.fixture(scope="module")
def answer(network):
    return shifts_of(network)


def test_known_shifts_are_found_and_the_others_left_alone(answer):
    insects = insects_of(answer)
    assert list(insects["status"]) == ["earlier", "later", *["uncertain"] * 9, "not assessable"]
    assert insects["days_per_decade"][:2].to_numpy() == pytest.approx(TRUTH[:2], abs=7)
    assert ((insects["low"] < TRUTH) & (insects["high"] > TRUTH)).sum() >= 10
    assert insects["reason"].iloc[-1] == CUT


def test_number_curve_and_words_are_one_quantity(answer):
    curves, insects = answer["season_curves"], insects_of(answer).dropna(subset="low")
    middles = (curves["day"] * curves["share"]).groupby([curves["insect"], curves["year"]]).sum()
    moved = middles.unstack()[2020] - middles.unstack()[2010]
    assert moved.to_numpy() == pytest.approx(insects["days_per_decade"].to_numpy(), abs=0.01)
    groups = answer["season_shifts"].set_index("taxon")["days_per_decade"]
    assert groups["All insects"] == pytest.approx(moved.mean(), abs=0.01)
    assert groups["Diptera"] == pytest.approx(moved[insects["order"] == "Diptera"].mean(), abs=0.01)
    assert f"- i0: {-moved['i0']:.1f} days earlier each decade" in "".join(SHIFTS.findings(answer))


def test_a_season_across_new_year_shifts_as_any_other(network, answer):
    sessions = network.sessions
    day = pd.to_timedelta((day_of(sessions)[:, 0] + 181) % 365, "D")
    dates = pd.to_datetime(sessions["year"].astype(str)) + day
    south = insects_of(shifts_of(_with_sessions(network, sessions.assign(date=dates))))
    assert list(south["status"]) == list(insects_of(answer)["status"])
    expected = insects_of(answer)["days_per_decade"].to_numpy()
    assert south["days_per_decade"].to_numpy() == pytest.approx(expected, abs=2, nan_ok=True)


def test_observers_who_go_out_earlier_move_the_records_but_no_season():
    whole = monitored_network(seasons, count=3300)
    kept = np.abs(day_of(whole.sessions) - 175 + 70 * decades(whole.sessions))[:, 0] < 45
    network = _with_sessions(whole, whole.sessions[kept])
    session = network.links.nonzero()[0]
    days = day_of(network.sessions)[session, 0]
    assert np.polyfit(decades(network.sessions)[session, 0], days, 1)[0] < -25
    table = shifts_of(network)["season_shifts"]
    assert not table["status"].isin(SHIFTED).any()
    assert table["days_per_decade"][0] == pytest.approx(0, abs=6)


def test_one_early_spring_is_no_shift(monkeypatch):
    network = monitored_network(lambda s: seasons(s, -25 * (decades(s) == 0.5)))
    draws = fitted(network).joint_draws(network, DRAWS)
    table = estimate_shifts(draws, sightings_of(network))["season_shifts"]
    assert table["days_per_decade"][0] < -4
    assert not table["status"].isin(SHIFTED).any()
    # The model's draws alone know nothing of early years.
    monkeypatch.setattr(Seasons, "scatter", lambda _, __, shifts, ___: 0 * shifts)
    narrow = estimate_shifts(draws, sightings_of(network))["season_shifts"]
    assert narrow["high"][0] < 0 < table["high"][0]


def test_a_shift_in_one_persons_records_hangs_on_them():
    network = monitored_network(
        lambda s: seasons(s, -40 * decades(s) * (s[["observer"]].to_numpy() < 16) * (TRUTH < 0))
    )
    keen = network.sessions.assign(observer=network.sessions["observer"].clip(lower=15))
    found = insects_of(shifts_of(_with_sessions(network, keen))).loc["i0"]
    assert found["high"] < 0
    assert (found["status"], found["hangs_on"]) == ("uncertain", "one observer")


@pytest.mark.parametrize(
    ("kept", "reason", "has_term"),
    [("year < 2013", "needs 4 years", False), ("date.dt.month == 6", "under 60 days", True)],
)
def test_a_survey_too_short_gets_one_line(network, kept, reason, has_term):
    short = _with_sessions(network, network.sessions.query(kept))
    fit = fitted(short)
    assert (SeasonByYear in map(type, fit.posterior.layout.terms)) == has_term
    answer = estimate_shifts(fit.joint_draws(short, 20), sightings_of(short))
    assert answer["season_shifts"]["days_per_decade"].isna().all()
    (line,) = SHIFTS.findings(answer)
    assert reason in line


def test_a_fit_stored_without_the_term_does_not_say_that_seasons_stand_still(network, monkeypatch):
    monkeypatch.setattr(SeasonByYear, "learn", lambda _: [])
    assert shifts_of(network)["season_shifts"]["reason"].str.contains("Fit the model again").all()


@pytest.mark.parametrize("settings", [{"width": "single", "font_size": 9}, {}])
def test_the_figure_is_legible(network, answer, settings, monkeypatch):
    names = {"i0": "Les Bourdons noirs à bande(s) jaune(s) et cul $blanc$ (Bombus)"}
    tables = (answer[name].replace(names) for name in ("season_shifts", "season_curves"))
    style = Style(FigureSettings(**settings), simulated=True)
    with style.applied():
        plate = shifts_and_seasons(style, *tables, list_taxa(network))
        assert not faults_of(plate.figure, monkeypatch)
    assert "2 clearly shifted" in plate.caption


def _with_sessions(network, sessions):
    visits = sightings_of(network)
    visits = visits[visits["session"].isin(sessions["session"])]
    return build_network(sessions, visits, categorical=["habitat"])


def test_the_saved_draws_give_the_table_again(network, answer):
    drawn = gather_draws(
        network,
        {"kept": answer["shift_draws"]},
        {"kept": []},
        Advice("community", {}),
        model="community",
        simulated=True,
    )["season_shifts"]
    table = answer["season_shifts"].dropna(subset="low")
    assert list(drawn["shifting_taxon"]) == list(table["taxon"])
    np.testing.assert_allclose(
        drawn.mean("draw") - 1.96 * drawn.std("draw"), table["low"], atol=0.01
    )
