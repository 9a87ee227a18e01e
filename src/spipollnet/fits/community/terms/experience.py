"""The response to experience: a line, a parabola and bumps, level beyond what was fitted."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.community.terms.term import SLOPE, Prior, Term, is_constant

_BENDS = 5


@dataclass(frozen=True)
class Experience(Term):
    name = source = "experience"
    prior = SLOPE

    span: Floats
    """The least, the mean and the most log10 participations that were fitted."""

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        experience = given.sessions.experience
        return [cls(np.array([experience.min(), experience.mean(), experience.max()]))]

    def columns(self, sessions: Sessions) -> Floats:
        least, _, most = self.span
        return self.at(sessions.experience.clip(least, most))

    def at(self, experience: Floats) -> Floats:
        least, mean, most = self.span
        return experience[:, None] - mean.clip(least, most)

    def untold(self, sessions: Sessions) -> str:
        same = "Experience is the same in all sessions, so the network is not corrected for it."
        return same * is_constant(sessions.experience)

    def methods(self, sd: float) -> list[str]:
        return ["Experience entered as a line, a parabola and five Gaussian bumps."]


@dataclass(frozen=True)
class ExperienceSquared(Experience):
    name = "experience_squared"

    def at(self, experience: Floats) -> Floats:
        return super().at(experience) ** 2 / 2


@dataclass(frozen=True)
class ExperienceBends(Experience):
    """Without them, the parabola's shape would lend the reference a precision that it has not."""

    name = "experience_bends"
    prior = Prior()

    def at(self, experience: Floats) -> Floats:
        least, _, most = self.span
        position = (experience[:, None] - least) / max(most - least, 1e-9)
        return np.exp(-((_BENDS * position - np.arange(_BENDS) - 0.5) ** 2)) * (most > least)
