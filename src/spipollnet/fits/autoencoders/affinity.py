"""What a plant and an insect share beyond a latent space of a few dimensions."""

import numpy as np
from scipy.special import gammaln

from spipollnet.arrays import Floats, Integers

_STRENGTHS = np.geomspace(0.1, 1000, 41)


def pair_affinity(observed: Integers, expected: Floats) -> Floats:
    """log of each pair's posterior mean rate, where observed ~ Poisson(rate · expected).

    Rates follow a gamma law of mean 1, whose strength maximises the marginal likelihood. Where
    the latent space explains all, the strength is great and the affinities vanish.
    """

    def log_likelihood(strength: float) -> float:
        total = strength + observed
        pairs = gammaln(total) - gammaln(strength) - total * np.log(strength + expected)
        return float((pairs + strength * np.log(strength)).sum())

    strength = max(_STRENGTHS, key=log_likelihood)
    return np.log((observed + strength) / (expected + strength))
