"""Seasons that come earlier or later with the years."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.community.terms.term import SLOPE, Term
from spipollnet.fits.community.terms.years import YEARS_PER_UNIT
from spipollnet.network.calendar import days_after, height_of_season

_FEWEST_YEARS = 4
_DAYS_PER_UNIT = 30


@dataclass(frozen=True)
class SeasonByYear(Term):
    """The day times the year.

    A bell-shaped season of variance v that moves by δ days gains δ/v of log odds with each day,
    wherever it peaks. So one column serves all insects, and a shift that they share is common.
    """

    name = source = "season_by_year"
    prior = SLOPE

    height: int
    """Of the season, as a day of the year."""
    year: float

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        sessions = given.sessions
        if len(np.unique(sessions.year)) < _FEWEST_YEARS or "date" not in sessions:
            return []
        height = height_of_season(sessions["date"].dt.day_of_year.to_numpy(), given.links)
        return [cls(height, float(sessions.year.mean()))]

    def columns(self, sessions: Sessions) -> Floats:
        days = days_after(self.height, sessions["date"].dt.day_of_year.to_numpy())
        return (days / _DAYS_PER_UNIT * (sessions.year - self.year) / YEARS_PER_UNIT)[:, None]

    def methods(self, sd: float) -> list[str]:
        return ["The product of the day and the year let each season move with the years."]
