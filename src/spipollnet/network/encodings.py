"""How a covariate becomes columns of X₁.

An encoding keeps what it learnt from the fitted sessions, so it gives the same columns for any
other session. Its fields are its stored form.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist

from spipollnet.arrays import Floats, spread_of
from spipollnet.config.covariates import Covariate
from spipollnet.errors import InputError
from spipollnet.network.incidence import one_hot

_WAVES = [(wave, k) for k in (1, 2) for wave in (np.sin, np.cos)]
MOST_PATTERNS, SESSIONS_PER_PATTERN = 24, 100
_KNOTS = 48


@dataclass(frozen=True)
class Encoding(ABC):
    names: list[str]
    """Of its columns."""

    @abstractmethod
    def columns(self, sessions: pd.DataFrame) -> Floats | csr_array: ...


@dataclass(frozen=True)
class Levels(Encoding):
    """One column for each level."""

    column: str
    levels: list[str]

    @classmethod
    def of(cls, values: pd.Series, levels: Sequence[str] | None = None) -> Self:
        levels = [*map(str, sorted(values.unique()) if levels is None else levels)]
        return cls([f"{values.name}={level}" for level in levels], str(values.name), levels)

    def columns(self, sessions: pd.DataFrame) -> csr_array:
        values = sessions[self.column].astype(str)
        codes = pd.Index(self.levels).get_indexer(values)
        if (codes < 0).any():
            unknown = values[codes < 0].iloc[0]
            raise InputError(f"The model was fitted to no session with {self.column} '{unknown}'.")
        return one_hot(codes, len(self.levels))


@dataclass(frozen=True)
class Curve(Encoding):
    """A line, and a parabola if it has a second centre: an insect is most active midway."""

    centres: list[float]
    scales: list[float]

    @classmethod
    def of(cls, values: pd.Series, *, bends: bool) -> Self:
        line = cls([str(values.name)], *_moments(values.to_numpy(float)))
        if not bends:
            return line
        centre, scale = _moments(_squared(line.columns(values.to_frame())[:, 0]))
        return cls([*line.names, f"{values.name}^2"], line.centres + centre, line.scales + scale)

    def columns(self, sessions: pd.DataFrame) -> Floats:
        line = (sessions[self.names[0]].to_numpy(float) - self.centres[0]) / self.scales[0]
        bend = (_squared(line)[:, None] - self.centres[1:]) / self.scales[1:]
        return np.column_stack([line, bend])


@dataclass(frozen=True)
class Waves(Encoding):
    """Sines and cosines of the day of the year."""

    means: list[float]

    @classmethod
    def of(cls, sessions: pd.DataFrame) -> Self:
        means = [wave.mean() for wave in yearly_waves(sessions["date"]).T]
        return cls([f"season_{wave.__name__}_{k}" for wave, k in _WAVES], means)

    def columns(self, sessions: pd.DataFrame) -> Floats:
        return yearly_waves(sessions["date"]) - self.means


@dataclass(frozen=True)
class Field(Encoding):
    """The leading patterns of a smooth random map (Matérn, 3/2), whose variances sum to one.

    With independent effects for its columns, places differ as much wherever the sessions crowd,
    and broad patterns are likelier than fine ones.
    """

    knots: list[list[float]]
    reach: float
    weights: list[list[float]]
    """Knots × columns."""
    means: list[float]

    @classmethod
    def of(cls, sessions: pd.DataFrame, most: int = MOST_PATTERNS) -> Self:
        """A small survey has none."""
        points = on_globe(sessions)
        count = min(most, len(points) // SESSIONS_PER_PATTERN)
        knots = np.array(region_centres(points, _KNOTS * (count > 1)))
        if len(knots) < 2:
            return cls([], [], 1.0, [], [])
        reach = float(np.sqrt(knots.var(axis=0).sum()))
        among, near = (_matern(each, knots, reach) for each in (knots, points))
        values, vectors = np.linalg.eigh(among)
        whitening = vectors / np.sqrt(values.clip(min=1e-6))
        patterns = np.linalg.svd((among - near.mean(axis=0)) @ whitening)[2]
        weights = whitening @ patterns[: min(count, len(knots) - 1)].T
        weights /= np.sqrt((near @ weights).var(axis=0).sum())
        weights *= np.where(weights[0] < 0, -1, 1)  # a pattern's sign is arbitrary
        names = [f"place_{k + 1}" for k in range(weights.shape[1])]
        means = near.mean(axis=0) @ weights
        return cls(names, knots.tolist(), reach, weights.tolist(), means.tolist())

    def columns(self, sessions: pd.DataFrame) -> Floats:
        if not self.names:
            return np.zeros((len(sessions), 0))
        near = _matern(on_globe(sessions), np.array(self.knots), self.reach)
        return near @ np.array(self.weights) - self.means


def encoding_of(
    covariate: Covariate, sessions: pd.DataFrame, plants: Sequence[str] = (), *, bends: bool = True
) -> Encoding:
    """Learnt from these sessions. Shares of land never bend, as they must sum to one."""
    if covariate.role in ("season", "place"):
        return (Waves if covariate.role == "season" else Field).of(sessions)
    if covariate.categorical:
        return Levels.of(sessions[covariate.name], plants if covariate.role == "plant" else None)
    return Curve.of(sessions[covariate.name], bends=bends and not covariate.radius_m)


def yearly_waves(dates: pd.Series) -> Floats:
    angle = 2 * np.pi * dates.dt.day_of_year.to_numpy() / 365.25
    return np.column_stack([wave(k * angle) for wave, k in _WAVES])


def _moments(values: Floats) -> tuple[list[float], list[float]]:
    return [float(values.mean())], [float(spread_of(values))]


def _squared(scaled: Floats) -> Floats:
    """The clip keeps a few downpours or heat waves from steering the parabola."""
    return scaled.clip(-3, 3) ** 2


def _matern(points: Floats, knots: Floats, reach: float) -> Floats:
    apart = np.sqrt(3) * cdist(points, knots) / reach
    return (1 + apart) * np.exp(-apart)


def on_globe(sessions: pd.DataFrame) -> Floats:
    north, east = np.radians(sessions[["latitude", "longitude"]].to_numpy(float)).T
    return np.column_stack(
        [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    )


def region_centres(points: Floats, count: int) -> list[list[float]]:
    """Cut the most scattered region in two, again and again. No seed is involved."""
    regions = [points] * bool(count)
    while len(regions) < count:
        scatter = [len(region) * region.std(axis=0).max() for region in regions]
        if max(scatter) < 1e-6:
            break
        region = regions.pop(int(np.argmax(scatter)))
        along = region[:, region.std(axis=0).argmax()]
        regions += [region[along <= along.mean()], region[along > along.mean()]]
    return [region.mean(axis=0).tolist() for region in regions]
