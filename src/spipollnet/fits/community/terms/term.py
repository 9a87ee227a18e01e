"""What a term of the community model is."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.given import Given, Sessions

COMMON, ORDER, INSECT = range(3)
"""The levels of an effect: what all insects share, what an order adds, and what an insect adds."""


class Prior(NamedTuple):
    variances: tuple[float, float, float] = (0.1, 0.05, 0.2)
    """At each level: where the search starts. Zero leaves the level out."""
    fixed: tuple[int, ...] = ()
    """The levels whose variance is not learnt."""
    pooled: bool = False
    """Whether its variances learn from those of the other terms that say so."""
    centre: float = 0
    """The prior mean of the common effect."""
    foreseen: tuple[int, float] = (0, 0)
    """The insects' variance is learnt as if so many more insects had effects of this size."""


SLOPE = Prior((1, 0.05, 0.2), fixed=(COMMON,))
"""For one column, whose single common effect has no spread to learn."""


@dataclass(frozen=True)
class Term:
    """Effects that share their variances. A subclass's fields are what it learnt, and are stored.

    It enters the log odds through `columns`, or through `groups` if it is `Grouped` or the plant.
    """

    name: ClassVar[str]
    prior: ClassVar[Prior] = Prior()
    source: ClassVar[str] = ""
    """What its variance is put down to among the drivers, if not a covariate of X₁."""

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        """Its instances for this survey."""
        return [cls()]

    def columns(self, sessions: Sessions) -> Floats:
        """Sessions × columns, each roughly centred and of spread 1 or less."""
        return np.zeros((len(sessions), 0))

    def groups(self, sessions: Sessions) -> Integers:
        """A code for each session, which means the same in any table."""
        raise NotImplementedError

    def untold(self, sessions: Sessions) -> str:
        """Why these sessions cannot tell the term, if they cannot. Its variances are then zero."""
        return ""

    def standard(self) -> str:
        """What it is in a standard session, in words, if it tells how a session was made."""
        return ""

    def methods(self, sd: float) -> list[str]:
        """Its sentences of the methods. `sd` is that of its whole effect on an insect."""
        return []


@dataclass(frozen=True)
class Intercept(Term):
    name = "intercept"
    prior = Prior((100, 0.3, 1), fixed=(COMMON,))

    def columns(self, sessions: Sessions) -> Floats:
        return np.ones((len(sessions), 1))


def is_constant(values: Floats | Integers) -> bool:
    return len(np.unique(values)) == 1
