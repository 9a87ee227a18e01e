import numpy as np
import pytest

from spipollnet.config.inputs import DemoSettings
from spipollnet.simulation.shifting import simulate_shifts

SETTINGS = DemoSettings(sessions=8000, plants=5, insects=12)


def days_a_decade(rows):
    return 10 * np.polyfit(rows["date"].dt.year, rows["date"].dt.day_of_year, 1)[0]


def test_records_move_with_the_stated_shifts():
    survey = simulate_shifts(SETTINGS, insects_shift=True, observers_shift=False)
    seen = survey.visits.merge(survey.sessions).groupby("insect")[["date"]].apply(days_a_decade)
    assert np.polyfit(survey.truth["days_per_decade"][seen.index], seen, 1)[0] > 0.4
    assert days_a_decade(survey.sessions) == pytest.approx(0, abs=5)


def test_observers_can_shift_alone():
    survey = simulate_shifts(SETTINGS, insects_shift=False, observers_shift=True)
    assert days_a_decade(survey.sessions) == pytest.approx(-30, abs=5)
    assert not survey.truth["days_per_decade"].any()
