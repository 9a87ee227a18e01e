"""Imagined sessions repeat one another, so that most of their log odds need working out only once.

A lot is the sessions of one group that share their plant, and any locality or site that is drawn.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats, Integers


@dataclass(frozen=True)
class Part:
    """Some columns of a design, with each distinct row once."""

    columns: Integers
    rows: Floats
    row_of_session: Integers


@dataclass(frozen=True)
class Lots:
    keys: Integers
    """Lots × what defines them."""
    shared: Part
    """The columns that vary in no lot. It has a row for each lot."""
    own: Part
    """The others."""

    @classmethod
    def of(cls, keys: Integers, design: Floats) -> Self:
        keys, first, lot = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        varies = (design != design[first[lot]]).any(axis=0)
        shared, own = np.flatnonzero(~varies & design.any(axis=0)), np.flatnonzero(varies)
        return cls(
            keys,
            Part(shared, design[first][:, shared], lot),
            Part(own, *np.unique(design[:, own], axis=0, return_inverse=True)),
        )
