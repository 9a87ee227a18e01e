"""One round of the fit: the Gaussian posterior, with the likelihood replaced by a parabola.

Each cell enters with a weight w and with w times its working response, its natural parameter.
"""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.confounding import Confounding, confounding
from spipollnet.fits.community.design import Design
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.kernels import lane_blocks
from spipollnet.fits.community.layout import Layout, Term
from spipollnet.fits.community.shared import SharedDesign, SharedSystem
from spipollnet.fits.community.sites import SiteEffects
from spipollnet.fits.community.spreads import COMMON, INSECT, ORDER, Spreads
from spipollnet.fits.community.tree import Orders, Tree
from spipollnet.network.blocks import Predictor, blocks
from spipollnet.network.incidence import one_hot


@dataclass(frozen=True)
class Groups:
    """The survey's observers, sites and orders, numbered without gaps."""

    observer: Integers
    site: Integers
    order: Integers
    shared: SharedDesign

    @classmethod
    def of(cls, given: Given) -> "Groups":
        codes = given.sessions.observer, given.sessions.site, given.order
        observer, site, order = (np.unique(values, return_inverse=True)[1] for values in codes)
        return cls(observer, site, order, SharedDesign.of(observer, site, order.max() + 1))

    @cached_property
    def order_members(self) -> Floats:
        """Insects × orders."""
        return one_hot(self.order).toarray().astype(np.float32)

    def by_order(self, cells: Floats) -> Floats:
        return (cells @ self.order_members).astype(float)

    def offsets(self, effects: Floats) -> Floats:
        """Aν, as sessions × orders."""
        return (self.shared.matrix @ effects).reshape(len(self.site), -1)

    def spread_out(self, of_orders: Floats) -> Floats:
        """Rows × orders to rows × insects."""
        return of_orders.astype(np.float32) @ self.order_members.T


@dataclass(frozen=True)
class Means:
    common: Floats
    orders: Floats
    insects: Floats
    """θ, insects × columns, with what each has from its order and from all."""
    sites: Floats
    """Sites × insects."""
    shared: Floats
    """ν."""
    residuals: Floats
    """Sessions × orders: the gradient of the parabolas at these means."""


class Gaussian:
    def __init__(
        self, design: Design, layout: Layout, groups: Groups, spreads: Spreads, weights: Floats
    ) -> None:
        self.design, self.layout, self.groups, self.spreads = design, layout, groups, spreads
        self.weights, terms = weights, layout.terms
        # ν holds what an observer does to whole orders, so the tree has only the insects' part.
        self.priors = spreads.variances[:, terms] * (terms != Term.OBSERVER)
        self.insect_priors = np.where(spreads.variances[INSECT] > 0, spreads.of_insects, 1)[
            :, terms
        ]
        self.sites = SiteEffects(design, groups.site, weights, spreads.of_insects[:, Term.SITE])
        curvatures = (
            matrix
            for some in lane_blocks(len(groups.order))
            for matrix in self.sites.curvature(some)
        )
        self.tree = Tree(
            curvatures, groups.order, (self.priors[COMMON], self.priors[ORDER]), self.insect_priors
        )
        self._order_weights = groups.by_order(weights)
        self._grams = np.array([design.gram(of_order) for of_order in self._order_weights.T])
        prior = spreads.variances[groups.shared.level, groups.shared.term]
        self.shared = SharedSystem(groups.shared, self._order_weights, prior, self._mimicked())

    def solve(self, natural: Floats, shared: Floats) -> Means:
        """The posterior means, by one Newton step in ν from `shared`. It uses up `natural`."""
        before = self._given_shared(natural, shared)
        pooled = Orders(self._grams, self.priors[COMMON], self._order_mean_priors)
        step = self.shared.step(shared, before.residuals, self.design, pooled)
        natural[:] = 0  # the means are linear in both, so the step's part is found alone
        means = self._given_shared(natural, step)
        for field in fields(Means):
            getattr(means, field.name)[:] += getattr(before, field.name)
        return means

    def logits(self, means: Means) -> Predictor:
        coefficients = np.ascontiguousarray(means.insects.T, np.float32)
        offsets, site = self.groups.offsets(means.shared), self.groups.site
        return lambda rows: (
            self.design.times(coefficients, rows)
            + means.sites[site[rows]]
            + self.groups.spread_out(offsets[rows])
        )

    @cached_property
    def listed(self) -> NDArray[np.bool_]:
        """Whether each session's observer has a column."""
        return self.design.times((self.layout.terms == Term.OBSERVER).astype(np.float32)) > 0

    @cached_property
    def confoundings(self) -> list[Confounding]:
        """That of the effects common to all insects, and then each order's."""
        groups, variances = (self.groups.site, self.groups.observer), self.spreads.variances
        design, weights, priors = self.design, self._order_weights, self._order_mean_priors
        common = self.priors[COMMON]
        of_all = common + (weights.sum(axis=0) / weights.sum()) ** 2 @ priors
        whole = weights.sum(axis=1), self._grams.sum(axis=0), variances[COMMON], of_all
        return [confounding(design, groups, *whole)] + [
            confounding(design, groups, weight, information, variances[ORDER], common + prior)
            for weight, information, prior in zip(weights.T, self._grams, priors, strict=True)
        ]

    def _given_shared(self, left: Floats, shared: Floats) -> Means:
        groups, offsets = self.groups, self.groups.offsets(shared)

        def remove(part: Predictor) -> None:
            for rows in blocks(*left.shape):
                left[rows] -= self.weights[rows] * part(rows)

        remove(lambda rows: groups.spread_out(offsets[rows]))
        common, orders, insects = self.tree.solve(self.sites.score(left).T)
        coefficients = np.ascontiguousarray(insects.T, np.float32)
        remove(lambda rows: self.design.times(coefficients, rows))
        sites = self.sites.means(left)
        remove(lambda rows: sites[groups.site[rows]])
        return Means(common, orders, insects, sites, shared, groups.by_order(left))

    @cached_property
    def _order_mean_priors(self) -> Floats:
        """Orders × columns: the variance of an order's weighted mean about the common value."""
        totals = self.weights.sum(axis=0, dtype=float)[:, None] * self.groups.order_members
        shares = totals / totals.sum(axis=0)
        return self.priors[ORDER] + (shares**2).T @ self.insect_priors * (self.priors[INSECT] > 0)

    def _mimicked(self) -> Floats:
        """For each effect in ν, the variance of the mean of its insects' own effects."""
        groups, own = self.groups, self.spreads.of_insects.astype(np.float32)
        has_column = np.bincount(groups.observer, self.listed) > 0
        of_observers = one_hot(groups.observer).T.astype(np.float32) @ self.weights
        mimicked = np.zeros(len(groups.shared.term))
        for term, information, prior in (
            (Term.SITE, self.sites.information(), own[:, Term.SITE]),
            (Term.OBSERVER, of_observers, has_column[:, None] * own[:, Term.OBSERVER]),
        ):
            left = information / (1 + prior * information)
            left, whole = map(groups.by_order, (left, information))
            lost = (whole - left).clip(min=0)
            np.place(mimicked, groups.shared.of_kind(ORDER, term), lost / (left * whole + 1e-30))
        return mimicked
