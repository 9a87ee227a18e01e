"""Distances and discs on the globe. A position is a latitude and a longitude, in degrees."""

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.config.places import Place
from spipollnet.globe import EARTH_KM, great_circle_km

_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def km_from(position: Floats, others: Floats) -> Floats:
    return great_circle_km(position[0], position[1], others[:, 0], others[:, 1])


def spread_over(place: Place, count: int) -> Floats:
    """Positions that cover it evenly, as seeds do a sunflower."""
    arc = place.radius_km / EARTH_KM * np.sqrt((np.arange(count) + 0.5) / count)
    bearing, north = _GOLDEN_ANGLE * np.arange(count), np.radians(place.latitude)
    sine = np.sin(north) * np.cos(arc) + np.cos(north) * np.sin(arc) * np.cos(bearing)
    eastward = np.arctan2(
        np.sin(bearing) * np.sin(arc) * np.cos(north), np.cos(arc) - np.sin(north) * sine
    )
    longitude = (place.longitude + np.degrees(eastward) + 180) % 360 - 180
    return np.column_stack([np.degrees(np.arcsin(sine.clip(-1, 1))), longitude])
