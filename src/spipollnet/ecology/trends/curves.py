"""Each taxon's yearly curve. Its trend is the straight line through that curve, in log odds."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.config.names import UNASSIGNED
from spipollnet.ecology.common.assessable import counted_years
from spipollnet.ecology.common.mix import evenly_spread
from spipollnet.ecology.common.thin_years import with_thin_years
from spipollnet.fits.contract import Influence, JointDraws
from spipollnet.seeds import generator_for

_SESSIONS_IN_MIX = 400
_SHARED_BY_KIN = 0.5
"""Of the variance among the insects' trends."""


@dataclass(frozen=True)
class Curves:
    draws: JointDraws
    years: Integers
    sessions: pd.DataFrame
    """The same ones, moved to each year in turn."""
    chances: Floats
    """Draws × years × insects."""
    members: Floats
    """Insects × taxa."""

    @classmethod
    def of(cls, draws: JointDraws, members: Floats) -> Self:
        network, years = draws.network, counted_years(draws.network)
        mix = evenly_spread(network, np.arange(len(network.sessions)), _SESSIONS_IN_MIX)
        number = np.arange(len(years)).repeat(len(mix))
        moved = network.sessions.iloc[np.tile(mix, len(years))].assign(as_of_year=years[number])
        return cls(draws, years, moved, draws.chances(moved, number), members)

    @cached_property
    def values(self) -> Floats:
        """Draws × years × taxa: the insects recorded in one session."""
        return self.chances @ self.members.astype(np.float32)

    @cached_property
    def slopes(self) -> Floats:
        """Draws × taxa, about the slope of the curve that is reported: that of the mean."""
        slopes = self._weights @ self._log_odds(self.values)
        return slopes - slopes.mean(axis=0) + self._weights @ self._reported

    @property
    def lines(self) -> Floats:
        """Years × taxa, on the scale of `values`."""
        rise = np.outer(self._centred, self._weights @ self._reported)
        return expit(self._reported.mean(axis=0) + rise) * self.members.sum(axis=0)

    @cached_property
    def scatter(self) -> Floats:
        """Draws × taxa: the errors in a slope that the model's own draws lack."""
        return self._of_years() + self._of_kin()

    def _of_kin(self) -> Floats:
        """Relatives may share a trend. The model then pulls them all the same way, too far.

        Each is pulled by its variance over the prior's, which is read off the draws.
        """
        network, slopes = self.draws.network, self._weights @ logit(self.chances.clip(1e-12, 0.999))
        own = slopes - slopes.mean(axis=1, keepdims=True)
        families = network.families("insect")
        kin = pd.get_dummies(families[families != UNASSIGNED]).reindex(families.index).eq(True)
        pulls = self.shares * own.var(axis=0)[:, None] / np.sqrt((own**2).mean() + 1e-30)
        within = kin.to_numpy().T @ pulls
        # The draws hold each insect's own part already, so that of a lone one is not added again.
        within = np.sqrt((within**2 - kin.to_numpy().T @ pulls**2).clip(min=0))
        noise = generator_for(0, "trends", "kin").standard_normal((len(slopes), len(within)))
        return np.sqrt(_SHARED_BY_KIN) * standardise(noise) @ within

    def _of_years(self) -> Floats:
        """The slope that good and bad years could give with no trend behind them.

        Each year's departure from the line keeps or flips its sign, for all taxa at once.
        """
        log_odds, count = self._log_odds(self.values), len(self.years)
        departures = log_odds - log_odds.mean(axis=1, keepdims=True)
        departures -= self._centred[:, None] * (self._weights @ log_odds)[:, None]
        signs = generator_for(0, "trends").choice([-1, 1], (len(log_odds), count))
        scatter = np.einsum("dy,dyt->dt", signs * self._weights, departures)
        return (scatter - scatter.mean(axis=0)) * np.sqrt(count / max(count - 2, 1))

    def influences(self) -> list[Influence]:
        """On the slopes."""
        each_year = len(self.sessions) // len(self.years)
        weights = self._weights.repeat(each_year) / each_year
        found = self.draws.influence(self.sessions, weights, self.shares)
        return with_thin_years(found, self.draws.network, self.members)

    @cached_property
    def shares(self) -> Floats:
        """Insects × taxa. An insect counts in its group as much as it is recorded."""
        shares = self.members * self.chances.mean(axis=(0, 1))[:, None]
        return shares / shares.sum(axis=0)

    @property
    def _centred(self) -> Floats:
        return self.years - self.years.mean()

    @property
    def _weights(self) -> Floats:
        return self._centred / max((self._centred**2).sum(), 1e-9)

    @property
    def _reported(self) -> Floats:
        return self._log_odds(self.values.mean(axis=0))

    def _log_odds(self, values: Floats) -> Floats:
        return logit((values / self.members.sum(axis=0)).clip(1e-12, 1 - 1e-6))
