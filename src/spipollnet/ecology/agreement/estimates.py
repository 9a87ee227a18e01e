"""The same quantities from the fit of either half, for whatever both halves have data on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import logit

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.config.covariates import SEASON
from spipollnet.ecology.common.mix import evenly_spread
from spipollnet.ecology.drivers.contrasts import all_contrasts
from spipollnet.evaluation.bearing import Finding
from spipollnet.fits.contract import DRAWS, Fit, JointDraws
from spipollnet.fits.graph import AT_PARTICIPATIONS, Graph
from spipollnet.network.matrices import Network

FEWEST = 5
"""In each half: records of an insect, and sessions on a plant, in a year or at a level."""
_FEWEST_YEARS, _FEWEST_DAYS = 3, 30
_SESSIONS_A_PLANT, _SESSIONS_A_YEAR = 20, 100
_LEAST_CHANCE = 1e-9


@dataclass(frozen=True)
class CommonGround:
    network: Network
    halves: Sequence[NDArray[np.bool_]]
    """Whether each session is in it."""
    experience: float

    def draws(self, fit: Fit) -> dict[Finding, Floats]:
        """Draws × quantities, in log odds, for the insects that both halves recorded."""
        draws = fit.joint_draws(self.network, DRAWS)
        parts: dict[Finding, list[Floats]] = {
            "links": self._links(draws),
            "trends": self._trends(draws),
            **self._of_covariates(draws),
            "experience": self._responses(fit),
        }
        del draws  # the largest surveys have no room for it beside the copies below
        none = np.empty((DRAWS, 0), np.float32)
        return {
            finding: np.hstack([none, *(p[..., self._insects].reshape(DRAWS, -1) for p in some)])
            for finding, some in parts.items()
        }

    @cached_property
    def _insects(self) -> NDArray[np.bool_]:
        return np.min([half @ self.network.links for half in self.halves], axis=0) >= FEWEST

    def _in_lesser_half(self, level: Integers) -> Integers:
        """The number of sessions at each level, in the half that has fewer."""
        counts = [np.bincount(level[half], minlength=level.max() + 1) for half in self.halves]
        return np.min(counts, axis=0)

    def _log_odds(self, draws: JointDraws, sessions: pd.DataFrame, sizes: Sequence[int]) -> Floats:
        group = np.arange(len(sizes)).repeat(sizes)
        chances = draws.chances(sessions.assign(**{AT_PARTICIPATIONS: 10**self.experience}), group)
        return logit(chances.clip(_LEAST_CHANCE, 1 - 1e-6, out=chances), out=chances)

    def _links(self, draws: JointDraws) -> list[Floats]:
        plant = self.network.plant_of_session
        rows = [
            evenly_spread(self.network, np.flatnonzero(plant == each), _SESSIONS_A_PLANT)
            for each in np.flatnonzero(self._in_lesser_half(plant) >= FEWEST)
        ]
        if not rows:
            return []
        sessions = self.network.sessions.iloc[np.concatenate(rows)]
        return [self._log_odds(draws, sessions, [len(each) for each in rows])]

    def _trends(self, draws: JointDraws) -> list[Floats]:
        """The slope through the years that both halves surveyed, each by its sessions."""
        sessions = self._in_lesser_half(self.network.year_of_session)
        years = np.flatnonzero(sessions >= FEWEST)
        if len(years) < _FEWEST_YEARS:
            return []
        everyone = np.arange(len(self.network.sessions))
        mix = evenly_spread(self.network, everyone, _SESSIONS_A_YEAR)
        moved = self.network.sessions.iloc[np.tile(mix, len(years))]
        moved = moved.assign(as_of_year=years.repeat(len(mix)))
        centred = years - np.average(years, weights=sessions[years])
        weights = sessions[years] * centred / (sessions[years] @ centred**2)
        return [weights @ self._log_odds(draws, moved, [len(mix)] * len(years))]

    def _of_covariates(self, draws: JointDraws) -> dict[Finding, list[Floats]]:
        """A season is compared by how late it is, and by how sharp."""
        sessions = self.network.sessions
        effects = [
            draws.log_odds([contrast.covariate], sessions, contrast.weights[None]).mT
            for contrast in all_contrasts(self.network)
            if all(self._varies(contrast.values[half]) for half in self.halves)
        ]
        day = sessions["date"].dt.day_of_year.to_numpy(float)
        if min(np.ptp(day[half]) for half in self.halves) < _FEWEST_DAYS:
            return {"effects": effects, "seasons": []}
        shapes = np.array([standardise(day), standardise(standardise(day) ** 2)]) / len(day)
        weather = [c for c in self.network.extended_features.covariates if c.role == "weather"]
        seasons = draws.log_odds([SEASON, *weather], sessions, shapes).mT
        return {"effects": effects, "seasons": [seasons]}

    def _responses(self, fit: Fit) -> list[Floats]:
        if not all(self._varies(self.network.experience[half]) for half in self.halves):
            return []
        return [fit.response_draws(Graph.of(self.network, fit.recipe.model), DRAWS)]

    @staticmethod
    def _varies(values: Floats) -> bool:
        return bool(len(values) - np.unique(values, return_counts=True)[1].max() >= FEWEST)
