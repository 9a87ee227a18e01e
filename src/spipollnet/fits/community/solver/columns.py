"""How well the columns' coefficients are known, when the groups' effects are not.

If two veterans hold most of the experience, their taste and the response to experience can hardly
be told apart. Each grouping alone is integrated out exactly, and adds a covariance S to the
estimates. These are summed, as in partially factorised variational inference (Goplerud,
Papaspiliopoulos and Zanella 2023). It is done for every node: an insect, an order, or all.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community.forms import grams
from spipollnet.fits.community.solver.groups import Grouping
from spipollnet.fits.community.solver.system import Design
from spipollnet.fits.community.solver.tree import diagonals, inverse

_GROUPS_PER_PRODUCT = 128
_RIDGE, _ROUNDING = 1e-4, 1e-5
"""Some columns are collinear, and rounding must not leave them with negative information."""
_WORST_ROUNDING = 1e-3
"""Where many sessions are exactly alike, their errors do not cancel."""


@dataclass(frozen=True)
class Curvature:
    """Each is nodes × columns × columns."""

    known: Floats
    """A = XᵀWX: the information with the effects of all groups of several sessions known."""
    unknown: Floats
    """G: with none known."""
    without_plants: Floats
    """With only the plants' unknown."""
    added: list[Floats]
    """S, by grouping."""

    @classmethod
    def of(cls, design: Design, weights: Floats, priors: Floats) -> Self:
        lowered = _Lowered(design, weights, priors)
        known, rounding = grams(design.columns, lowered.__getitem__), _ROUNDING
        diagonals(known)[:] += _RIDGE
        while True:
            diagonals(known)[:] *= 1 + rounding
            try:
                return cls._of_known(known, design, lowered)
            except np.linalg.LinAlgError:
                if (rounding := 2 * rounding) > _WORST_ROUNDING:
                    raise

    @classmethod
    def _of_known(cls, known: Floats, design: Design, lowered: "_Lowered") -> Self:
        groups, plain = design.groups, inverse(known)
        total, added, without_plants = plain.copy(), list[Floats](), known
        for each in groups:
            left = known.copy()
            for _, sums in lowered.sums(each, 0.5):
                left -= sums.transpose(1, 2, 0) @ sums.transpose(1, 0, 2)
            total += (more := inverse(left) - plain)
            added.append(more.astype(np.float32))
            without_plants = left if each is groups.plants else without_plants
        return cls(known, inverse(total), without_plants, added)


def plant_gains(design: Design, weights: Floats, priors: Floats) -> Floats:
    """Plants × insects × columns: how far a pair's effect falls when a coefficient rises."""
    leaves, plants = design.nodes.leaves, design.groups.plants
    gains = np.zeros((len(plants.codes), leaves.stop, design.columns.shape[1]), np.float16)
    for numbers, sums in _Lowered(design, weights, priors).sums(plants, 1):
        gains[numbers] = sums[:, leaves]
    return gains


class _Lowered:
    """The weights. A group of one session, as most sites are, only lowers that session's."""

    def __init__(self, design: Design, weights: Floats, priors: Floats) -> None:
        self._design, self._weights, self._priors = design, weights, priors
        others = design.groups.groupings[1:]
        alone = [each.sizes[each.group] == 1 for each in others]
        self._alone = np.array(alone, np.float32).reshape(len(others), len(weights)).T
        self._variances = priors[[each.term for each in others]]

    def __getitem__(self, rows: slice | np.ndarray) -> Floats:
        weights = self._weights[rows]
        return weights / (1 + self._alone[rows] @ self._variances * weights)

    def sums(self, grouping: Grouping, power: float) -> Iterator[tuple[np.ndarray, Floats]]:
        """For some groups at a time, groups × nodes × columns: Σwx times the variance's power."""
        columns, prior = self._design.columns, self._priors[grouping.term]
        chosen = np.flatnonzero(grouping.sizes > (grouping is not self._design.groups.plants))
        chosen = chosen[np.argsort(grouping.sizes[chosen], kind="stable")]
        space = np.empty((_GROUPS_PER_PRODUCT, len(prior), columns.shape[1]), np.float32)
        members = grouping.members
        for first in range(0, len(chosen), len(space)):
            numbers = chosen[first : first + len(space)]
            sizes, starts, counts = np.unique(
                grouping.sizes[numbers], return_index=True, return_counts=True
            )
            for size, start, count in zip(sizes, starts, counts, strict=True):
                alike = slice(start, start + count)
                rows = members.indices[members.indptr[numbers[alike], None] + np.arange(size)]
                weights = self[rows.ravel()].reshape(count, size, -1)
                weights *= (prior / (1 + prior * weights.sum(axis=1, keepdims=True))) ** power
                np.matmul(weights.mT, columns[rows], out=space[alike])
            yield numbers, space[: len(numbers)]
