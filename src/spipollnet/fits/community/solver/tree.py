"""Coefficients drawn round their order's, and those round common ones: an exact Gaussian solve.

Each level is a Schur complement. A child with information G and prior precision Λ has the
covariance Σ = (G + Λ)⁻¹ given its parent, follows the parent by the gain ΣΛ, and tells it GΣΛ.
"""

import numpy as np
from scipy.linalg import lapack

from spipollnet.arrays import Floats
from spipollnet.fits.community.nodes import Nodes

_LEAST_PRIOR = 1e-100
"""Stands for a variance of zero. What it leaves in any result is exactly zero in float32."""


def inverse(matrices: Floats, plus_diagonals: Floats | float = 0.0) -> Floats:
    """Of each in a stack of positive definite matrices, in half the time of a general one."""
    roots = np.array(matrices, float, order="C")  # so that LAPACK works in place
    diagonals(roots)[:] += plus_diagonals
    for root in roots:
        if lapack.dpotrf(root.T, overwrite_a=True)[1]:
            raise np.linalg.LinAlgError("Matrix is not positive definite")
        lapack.dtrtri(root.T, overwrite_c=True)
    return roots.mT @ roots


def posterior(information: Floats, priors: Floats) -> Floats:
    """(G + diag(1/prior))⁻¹ for stacks of both. Variances may be zero."""
    return inverse(information, _precisions(priors))


def _precisions(priors: Floats) -> Floats:
    return 1 / np.maximum(priors, _LEAST_PRIOR, dtype=float)


def diagonals(matrices: Floats) -> Floats:
    return np.einsum("...ii->...i", matrices)


def _times(matrices: Floats, vectors: Floats) -> Floats:
    return (matrices @ vectors[:, :, None])[:, :, 0]


class Tree:
    """From the information of each leaf, and the prior variances as nodes × columns.

    `blurs` are covariances by which something else hides each node's coefficients.
    """

    def __init__(
        self, information: Floats, priors: Floats, nodes: Nodes, blurs: Floats | None = None
    ) -> None:
        self.nodes, self.priors, identity = nodes, priors, np.eye(priors.shape[1])
        self.information: list[Floats] = []
        """G, by level."""
        self.given_parent: list[Floats] = []
        """Σ."""
        self.gains: list[Floats] = []
        self.told: list[Floats] = []
        """GΣΛ: the information on the parent."""
        for k, level in enumerate(nodes.levels):
            if k:
                information = np.tensordot(nodes.members(k - 1).T, self.told[-1], 1)
            if blurs is not None:
                information = np.linalg.solve(identity + information @ blurs[level], information)
            self.information.append(information)
            precisions = _precisions(priors[level])
            self.given_parent.append(covariance := inverse(information, precisions))
            self.gains.append(gain := covariance * precisions[:, None])
            # GΣΛ = Λ − ΛΣΛ needs no product of matrices, but its diagonal would cancel.
            self.told.append(told := gain * -precisions[:, :, None])
            diagonals(told)[:] = np.vecdot(information, covariance) * precisions

    def solve(self, residuals: Floats) -> Floats:
        """Each node's departure from its parent, from the gradient in those: nodes × columns."""
        nodes = self.nodes
        passed, found = np.zeros((len(nodes) + 1, residuals.shape[1])), np.empty(residuals.shape)
        for level, covariance, gain in zip(
            nodes.levels, self.given_parent, self.gains, strict=True
        ):
            left = residuals[level] - passed[level]
            found[level] = _times(covariance, left)
            np.add.at(passed, nodes.parent[level], residuals[level] - _times(gain.mT, left))
        totals = np.zeros_like(passed)
        for level, gain in zip(nodes.levels[::-1], self.gains[::-1], strict=True):
            above = totals[nodes.parent[level]]
            totals[level] = found[level] + _times(gain, above)
            found[level] = totals[level] - above
        return found

    def covariances(self) -> tuple[Floats, Floats]:
        """Of each node's whole coefficients, and nodes × columns: 1 − variance / prior variance."""
        nodes, degrees = self.nodes, np.empty(self.priors.shape)
        totals = np.zeros((len(nodes) + 1, *self.given_parent[0].shape[1:]), np.float32)
        for k in reversed(range(len(nodes.levels))):
            level, parent = nodes.levels[k], totals[nodes.parent[nodes.levels[k]]]
            told, gain = self.told[k].astype(np.float32), self.gains[k].astype(np.float32)
            degrees[level] = self.priors[level] * (diagonals(told) - np.vecdot(told @ parent, told))
            totals[level] = self.given_parent[k] + gain @ parent @ gain.mT
        return totals[:-1], degrees
