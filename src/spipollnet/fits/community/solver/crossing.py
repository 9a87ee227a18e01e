"""How well each group's effect is known, when its sessions belong to other groups too.

A plant that one observer watched is no better known than that observer's taste. Where two groups
meet, the weights of their common sessions are lowered by what the other's effect is still unknown
from elsewhere. That is Gaussian belief propagation, up from the finest groups and back, and is
near exact for nested and for crossed groups. The columns' coefficients are taken as known here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.solver import kernels
from spipollnet.fits.community.solver.groups import Groups
from spipollnet.fits.vectors.columns import aligned_zeros, padded
from spipollnet.fits.vectors.lanes import WIDE
from spipollnet.network.blocks import blocks


@dataclass(frozen=True)
class Crossing:
    """For one grouping. Arrays are groups × nodes."""

    prior: Floats
    information: Floats
    """On each node's effect, given its parent's."""
    offered: Floats
    """At the shared nodes: the same, before other groupings' effects at that level take theirs."""
    nodes: Nodes

    @classmethod
    def all(
        cls, groups: Groups, nodes: Nodes, weights: Floats, priors: Floats, blur: Floats
    ) -> list[Self]:
        """`blur` is the variance by which each session, by itself, hides what all insects share."""
        shapes = [(len(each.codes), len(nodes)) for each in groups]
        found = [
            cls(
                priors[each.term],
                np.empty(shape, np.float32),
                np.empty((shape[0], len(nodes.above)), np.float32),
                nodes,
            )
            for each, shape in zip(groups, shapes, strict=True)
        ]
        passed = [weights[:, nodes.leaves]] * len(found)
        for k, level in enumerate(nodes.levels):
            if k:
                shared = slice(level.start - nodes.leaves.stop, level.stop - nodes.leaves.stop)
                for each, crossing, offered in zip(groups, found, passed, strict=True):
                    crossing.offered[:, shared] = each.sums(offered)
            if k + 1 == len(nodes.levels):
                passed = [each / (1 + blur[:, None] * each) for each in passed]
            members = nodes.members(k) if k + 1 < len(nodes.levels) else np.ones((1, 1), np.float32)
            passed = _sweep(groups, found, passed, level, members)
        return found

    @property
    def following(self) -> Floats:
        """The share of a change in its prior mean that an effect follows."""
        return 1 / (1 + self.prior * self.information)

    def degrees(self) -> Floats:
        """1 − posterior variance / prior variance."""
        nodes, degrees = self.nodes, self.prior * self.information
        np.divide(self.information, np.add(degrees, 1, out=degrees), out=degrees)
        apparent = np.zeros((len(degrees), 1), np.float32)
        for level in nodes.levels[::-1]:
            parents, told = nodes.parent[level] - level.stop, degrees[:, level]
            for rows in blocks(*told.shape):  # whole copies would set the fit's peak of memory
                told[rows] *= (1 - told[rows] * apparent[rows, parents]) * self.prior[level]
            if level != nodes.leaves:
                # To its children, other groupings' effects at this level are part of a node's own.
                offered = self.offered[
                    :, level.start - len(nodes) : level.stop - len(nodes) or None
                ]
                information = self.information[:, level]
                hidden = (offered - information).clip(min=0) / (offered * information + 1e-20)
                left = 1 / (1 + (self.prior[level] + hidden) * offered)
                apparent = left * (self.prior[level] + hidden + left * apparent[:, parents])
        return degrees


def _sweep(
    groups: Groups, found: Sequence[Crossing], offered: list[Floats], level: slice, members: Floats
) -> list[Floats]:
    """Fills in one level's information. Gives the weights that it passes to the level above."""
    groupings, sessions = groups.groupings, len(offered[0])
    order, made_up = groups.finest_first, aligned_zeros(sessions, WIDE)
    passed = [np.zeros((sessions, members.shape[1]), np.float32) for _ in found]
    weights = [aligned_zeros(sessions, WIDE) for _ in found]
    for first in range(0, len(members), WIDE):
        some = slice(first, min(first + WIDE, len(members)))
        nodes, count = slice(level.start + first, level.start + some.stop), some.stop - first
        for k, lanes in enumerate(weights):
            if k and offered[k] is offered[0]:
                lanes[:] = weights[0]
            else:
                lanes[:, :count], lanes[:, count:] = offered[k][:, some], 0
        priors = [padded(each.prior[None, nodes], WIDE) for each in found]
        told: dict[int, Floats] = {}
        upwards = [(k, order[:at]) for at, k in enumerate(order)]
        for k, others in upwards + [(k, order[at + 1 :]) for at, k in enumerate(order[:-1])]:
            for at, m in enumerate(others):
                other = groupings[m].group, weights[m], told[m], priors[m]
                nested = groups.nesting[k, others[at - 1], m] if at else 0.0
                kernels.attenuate(weights[k], made_up, groups.meetings[k, m], other, nested)
            told[k] = groupings[k].sums(weights[k])
        for k, crossing in enumerate(found):
            crossing.information[:, nodes] = told[k][:, :count]
            weights[k] *= (1 / (1 + priors[k] * told[k])).take(groupings[k].group, axis=0)
            passed[k] += weights[k][:, :count] @ members[some]
    return passed
