"""The posterior variances of one round, and what they say about the spreads.

The weights times the variances of the cells sum to the degrees of freedom. So each group's degrees,
over its weight, are what it adds to the variance of its cells.
"""

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.solver.column_errors import ColumnErrors
from spipollnet.fits.community.solver.columns import Curvature
from spipollnet.fits.community.solver.crossing import Crossing
from spipollnet.fits.community.solver.groups import Grouping
from spipollnet.fits.community.solver.matching import Traits
from spipollnet.fits.community.solver.system import System
from spipollnet.fits.community.terms.plants import Matching
from spipollnet.network.blocks import blocks

_LEAST_LEFT = 0.1
"""Of a grouping's degrees of freedom, since what the columns take is approximate."""


class Uncertainty:
    def __init__(
        self, system: System, curvature: Curvature, effects: Floats, layout: Layout, traits: Traits
    ) -> None:
        groups, nodes, weights = system.design.groups, system.design.nodes, system.weights
        self.columns = columns = ColumnErrors(system, curvature)
        total, told = weights[:, nodes.levels[1]].sum(axis=1) + 1e-12, weights[:, -1] + 1e-12
        blur = (1 / told - 1 / total).clip(min=0)
        self.crossings = Crossing.all(groups, nodes, weights, system.priors, blur)

        coefficients, matching = effects[groups.count :], layout.columns_of(Matching)
        of_loadings = columns.covariances[:, matching][:, :, matching]
        doubt = traits.doubt(nodes.totals(coefficients[matching]).T, of_loadings)
        left = self.crossings[0].following[:, nodes.leaves]
        self.of_pairs = (doubt * left**2).astype(np.float32)
        """Plants × insects: the variance that the error in the plant's traits adds."""
        self.of_groups = np.empty((groups.count, nodes.leaves.stop), np.float32)
        """Rows × insects: what each group adds to the variance of a fitted cell."""
        self.of_common = np.zeros(len(weights))
        """By session: the part of that which all insects share."""
        self.of_mean = np.full(len(weights), columns.degrees_of_mean / told.sum())
        """By session: the variance of its insects' weighted mean."""
        self.squares = layout.by_term.T @ coefficients**2
        """Terms × nodes: Σ mean²."""
        self.degrees = (columns.degrees @ layout.by_term).T
        """Terms × nodes: Σ (1 − posterior variance / prior variance)."""
        self.sureness = np.zeros_like(self.degrees)
        """The same with each one squared: twice the Fisher information on a log variance."""

        for each, crossing, taken in zip(groups, self.crossings, columns.taken, strict=True):
            degrees, own = crossing.degrees(), effects[each.rows]
            self._add_to_cells(system, each, degrees)
            whole = degrees.sum(axis=0) + 1e-20
            remaining = np.maximum(1 - taken / whole, _LEAST_LEFT)
            if each is groups.plants:
                # A pair's records have helped to fit its plant's traits.
                used = crossing.information[:, nodes.leaves] * left * doubt
                degrees[:, nodes.leaves] *= (1 - used).clip(min=0)
                remaining[-1] *= max(1 - traits.degrees_taken / whole[-1], _LEAST_LEFT)
                squares, counted = (own**2).sum(axis=0), degrees.sum(axis=0)
            else:
                squares, counted = _of_repeated(each, own, degrees, nodes.leaves)
            self.squares[each.term], self.degrees[each.term] = squares, counted * remaining
            self.sureness[each.term] = np.einsum("gj,gj->j", degrees, degrees) * remaining
        self.of_groups[groups.plants.rows] += self.of_pairs

    def _add_to_cells(self, system: System, grouping: Grouping, degrees: Floats) -> None:
        nodes, weight = system.design.nodes, grouping.sums(system.weights)
        weight += 1e-20
        total = weight[:, nodes.levels[1]].sum(axis=1)
        of_children = np.vecdot(degrees[:, :-1], weight[:, :-1]) / total
        self.of_mean += ((degrees[:, -1] + of_children) / weight[:, -1])[grouping.group]
        variances = np.divide(degrees, weight, out=weight)
        for rows in blocks(*variances.shape):
            self.of_groups[grouping.rows][rows] = nodes.totals(variances[rows])
        self.of_common += variances[grouping.group, -1]


def _of_repeated(
    grouping: Grouping, effects: Floats, degrees: Floats, leaves: slice
) -> tuple[Floats, Floats]:
    """Σ m² and Σ degrees. For an insect, only over the groups of two sessions or more.

    A single record says nothing of a site's spread, as the link function could explain it. Yet for
    a rare insect each record adds to Σ m², so a lucky surplus at a few repeated sites would widen
    the spread for ever. Σ m is that surplus, and the slope of m² on m over all sites is its worth.
    """
    squares, whole = np.einsum("gj,gj->j", effects, effects), degrees.sum(axis=0)
    if (repeated := grouping.sizes > 1).all():
        return squares, whole
    own, counted = effects[:, leaves], effects[repeated, leaves]
    slope = np.einsum("gj,gj,gj->j", own, own, own) / squares[leaves].clip(min=1e-30)
    squares[leaves] = np.einsum("gj,gj->j", counted, counted) - slope * counted.sum(axis=0)
    whole[leaves] = degrees[repeated, leaves].sum(axis=0)
    return squares.clip(min=0), whole
