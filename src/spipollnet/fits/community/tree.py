"""Coefficients drawn round their order's, and those round common ones: an exact Gaussian solve.

Each level is a Schur complement. A child with information G and prior precision Λ has the
covariance Σ = (G + Λ)⁻¹ given its parent, follows the parent by the gain ΣΛ, and tells it Λ − ΛΣΛ.
"""

from collections.abc import Iterable

import numpy as np
from scipy.linalg import lapack

from spipollnet.arrays import Floats, Integers


def inverse(matrix: Floats) -> Floats:
    """Of a positive definite matrix, of which only the lower triangle is read."""
    root, failed = lapack.dpotrf(matrix, lower=True)
    if failed:
        raise np.linalg.LinAlgError("the community model's curvature is not positive definite")
    lower = lapack.dpotri(root, lower=True, overwrite_c=True)[0]
    full = lower + lower.T
    np.fill_diagonal(full, lower.diagonal())
    return full


def widened(given_parent: Floats, gain: Floats, parent: Floats) -> tuple[Floats, Floats]:
    """A child's covariance with its parent's counted in, and the variances of child − parent."""
    cross = gain @ parent
    total = given_parent + cross @ gain.T
    return total, total.diagonal() - 2 * cross.diagonal() + parent.diagonal()


class Orders:
    """The two upper levels. Priors are variances by column, and may be zero."""

    def __init__(self, information: Floats, common_prior: Floats, order_priors: Floats) -> None:
        self.given_common = np.array(
            [posterior(*pair) for pair in zip(information, order_priors, strict=True)]
        )
        self.gains = np.eye(len(common_prior)) - self.given_common @ information
        self.common = posterior((information @ self.gains).sum(axis=0), common_prior)

    def solve(self, scores: Floats) -> tuple[Floats, Floats]:
        """The common coefficients and each order's, from scores as orders × columns."""
        common = self.common @ (scores[:, None] @ self.gains).sum(axis=(0, 1))
        return common, (self.given_common @ scores[:, :, None])[:, :, 0] + self.gains @ common

    def covariances(self) -> tuple[Floats, Floats]:
        """`widened`, for each order."""
        pairs = zip(self.given_common, self.gains, strict=True)
        total, departure = zip(*(widened(*pair, self.common) for pair in pairs), strict=True)
        return np.array(total), np.array(departure)


def posterior(information: Floats, prior: Floats) -> Floats:
    """(G + diag(1/prior))⁻¹, in a form that allows variances of zero."""
    scale = np.outer(np.sqrt(prior), np.sqrt(prior))
    return scale * inverse(scale * information + np.eye(len(prior)))


class Tree:
    """All three levels. `insect_priors` is insects × columns, and positive."""

    def __init__(
        self,
        curvatures: Iterable[Floats],
        order: Integers,
        priors: tuple[Floats, Floats],
        insect_priors: Floats,
    ) -> None:
        insects, width = insect_priors.shape
        self.order, self.precisions = order, 1 / insect_priors
        self.given_order = np.empty((insects, width, width), np.float32)
        self.diagonals = np.empty((insects, width))
        """Of each Gⱼ."""
        information, diagonal = np.zeros((order.max() + 1, width, width)), np.diag_indices(width)
        for j, (curvature, precision) in enumerate(zip(curvatures, self.precisions, strict=True)):
            matrix = curvature.astype(float)
            self.diagonals[j] = matrix[diagonal]
            matrix[diagonal] += precision
            self.given_order[j] = covariance = inverse(matrix)
            information[order[j]] -= precision[:, None] * covariance * precision
            information[order[j]][diagonal] += precision
        self.orders = Orders(information, priors[0], np.tile(priors[1], (len(information), 1)))

    def solve(self, scores: Floats) -> tuple[Floats, Floats, Floats]:
        """The coefficients of all, of each order and of each insect, from insects × columns."""
        alone = self._times(scores)
        pooled = np.zeros((len(self.orders.gains), scores.shape[1]))
        np.add.at(pooled, self.order, self.precisions * alone)
        common, orders = self.orders.solve(pooled)
        return common, orders, alone + self._times(self.precisions * orders[self.order])

    def covariances(self, insects: slice, of_orders: Floats) -> tuple[Floats, Floats]:
        """`widened`, for each of these insects."""
        given, parents = self.given_order[insects], of_orders.astype(np.float32)
        gains = given * self.precisions[insects, None].astype(np.float32)
        triples = zip(given, gains, parents[self.order[insects]], strict=True)
        total, departure = zip(*(widened(*triple) for triple in triples), strict=True)
        return np.array(total), np.array(departure)

    def _times(self, vectors: Floats) -> Floats:
        return (self.given_order @ vectors.astype(np.float32)[:, :, None])[:, :, 0].astype(float)
