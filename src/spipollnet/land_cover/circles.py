"""Circles on the ground, as a projection draws them."""

from dataclasses import dataclass

import numpy as np
from rasterio.crs import CRS
from rasterio.transform import Affine
from rasterio.warp import transform

from spipollnet.arrays import Floats, Integers

_EQUATOR_M, _ECCENTRICITY_SQUARED = 6_378_137.0, 0.00669437999014  # WGS 84
_STEP_M = 10.0
_CORNERS = 64

_TURN = 2 * np.pi / _CORNERS
_ANGLES = _TURN * (np.arange(_CORNERS + 1) % _CORNERS)
# Widened a little, so that the polygon has the area of the unit circle.
_WIDENING = np.sqrt(_TURN / np.sin(_TURN))
_RING = _WIDENING * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True)
class Circles:
    """Near a point any projection is linear, so a circle there becomes an ellipse."""

    centres: Floats
    """Places × (x, y)."""
    metre: Floats
    """Places × (east, north) × (x, y): where one metre on the ground leads."""

    @classmethod
    def around(cls, places: Floats, crs: CRS) -> "Circles":
        """`places` are rows of latitude and longitude. One that `crs` cannot show gets NaN."""
        latitude, longitude = places.T
        flattened = 1 - _ECCENTRICITY_SQUARED * np.sin(np.radians(latitude)) ** 2
        parallel_m = _EQUATOR_M * np.cos(np.radians(latitude)) / np.sqrt(flattened)
        meridian_m = _EQUATOR_M * (1 - _ECCENTRICITY_SQUARED) / flattened**1.5
        east = np.r_[longitude, longitude + np.degrees(_STEP_M / parallel_m), longitude]
        north = np.r_[latitude, latitude, latitude + np.degrees(_STEP_M / meridian_m)]
        points = np.column_stack(transform(CRS.from_epsg(4326), crs, east, north))
        centres, *steps = np.where(np.isfinite(points), points, np.nan).reshape(3, -1, 2)
        return cls(centres, np.stack([step - centres for step in steps], axis=1) / _STEP_M)

    def on_grid(self, grid: Affine) -> "Circles":
        """In columns and rows."""
        linear, shift = np.hsplit(np.reshape(tuple(~grid)[:6], (2, 3)), [2])
        return Circles(self.centres @ linear.T + shift.T, self.metre @ linear.T)

    def take(self, places: Integers) -> "Circles":
        return Circles(self.centres[places], self.metre[places])

    def boxes(self, radius_m: float) -> Floats:
        """Places × (least x, least y, greatest x, greatest y)."""
        reach = _WIDENING * radius_m * np.linalg.norm(self.metre, axis=1)
        return np.hstack([self.centres - reach, self.centres + reach])

    def outlines(self, radius_m: float) -> Floats:
        """Places × corners × (x, y). The last corner repeats the first."""
        return self.centres[:, None] + radius_m * _RING @ self.metre

    def areas(self, radius_m: float) -> Floats:
        return np.pi * radius_m**2 * np.abs(np.linalg.det(self.metre))
