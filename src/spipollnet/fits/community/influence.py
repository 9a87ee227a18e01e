"""What a finding would be without one observer, project or year, in one step and with no refit.

A source's records pull on the coefficients by their residuals. Without it the finding moves back by
that pull times the posterior covariance, over 1 − h, where h is its share of all that is known of
the finding. The variance grows by the same factor. The spreads are held as they are.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community import forms
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.prediction import fitted_predictor
from spipollnet.fits.community.terms.plants import Plant
from spipollnet.fits.community.terms.sampling import Observer, Project, Session
from spipollnet.fits.community.terms.term import COMMON, ORDER
from spipollnet.fits.community.terms.years import Year
from spipollnet.fits.community.truncation import are_counted
from spipollnet.fits.contract import Influence
from spipollnet.network.blocks import blocks
from spipollnet.network.incidence import one_hot

_MOST_SHARE = 0.98
_NEWTON_STEPS, _SWEEPS = 12, 5
_SOURCES_AT_ONCE = 32


class _Sources(NamedTuple):
    kind: Literal["observer", "project", "year"]
    term: int
    """That of their own effects."""
    names: Integers
    of_session: Integers


class Records:
    """The fitted sessions, with what the model expects of each."""

    def __init__(self, posterior: Posterior, given: Given) -> None:
        self._posterior, self._given = posterior, given
        self._columns = posterior.layout.design(given.sessions)
        predict, shape = fitted_predictor(posterior, given.sessions), given.links.shape
        counts = are_counted(given, bool(posterior.conditioned))
        self._chances = np.empty(shape, np.float32)
        for rows in blocks(*shape):
            self._chances[rows] = predict(rows) * counts[rows, None]

    def on_contrasts(self, contrasts: Floats, members: Floats) -> list[Influence]:
        """`contrasts` is insects × columns, and `members` insects × findings."""
        covariance = _Covariance(self._posterior, contrasts, members)
        shares, found = covariance.shares.astype(np.float32), []
        counted = np.sign(shares)
        for sources in self._sources():
            direction, within = covariance.directions.copy(), self._columns
            if sources.kind == "year":  # their effects are integrated out below
                direction[self._posterior.layout.columns_of(Year)] = 0
                within = self._within_groups
            variance = self._variance_of_mean(sources.term, shares)
            pulls, told = np.empty((2, len(sources.names), members.shape[1]))
            of_sources = _rows_of(sources.of_session)
            for k, rows in enumerate(of_sources):
                chances = self._chances[rows]
                weights = chances * (1 - chances) @ counted
                along = within[rows] @ direction
                lost = np.vecdot(weights.T, along.T) ** 2 / (1 / variance + weights.sum(axis=0))
                told[k] = (np.vecdot(weights.T, along.T**2) - lost).clip(min=0)
            for first in range(0, len(of_sources), _SOURCES_AT_ONCE):
                some = slice(first, first + _SOURCES_AT_ONCE)
                pulls[some] = self._pulls(of_sources[some], covariance, within)
            left = 1 - told / (told.sum(axis=0) + 1e-30) * covariance.from_records
            left = left.clip(min=1 - _MOST_SHARE)
            names = np.broadcast_to(sources.names[:, None], left.shape)
            found.append(Influence(sources.kind, names, -pulls / left, left**-0.5))
        return found

    def _pulls(self, sources: list[Integers], covariance: "_Covariance", within: Floats) -> Floats:
        """Sources × findings. `sources` has the rows of each."""
        alone = np.empty((len(sources), self._chances.shape[1]), np.float32)
        shared = np.empty((*alone.shape, within.shape[1]), np.float32)
        for k, rows in enumerate(sources):
            residuals: Floats = self._recorded[rows] - self._chances[rows]
            alone[k] = (residuals * (self._columns[rows] @ covariance.own.T)).sum(axis=0)
            np.matmul(residuals.T, within[rows], out=shared[k])
        return covariance.moved(alone, shared)

    @cached_property
    def _recorded(self) -> NDArray[np.bool_]:
        return self._given.links.astype(bool).toarray()

    def on_links(self) -> list[Influence]:
        """Only the pair's own effect moves. Its expected records follow it as exp(shift)."""
        posterior, given, found = self._posterior, self._given, []
        leaves = Nodes.of(posterior.order).leaves
        prior = posterior.own_variance(posterior.layout.number_of(Plant))
        information = (1 / posterior.pair_error.following[:, leaves].clip(min=1e-6) - 1) / prior
        for sources in self._sources():
            variance = posterior.own_variance(sources.term)
            pull, share = np.zeros((2, *information.shape))
            names = np.zeros(information.shape, int)
            plants = np.unique(given.sessions.plant)
            for plant, rows in zip(plants, _rows_of(given.sessions.plant), strict=True):
                present, member = np.unique(sources.of_session[rows], return_inverse=True)
                summing, chances = one_hot(member).T, self._chances[rows]
                pulls = summing @ (given.links[rows] - chances)
                told = summing @ (chances * (1 - chances)) + 1e-30
                told /= 1 + variance * told
                shares = told / told.sum(axis=0)
                left = information[plant] * (1 - shares) + 1 / prior
                worst = (pulls / left).argmax(axis=0), np.arange(len(prior))
                pull[plant], share[plant] = pulls[worst], shares[worst]
                names[plant] = sources.names[present[worst[0]]]
            rest, shift = information * (1 - share), np.zeros(information.shape)
            for _ in range(_NEWTON_STEPS):
                gradient = -pull - rest * np.expm1(shift) - shift / prior
                shift += (gradient / (rest * np.exp(shift) + 1 / prior)).clip(max=1)
            ratio = (information + 1 / prior) / (rest * np.exp(shift) + 1 / prior)
            parts = names, shift, np.sqrt(ratio.clip(min=1))
            found.append(Influence(sources.kind, *(each.reshape(1, -1) for each in parts)))
        return found

    @cached_property
    def _within_groups(self) -> Floats:
        """The columns, less what the shared effects of observers, sites and so on make up for.

        Those stay in the survey when a year leaves it.
        """
        posterior, weights = self._posterior, (self._chances * (1 - self._chances)).sum(axis=1)
        layout, left = posterior.layout, self._columns.astype(float)
        codes, luck = layout.codes(self._given.sessions), layout.number_of(Session)
        weights = weights / (1 + posterior.variances[COMMON, luck] * weights)
        codes[layout.number_of(Plant)] = self._given.sessions.plant
        parts = {k: np.zeros((c.max() + 1, layout.width)) for k, c in codes.items() if k != luck}
        for k in [*parts] * _SWEEPS:
            left += parts[k][codes[k]]
            summing, prior = one_hot(codes[k]).T * weights, posterior.variances[COMMON, k]
            parts[k] = prior * summing @ left / (1 + prior * summing.sum(axis=1))[:, None]
            left -= parts[k][codes[k]]
        return left.astype(np.float32)

    def _sources(self) -> Iterator[_Sources]:
        """A survey with a single one has nothing to be left without it."""
        sessions, layout = self._given.sessions, self._posterior.layout
        for k, term in enumerate(layout.terms):
            if isinstance(term, Observer | Project | Year) and not term.untold(sessions):
                codes = sessions.year if isinstance(term, Year) else term.groups(sessions)
                yield _Sources(term.name, k, *np.unique(codes, return_inverse=True))  # type: ignore[arg-type]

    def _variance_of_mean(self, term: int, shares: Floats) -> Floats:
        """Of a source's own effect on each finding's insects."""
        posterior = self._posterior
        of_orders = Nodes.of(posterior.order).members(0).T @ shares
        shared = posterior.variances[COMMON, term]
        shared += posterior.variances[ORDER, term] * (of_orders**2).sum(axis=0)
        return shared + posterior.own_variance(term) @ shares**2 + 1e-9


