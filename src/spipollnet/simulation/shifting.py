"""Ten simulated years in which the insects' seasons, or the observers' calendar, move."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from spipollnet.arrays import Floats
from spipollnet.config.inputs import DemoSettings
from spipollnet.seeds import generator_for
from spipollnet.simulation.changing import turnover_community
from spipollnet.simulation.effort import simulate_effort
from spipollnet.simulation.observers import choose_plants
from spipollnet.simulation.surveys import TEN_YEARS, record_visits
from spipollnet.simulation.taxa import simulated_insects, simulated_plants

_SHARE_THAT_SHIFTS = 0.5
_SHIFT_MEAN, _SHIFT_SD = -10, 8
_CALENDAR_SHIFT = -30
"""These three are in days a decade."""
_EARLY_AND_LATE_YEARS = 3
"""The sd, in days, of what a year does to all insects, and again of what it does to each."""
_MIDDLES = (120, 240)
_STEEPEST_TREND = 0.1
_OUT_OF_SEASON = 0.005


@dataclass(frozen=True)
class ShiftingSurvey:
    sessions: pd.DataFrame
    visits: pd.DataFrame
    truth: pd.DataFrame
    """By insect: `days_per_decade`, and the `trend` in log odds a year."""


def simulate_shifts(
    settings: DemoSettings,
    *,
    insects_shift: bool,
    observers_shift: bool,
    late_ones_decline: bool = False,
    empty_share: float | None = None,
) -> ShiftingSurvey:
    """The community of `turnover`, with short and long seasons of three shapes.

    Observers who shift go out 30 days earlier each decade. If `late_ones_decline`, the earliest
    insects also gain 10% a year and the latest lose as much, which moves the records of all
    together but no insect's own. With `empty_share`, so many sessions see no insect and are not
    written down.
    """
    generator = generator_for(settings.seed, "shifts")
    plants, insects = simulated_plants(settings.plants), simulated_insects(settings.insects)
    sessions = simulate_effort(settings.sessions, TEN_YEARS, generator, earlier_sessions=True)
    year = sessions["date"].dt.year.to_numpy()
    decades = (np.array(TEN_YEARS) - np.mean(TEN_YEARS)) / 10
    moved = (observers_shift * _CALENDAR_SHIFT * decades[year - TEN_YEARS.start]).round()
    day = (sessions["date"].dt.day_of_year.to_numpy() + moved).clip(1, 365)
    new_year = pd.to_datetime(year.astype(str), format="%Y")
    sessions = sessions.drop(columns="start").assign(date=new_year + pd.to_timedelta(day - 1, "D"))
    sessions["plant_number"] = choose_plants(sessions, len(plants), 0.4, generator)
    community = turnover_community(sessions, plants, insects, generator, learning=True)
    # On one day and in one weather, it has no season of its own.
    seasonless = sessions.assign(date=new_year + pd.Timedelta(days=180), tg=17.0)

    count = len(insects)
    shifts = generator.normal(_SHIFT_MEAN, _SHIFT_SD, count)
    shifts *= insects_shift & (generator.random(count) < _SHARE_THAT_SHIFTS)
    usual = generator.uniform(*_MIDDLES, count)
    middles = usual + np.outer(decades, shifts)
    for size in (len(decades), 1), middles.shape:
        middles += generator.normal(0, _EARLY_AND_LATE_YEARS, size)
    widths = generator.uniform(15, 40, count)
    season = _log_activity((day[:, None] - middles[year - TEN_YEARS.start]) / widths)
    trends = late_ones_decline * np.interp(usual, _MIDDLES, [_STEEPEST_TREND, -_STEEPEST_TREND])
    season += np.outer(10 * decades[year - TEN_YEARS.start], trends)

    def chance(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        rows = some.index.to_numpy()
        return community.recorded(seasonless.iloc[rows], experience, level + season[rows])

    visits = record_visits(sessions, insects, chance, generator, empty_share)[1]
    if empty_share is not None:
        sessions = sessions[sessions["session"].isin(visits["session"])].reset_index(drop=True)
        sessions["empties_recorded"] = False
    named = sessions.join(plants, on="plant_number").drop(columns="plant_number")
    truth = pd.DataFrame({"trend": community.effects["trend"] + trends, "days_per_decade": shifts})
    return ShiftingSurvey(named, visits, truth)


def _log_activity(widths_from_middle: Floats) -> Floats:
    """Sessions × insects. In turn: a bell, a quick rise with a slow fall, and two generations."""
    z = widths_from_middle
    shapes = [
        np.exp(-(z**2) / 2),
        2.5 * expit(5 * (z + 1)) * expit(-1.2 * (z + 1)),
        0.7 * np.exp(-2 * (z + 1) ** 2) + np.exp(-2 * (z - 1) ** 2),
    ]
    return np.log(np.choose(np.arange(z.shape[1]) % len(shapes), shapes) + _OUT_OF_SEASON)
