"""Small land-cover maps for tests, and shares computed with none of the package's geometry."""

import numpy as np
import pandas as pd
import rasterio
from rasterio.transform import Affine
from rasterio.warp import transform

from spipollnet.config.land_cover import LandCoverSettings
from spipollnet.land_cover.joining import join_land_cover

PLACE = (48.0, 2.0)
TOWN, FIELD, FOREST, MARSH, LAKE = 112, 211, 311, 411, 512


def write_map(path, codes, *, crs="EPSG:3035", pixel=100, centre=PLACE, shift=(0, 0), **options):
    """Its middle is on `centre`, and then moved by `shift` columns and rows."""
    codes, placed_in = np.asarray(codes), crs or "EPSG:3035"
    bands = codes.reshape(-1, *codes.shape[-2:]).astype(options.pop("dtype", "int16"))
    (x,), (y,) = transform("EPSG:4326", placed_in, [centre[1]], [centre[0]])
    height, width = codes.shape[-2:]
    grid = Affine.translation(x, y) @ Affine.rotation(options.pop("turned", 0))
    grid @= Affine.scale(pixel, -pixel) @ Affine.translation(
        *np.subtract(shift, (width / 2, height / 2))
    )
    with rasterio.open(
        path, "w", "GTiff", width, height, len(bands), crs, grid, bands.dtype, **options
    ) as raster:
        raster.write(bands)
    return path


def halves(west, east, size=60):
    return np.repeat([[west] * (size // 2) + [east] * (size // 2)], size, axis=0)


def sessions_at(places, dates="2018-06-01"):
    sessions = pd.DataFrame(places, columns=["latitude", "longitude"]).assign(date=dates)
    return sessions.assign(session=sessions.index.map(str), date=pd.to_datetime(sessions["date"]))


def join(paths, places=(PLACE,), dates="2018-06-01", **settings):
    paths = paths if isinstance(paths, list) else [paths]
    return join_land_cover(sessions_at(list(places), dates), paths, LandCoverSettings(**settings))


def codes_in_circle(path, place, radius_m, points_across=121):
    """Under a lattice of points, which PROJ lays out at true distances. NaN is off the map."""
    steps = np.linspace(-radius_m, radius_m, points_across)
    east, north = (axis.ravel() for axis in np.meshgrid(steps, steps))
    inside = np.hypot(east, north) <= radius_m
    equidistant = f"+proj=aeqd +lat_0={place[0]} +lon_0={place[1]} +datum=WGS84"
    with rasterio.open(path) as raster:
        x, y = map(np.array, transform(equidistant, raster.crs, east[inside], north[inside]))
        column, row = np.floor(~raster.transform @ (x, y)).astype(int)
        on_map = (column >= 0) & (column < raster.width) & (row >= 0) & (row < raster.height)
        row, column = row[on_map], column[on_map]
        window = (row.min(), row.max() + 1), (column.min(), column.max() + 1)
        codes = np.full(len(on_map), np.nan)
        codes[on_map] = raster.read(1, window=window)[row - row.min(), column - column.min()]
    return codes
