"""A simulated land-cover map the size of France, and what it does to the insects."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter

from spipollnet.arrays import Integers
from spipollnet.globe import KM_PER_DEGREE
from spipollnet.seeds import generator_for

CODES = {"artificial": 112, "agricultural": 211, "natural": 311, "wetland": 411, "water": 512}
"""As in CORINE."""
RADIUS_M = 1000
NORTH, WEST = 50.8, -2.0
PIXEL_HEIGHT, PIXEL_WIDTH = 0.004, 0.006
"""In degrees: about 450 m each."""

_SHAPE = (2025, 1650)  # to 42.7°N and 7.9°E, which leaves room for the widest circle
_SMOOTHING_PIXELS = 2.5
# The mean and the sd among insects, in log odds, of a whole circle in place of agricultural land.
_EFFECTS = {"artificial": (-0.8, 0.5), "natural": (0.4, 0.5), "wetland": (0, 0.8), "water": (0, 0)}
_POINTS = 1000  # which puts a share within 0.01 of the exact one


@dataclass(frozen=True)
class Landscape:
    codes: Integers
    """Rows from north to south."""
    seed: int

    def shares(self, sessions: pd.DataFrame) -> pd.DataFrame:
        """Within `RADIUS_M`, from points spread evenly over the circle, as a sunflower's seeds."""
        north, east = sessions[["latitude", "longitude"]].to_numpy().T
        counts, widening = np.zeros((len(sessions), len(CODES))), 1 / np.cos(np.radians(north))
        for k in range(_POINTS):
            degrees = RADIUS_M / 1000 / KM_PER_DEGREE * np.sqrt((k + 0.5) / _POINTS)
            angle = k * np.pi * (3 - np.sqrt(5))
            row = (NORTH - north - degrees * np.sin(angle)) / PIXEL_HEIGHT
            column = (east + degrees * np.cos(angle) * widening - WEST) / PIXEL_WIDTH
            counts += self.codes[row.astype(int), column.astype(int), None] == [*CODES.values()]
        return pd.DataFrame(counts / _POINTS, sessions.index, [_column(name) for name in CODES])

    def effects(self, insects: pd.Series) -> pd.DataFrame:
        """By insect and share, against agricultural land. Water has none."""
        generator = generator_for(self.seed, "land cover", "effects")
        drawn = {name: generator.normal(*size, len(insects)) for name, size in _EFFECTS.items()}
        return pd.DataFrame(drawn, pd.Index(insects)).rename(columns=_column)


def _column(cover: str) -> str:
    return f"{cover}_{RADIUS_M}m"


def simulate_landscape(seed: int) -> Landscape:
    """Patches a few km wide. Half of the land is agricultural, and wetland borders water."""
    noise = generator_for(seed, "land cover").standard_normal((2, *_SHAPE), np.float32)
    fields = gaussian_filter(noise, _SMOOTHING_PIXELS, axes=(1, 2))
    wild, wet = fields / fields.std()
    patches = {"water": wet > 1.75, "wetland": wet > 1.35, "natural": wild > 0.55}
    patches["artificial"] = wild < -1
    codes = np.full(_SHAPE, CODES["agricultural"], np.int16)
    for name, patch in reversed(patches.items()):
        codes[patch] = CODES[name]
    return Landscape(codes, seed)
