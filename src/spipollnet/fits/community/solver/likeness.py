"""Insects that are alike in traits or family are alike in their responses.

An insect's own part of each effect, of a column or of a plant, is TΓ plus a remainder, where T
holds its traits and family. Γ is integrated out, so it only changes the prior: the means are still
one linear system. The spread of Γ is learnt for each trait and term, so that an idle one fades.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.solver.tree import diagonals, posterior

_FIRST_SHARE, _PRIOR_SHARE = 0.1, 0.02
"""Of a term's variance among insects, for one trait: where the search starts, and as if seen."""


@dataclass(frozen=True)
class Likeness:
    features: Floats
    """T, insects × features."""
    block: Integers
    """Of each feature: its trait. The families together count as one."""
    priors: Floats
    """Terms × nodes, as in `Spreads.of_nodes`. Those of the leaves are the remainders'."""
    variances: Floats
    """Of Γ, terms × blocks."""

    @classmethod
    def first(cls, given: Given, priors: Floats, own: Floats) -> Self | None:
        """None without a table of traits. `own` is each term's variance among insects."""
        if given.insect_traits is None:
            return None
        traits = given.insect_traits
        blocks = [traits.values[:, columns] for columns in traits.traits.values()]
        if (families := families_of(given)).size:
            blocks.append(families)
        if not blocks:
            return None
        block = np.arange(len(blocks)).repeat([each.shape[1] for each in blocks])
        variances = np.outer(own, np.full(len(blocks), _FIRST_SHARE))
        return cls(np.hstack(blocks), block, priors, variances)

    def centres(self, own: Floats, terms: Integers) -> Floats:
        """TΓ, from the insects' own effects as rows × insects. `terms` are those of the rows."""
        return (self._effects(own, terms) @ self.features.T).astype(np.float32)

    def errors(self, told: Floats, terms: Integers, nodes: Nodes) -> Floats:
        """Rows × (features, then shared nodes) × features: R, with RRᵀ the covariance due to Γ.

        `told` is rows × insects: the information on each one's prior mean. Rows are taken singly.
        """
        count, design = self.features.shape[1], self.design(nodes)
        of_features = self.variances[:, self.block]
        priors = np.hstack([of_features, self.priors[:, nodes.shared]])[terms]
        information = np.array([(design.T * row) @ design for row in told])
        covariances = posterior(information, priors)
        diagonals(covariances)[:, :count] += 1e-12  # a term may have no part for the insect
        roots = np.linalg.cholesky(covariances[:, :count, :count])
        return np.linalg.solve(roots, covariances[:, :count]).mT.astype(np.float32)

    def design(self, nodes: Nodes) -> Floats:
        return np.hstack([self.features, nodes.ancestors], dtype=np.float32)

    def updated(self, own: Floats, terms: Integers, roots: Floats, of_insects: Floats) -> Self:
        """MacKay's step. Each variance has seen one effect of the trait's usual share.

        `of_insects` is each term's variance of the remainders.
        """
        of_term = np.eye(len(self.variances))[terms].T
        of_block, priors = np.eye(self.block.max() + 1)[self.block], self.variances[:, self.block]
        unknown = (roots[:, : len(self.block)] ** 2).sum(axis=2) / priors[terms].clip(min=1e-12)
        squares = of_term @ self._effects(own, terms) ** 2 @ of_block
        degrees = of_term @ (1 - unknown).clip(min=0) @ of_block
        # Each term has one vote, or the many plants would speak for the trend.
        scale = of_insects[:, None].clip(min=1e-12)
        votes = 1 / (degrees + 1)
        usual = ((votes * squares / scale).sum(axis=0) + _PRIOR_SHARE) / (
            (votes * degrees).sum(axis=0) + 1
        )
        return replace(self, variances=(squares + usual * of_insects[:, None]) * votes)

    def _effects(self, own: Floats, terms: Integers) -> Floats:
        """Γ, rows × features."""
        found = np.empty((len(own), len(self.block)))
        for term in np.unique(terms):
            found[terms == term] = own[terms == term] @ self._regressions[term].T
        return found

    @cached_property
    def _regressions(self) -> Floats:
        """Terms × features × insects."""
        own = self.priors[:, : len(self.features)].astype(float)
        weighted = self.features.T * np.divide(1, own, np.zeros_like(own), where=own > 0)[:, None]
        return posterior(weighted @ self.features, self.variances[:, self.block]) @ weighted


def families_of(given: Given) -> Floats:
    """Insects × families: those of several insects that are not a whole order."""
    if given.family is None:
        return np.zeros((len(given.order), 0))
    members = given.family[:, None] == np.unique(given.family[given.family >= 0])
    sizes, of_order = members.sum(axis=0), np.bincount(given.order)[given.order]
    return 1.0 * members[:, (sizes > 1) & (sizes < of_order[members.argmax(axis=0)])]
