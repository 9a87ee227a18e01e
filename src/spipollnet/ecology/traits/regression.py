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

_POINTS, _PASSES = 1024, 2
_UNLIKELY = 9
"""In log posterior, below the best point."""
_WIDEST = 3
"""The prior of each sd is uniform up to this many times the scatter of the values."""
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
        spreads, belief, slopes, of_slopes = _integrated(values, variances, design, ranks)
        mean = belief @ slopes
        whole = belief @ (of_slopes + (slopes - mean) ** 2)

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


def _integrated(
    values: Floats, variances: Floats, design: Floats, ranks: Sequence[Integers]
) -> tuple[Floats, Floats, Floats, Floats]:
    """At many points: the variances of insect and ranks, their chance, and `given_spreads`.

    The points crowd towards zero, where most variances lie, and then close in on the likely ones.
    """
    weights = 1 / (variances + np.median(variances))
    squares = (values - np.average(values, weights=weights)) ** 2
    scatter = np.average(squares, weights=weights) + variances.min()
    even = qmc.Halton(1 + len(ranks), scramble=False).random(_POINTS + 1)[1:]
    low, high = np.zeros(even.shape[1]), np.ones(even.shape[1])
    for _ in range(_PASSES):
        points = low + (high - low) * even
        spreads = scatter * (_WIDEST * points**3) ** 2
        slopes, of_slopes, fit = given_spreads(values, variances, design, ranks, spreads)
        fit += 2 * np.log(points).sum(axis=1)  # so that each sd's prior is uniform
        likely, margin = points[fit > fit.max() - _UNLIKELY], (high - low) / 20
        low, high = (likely.min(0) - margin).clip(min=0), (likely.max(0) + margin).clip(max=1)
    return spreads, softmax(fit), slopes, of_slopes


def given_spreads(
    values: Floats, variances: Floats, design: Floats, ranks: Sequence[Integers], spreads: Floats
) -> tuple[Floats, Floats, Floats]:
    """For each row of `spreads`: the slopes, their variances, and the restricted log likelihood."""
    grams, log_sizes = _whitened(np.c_[design, values], variances, spreads, ranks)
    information = grams[:, :-1, :-1] * (1 + _RIDGE * np.eye(design.shape[1]))
    covariances = np.linalg.inv(information)
    slopes = np.vecdot(covariances, grams[:, None, -1, :-1])
    misfit = grams[:, -1, -1] - np.vecdot(slopes, grams[:, -1, :-1])
    fit = -(log_sizes + np.linalg.slogdet(information)[1] + misfit) / 2
    return slopes, covariances.diagonal(0, 1, 2), fit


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
