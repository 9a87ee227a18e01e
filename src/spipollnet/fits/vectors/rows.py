"""Sums of chosen rows, without the copy that numpy's indexing would make."""

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.vectors.compiling import kernel


def add_rows(totals: Floats, table: Floats, chosen: Integers) -> None:
    """totals += table[chosen]. Further columns of `totals`, such as its padding, are left alone."""
    if len(chosen) != len(totals) or table.shape[1] > totals.shape[1]:
        raise ValueError(f"these rows do not fit a matrix of {totals.shape}")
    # The cache of kernels is safe for parallel jobs only with one signature.
    table = np.require(table, np.float32, ["C", "W"])
    _add_rows(totals, table, np.require(chosen, np.int64, ["C", "W"]))


@kernel
def _add_rows(totals: Floats, table: Floats, chosen: Integers) -> None:
    for i in range(len(chosen)):
        if not 0 <= chosen[i] < len(table):
            raise IndexError
        total, row = totals[i], table[chosen[i]]
        for j in range(len(row)):
            total[j] += row[j]
