"""A fitted community model, as plain arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.scope import Scope
from spipollnet.fits.community.terms.term import COMMON, INSECT, ORDER


@dataclass(frozen=True)
class SharedError:
    """The error in what insects share. All but `gains` are roots R of a covariance RRᵀ."""

    common: Floats
    gains: Floats
    """How each order's coefficients follow the common ones."""
    orders: Floats
    """Given the common coefficients."""
    confounding: Floats
    """What comes of not knowing what groups do to whole orders: for all, then for each order."""
    traits: Floats
    """`Traits.roots`."""

    @property
    def of_orders(self) -> Floats:
        """The covariance of each order's coefficients, without the confounding."""
        through_common = self.gains @ self.common
        return self.orders @ self.orders.mT + through_common @ through_common.mT


@dataclass(frozen=True)
class PairError:
    """The error in the effects of plants on insects."""

    gains: Floats
    """Plants × insects × columns: how far a pair's effect falls when a coefficient rises."""
    following: Floats
    """Plants × nodes: the share of a change in its prior mean that an effect follows."""
    prior: Floats
    """By node. Times `following`, it is an effect's variance given its parent's."""
    of_traits: Floats
    """Plants × insects: the variance that comes from latent traits, and from what is `Borrowed`."""


@dataclass(frozen=True)
class Borrowed:
    """What traits and families give each insect. Its rows are the columns, then the plants."""

    design: Floats
    """Insects × (features, then shared nodes)."""
    roots: Floats
    """Rows × those × features: the error in the features' effects, and how the nodes follow it."""
    remainders: Floats
    """Rows × insects: each one's departure from what its order, family and traits suggest."""

    @classmethod
    def nothing(cls, rows: int, insects: int) -> Self:
        shapes = (insects, 0), (rows, 0, 0), (rows, 0)
        return cls(*(np.zeros(shape, np.float32) for shape in shapes))

    @cached_property
    def variances(self) -> Floats:
        """Rows × insects: what that error adds to the variance of a prior mean."""
        return np.array([np.vecdot(each, each) for each in map(self.design.dot, self.roots)])

    def errors(self, generator: np.random.Generator, count: int) -> Floats:
        """Rows × (features, then shared nodes) × draws. An insect's are its `design` times them."""
        rows, _, features = self.roots.shape
        return self.roots @ generator.standard_normal((rows, features, count), np.float32)


@dataclass(frozen=True)
class Known:
    """The effects of the groups that were fitted, as groups × insects, with all levels summed."""

    term: Integers
    code: Integers
    means: Floats
    variances: Floats
    added: Floats
    """What each adds to the variance of a fitted cell, where errors partly cancel."""

    def rows(self, term: int, codes: Integers) -> Integers:
        """-1 for a group that was not fitted."""
        rows = np.flatnonzero(self.term == term)
        return np.r_[rows, -1][pd.Index(self.code[rows]).get_indexer(codes)]


@dataclass(frozen=True)
class Fitted:
    """What holds for the fitted sessions alone."""

    forms: Floats
    """For `forms.forms`: what the columns add to the variance of a cell."""
    means: Floats
    """Sessions × orders: the luck."""
    variances: Floats
    inflation: Floats
    """A record's chance given that the session was written down, over its plain chance."""


@dataclass(frozen=True)
class Posterior:
    layout: Layout
    order: Integers
    coefficients: Floats
    """θ, insects × (columns, then plants)."""
    roots: Floats
    """The triangle of the Cholesky factor of the columns' covariance, given all that is shared and
    the effects of all groups but the plants."""
    further_roots: Floats
    """Of the covariance that those other groups add."""
    precisions: Floats
    """Λ, insects × columns: of the prior about the order's coefficients."""
    shared_error: SharedError
    pair_error: PairError
    borrowed: Borrowed
    variances: Floats
    """(COMMON, ORDER, INSECT) × terms."""
    scales: Floats
    """Insects × terms: each insect's multiple of the last row of `variances`."""
    sureness: Floats
    """The degrees of freedom behind each of the grouped terms' `variances`."""
    known: Known
    fitted: Fitted
    scope: Scope
    conditioned: NDArray[np.bool_]
    """Whether any session was taken as one that would be missing, had it been empty."""
    unlisted: Floats
    """In such sessions, the hazard of the insects outside B over that of those in it."""
    history: Floats
    """Rounds × 2: the weighted root mean square step of the logits, and the largest of any sd."""
    converged: NDArray[np.bool_]

    def variance_of(self, *terms: int) -> Floats:
        """For each insect: that of the whole effect of a new group, summed over these terms."""
        shared = self.variances[COMMON] + self.variances[ORDER]
        return np.sum([shared[term] + self.own_variance(term) for term in terms], axis=0)

    @property
    def of_prior_means(self) -> Floats:
        """For each insect: the covariance of the coefficients that its own are drawn round."""
        width, of_orders = self.layout.width, self.shared_error.of_orders[self.order]
        of_orders[:, np.arange(width), np.arange(width)] += self.borrowed.variances[:width].T
        return of_orders

    @property
    def of_strangers(self) -> Floats:
        """For each insect: the variance of all that is unknown of a new observer at a new site."""
        return self.variance_of(*self.layout.grouped)

    def own_variance(self, term: int) -> Floats:
        """The part of that which the insect does not share with its order."""
        return self.variances[INSECT, term] * self.scales[:, term]
