"""Insects that live in only part of the map, and fare differently from region to region."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import expit

from spipollnet.arrays import Floats, Integers
from spipollnet.simulation.complications.complication import Complication, Geography
from spipollnet.simulation.complications.fields import KM_A_DEGREE, smooth_fields
from spipollnet.simulation.effort import Careers, schedule
from spipollnet.simulation.observers import NORTH_EAST, SOUTH_WEST

_TOWNS, _SESSIONS_AN_OBSERVER = 25, 12
CENTRES_KM, RADII_KM = np.array([SOUTH_WEST + 1, NORTH_EAST - 1]) * KM_A_DEGREE, (180, 350)
"""The limits between which they are drawn."""
_OUT_OF_RANGE, _EDGE_KM = -3.0, 40
PATCHES = {150: 0.4, 30: 0.25}
"""By their size in km, the spread of log odds within a range."""
_REGION_KM, _SHARED_SLOPES, _OWN_SLOPES = 250, 0.03, 0.08
"""The spreads, in log odds a year, of what all insects share and of what half of them add."""


class Ranges(NamedTuple):
    """A third of the insects live everywhere, a third on one side of a line, a third in a disc."""

    kind: Integers
    north: Floats
    east: Floats
    bearing: Floats
    radius: Floats

    @classmethod
    def drawn(cls, taxa: int, generator: np.random.Generator) -> Self:
        kind = generator.permutation(taxa) % 3
        north, east = generator.uniform(CENTRES_KM[0], CENTRES_KM[1], (taxa, 2)).T
        bearing, radius = generator.uniform(0, 2 * np.pi, taxa), generator.uniform(*RADII_KM, taxa)
        return cls(kind, north, east, bearing, radius)

    def log_odds(self, km: Floats) -> Floats:
        """Points × insects."""
        north, east = km[:, :1] - self.north, km[:, 1:] - self.east
        inward = north * np.cos(self.bearing) + east * np.sin(self.bearing)
        within = np.where(self.kind == 1, inward, self.radius - np.sqrt(north**2 + east**2))
        return _OUT_OF_RANGE * (self.kind > 0) * expit(-within / _EDGE_KM)


def ranges(
    count: int,
    years: range,
    insects: pd.DataFrame,
    generator: np.random.Generator,
    *,
    trends_vary: bool = True,
) -> Complication:
    """The truth is for a new observer at a new site, in the very place of each session."""
    sessions, taxa = _spread_sessions(count, years, generator), len(insects)
    lived_in = Ranges.drawn(taxa, generator)
    patches = {size: smooth_fields(taxa, generator) for size in PATCHES}
    regions = smooth_fields(taxa + 1, generator)
    own_slopes = _OWN_SLOPES * (generator.permutation(taxa) % 2)

    def km(some: pd.DataFrame) -> Floats:
        return some[["latitude", "longitude"]].to_numpy(float) * KM_A_DEGREE

    def slopes(some: pd.DataFrame) -> Floats:
        fields = regions(km(some) / _REGION_KM)
        return trends_vary * (_SHARED_SLOPES * fields[:, :1] + own_slopes * fields[:, 1:])

    def log_odds(some: pd.DataFrame) -> Floats:
        value = lived_in.log_odds(km(some))
        for size, spread in PATCHES.items():
            value += spread * patches[size](km(some) / size)
        return value + slopes(some) * (some["date"].dt.year.to_numpy()[:, None] - np.mean(years))

    return Complication(sessions, geography=Geography(log_odds, slopes))


def _spread_sessions(count: int, years: range, generator: np.random.Generator) -> pd.DataFrame:
    """Half the observers live around towns, and the others anywhere."""
    people = max(count // _SESSIONS_AN_OBSERVER, 10)
    zeal, stays = generator.lognormal(0, 1, people), generator.uniform(0.1, 0.8, people)
    joins = (generator.random(people) - stays / 2).clip(0, 1 - stays)
    observer = generator.choice(people, count, p=zeal / zeal.sum())
    towns = generator.uniform(SOUTH_WEST + 0.3, NORTH_EAST - 0.3, (_TOWNS, 2))
    homes = generator.uniform(SOUTH_WEST, NORTH_EAST, (people, 2))
    homes[::2] = generator.normal(generator.choice(towns, len(homes[::2])), 0.15)
    return schedule(Careers(observer, np.zeros(people, int), joins, stays), years, generator, homes)
