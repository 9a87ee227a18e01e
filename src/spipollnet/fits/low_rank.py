"""A few features whose inner products stand for a Gaussian kernel."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import solve_triangular
from scipy.spatial.distance import cdist

from spipollnet.arrays import Floats

_MOST_FEATURES = 600
_UNEXPLAINED = 1e-4


def _kernel(x: Floats, y: Floats, variance: float) -> Floats:
    return np.exp(cdist(x, y, "sqeuclidean") / (-2 * variance))


def pivoted_cholesky(
    points: Floats, variance: float, enough: float, most_features: int
) -> tuple[Floats, list[int]]:
    """Features × points, and pivots: each is the point that the earlier ones explain least."""
    factor = np.empty((most_features, len(points)))
    unexplained, pivots = np.ones(len(points)), list[int]()
    while len(pivots) < most_features and unexplained.mean() > enough:
        pivot, earlier = int(unexplained.argmax()), factor[: len(pivots)]
        left = _kernel(points[[pivot]], points, variance)[0] - earlier[:, pivot] @ earlier
        factor[len(pivots)] = left / np.sqrt(unexplained[pivot])
        unexplained -= factor[len(pivots)] ** 2
        pivots.append(pivot)
    return factor[: len(pivots)], pivots


def kernel_features(sample: Floats, variance: float) -> Callable[[Floats], Floats]:
    """For any points, from landmarks in the sample (the Nyström method)."""
    enough = _UNEXPLAINED * min(sample.var(axis=0).sum() / variance, 1)
    factor, pivots = pivoted_cholesky(sample, variance, max(enough, 1e-12), _MOST_FEATURES)
    landmarks, triangle = sample[pivots], factor[:, pivots]
    return lambda points: (
        solve_triangular(triangle, _kernel(points, landmarks, variance).T, trans="T").T
    )
