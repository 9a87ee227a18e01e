"""Standard normal noise, several times as fast as torch's or numpy's, which draw one at a time.

The bits are SplitMix64's (Steele et al. 2014), each word of which follows from its place alone.
"""

import math

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.vectors.columns import filling
from spipollnet.fits.vectors.compiling import kernel
from spipollnet.fits.vectors.functions import cos_of_turns, log
from spipollnet.fits.vectors.lanes import WIDE, load, square_root, store

_STRIDE, _FIRST_MIX, _SECOND_MIX = np.array(
    [0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64
)
_BITS = 24  # as many as a float32 holds, and as torch uses
_BLOCK = 32
"""A multiple of WIDE on every processor, so that a seed gives the same noise on all."""


def standard_normal(seed: int, *shape: int) -> Floats:
    half = filling(count := math.prod(shape), 2 * _BLOCK) // 2
    flat = np.empty(2 * half, np.float32)
    _fill(np.uint64(seed), flat[:half], flat[half:])
    return flat[:count].reshape(shape)


def normal_from(generator: np.random.Generator, *shape: int) -> Floats:
    return standard_normal(int(generator.integers(2**63)), *shape)


@kernel
def _fill(seed: np.uint64, first: Floats, second: Floats) -> None:
    """Each word gives one number to each array, by Box and Muller's transform.

    Their length is a multiple of WIDE.
    """
    for place in range(len(first)):
        word = seed + np.uint64(place + 1) * _STRIDE
        word = (word ^ (word >> np.uint64(30))) * _FIRST_MIX
        word = (word ^ (word >> np.uint64(27))) * _SECOND_MIX
        word ^= word >> np.uint64(31)
        first[place] = np.int32(word >> np.uint64(64 - _BITS))
        second[place] = np.int32(word & np.uint64(2**_BITS - 1))
    for at in range(0, len(first), WIDE):
        radius = square_root(-2.0 * log((load(first, at) + 1.0) * 0.5**_BITS))
        turns = load(second, at) * 0.5**_BITS
        store(first, at, radius * cos_of_turns(turns))
        store(second, at, radius * cos_of_turns(turns - 0.25))
