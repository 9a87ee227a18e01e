"""The cross-covariance of random Fourier features with fixed ones, and its gradient.

Points and features come as tiles × columns × WIDE, one point in each lane, padded with zeros.
The points have a last column of ones, whose frequency is the phase.
"""

from spipollnet.arrays import Floats
from spipollnet.fits.kernels.compiling import kernel
from spipollnet.fits.kernels.functions import cos_of_turns
from spipollnet.fits.kernels.lanes import WIDE, lane_sum, load, store, zeros
from spipollnet.fits.kernels.products import multiply

STRIP, BAND = 16, 8
"""The tiles and the frequencies whose waves stay in cache together."""


@kernel
def cosine_covariance(
    points: Floats, features: Floats, frequencies: Floats, work: Floats, out: Floats
) -> None:
    """out += Σᵢ cos(2π·ωᵀxᵢ)·fᵢ, as frequencies × features. `work` is STRIP × BAND × WIDE."""
    count = features.shape[1]
    for top in range(0, len(points), STRIP):
        tiles = min(STRIP, len(points) - top)
        for first in range(0, len(frequencies), BAND):
            band = frequencies[first : first + BAND]
            for t in range(tiles):
                waves = work[t][: len(band)]
                multiply(band, False, points[top + t], waves, False)
                for at in range(0, waves.size, WIDE):
                    store(waves, at, cos_of_turns(load(waves, at)))
            for k in range(len(band)):
                for f in range(count):
                    total = zeros()
                    for t in range(tiles):
                        feature = load(features, ((top + t) * count + f) * WIDE)
                        total += load(work, (t * BAND + k) * WIDE) * feature
                    out[first + k, f] += lane_sum(total)


@kernel
def cosine_gradient(
    points: Floats,
    features: Floats,
    frequencies: Floats,
    weights: Floats,
    work: Floats,
    out: Floats,
) -> None:
    """outᵢ = Σₖ cos(2π·ωₖᵀxᵢ)·(wₖᵀfᵢ)·ωₖ. With phases a quarter turn on, that is a gradient.

    `work` is 2 × frequencies × WIDE, and `out` is in tiles, without the column of ones.
    """
    turns, slopes = work[0], work[1]
    for t in range(len(points)):
        multiply(frequencies, False, points[t], turns, False)
        multiply(weights, False, features[t], slopes, False)
        for at in range(0, turns.size, WIDE):
            store(slopes, at, load(slopes, at) * cos_of_turns(load(turns, at)))
        multiply(frequencies, True, slopes, out[t], False)
