"""The year: a trend, and good and bad years around it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.community.terms.term import SLOPE, Prior, Term, is_constant
from spipollnet.network.encodings import Field

_PATTERNS, _FEWEST_YEARS = 6, 4
YEARS_PER_UNIT = 10
"""Of the trend's column."""
_FORESEEN_INSECTS, _FORESEEN_TREND = 4, 0.07


@dataclass(frozen=True)
class _OfYears(Term):
    source = "year"

    years: Integers

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        return [cls(np.unique(given.sessions.year))]


@dataclass(frozen=True)
class Trend(_OfYears):
    name = "trend"
    # A few thousand sessions say little of how far trends differ. Left to them, one survey in
    # seven finds almost no spread, and gives changing insects narrow intervals around zero.
    prior = SLOPE._replace(foreseen=(_FORESEEN_INSECTS, _FORESEEN_TREND * YEARS_PER_UNIT))

    def columns(self, sessions: Sessions) -> Floats:
        return (sessions.year[:, None] - self.years.mean()) / YEARS_PER_UNIT * (len(self.years) > 1)

    def methods(self, sd: float) -> list[str]:
        return [
            "The year entered as a trend with yearly deviations. The prior for the spread of the "
            f"insects' trends had the weight of {_FORESEEN_INSECTS} insects with trends of "
            f"{_FORESEEN_TREND} a year."
        ] * (len(self.years) > 1)


@dataclass(frozen=True)
class RegionalTrend(_OfYears):
    """How the trend departs from the survey's across the map. It is zero over the sessions."""

    name = "regional_trend"
    prior = Prior((0.05, 0.02, 0.1))

    knots: Floats
    reach: float
    weights: Floats
    means: Floats

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        sessions, years = given.sessions, np.unique(given.sessions.year)
        if len(years) < _FEWEST_YEARS or not sessions.have_positions:
            return []
        field = Field.of(sessions.positions, _PATTERNS)
        knots, weights, means = map(np.array, (field.knots, field.weights, field.means))
        return [cls(years, knots, field.reach, weights, means)] * bool(field.names)

    def columns(self, sessions: Sessions) -> Floats:
        knots, weights, means = (each.tolist() for each in (self.knots, self.weights, self.means))
        field = Field([self.name] * len(means), knots, self.reach, weights, means)
        return field.columns(sessions.positions) * Trend(self.years).columns(sessions)

    def methods(self, sd: float) -> list[str]:
        count = len(self.means)
        return [f"The trend varied over the map by the {count} leading patterns of a Matérn field."]


@dataclass(frozen=True)
class Year(_OfYears):
    """The last column stands for any year that was not fitted."""

    name = "year"

    def columns(self, sessions: Sessions) -> Floats:
        known = np.isin(sessions.year, self.years)
        column = np.where(known, np.searchsorted(self.years, sessions.year), len(self.years))
        return np.eye(len(self.years) + 1)[column] * (len(self.years) > 1)

    def untold(self, sessions: Sessions) -> str:
        one = "All sessions are from one year, so there is no trend and no effect of the year."
        return one * is_constant(sessions.year)
