"""What the fit carries from round to round, and the steps that move it."""

from dataclasses import replace

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community import forms
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.likelihood import Likelihood, first_log_odds
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.posterior import Borrowed
from spipollnet.fits.community.scope import Scope
from spipollnet.fits.community.solver import kernels
from spipollnet.fits.community.solver.borrowing import borrow
from spipollnet.fits.community.solver.columns import Curvature
from spipollnet.fits.community.solver.groups import Groups
from spipollnet.fits.community.solver.likeness import Likeness
from spipollnet.fits.community.solver.luck import Luck
from spipollnet.fits.community.solver.matching import Traits, best_loadings, find_traits
from spipollnet.fits.community.solver.spreads import Spreads
from spipollnet.fits.community.solver.system import Design, System
from spipollnet.fits.community.solver.uncertainty import Uncertainty
from spipollnet.fits.community.terms.plants import Matching
from spipollnet.fits.community.terms.sampling import Session
from spipollnet.fits.community.terms.term import COMMON, INSECT, Intercept
from spipollnet.fits.community.truncation import truncated_in

_LONGEST_STEP = 2.0
_MOST_SINGLE_CELLS = 10**7
_LARGEST_VARIANCE = 100


class State:
    def __init__(self, given: Given, layout: Layout) -> None:
        self.layout, self.traits = layout, Traits.none(given.plants)
        self.spreads, self.scope = Spreads.first(given, self.layout), Scope.of(given)
        self.likelihood = Likelihood(
            given.links,
            truncated_in(given),
            (self.scope.looked == 1).astype(np.float32),
            self.scope.numbers(given.sessions),
        )
        groups, nodes = Groups.of(given, self.layout), Nodes.of(given.order)
        columns = self.layout.design(given.sessions)
        likeness = Likeness.first(
            given, self.spreads.of_nodes(nodes), self.spreads.variances[INSECT]
        )
        self.design = Design(columns, self.layout.term_of_column, groups, nodes, likeness)
        self.effects = np.zeros((groups.count + self.layout.width, len(nodes)), np.float32)
        """Rows × nodes: each one's departure from its parent's."""
        start = first_log_odds(given.links)
        self.coefficients[self.layout.columns_of(Intercept), -1] = start.mean()
        self.coefficients[self.layout.columns_of(Intercept), nodes.leaves] = start - start.mean()
        self.coefficients[:, -1] += self.centres
        # They only say where the parabolas touch, so half precision does not move the solution.
        kind = np.float32 if np.prod(given.links.shape) <= _MOST_SINGLE_CELLS else np.float16
        self._logits = np.tile(start.astype(kind), (len(columns), 1))
        self._variances, self._of_columns = np.zeros((2, *self._logits.shape), kind)
        self.luck = Luck(self.likelihood.truncated)
        self.weights = np.empty((len(columns), len(nodes)), np.float32)
        """An order's is the sum of its insects', and the last is `Totals.information`."""
        self.ridge = np.zeros((layout.width, len(given.order)), np.float32)
        self.coupling = np.empty(len(columns), np.float32)

    @property
    def coefficients(self) -> Floats:
        """The rows of `effects` that belong to the columns."""
        return self.effects[self.design.groups.count :]

    @property
    def centres(self) -> Floats:
        return np.repeat([term.prior.centre for term in self.layout.terms], self.layout.widths)

    @property
    def priors(self) -> Floats:
        return self.spreads.of_nodes(self.design.nodes)

    @property
    def luck_prior(self) -> float:
        return float(self.spreads.variances[COMMON, self.layout.number_of(Session)])

    def linearise(self) -> Floats:
        """Sets the weights. Gives the gradient of the parabolas and the prior, at the effects."""
        design, nodes, priors = self.design, self.design.nodes, self.priors
        self.coefficients[:, -1] -= self.centres
        gradient = design.penalty(self.effects, priors, self.ridge, np.empty_like(self.effects))
        np.negative(gradient, out=gradient)
        self.coefficients[:, -1] += self.centres
        for rows in design.passes():
            logits, variances = (
                np.asarray(a[rows], np.float32) for a in (self._logits, self._variances)
            )
            slopes, weights, totals = self.likelihood.parabolas(
                rows, logits, variances, (self.luck.mean, self.luck.variance), self.luck_prior
            )
            for whole, part in zip(self.luck.totals, totals, strict=True):
                whole[rows] = part
            summed = weights @ nodes.ancestors
            total = summed[:, -1] + 1e-12
            self.coupling[rows] = (1 - totals.information / total).clip(min=0) / total
            summed[:, -1] = np.minimum(totals.information, total)
            self.weights[rows, nodes.leaves], self.weights[rows, nodes.shared] = weights, summed
            cells = design.times(self.effects, rows)
            np.subtract(logits, cells[:, nodes.leaves], out=cells[:, nodes.leaves])
            kernels.weigh(cells, self.weights[rows], self.coupling[rows], nodes.leaves.stop)
            cells[:, nodes.leaves] += slopes
            design.add_sums(cells, rows, gradient)
        return gradient

    def free_cells(self) -> None:
        """After the last round, to make room for the result."""
        del self._logits, self._variances, self._of_columns

    def system(self, grams: Floats) -> System:
        return System(self.design, self.weights, self.coupling, self.priors, grams, self.ridge)

    def move(self) -> float:
        """The parabolas, towards the effects: not far, as they hold only nearby. Gives the step."""
        leaves, total, squares = self.design.nodes.leaves, 1e-12, 0.0
        for rows in self.design.passes():
            old, weights = self._logits[rows].astype(np.float32), self.weights[rows, leaves]
            step = self.design.times(self.effects, rows)[:, leaves] - old
            step.clip(-_LONGEST_STEP, _LONGEST_STEP, out=step)
            self._logits[rows] = old + step
            weighted, weight = weights * step, weights.sum(axis=1)
            squares, total = squares + np.vdot(weighted, step), total + weight.sum()
            self.luck.follow(rows, weighted.sum(axis=1) / (weight + 1e-12), self.luck_prior)
        return float(np.sqrt(squares / total))

    def uncertainty(self, system: System, curvature: Curvature) -> Uncertainty:
        errors = Uncertainty(system, curvature, self.effects, self.layout, self.traits)
        at = self.layout.number_of(Session), -1
        evidence = self.luck.evidence(errors.of_mean, self.luck_prior)
        errors.squares[at], errors.degrees[at], errors.sureness[at] = evidence
        return errors

    def borrowed(self, system: System, errors: Uncertainty) -> Borrowed:
        if likeness := self.design.likeness:
            return borrow(likeness, system, self.effects, errors)
        return Borrowed.nothing(len(self.design.responses[0]), self.design.nodes.leaves.stop)

    def next_likeness(self, spreads: Spreads, borrowed: Borrowed) -> Likeness | None:
        if not (likeness := self.design.likeness):
            return None
        (rows, terms), nodes = self.design.responses, self.design.nodes
        own, of_insects = self.effects[rows, nodes.leaves], spreads.variances[INSECT]
        likeness = likeness.updated(own, terms, borrowed.roots, of_insects)
        return replace(likeness, priors=spreads.of_nodes(nodes))

    def adopt(self, spreads: Spreads, likeness: Likeness | None) -> None:
        self.spreads, self.design = spreads, replace(self.design, likeness=likeness)

    def relax(self, errors: Uncertainty, *, with_columns: bool) -> None:
        """The variances. A weight grows as exp(v/2), so full steps would make a large v swing."""
        design = self.design
        if with_columns:
            coefficients = forms.coefficients_of(errors.columns.in_fitted_cells)
            for rows, new in forms.forms(design.columns, coefficients):
                self._of_columns[rows] = new.clip(0, _LARGEST_VARIANCE)
        for rows in design.passes():
            old, new = (
                each[rows].astype(np.float32) for each in (self._variances, self._of_columns)
            )
            kernels.gather(new, design.groups.places[rows], errors.of_groups, kernels.NO_RUNS)
            new.clip(0, _LARGEST_VARIANCE, out=new)
            self._variances[rows] = old + (new - old) / (1 + np.maximum(old, new) / 2)
        self.luck.renew_variance(errors.of_common, self.luck_prior)

    def refit_traits(self, errors: Uncertainty) -> None:
        """To what each pair's records say, before any shrinkage. No cell's log odds change."""
        design, layout, priors = self.design, self.layout, self.priors
        nodes, plants, matching = design.nodes, design.groups.plants, layout.columns_of(Matching)
        pairs, prior = self.effects[plants.rows], priors[plants.term]
        whole = pairs + layout[Matching].traits @ self.coefficients[matching]
        information = errors.crossings[0].information[:, nodes.leaves].astype(float)
        effect = nodes.totals(whole) - pairs[:, nodes.levels[1]] @ nodes.members(0).T
        centres, of_pairs = np.split(design.centres(self.effects), [layout.width])
        natural = information * effect + (pairs[:, nodes.leaves] - of_pairs) / prior[nodes.leaves]
        scales = self.spreads.scales[:, plants.term]
        alike = None
        if likeness := design.likeness:
            sd = np.sqrt(likeness.variances[layout.number_of(Matching), likeness.block])
            alike = likeness.features * sd
        self.traits = find_traits(information, natural, scales, nodes.order, prior[-1], alike)

        # The traits were fitted to these records, so their error must hold the loadings back.
        told = information * errors.crossings[0].following[:, nodes.leaves]
        ridge = (self.traits.roots[:, 1:] ** 2).sum(axis=2).T @ told
        of_loadings, held = (
            priors[layout.number_of(Matching)],
            np.c_[ridge, ridge @ nodes.ancestors],
        )
        # What an insect has from its like is not held back towards its order.
        lent = np.zeros_like(whole)
        lent[:, nodes.leaves] = of_pairs + layout[Matching].traits @ centres[matching]
        loadings = best_loadings(self.traits.means, whole - lent, prior, of_loadings, held)
        if likeness:
            loadings += np.linalg.lstsq(self.traits.means, lent)[0]
        pairs[:] = whole - self.traits.means @ loadings
        self._replace_matching(loadings, ridge)

    def _replace_matching(self, loadings: Floats, ridge: Floats) -> None:
        """The number of its columns may change."""
        design, layout, traits = self.design, self.layout, self.traits.means
        number = layout.number_of(Matching)
        start, stop = sum(layout.widths[:number]), sum(layout.widths[: number + 1])
        before = self.effects[: design.groups.count + start]
        self.effects = np.vstack([before, loadings, self.coefficients[stop:]], dtype=np.float32)
        self.ridge = np.pad(ridge, ((start, layout.width - stop), (0, 0))).astype(np.float32)
        parts = (
            design.columns[:, :start],
            traits[design.groups.plants.group],
            design.columns[:, stop:],
        )
        self.layout = layout.with_traits(traits)
        self.design = replace(
            design,
            columns=np.hstack(parts, dtype=np.float32),
            term_of_column=self.layout.term_of_column,
        )
