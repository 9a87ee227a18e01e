"""Products of a sparse matrix, or its transpose, with a narrow dense one.

The kernels walk the rows of one CSR copy, so the short side, which is padded, stays in cache.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.kernels.columns import add_to
from spipollnet.fits.kernels.compiling import inlined, kernel
from spipollnet.fits.kernels.lanes import (
    HALF,
    WIDE,
    if_negative,
    load,
    load_half,
    load_some,
    store,
    store_some,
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
        for k in range(0, width, HALF):
            total = zeros_half()
            for entry in range(starts[row], starts[row + 1]):
                total += values[entry] * load_half(dense, columns[entry] * dense.shape[1] + k)
            store_some(out, numbers[row] * width + k, width - k, total)


@kernel
def transposed_product(matrix: Rows, dense: Floats, out: Floats) -> None:
    """out += matrixᵀ · dense, where `out` is padded to a multiple of HALF."""
    numbers, starts, columns, values = matrix
    width = dense.shape[1]
    for row in range(len(numbers)):
        for k in range(0, width, HALF):
            source = load_some(dense, numbers[row] * width + k, width - k)
            for entry in range(starts[row], starts[row + 1]):
                target = columns[entry] * out.shape[1] + k
                store(out, target, load_half(out, target) + values[entry] * source)


@inlined
def _row_times(
    starts: Integers, columns: Integers, values: Floats, row: int, dense: Floats, first: int
) -> Any:
    result = zeros()
    for entry in range(starts[row], starts[row + 1]):
        result += values[entry] * load(dense, columns[entry] * dense.shape[1] + first)
    return result


@kernel
def round_trip(matrix: Rows, gate: Floats, dense: Floats, out: Floats) -> None:
    """out += Mᵀ((M·gate > 0) ∘ M·dense), for a width that is a multiple of WIDE.

    With gate = dense this is Mᵀ ReLU(M·dense), and with an upstream gradient as `dense` it is
    that function's backward pass. The tall hidden layer is never stored.
    """
    _, starts, columns, values = matrix
    width, forward = dense.shape[1], gate is dense
    for row in range(len(starts) - 1):
        for k in range(0, width, WIDE):
            opening = _row_times(starts, columns, values, row, gate, k)
            hidden = opening if forward else _row_times(starts, columns, values, row, dense, k)
            hidden = if_negative(0.0 - opening, hidden, 0.0)
            for entry in range(starts[row], starts[row + 1]):
                add_to(out, columns[entry] * width + k, values[entry] * hidden)
