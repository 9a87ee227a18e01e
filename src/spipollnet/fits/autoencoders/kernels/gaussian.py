"""A draw from a diagonal normal law and its divergence from N(0, I), with the gradient."""

from spipollnet.arrays import Floats
from spipollnet.fits.vectors.compiling import kernel
from spipollnet.fits.vectors.edges import load_some, store_some
from spipollnet.fits.vectors.functions import decay
from spipollnet.fits.vectors.lanes import HALF, lane_sum, maximum, zeros_half

_LARGEST_LOG_SD = 80.0  # its square overflows, so the loss still tells of a fit that diverges
_RUN = 32 * HALF  # numbers that are summed in float32


@kernel
def draw_normal(moments: Floats, noise: Floats, mean: Floats, sd: Floats, draw: Floats) -> float:
    """Fills μ, σ and μ + σ·noise from [μ, log σ], and returns the divergence."""
    rows, width = noise.shape
    for k in range(width):  # a row is too short to fill the lanes, so the halves are parted first
        for row in range(rows):
            mean[row, k], sd[row, k] = moments[row, k], moments[row, width + k]
    divergence = 0.0
    for first in range(0, noise.size, _RUN):
        run = zeros_half()
        for at in range(first, min(first + _RUN, noise.size), HALF):
            left = min(noise.size - at, HALF)
            centre, log_sd = load_some(mean, at, left), load_some(sd, at, left)
            spread, shortfall = decay(maximum(0.0 - log_sd, -_LARGEST_LOG_SD))
            store_some(sd, at, left, spread)
            store_some(draw, at, left, centre + spread * load_some(noise, at, left))
            run += 0.5 * (centre * centre - shortfall * (1.0 + spread)) - log_sd
        divergence += lane_sum(run)
    return divergence


@kernel
def normal_gradient(
    noise: Floats,
    mean: Floats,
    sd: Floats,
    of_mean: Floats,
    of_draw: Floats,
    of_divergence: float,
    out: Floats,
) -> None:
    """The gradient for [μ, log σ], from those for μ, the draw and the divergence."""
    rows, width = noise.shape
    for row in range(rows):
        for k in range(0, width, HALF):
            at, left = row * width + k, width - k
            slope = load_some(of_draw, at, left)
            spread = load_some(sd, at, left)
            pull = load_some(of_mean, at, left) + of_divergence * load_some(mean, at, left)
            of_sd = slope * load_some(noise, at, left) + of_divergence * spread
            store_some(out, at + row * width, left, slope + pull)
            store_some(out, at + (row + 1) * width, left, of_sd * spread - of_divergence)
