"""The cells that are mapped: land with enough sessions around it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from affine import Affine
from rasterio.features import rasterize
from scipy.ndimage import binary_opening
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.drawing.atlas.outlines import Bounds, is_water, outlines
from spipollnet.ecology.common.cells import is_crowd, squares_of
from spipollnet.ecology.maps.limits import FEWEST_SESSIONS, REACH_KM, SQUARE_DEGREES
from spipollnet.globe import KM_PER_DEGREE, great_circle_km
from spipollnet.network.incidence import one_hot
from spipollnet.network.matrices import Network

_STEPS = (0.25, 0.5, 1.0, 2.0, 5.0)
_MOST_CELLS, _MOST_IN_FRAME = (400, 1500), 12_000
_MOST_VALUES = 150_000
"""Cells × insects, which sets the time. It decides between those two numbers of cells."""
_FEWEST_SQUARES = 3
_SIDE = 3
POINTS = _SIDE**2
"""They stand for a cell."""


@dataclass(frozen=True)
class Grid:
    degrees: float
    latitudes: Floats
    longitudes: Floats
    """Of the centres, rising."""
    mapped: np.ndarray
    """Latitudes × longitudes."""
    land: np.ndarray
    """Latitudes × longitudes × points."""

    @cached_property
    def cells(self) -> pd.DataFrame:
        row, column = np.nonzero(self.mapped)
        centres = {"latitude": self.latitudes[row], "longitude": self.longitudes[column]}
        return pd.DataFrame(centres | {"degrees": self.degrees})

    @cached_property
    def points(self) -> pd.DataFrame:
        """`POINTS` for each cell in turn. On a coast, those on land are taken again and again."""
        land = self.land[self.mapped]
        turns = np.arange(POINTS) % land.sum(axis=1, keepdims=True)
        chosen = np.take_along_axis(np.argsort(~land, axis=1, kind="stable"), turns, axis=1)
        ninth = np.stack(np.divmod(chosen, _SIDE), axis=-1)
        # Staggered, or rows of points would beat against the model's squares and make stripes.
        offsets = ((_SIDE * ninth + ninth[..., ::-1] + 0.5) / POINTS - 0.5) * self.degrees
        centres = self.cells[["latitude", "longitude"]]
        points = centres.to_numpy()[:, None] + offsets
        return pd.DataFrame(points.reshape(-1, 2), columns=centres.columns)


def grid_of(network: Network) -> Grid | None:
    """The finest that is not too large, or None if the survey is too small to map.

    It sees sessions only as counts in squares, so its edge tells no more than those of a site.
    """
    centres, square = squares_of(network, SQUARE_DEGREES)
    if len(centres) < _FEWEST_SQUARES:
        return None
    for degrees in _STEPS:
        reach = max(REACH_KM, degrees * KM_PER_DEGREE)
        latitudes, longitudes = _axes(centres, degrees, reach)
        if len(latitudes) * len(longitudes) > _MOST_IN_FRAME and degrees < _STEPS[-1]:
            continue
        near = csr_array(
            np.vstack(
                [
                    great_circle_km(north, longitudes[:, None], *centres.T) <= reach
                    for north in latitudes
                ]
            )
        )
        mapped = _is_supported(network, square, near).reshape(len(latitudes), -1)
        mapped = binary_opening(mapped, np.ones((2, 2)))  # no cell stands alone
        land = _land(latitudes, longitudes, degrees)
        if not land[mapped].any():  # an islet that the atlas lacks
            land[:] = True
        mapped &= land.any(axis=2)
        if mapped.sum() <= np.clip(_MOST_VALUES / len(network.insects), *_MOST_CELLS):
            break
    if not mapped.any():
        return None
    rows, columns = (slice(each.min(), each.max() + 1) for each in np.nonzero(mapped))
    if min(mapped[rows, columns].shape) < 2:  # GDAL could not tell the size of its cells
        return None
    parts = latitudes[rows], longitudes[columns], mapped[rows, columns], land[rows, columns]
    return Grid(degrees, *parts)


def _axes(centres: Floats, degrees: float, reach_km: float) -> list[Floats]:
    narrowing = np.cos(np.radians(min(np.abs(centres[:, 0]).max() + 1, 85)))
    margin, limits = reach_km / KM_PER_DEGREE / np.array([1, narrowing]), np.array([90, 180])
    first = np.floor((centres.min(axis=0) - margin).clip(min=-limits) / degrees)
    last = np.ceil((centres.max(axis=0) + margin).clip(max=limits) / degrees)
    return [(np.arange(*ends) + 0.5) * degrees for ends in zip(first, last, strict=True)]


def _is_supported(network: Network, square: Integers, near: csr_array) -> np.ndarray:
    """`near` is cells × squares."""
    sites, observers = (
        ((near @ (one_hot(square).T @ one_hot(codes))) > 0).sum(axis=1)
        for codes in (network.site_of_session, network.observer_of_session)
    )
    return is_crowd(network, sites, observers) & (near @ np.bincount(square) >= FEWEST_SESSIONS)


def _land(latitudes: Floats, longitudes: Floats, degrees: float) -> np.ndarray:
    """Whether the ninth of a cell around each point touches land."""
    west, south = longitudes[0] - degrees / 2, latitudes[0] - degrees / 2
    bounds = Bounds(west - 1, south - 1, longitudes[-1] + degrees + 1, latitudes[-1] + degrees + 1)
    shapes = [
        ({"type": "Polygon", "coordinates": [ring.tolist()]}, int(not is_water(ring)))
        for ring in sorted(outlines("land", bounds), key=is_water)
    ]
    touched = np.zeros((_SIDE * len(latitudes), _SIDE * len(longitudes)), np.uint8)
    if shapes:
        transform = Affine(degrees / _SIDE, 0, west, 0, degrees / _SIDE, south)
        rasterize(shapes, out=touched, transform=transform, all_touched=True)
    by_cell = touched.reshape(len(latitudes), _SIDE, len(longitudes), _SIDE).swapaxes(1, 2)
    return by_cell.reshape(len(latitudes), len(longitudes), POINTS) > 0
