"""Sums of chosen rows, without the copy that numpy's indexing would make."""

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.vectors.compiling import kernel


@kernel
def add_rows(totals: Floats, table: Floats, chosen: Integers) -> None:
    """totals += table[chosen]. Further columns of `totals`, such as its padding, are left alone."""
    for i in range(len(chosen)):
        total, row = totals[i], table[chosen[i]]
        for j in range(len(row)):
            total[j] += row[j]
