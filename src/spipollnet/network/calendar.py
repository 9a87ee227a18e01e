"""The year as a line of days, cut open opposite the height of the season, in either hemisphere."""

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers

DAYS = 365


def height_of_season(day: Integers, links: csr_array) -> int:
    """The mean day of the records, on the circle of the year. `day` is that of each session."""
    direction = links.sum(axis=1) @ np.exp(2j * np.pi * day / DAYS)
    return round(np.angle(direction) * DAYS / (2 * np.pi)) % DAYS


def days_after(height: int, day: Floats | Integers) -> Floats | Integers:
    """From -182 to 182."""
    return (day - height + DAYS // 2) % DAYS - DAYS // 2
