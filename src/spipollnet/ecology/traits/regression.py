"""A regression over related insects, whose values are each known only so well.

Relatives are alike for many reasons, so each order, family and genus has a random effect. With a
few families their variance is poorly known, so it is integrated over and not estimated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import softmax
from scipy.stats import qmc

from spipollnet.arrays import Floats, Integers
from spipollnet.network.incidence import one_hot

_POINTS = 512
_WIDEST = 2.5
"""The prior of the whole sd is uniform up to this many times the scatter of the values."""
_RIDGE = 1e-9


@dataclass(frozen=True)
class Regression:
    """Each array leaves out the intercept. The slopes have flat priors."""

    slopes: Floats
    variances: Floats
    weights: Floats
    """Insects × slopes: how each slope follows each value, at the mean variances."""
    shifts: Floats
    """Insects × slopes: the change in each slope without each insect."""
    added: Floats
    """Likewise, in its variance."""

    @classmethod
    def of(
        cls, values: Floats, variances: Floats, traits: Floats, ranks: Sequence[Integers]
    ) -> Self:
        """`variances` are the values' own. `ranks` are nested groups, from the widest."""
        design = np.column_stack([np.ones(len(values)), traits])
        spreads = _prior_spreads(values, variances, len(ranks))
        grams, log_sizes = _whitened(np.c_[design, values], variances, spreads, ranks)
        information = grams[:, :-1, :-1] * (1 + _RIDGE * np.eye(design.shape[1]))
        covariances = np.linalg.inv(information)
        slopes = np.vecdot(covariances, grams[:, None, -1, :-1])
        misfit = grams[:, -1, -1] - np.vecdot(slopes, grams[:, -1, :-1])
        belief = softmax(-(log_sizes + np.linalg.slogdet(information)[1] + misfit) / 2)
        mean = belief @ slopes
        whole = belief @ (covariances.diagonal(0, 1, 2) + (slopes - mean) ** 2)

        own, *shared = belief @ spreads
        covariance = np.diag(variances + own)
        for variance, codes in zip(shared, ranks, strict=True):
            covariance += variance * (codes[:, None] == codes)
        precision = np.linalg.inv(covariance)
        weighted = precision @ design
        weights = weighted @ np.linalg.pinv(design.T @ weighted, hermitian=True)
        residual = precision - weights @ weighted.T
        left = residual.diagonal().clip(min=1e-12)[:, None]
        shifts, added = -weights * (residual @ values)[:, None] / left, weights**2 / left
        return cls(mean[1:], whole[1:], weights[:, 1:], shifts[:, 1:], added[:, 1:])


def _prior_spreads(values: Floats, variances: Floats, ranks: int) -> Floats:
    """Points × (the insect, then each rank): variances whose shares of the whole are uniform."""
    weights = 1 / (variances + np.median(variances))
    squares = (values - np.average(values, weights=weights)) ** 2
    scatter = np.average(squares, weights=weights) + variances.min()
    points = qmc.Halton(2 + ranks, scramble=False).random(_POINTS + 1)[1:]
    shares = -np.log(points[:, 1:])
    return scatter * (_WIDEST * points[:, :1]) ** 2 * shares / shares.sum(axis=1, keepdims=True)


def _whitened(
    columns: Floats, variances: Floats, spreads: Floats, ranks: Sequence[Integers]
) -> tuple[Floats, Floats]:
    """XᵀV⁻¹X and log |V| at each point, by taking out the groups' effects from the finest up.

    The first column is the intercept, on which all those effects act.
    """
    own = variances[:, None] + spreads[:, 0]
    sums = columns[:, None] / own[:, :, None]  # of each unit, 1ᵀV⁻¹X
    grams, log_sizes = np.tensordot(sums, columns, (0, 0)), np.log(own).sum(axis=0)
    unit = np.arange(len(columns))
    for spread, codes in zip(spreads.T[:0:-1], ranks[::-1], strict=True):
        group, parent = np.unique(codes, return_inverse=True)[1], np.empty(len(sums), int)
        parent[unit] = group
        sums = (one_hot(parent).T @ sums.reshape(len(sums), -1)).reshape(-1, *sums.shape[1:])
        size = 1 + spread * sums[:, :, 0]
        passed = sums / size[:, :, None]
        grams -= spread[:, None, None] * (passed.transpose(1, 2, 0) @ sums.transpose(1, 0, 2))
        log_sizes, sums, unit = log_sizes + np.log(size).sum(axis=0), passed, group
    return grams, log_sizes
