"""Simulated daily temperatures on a 0.25° grid the size of France."""

from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr
from scipy.signal import lfilter

from spipollnet.arrays import Floats
from spipollnet.seeds import generator_for

FIRST_YEAR, LAST_YEAR = 2017, 2020
LATITUDES = np.arange(42.125, 51.2, 0.25)
LONGITUDES = np.arange(-2.875, 8, 0.25)
COAST = -1.5
"""Cells west of this longitude are sea, and hold no value."""


def simulate_temperature(seed: int, first_year: int = FIRST_YEAR) -> xr.DataArray:
    days = pd.date_range(f"{first_year}-01-01", f"{LAST_YEAR}-12-31")
    shocks = generator_for(seed, "weather").normal(size=(3, len(days)))
    level, northward, eastward = lfilter([0.6], [1, -0.8], shocks)[:, :, None, None]
    seasons = -8 * np.cos(2 * np.pi * (days.day_of_year.to_numpy() - 18) / 365.25)[:, None, None]
    north, east = (LATITUDES[:, None] - 46.5) / 4, (LONGITUDES - 2.5) / 5
    celsius = 12 + seasons + 2.8 * level + (northward - 2.2) * north + eastward * east
    coordinates = {"time": days, "latitude": LATITUDES, "longitude": LONGITUDES}
    return xr.DataArray(celsius.round(2), coordinates, name="tg", attrs={"units": "Celsius"})


def temperature_of(sessions: pd.DataFrame, field: xr.DataArray) -> Floats:
    day = (sessions["date"] - field.indexes["time"][0]).dt.days
    row = np.abs(sessions["latitude"].to_numpy()[:, None] - LATITUDES).argmin(axis=1)
    column = np.abs(sessions["longitude"].to_numpy()[:, None] - LONGITUDES).argmin(axis=1)
    return field.to_numpy()[day, row, column]


def write_eobs(field: xr.DataArray, path: Path) -> None:
    """Packed and chunked as E-OBS files are."""
    dataset = field.where(field.longitude > COAST).to_dataset()
    dataset.attrs = {"title": "Simulated temperatures", "E-OBS_version": "simulated"}
    packing = {"dtype": "int16", "scale_factor": 0.01, "_FillValue": -9999, "zlib": True}
    dataset.to_netcdf(path, encoding={"tg": packing | {"chunksizes": (1, *field.shape[1:])}})
