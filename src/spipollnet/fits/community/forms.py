"""XᵀWX and xᵀMx for all insects at once, each as one matrix product with the pairs of columns."""

from collections.abc import Callable, Iterator

import numpy as np

from spipollnet.arrays import Floats, Integers

_PAIRS_PER_PASS = 2**21


def triangles(matrices: Floats) -> Floats:
    """The lower ones, row after row."""
    return matrices[:, *np.tril_indices(matrices.shape[1])]


def lower(packed: Floats) -> Floats:
    """The inverse of `triangles`, with zeros above the diagonal."""
    width = int(np.sqrt(2 * packed.shape[1]))
    matrices = np.zeros((len(packed), width, width), np.promote_types(packed.dtype, np.float32))
    matrices[:, *np.tril_indices(width)] = packed
    return matrices


def grams(columns: Floats, weights: Callable[[slice], Floats]) -> Floats:
    """XᵀWX for each column of the weights, summed in double precision."""
    width = columns.shape[1]
    total = np.zeros((width * (width + 1) // 2, weights(slice(0)).shape[1]))
    for rows, places, pairs in _pairs(columns):
        total[places] += pairs @ weights(rows)
    return total.T.take(_place(*np.indices((width, width))), axis=1)


def coefficients_of(matrices: Floats) -> Floats:
    """Of the pairs of columns in xᵀMx, for symmetric M."""
    return triangles(matrices * (2 - np.eye(matrices.shape[1]))).astype(np.float32)


def forms(columns: Floats, coefficients: Floats) -> Iterator[tuple[slice, Floats]]:
    """xᵀMx, as sessions × matrices, for some rows at a time."""
    for rows, places, pairs in _pairs(columns):
        yield rows, pairs.T @ coefficients.T[places]


def _pairs(columns: Floats) -> Iterator[tuple[slice, Integers, Floats]]:
    """For some rows at a time: the places of the pairs in a triangle, and their products.

    Columns that are zero in all those rows, as those of other years are, are left out.
    """
    sessions, width = columns.shape
    count = width * (width + 1) // 2
    step = max(_PAIRS_PER_PASS // count, 1)
    space = np.empty((count, min(step, sessions)), np.float32)
    for first in range(0, sessions, step):
        rows = slice(first, first + step)
        used = np.flatnonzero(columns[rows].any(axis=0))
        some = np.ascontiguousarray(columns[rows, used].T)
        places = _place(*used[np.array(np.tril_indices(len(used)))])
        pairs = space[: len(places), : some.shape[1]]
        for a in range(len(used)):
            np.multiply(some[: a + 1], some[a], out=pairs[a * (a + 1) // 2 :][: a + 1])
        yield rows, places, pairs


def _place(first: Integers, second: Integers) -> Integers:
    high, low = np.maximum(first, second), np.minimum(first, second)
    return high * (high + 1) // 2 + low