class _Covariance:
    """Between the findings and all insects' coefficients, as the joint draws have it."""

    def __init__(self, posterior: Posterior, contrasts: Floats, members: Floats) -> None:
        error, order = posterior.shared_error, posterior.order
        own = sum(r @ r.mT for r in (forms.lower(posterior.roots), posterior.further_roots))
        # Each insect's loadings on the independent errors that insects share.
        self._gains = (own * posterior.precisions[:, None]).astype(np.float32)
        self._by_order = Nodes.of(order).members(0).T
        self._members = members.astype(np.float32)
        self.own = np.einsum("jab,jb->ja", own, contrasts).astype(np.float32)
        """Insects × columns: the covariance of its contrast with its own coefficients."""
        through_gain = np.einsum("jab,ja->jb", self._gains, contrasts)
        mixed = [
            np.einsum("oj,ja,jf->oaf", self._by_order, each, members, optimize=True)
            for each in (through_gain, contrasts)
        ]
        common = error.gains @ error.common
        confounding = error.confounding @ error.confounding.mT
        self._of_orders = error.orders @ error.orders.mT @ mixed[0]
        self._of_orders += common @ (common.mT @ mixed[0]).sum(axis=0)
        self._confounded = confounding[1:] @ mixed[1] + confounding[0] @ mixed[1].sum(axis=0)

        self.shares = shares = np.abs(members) / np.abs(members).sum(axis=0).clip(min=1e-30)
        directions = self.own.T @ (shares * members)
        for o, inside in enumerate(self._by_order.astype(bool)):
            gain = np.tensordot(shares[inside].T, self._gains[inside], 1)
            directions += np.einsum("fab,bf->af", gain, self._of_orders[o])
            directions += self._confounded[o] * shares[inside].sum(axis=0)
        self.directions = directions.astype(np.float32)
        """Columns × findings: the covariance with the mean coefficients of its insects."""
        alone = np.vecdot(self.own, contrasts) @ members**2
        shared = (mixed[0] * self._of_orders + mixed[1] * self._confounded).sum(axis=(0, 1))
        columns = np.ones(contrasts.shape[1])
        columns[posterior.layout.columns_of(Year)] = 0
        from_prior = (self.own**2 * posterior.precisions) @ columns @ members**2
        self.from_records = 1 - from_prior / (alone + shared + 1e-30)
        """The share of each finding's variance that is the records' noise, and not the prior's."""

    def moved(self, alone: Floats, shared: Floats) -> Floats:
        """How far each source moves each finding, through its own insects and through others.

        `shared` is the gradients, as sources × insects × columns, and `alone` those times `own`.
        """
        shared = shared.swapaxes(0, 1)
        moved = alone @ self._members
        for each, effect in ((shared @ self._gains, self._of_orders), (shared, self._confounded)):
            of_orders = np.tensordot(self._by_order.astype(np.float32), each, 1)
            moved += np.tensordot(of_orders, effect, ((0, 2), (0, 1)))
        return moved


def _rows_of(group: Integers) -> list[Integers]:
    """Of each group that has any, in order."""
    rows = np.argsort(group, kind="stable")
    return np.split(rows, np.flatnonzero(np.diff(group[rows])) + 1)
