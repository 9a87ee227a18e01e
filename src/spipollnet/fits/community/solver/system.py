"""The means of one round: a linear system in every effect, solved by conjugate gradients.

A product with the system is one pass over the cells, so the cost is linear in sessions, plants,
observers and sites alike. The preconditioner solves each group, and the columns, alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.blas import saxpy

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.solver import kernels
from spipollnet.fits.community.solver.groups import Groups
from spipollnet.fits.community.solver.likeness import Likeness
from spipollnet.fits.community.solver.tree import Tree

_CELLS_PER_PASS = 2**17


@dataclass(frozen=True)
class Design:
    """From effects, as rows × nodes, to cells, and back."""

    columns: Floats
    term_of_column: Integers
    groups: Groups
    nodes: Nodes
    likeness: Likeness | None = None

    @cached_property
    def responses(self) -> tuple[Integers, Integers]:
        """The rows in which alike insects are alike, and their terms: the columns, then plants."""
        plants, columns = self.groups.plants, np.arange(len(self.term_of_column))
        rows = np.r_[self.groups.count + columns, plants.rows]
        return rows, np.r_[self.term_of_column, np.full(len(plants.codes), plants.term)]

    def centres(self, effects: Floats) -> Floats:
        """Of those rows × leaves: the prior means of the insects' own effects."""
        (rows, terms), leaves = self.responses, self.nodes.leaves
        own = effects[rows, leaves]
        return self.likeness.centres(own, terms) if self.likeness else np.zeros_like(own)

    def passes(self) -> Iterator[slice]:
        step = max(_CELLS_PER_PASS // len(self.nodes), 64)
        return (slice(first, first + step) for first in range(0, len(self.columns), step))

    def times(self, effects: Floats, rows: slice) -> Floats:
        """Sessions × nodes, where the leaves hold their whole log odds."""
        cells = self.columns[rows] @ effects[self.groups.count :]
        kernels.gather(cells, self.groups.places[rows], effects, self.nodes.runs)
        return cells

    def add_sums(self, cells: Floats, rows: slice, sums: Floats) -> None:
        """The transpose of `times`. It uses up `cells`."""
        kernels.scatter(cells, self.groups.places[rows], sums, self.nodes.runs)
        sums[self.groups.count :] += self.columns[rows].T @ cells

    def penalty(self, effects: Floats, priors: Floats, ridge: Floats, out: Floats) -> Floats:
        """Each effect over its prior variance, with `System.ridge`. `priors` is terms × nodes."""
        precisions = np.divide(1, priors, out=np.zeros_like(priors), where=priors > 0)
        for each in self.groups:
            np.multiply(effects[each.rows], precisions[each.term], out=out[each.rows])
        first = self.groups.count
        out[first:] = effects[first:] * precisions[self.term_of_column]
        if self.likeness:
            (rows, terms), leaves = self.responses, self.nodes.leaves
            out[rows, leaves] -= self.centres(effects) * precisions[terms, leaves]
        held = ridge * self.nodes.totals(effects[first:])
        out[first:] += np.hstack([held, held @ self.nodes.ancestors])
        return out


@dataclass(frozen=True)
class System:
    design: Design
    weights: Floats
    """Sessions × nodes. Only the leaves are read."""
    coupling: Floats
    """c, for which a session's curvature is diag(w) − c wwᵀ."""
    priors: Floats
    grams: Floats
    """XᵀWX of each leaf, or nearly."""
    ridge: Floats
    """Columns × leaves: the curvature that comes from error in the columns themselves."""

    @property
    def shared(self) -> "System":
        """That of the effects of orders and of all, with the insects' own held still."""
        design, nodes = self.design, self.design.nodes
        return System(
            Design(design.columns, design.term_of_column, design.groups, nodes.above),
            np.ascontiguousarray(self.weights[:, nodes.shared]),
            self.coupling,
            np.ascontiguousarray(self.priors[:, nodes.shared]),
            np.tensordot(nodes.members(0).T, self.grams, 1),
            self.ridge @ nodes.members(0),
        )

    @cached_property
    def tree(self) -> Tree:
        """Of the columns, with all groups' effects known."""
        grams = self.grams + self.ridge.T[:, None] * np.eye(len(self.ridge))
        return Tree(grams, self.priors[self.design.term_of_column].T, self.design.nodes)

    def times(self, effects: Floats, out: Floats) -> Floats:
        design = self.design
        design.penalty(effects, self.priors, self.ridge, out)
        for rows in design.passes():
            cells = design.times(effects, rows)
            kernels.weigh(cells, self.weights[rows], self.coupling[rows], design.nodes.leaves.stop)
            design.add_sums(cells, rows, out)
        return out

    def improve(self, effects: Floats, residual: Floats, steps: int, tolerance: float) -> None:
        """Moves `effects` towards the solution, and keeps `residual` true to them.

        It stops when the squared residual, in posterior sds, is below `tolerance` times the first.
        """
        information, scratch = self._information(), np.empty_like(residual)
        direction = self._precondition(residual, information, np.empty_like(residual))
        size = first = _dot(residual, direction)
        for step in range(steps):
            if size <= tolerance * first:
                break
            length = size / _dot(direction, self.times(direction, scratch))
            saxpy(direction.ravel(), effects.ravel(), a=length)
            saxpy(scratch.ravel(), residual.ravel(), a=-length)
            if step + 1 < steps:
                last, size = (
                    size,
                    _dot(residual, self._precondition(residual, information, scratch)),
                )
                saxpy(direction.ravel(), scratch.ravel(), a=size / last)
                direction, scratch = scratch, direction

    def _information(self) -> list[Floats]:
        """By grouping, groups × nodes: Σw at the leaves, and above them what the children pass."""
        nodes, found = self.design.nodes, []
        for each in self.design.groups:
            told, prior = each.sums(self.weights), self.priors[each.term]
            for k, level in enumerate(nodes.levels[:-1]):
                passed = told[:, level] / (1 + prior[level] * told[:, level])
                told[:, nodes.levels[k + 1]] = passed @ nodes.members(k)
            found.append(told)
        return found

    def _precondition(self, residual: Floats, information: list[Floats], out: Floats) -> Floats:
        groups, nodes = self.design.groups, self.design.nodes
        for each, told in zip(groups, information, strict=True):
            tree = self.priors[each.term], nodes.runs
            kernels.solve_trees(residual[each.rows], told, *tree, out[each.rows])
        out[groups.count :] = self.tree.solve(residual[groups.count :].T).T
        return out


def _dot(one: Floats, other: Floats) -> float:
    return float(np.vecdot(one, other).sum(dtype=float))
