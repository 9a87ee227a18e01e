"""Products of dense matrices with a few dozen rows, which BLAS would spend half on packing."""

from typing import Any

from spipollnet.arrays import Floats
from spipollnet.fits.kernels.compiling import inlined
from spipollnet.fits.kernels.lanes import (
    HALF,
    WIDE,
    load,
    load_half,
    load_one,
    store,
    store_some,
    zeros,
    zeros_half,
)

# Four rows of the result are summed at once, in registers. At the end, the last row stands in for
# those that are missing.


@inlined
def multiply(left: Floats, transposed: bool, right: Floats, out: Floats, add: bool) -> None:
    """out = left · right or leftᵀ · right; with `add`, out +=. Widths are multiples of WIDE."""
    down, across = (1, left.shape[1]) if transposed else (left.shape[1], 1)
    width = out.shape[1]
    for top in range(0, len(out), 4):
        a, b, c, d = _four_rows(top, len(out))
        for j in range(0, width, WIDE):
            of_a = of_b = of_c = of_d = zeros()
            if add:
                of_a, of_b = load(out, a * width + j), load(out, b * width + j)
                of_c, of_d = load(out, c * width + j), load(out, d * width + j)
            for k in range(len(right)):
                row = load(right, k * width + j)
                of_a += load_one(left, a * down + k * across) * row
                of_b += load_one(left, b * down + k * across) * row
                of_c += load_one(left, c * down + k * across) * row
                of_d += load_one(left, d * down + k * across) * row
            store(out, a * width + j, of_a)
            store(out, b * width + j, of_b)
            store(out, c * width + j, of_c)
            store(out, d * width + j, of_d)


@inlined
def multiply_narrow(left: Floats, right: Floats, out: Floats) -> None:
    """out = left · right, of any width. `right` alone is padded, to a multiple of HALF."""
    down, width = left.shape[1], out.shape[1]
    for top in range(0, len(out), 4):
        a, b, c, d = _four_rows(top, len(out))
        for j in range(0, width, HALF):
            of_a = of_b = of_c = of_d = zeros_half()
            for k in range(len(right)):
                row = load_half(right, k * right.shape[1] + j)
                of_a += load_one(left, a * down + k) * row
                of_b += load_one(left, b * down + k) * row
                of_c += load_one(left, c * down + k) * row
                of_d += load_one(left, d * down + k) * row
            store_some(out, a * width + j, width - j, of_a)
            store_some(out, b * width + j, width - j, of_b)
            store_some(out, c * width + j, width - j, of_c)
            store_some(out, d * width + j, width - j, of_d)


@inlined
def _four_rows(top: int, rows: int) -> Any:
    return top, min(top + 1, rows - 1), min(top + 2, rows - 1), min(top + 3, rows - 1)
