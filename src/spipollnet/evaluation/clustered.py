"""A test of association that stays valid when sessions cluster by observer."""

import numpy as np

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.network.incidence import one_hot

_FLIPS = 1999
_DAMPING = 0.75


def clustered_test(
    values: Floats,
    experience: Floats,
    observer: Integers,
    generator: np.random.Generator,
    *,
    spread: bool,
) -> float:
    """The p-value for any column of `values` covarying with experience, or in its `spread`.

    This is a wild cluster bootstrap: the largest t statistic is compared with those got by
    flipping the signs of whole observers' values. An observer with n sessions weighs n^¼ and not
    n, or the few who do most sessions would be the whole sample.
    """
    weights = np.bincount(observer)[observer] ** -_DAMPING
    weights /= weights.sum()
    by_observer = one_hot(observer).T.multiply(weights).tocsr()

    def centred(x: Floats) -> Floats:
        return x - weights @ x

    levels, s = centred(standardise(values)), centred(standardise(experience))[:, None]
    columns = np.hstack([levels, centred(np.abs(levels))]) if spread else levels
    scores, totals, pulls = by_observer @ (columns * s), by_observer @ columns, by_observer @ s
    flips = generator.choice([-1.0, 1.0], (1 + _FLIPS, len(scores)))
    flips[0] = 1
    # Flipped values have a new mean, which is taken out of each observer's score again.
    means = flips @ totals
    variances = (
        (scores**2).sum(axis=0)
        - 2 * means * (flips @ (scores * pulls))
        + means**2 * (pulls**2).sum()
    )
    largest = (np.abs(flips @ scores) / np.sqrt(np.maximum(variances, 1e-24))).max(axis=1)
    return float(np.mean(largest >= largest[0] - 1e-9))
