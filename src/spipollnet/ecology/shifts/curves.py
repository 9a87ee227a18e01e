"""Each insect's flight season in the first year and the last. Its shift is that of the mean day."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from spipollnet.arrays import Z_95, Floats, Integers
from spipollnet.ecology.common.assessable import counted_years
from spipollnet.ecology.common.mix import evenly_spread
from spipollnet.ecology.seasons.flight import SMOOTHING_DAYS, WEEK, surveyed_days
from spipollnet.fits.contract import Influence, JointDraws
from spipollnet.fits.graph import AS_OF_YEAR
from spipollnet.network.calendar import DAYS, days_after, height_of_season
from spipollnet.seeds import generator_for

_SESSIONS_A_WEEK = 60


@dataclass(frozen=True)
class Seasons:
    draws: JointDraws
    years: Integers
    """Those that count. The seasons are of the first and the last."""
    sessions: pd.DataFrame
    """The same ones in both years, so that it matters not when people went out in either."""
    week: Integers
    """Of each of those sessions."""
    days: Floats
    """The middle of each surveyed week, in order. They run on past 365, or start below 1."""
    chances: Floats
    """Draws × the two years × weeks × insects."""

    @classmethod
    def of(cls, draws: JointDraws) -> Self:
        network, years = draws.network, counted_years(draws.network)
        day = network.sessions["date"].dt.day_of_year.to_numpy()
        height = height_of_season(day, network.links)
        week = days_after(height, day) // WEEK
        weeks = np.unique(week[surveyed_days(network)[day.clip(max=DAYS) - 1]])
        mixes = [evenly_spread(network, np.flatnonzero(week == k), _SESSIONS_A_WEEK) for k in weeks]
        rows = np.concatenate(mixes)
        number, end = np.tile(np.searchsorted(weeks, week[rows]), 2), np.repeat([0, 1], len(rows))
        moved = network.sessions.iloc[np.tile(rows, 2)].assign(**{AS_OF_YEAR: years[-end]})
        days = height + WEEK * weeks + (WEEK - 1) / 2
        weekly = draws.chances(moved, end * len(weeks) + number)
        near = np.exp(-(((days[:, None] - days) / SMOOTHING_DAYS) ** 2) / 2, dtype=np.float32)
        chances = near / near.sum(axis=1)[:, None] @ weekly.reshape(draws.count, 2, len(weeks), -1)
        return cls(draws, years, moved, number, days, chances)

    @cached_property
    def shares(self) -> Floats:
        """As `chances`, but each season sums to one, so that a trend leaves it as it is."""
        return self.chances / self.chances.sum(axis=2, keepdims=True)

    @cached_property
    def middles(self) -> Floats:
        """Draws × the two years × insects: the mean day of the season."""
        return self.days @ self.shares

    @property
    def shifts(self) -> Floats:
        """Draws × insects, in days a decade."""
        return (self.middles[:, 1] - self.middles[:, 0]) / self._decades

    @property
    def are_cut(self) -> np.ndarray:
        """Whether each insect is in season, at half of its peak, in the first or the last week."""
        season = self.shares.mean(axis=(0, 1))
        return season[[0, -1]].max(axis=0) >= season.max(axis=0) / 2

    def influences(self, members: Floats) -> list[Influence]:
        """On the shifts of the taxa, in days a decade. `members` is insects × taxa."""
        shares, chances = self.shares.mean(axis=(0, 1)), self.chances.mean(axis=(0, 1))
        # How far a rise in each week's log odds would move the mean day.
        levers = shares * (1 - chances)
        levers *= self.days[:, None] - self.days @ levers / levers.sum(axis=0)
        sign = np.where(self.sessions[AS_OF_YEAR] == self.years[-1], 1, -1)
        in_week = np.bincount(self.week)[self.week] / 2
        weights = levers[self.week] * (sign / in_week / self._decades)[:, None]
        return self.draws.influence(self.sessions, weights, members)

    def scatter(self, of_years: Influence, shifts: Floats, insects: np.ndarray) -> Floats:
        """Draws × taxa, like `shifts`: what early and late years could give with no shift at all.

        The model has no such years, so each is read off its pull on the estimate, and keeps or
        flips its sign for all taxa at once. A few years tell poorly how much they differ in what
        the `insects` share: hence Student's t. The rest counts only beyond the records' own noise,
        which the draws hold already.
        """
        pulls = of_years.shift / of_years.widening
        shared = pulls[:, insects].mean(axis=1, keepdims=True)
        own, noise = pulls - shared, shifts.var(axis=0) * (1 - of_years.widening**-2).sum(axis=0)
        own *= np.sqrt((1 - noise / ((own**2).sum(axis=0) + 1e-30)).clip(min=0))
        shared *= stdtrit(len(self.years) - 2, 0.975) / Z_95
        signs = generator_for(0, "shifts").choice([-1.0, 1.0], (2, len(shifts), len(pulls)))
        signs -= signs.mean(axis=1, keepdims=True)
        return signs[0] @ shared + signs[1] @ own

    @property
    def _decades(self) -> float:
        return float(np.ptp(self.years)) / 10
