"""Products of a sparse matrix, or its transpose, with a narrow dense one.

The kernels walk the rows of one CSR copy, so the short side, which is padded, stays in cache.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.kernels.columns import add_to
from spipollnet.fits.kernels.compiling import kernel
from spipollnet.fits.kernels.lanes import (
    HALF,
    WIDE,
    load,
    load_half,
    load_some,
    positive_bits,
    store,
    store_some,
    where_set,
    zeros,
    zeros_half,
)

_NEARBY = 512


class Rows(NamedTuple):
    """A CSR matrix. Unsigned indices spare the kernels a check for negative ones."""

    numbers: Integers
    """Each row's place in the matrix."""
    starts: Integers
    columns: Integers
    values: Floats

    @classmethod
    def of(cls, matrix: csr_array) -> "Rows":
        """Nearby rows go by length, so that the processor can foresee where each one ends."""
        order = np.lexsort([np.diff(matrix.indptr), np.arange(matrix.shape[0]) // _NEARBY])
        rows = matrix[order]
        numbers, starts, columns = (x.astype(np.uint32) for x in (order, rows.indptr, rows.indices))
        return cls(numbers, starts, columns, rows.data.astype(np.float32))


@kernel
def product(matrix: Rows, dense: Floats, out: Floats) -> None:
    """out = matrix · dense, where `dense` is padded to a multiple of HALF."""
    numbers, starts, columns, values = matrix
    width = out.shape[1]
    for row in range(len(numbers)):
        for k in range(0, width, WIDE):
            at, left = numbers[row] * width + k, width - k
            low = high = zeros_half()
            for entry in range(starts[row], starts[row + 1]):
                source = columns[entry] * dense.shape[1] + k
                low += values[entry] * load_half(dense, source)
                if left > HALF:
                    high += values[entry] * load_half(dense, source + HALF)
            store_some(out, at, left, low)
            if left > HALF:
                store_some(out, at + HALF, left - HALF, high)


@kernel
def transposed_product(matrix: Rows, dense: Floats, out: Floats) -> None:
    """out += matrixᵀ · dense, where `out` is padded to a multiple of HALF."""
    numbers, starts, columns, values = matrix
    width = dense.shape[1]
    for row in range(len(numbers)):
        for k in range(0, width, WIDE):
            at, left = numbers[row] * width + k, width - k
            low, high = load_some(dense, at, left), load_some(dense, at + HALF, left - HALF)
            for entry in range(starts[row], starts[row + 1]):
                target, value = columns[entry] * out.shape[1] + k, values[entry]
                store(out, target, load_half(out, target) + value * low)
                if left > HALF:
                    store(out, target + HALF, load_half(out, target + HALF) + value * high)


@kernel
def round_trip(matrix: Rows, forward: bool, active: Integers, dense: Floats, out: Floats) -> None:
    """out += Mᵀ(active ∘ M·dense), for WIDE columns. `active` has a word of bits for each row.

    Going `forward`, the bits are first set where M·dense > 0, which makes this Mᵀ ReLU(M·dense).
    With those bits and an upstream gradient as `dense`, it is that function's backward pass.
    The tall hidden layer is never stored.
    """
    _, starts, columns, values = matrix
    for row in range(len(active)):
        hidden = zeros()
        for entry in range(starts[row], starts[row + 1]):
            hidden += values[entry] * load(dense, columns[entry] * WIDE)
        if forward:
            active[row] = positive_bits(hidden)
        hidden = where_set(active[row], hidden)
        for entry in range(starts[row], starts[row + 1]):
            add_to(out, columns[entry] * WIDE, values[entry] * hidden)
