"""Some cells of a grid and the land around them, in Lambert's azimuthal equal-area projection."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats
from spipollnet.drawing.atlas.outlines import Bounds, Layer, outlines
from spipollnet.globe import EARTH_KM

_MARGIN = 0.05
_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
_GRATICULES = (1, 2, 5, 10, 20, 30, 60)


def equal_area(points: Floats, centre: Floats) -> Floats:
    """From (longitude, latitude) to km east and north, on a sphere."""
    turn, north = np.radians(points[..., 0] - centre[0]), np.radians(points[..., 1])
    sine, cosine = np.sin(np.radians(centre[1])), np.cos(np.radians(centre[1]))
    nearness = sine * np.sin(north) + cosine * np.cos(north) * np.cos(turn)
    up = cosine * np.sin(north) - sine * np.cos(north) * np.cos(turn)
    scale = EARTH_KM * np.sqrt(2 / (1 + nearness).clip(min=1e-6))
    return scale[..., None] * np.stack([np.cos(north) * np.sin(turn), up], axis=-1)


@dataclass(frozen=True)
class View:
    """All that it gives is in km from the top left of its frame, rightwards and downwards."""

    corners: Floats
    """Cells × 4 × (longitude, latitude)."""

    @classmethod
    def of(cls, cells: pd.DataFrame) -> Self:
        """From their `longitude`, `latitude` and width in `degrees`."""
        centres = cells[["longitude", "latitude"]].to_numpy(float)
        return cls(centres[:, None] + cells["degrees"].iloc[0] * _CORNERS)

    @property
    def size(self) -> Floats:
        return self._frame[1] - self._frame[0]

    @cached_property
    def cells(self) -> Floats:
        return self.placed(self.corners)

    @cached_property
    def layers(self) -> dict[Layer, list[Floats]]:
        names: tuple[Layer, ...] = ("land", "borders", "states")
        return {name: [*map(self.placed, outlines(name, self._bounds))] for name in names}

    @cached_property
    def is_on_land(self) -> bool:
        """Not so on an islet that the atlas lacks."""
        return bool(outlines("land", Bounds(*self._ends.ravel())))

    def graticule(self, axis: int) -> dict[int, Floats]:
        """A few meridians (axis 0) or parallels (axis 1), by their degrees."""
        span, (low, high) = np.ptp(self._ends[:, axis]), np.reshape(self._bounds, (2, 2))
        step = next((each for each in _GRATICULES if span <= 5 * each), _GRATICULES[-1])
        line, is_fixed = np.linspace(low, high, 60), np.arange(2) == axis
        degrees = range(int(np.ceil(low[axis] / step)) * step, int(high[axis]) + 1, step)
        return {each: self.placed(np.where(is_fixed, each, line)) for each in degrees}

    def placed(self, points: Floats) -> Floats:
        return equal_area(points, self._ends.mean(axis=0)) * [1, -1] - self._frame[0]

    @cached_property
    def _ends(self) -> Floats:
        return np.array([self.corners.min(axis=(0, 1)), self.corners.max(axis=(0, 1))])

    @cached_property
    def _frame(self) -> Floats:
        flat = equal_area(self.corners.reshape(-1, 2), self._ends.mean(axis=0)) * [1, -1]
        middle, size = (flat.min(axis=0) + flat.max(axis=0)) / 2, np.ptp(flat, axis=0)
        size = np.maximum(size, size.max() / 2) + 2 * _MARGIN * size.max()
        return np.array([middle - size / 2, middle + size / 2])

    @cached_property
    def _bounds(self) -> Bounds:
        """Well beyond the frame, whose corners reach further than the cells."""
        middle = self._ends.mean(axis=0)
        reach = np.degrees(self.size.max() / EARTH_KM) / [np.cos(np.radians(middle[1])), 1]
        reach = reach.clip(max=179)
        (west, south), (east, north) = middle - reach, middle + reach
        return Bounds(west, max(south, -89), east, min(north, 89))
