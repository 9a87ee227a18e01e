"""Products of dense matrices with a few dozen rows, which BLAS would spend half on packing.

Four rows of a result are summed at once, in registers. At the end, the last row stands in for
those that are missing.
"""

from typing import Any, NamedTuple

from spipollnet.arrays import Floats
from spipollnet.fits.kernels.columns import aligned_zeros, as_columns
from spipollnet.fits.kernels.compiling import inlined
from spipollnet.fits.kernels.lanes import (
    HALF,
    WIDE,
    lane_sum,
    load,
    load_half,
    load_one,
    store,
    store_some,
    zeros,
    zeros_half,
)

_FEW_DIMENSIONS = 8  # a row of so few would leave half of the lanes idle


class Points(NamedTuple):
    """Points × dimensions in both forms, with zeros up to a multiple of WIDE points."""

    columns: Floats
    rows: Floats
    """The first HALF dimensions of every point, then the next HALF, and so on."""

    @classmethod
    def of(cls, points: Floats) -> "Points":
        columns = as_columns(points)
        (dimension, count), blocks = columns.shape, range(0, len(columns), HALF)
        rows = aligned_zeros(len(blocks) * count, HALF)
        for first, block in zip(blocks, rows.reshape(-1, count, HALF), strict=True):
            block[:, : dimension - first] = columns[first : first + HALF].T
        return cls(columns, rows)


@inlined
def multiply(left: Floats, transposed: bool, right: Floats, out: Floats, add: bool) -> None:
    """out = left · right or leftᵀ · right; with `add`, out +=. Widths are multiples of WIDE."""
    width = out.shape[1]
    for top in range(0, len(out), 4):
        rows = a, b, c, d = four_rows(top, len(out))
        for j in range(0, width, WIDE):
            of_a = of_b = of_c = of_d = zeros()
            if add:
                of_a, of_b = load(out, a * width + j), load(out, b * width + j)
                of_c, of_d = load(out, c * width + j), load(out, d * width + j)
            sums = four_products(left, transposed, rows, right, j, (of_a, of_b, of_c, of_d))
            store(out, a * width + j, sums[0])
            store(out, b * width + j, sums[1])
            store(out, c * width + j, sums[2])
            store(out, d * width + j, sums[3])


@inlined
def four_products(
    left: Floats, transposed: bool, rows: Any, right: Floats, first: int, starts: Any
) -> Any:
    """starts + left · right, for four `rows` and the lanes from `first`."""
    down, across = (1, left.shape[1]) if transposed else (left.shape[1], 1)
    (a, b, c, d), (of_a, of_b, of_c, of_d), width = rows, starts, right.shape[1]
    for k in range(len(right)):
        row = load(right, k * width + first)
        of_a += load_one(left, a * down + k * across) * row
        of_b += load_one(left, b * down + k * across) * row
        of_c += load_one(left, c * down + k * across) * row
        of_d += load_one(left, d * down + k * across) * row
    return of_a, of_b, of_c, of_d


@inlined
def combine(weights: Floats, points: Points, out: Floats) -> None:
    """out = weights · points, where `out` is not padded."""
    if out.shape[1] > _FEW_DIMENSIONS:
        _combine_rows(weights, points.rows, out)
    else:
        _combine_columns(weights, points.columns, out)


@inlined
def _combine_rows(weights: Floats, rows: Floats, out: Floats) -> None:
    """Even and odd points are summed apart, or each addition would wait for the one before."""
    count, width = weights.shape[1], out.shape[1]
    for top in range(0, len(out), 4):
        a, b, c, d = four_rows(top, len(out))
        for j in range(0, width, HALF):
            even_a = even_b = even_c = even_d = odd_a = odd_b = odd_c = odd_d = zeros_half()
            for first in range(0, count, HALF):
                for pair in range(HALF // 2):
                    k = first + 2 * pair
                    even = load_half(rows, j * count + k * HALF)
                    odd = load_half(rows, j * count + (k + 1) * HALF)
                    even_a += load_one(weights, a * count + k) * even
                    even_b += load_one(weights, b * count + k) * even
                    even_c += load_one(weights, c * count + k) * even
                    even_d += load_one(weights, d * count + k) * even
                    odd_a += load_one(weights, a * count + k + 1) * odd
                    odd_b += load_one(weights, b * count + k + 1) * odd
                    odd_c += load_one(weights, c * count + k + 1) * odd
                    odd_d += load_one(weights, d * count + k + 1) * odd
            store_some(out, a * width + j, width - j, even_a + odd_a)
            store_some(out, b * width + j, width - j, even_b + odd_b)
            store_some(out, c * width + j, width - j, even_c + odd_c)
            store_some(out, d * width + j, width - j, even_d + odd_d)


@inlined
def _combine_columns(weights: Floats, columns: Floats, out: Floats) -> None:
    count = weights.shape[1]
    for top in range(0, len(out), 4):
        a, b, c, d = four_rows(top, len(out))
        for j in range(out.shape[1]):
            of_a = of_b = of_c = of_d = zeros()
            for k in range(0, count, WIDE):
                column = load(columns, j * count + k)
                of_a += load(weights, a * count + k) * column
                of_b += load(weights, b * count + k) * column
                of_c += load(weights, c * count + k) * column
                of_d += load(weights, d * count + k) * column
            out[a, j], out[b, j] = lane_sum(of_a), lane_sum(of_b)
            out[c, j], out[d, j] = lane_sum(of_c), lane_sum(of_d)


@inlined
def four_rows(top: int, rows: int) -> Any:
    return top, min(top + 1, rows - 1), min(top + 2, rows - 1), min(top + 3, rows - 1)
