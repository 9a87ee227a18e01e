"""The tiles of one map, measured together within circles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from rasterio.warp import reproject, transform_bounds
from rasterio.windows import Window

from spipollnet.arrays import Floats, Integers
from spipollnet.config.covariates import in_metres
from spipollnet.errors import InputError
from spipollnet.land_cover.circles import Circles
from spipollnet.land_cover.legends import Legend, listed
from spipollnet.land_cover.polygons import count_pixels
from spipollnet.land_cover.rasters import Raster, opened, read_codes

MOST_PIXELS = 25_000_000
"""In the box around one circle. 20 km on a map of 10 m just fits at the equator."""
_PATCH_PIXELS = 512
_MOST_IN_PATCH = 2000
_SLIVER_PIXELS = 0.01  # tiles that abut may overlap by their rounding


@dataclass(frozen=True)
class Measured:
    parts: Floats
    """Places × radii × classes: the part of the whole circle that a class is mapped on."""
    on_a_tile: np.ndarray
    """Whether each place lies within the bounds of some tile."""
    overlaps: set[tuple[Path, Path]]
    """The tile that was used, and one that had other codes or the same for that land."""


def measure(
    tiles: Sequence[Raster], places: Floats, radii_m: Sequence[int], legend: Legend
) -> Measured:
    """`places` are rows of latitude and longitude. Where tiles overlap, the first with data counts.

    Each tile is measured on its own grid, so tiles need not share a projection or a pixel size.
    """
    shape = len(places), len(radii_m), len(legend.covers)
    measured = Measured(np.zeros(shape), np.zeros(len(places), bool), set())
    projected = {crs: Circles.around(places, crs) for crs in {tile.crs for tile in tiles}}
    for rank, tile in enumerate(tiles):
        circles = projected[tile.crs].on_grid(tile.transform)
        inside = (circles.centres >= 0) & (circles.centres <= [tile.width, tile.height])
        measured.on_a_tile[inside.all(axis=1)] = True
        whole = Window(0, 0, tile.width, tile.height)
        rivals = [other for other in tiles[:rank] if _same_land(tile, whole, other)]
        with opened(tile.path) as dataset:
            for near, window in _patches(tile, circles, max(radii_m)):
                codes = read_codes(dataset, window)
                for rival in rivals:
                    taken = _mapped_by(rival, tile, window, legend)
                    if (taken & np.isin(codes.data, legend.mapped_codes)).any():
                        measured.overlaps.add((rival.path, tile.path))
                    codes[taken] = np.ma.masked
                patch = circles.take(near)
                outlines = np.stack([patch.outlines(radius) for radius in radii_m], axis=1)
                areas = np.column_stack([patch.areas(radius) for radius in radii_m])
                outlines -= [window.col_off, window.row_off]
                pixels = _by_class(codes, outlines, legend, tile.path)
                measured.parts[near] += pixels / areas[..., None]
    return measured


def _patches(tile: Raster, circles: Circles, radius_m: int) -> Iterator[tuple[Integers, Window]]:
    """Places that are close share one window. They come row by row, as a file is stored."""
    boxes = circles.boxes(radius_m)
    touches = (boxes[:, :2] < [tile.width, tile.height]) & (boxes[:, 2:] > 0)
    near = np.flatnonzero(touches.all(axis=1))
    spans = np.minimum(boxes[near, 2:] - boxes[near, :2], [tile.width, tile.height])
    if (pixels := spans.prod(axis=1).max(initial=0)) > MOST_PIXELS:
        raise InputError(
            f"A radius of {in_metres(radius_m)} spans {pixels:,.0f} pixels of {tile.path}, and the "
            f"limit is {MOST_PIXELS:,}. Lower land_cover.radii_m, or use a coarser map."
        )
    column, row = (circles.centres[near] // _PATCH_PIXELS).T
    for _, group in pd.Series(near).groupby([row, column]):
        for start in range(0, len(group), _MOST_IN_PATCH):
            some = group.to_numpy()[start : start + _MOST_IN_PATCH]
            yield some, tile.clipped(*boxes[some, :2].min(axis=0), *boxes[some, 2:].max(axis=0))


def _by_class(codes: np.ma.MaskedArray, outlines: Floats, legend: Legend, path: Path) -> Floats:
    """Places × radii × classes, in pixels."""
    flat = outlines.reshape(-1, *outlines.shape[2:])
    pixels = np.zeros((len(flat), len(legend.covers)))
    for row, counts in zip(pixels, count_pixels(codes, flat), strict=True):
        if not counts.keys() <= legend.cover_of.keys():
            raise _unknown_codes(codes, legend, path)
        for code, count in counts.items():
            if code in legend.position_of:
                row[legend.position_of[code]] += count
    return pixels.reshape(*outlines.shape[:2], -1)


def _unknown_codes(codes: np.ma.MaskedArray, legend: Legend, path: Path) -> InputError:
    values = np.unique(codes.compressed())
    unknown = values[~np.isin(values, list(legend.cover_of))]
    advice = (
        "Classes are whole numbers, so it was smoothed, or shows something else. Reproject a "
        "land-cover map by nearest neighbour (method = 'near' in terra)."
        if np.any(unknown != np.round(unknown))
        else "Set land_cover.legend to a table that gives each code its class, or 'no data'."
    )
    return InputError(
        f"Near the sessions, {path} holds values that the legend ({legend.name}) lacks: "
        f"{listed(unknown.tolist())}. {advice}"
    )


def _same_land(tile: Raster, window: Window, other: Raster) -> Window | None:
    """The window of `other` that holds this window of `tile`."""
    x, y = _corners(0, 0, window.width, window.height)
    x, y = tile.transform_of(window) @ (x, y)
    bounds = transform_bounds(tile.crs, other.crs, x.min(), y.min(), x.max(), y.max())
    x, y = ~other.transform @ _corners(*bounds)
    sliver = _SLIVER_PIXELS
    return other.clipped(x.min() + sliver, y.min() + sliver, x.max() - sliver, y.max() - sliver)


def _corners(left: float, low: float, right: float, high: float) -> tuple[Floats, Floats]:
    return np.array([left, left, right, right]), np.array([low, high, low, high])


def _mapped_by(other: Raster, tile: Raster, window: Window, legend: Legend) -> np.ndarray:
    """The pixels of this window of `tile` whose centres `other` gives a class."""
    taken = np.zeros((window.height, window.width), np.uint8)
    if there := _same_land(tile, window, other):
        with opened(other.path) as dataset:
            codes = read_codes(dataset, there)
        mapped = np.isin(codes.data, legend.mapped_codes) & ~codes.mask
        reproject(
            mapped.astype(np.uint8),
            taken,
            src_crs=other.crs,
            src_transform=other.transform_of(there),
            dst_crs=tile.crs,
            dst_transform=tile.transform_of(window),
        )
    return taken.astype(bool)
