"""The Earth, as a sphere. Latitudes and longitudes are in degrees."""

import numpy as np

from spipollnet.arrays import Floats

EARTH_KM = 6371.0
"""Its radius."""
KM_PER_DEGREE = np.radians(EARTH_KM)


def great_circle_km(north: Floats, east: Floats, to_north: Floats, to_east: Floats) -> Floats:
    a, b, turn = np.radians(north), np.radians(to_north), np.radians(to_east - east)
    haversine = np.sin((b - a) / 2) ** 2 + np.cos(a) * np.cos(b) * np.sin(turn / 2) ** 2
    return 2 * EARTH_KM * np.arcsin(np.sqrt(haversine.clip(0, 1)))
