"""A few features whose inner products stand for a Gaussian kernel (the Nyström method)."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import solve_triangular
from scipy.spatial.distance import cdist

from spipollnet.arrays import Floats

_MOST_FEATURES = 600
_UNEXPLAINED = 1e-4


def kernel_features(sample: Floats, variance: float) -> Callable[[Floats], Floats]:
    """Each landmark is the point of the sample that the earlier ones explain least."""

    def kernel(x: Floats, y: Floats) -> Floats:
        return np.exp(cdist(x, y, "sqeuclidean") / (-2 * variance))

    enough = _UNEXPLAINED * min(sample.var(axis=0).sum() / variance, 1)
    factor = np.empty((_MOST_FEATURES, len(sample)))
    unexplained, pivots = np.ones(len(sample)), list[int]()
    while len(pivots) < _MOST_FEATURES and unexplained.mean() > max(enough, 1e-12):
        pivot, earlier = int(unexplained.argmax()), factor[: len(pivots)]
        left = kernel(sample[[pivot]], sample)[0] - earlier[:, pivot] @ earlier
        factor[len(pivots)] = left / np.sqrt(unexplained[pivot])
        unexplained -= factor[len(pivots)] ** 2
        pivots.append(pivot)
    landmarks, triangle = sample[pivots], factor[: len(pivots), pivots]
    return lambda points: solve_triangular(triangle, kernel(points, landmarks).T, trans="T").T
