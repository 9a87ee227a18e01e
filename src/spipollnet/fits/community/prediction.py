"""Posterior mean probabilities. Whatever is unknown is integrated out, and not set to zero."""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtri

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community import forms
from spipollnet.fits.community.given import Sessions
from spipollnet.fits.community.likelihood import SUREST, chance, hazard_of, nodes_for, plain_chance
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.terms.sampling import Session
from spipollnet.fits.community.terms.term import COMMON, ORDER
from spipollnet.fits.community.truncation import Hazards, are_truncated
from spipollnet.network.blocks import Predictor
from spipollnet.seeds import generator_for

_STRANGERS = 32
"""Imagined for each session, to condition on its being written down."""

Rows = slice | Integers
Moments = Callable[[slice], tuple[Floats, Floats]]
"""The mean and variance of the log odds in some rows."""


def fitted_predictor(posterior: Posterior, sessions: Sessions) -> Callable[[Rows], Floats]:
    """For the sessions that were fitted, each with its own observer, site and luck."""
    layout, known, fitted = posterior.layout, posterior.known, posterior.fitted
    columns, source = layout.design(sessions), posterior.scope.numbers(sessions)
    places = [known.rows(k, layout.terms[k].groups(sessions)) for k in np.unique(known.term)]

    def predict(rows: Rows) -> Floats:
        mean = columns[rows] @ posterior.coefficients[:, : layout.width].T
        mean += fitted.means[rows][:, posterior.order]
        variance = _forms(columns[rows], fitted.forms) + fitted.variances[rows][:, posterior.order]
        for place in places:
            mean += known.means[place[rows]]
            variance += known.added[place[rows]]
        scale = posterior.scope.looked[source[rows]] * fitted.inflation[rows, None]
        return np.minimum(chance(mean, variance) * scale, SUREST)

    return predict


def network_predictor(posterior: Posterior, sessions: Sessions) -> Predictor:
    """For a new observer at a new site, who looks for all insects and records empty sessions."""
    moments = _moments(posterior, sessions.by_strangers())
    unknown = posterior.of_strangers

    def predict(rows: slice) -> Floats:
        mean, variance = moments(rows)
        return chance(mean, variance + unknown, nodes_for(unknown))

    return predict


def record_predictor(posterior: Posterior, sessions: Sessions, *, known_sites: bool) -> Predictor:
    """What a new observer would hand in to this survey, with its gaps and its lost sessions.

    A site, a square or a project that was fitted keeps its effects, if `known_sites`.
    """
    layout, known, scope = posterior.layout, posterior.known, posterior.scope
    sessions = sessions.by_doubles()
    moments, luck = _moments(posterior, sessions), layout.number_of(Session)
    places = {
        k: np.where(known_sites, known.rows(k, term.groups(sessions)), -1)
        for k, term in layout.grouped.items()
    }
    source, nodes = scope.numbers(sessions), nodes_for(posterior.of_strangers)
    usual_scope = scope.sessions @ scope.looked / scope.sessions.sum()
    truncated = are_truncated(sessions, bool(posterior.conditioned))

    def predict(rows: slice) -> Floats:
        (mean, variance), shared = moments(rows), np.zeros((len(source[rows]), 2))
        for term, place in places.items():
            new = place[rows] < 0
            mean[~new] += known.means[place[rows][~new]]
            variance[~new] += known.variances[place[rows][~new]]
            variance[new] += posterior.variance_of(term)
            shared[new] += posterior.variances[[COMMON, ORDER], term] * (term != luck)
        chances = chance(mean, variance, nodes)
        scale = np.where(source[rows, None] < 0, usual_scope, scope.looked[source[rows]])
        if (cut := truncated[rows]).any():
            parts = mean[cut], variance[cut], shared[cut], source[rows][cut]
            scale[cut] *= _inflation(posterior, *parts)[:, posterior.order]
        return np.minimum(chances * scale, SUREST)

    return predict


def _inflation(
    posterior: Posterior, mean: Floats, variance: Floats, shared: Floats, source: Integers
) -> Floats:
    """Sessions × orders: the chance given that the session is written down, over the plain chance.

    Rich sites and keen observers make most records and need the least of it, so it is averaged
    over imagined ones. `shared` is the part of `variance` that is common, and that of the order.
    """
    generator, scope = generator_for(0, "community", "strangers"), posterior.scope
    luck = posterior.variances[COMMON, posterior.layout.number_of(Session)]
    own = np.sqrt((variance - shared.sum(axis=1)[:, None] - luck).clip(min=0), dtype=np.float32)
    members, sd = Nodes.of(posterior.order).members(0), np.sqrt(shared, dtype=np.float32)
    # Evenly spaced quantiles, shuffled apart for each effect.
    quantiles = (np.arange(_STRANGERS) + 0.5) / _STRANGERS
    spaced = (ndtri(quantiles) / ndtri(quantiles).std()).astype(np.float32)
    shuffled = generator.permuted(np.tile(spaced[:, None], 1 + sum(members.shape)), axis=0)
    normals = np.split(shuffled, [1, 1 + members.shape[1]], axis=1)
    kinds = np.searchsorted(np.cumsum(scope.sessions) / scope.sessions.sum(), quantiles)
    plain, conditioned = np.zeros((2, len(mean), members.shape[1]))
    for common, orders, insects, kind in zip(*normals, kinds, strict=True):
        logits = mean + own * insects + (sd[:, :1] * common + sd[:, 1:] * orders) @ members.T
        chances = plain_chance(logits) * scope.looked[np.where(source < 0, kind, source)]
        written = Hazards.of(*hazard_of(chances), luck).written(float(posterior.unlisted))
        plain += (of_orders := chances @ members + 1e-30)
        conditioned += of_orders / written[:, None]
    return conditioned / plain


def _moments(posterior: Posterior, sessions: Sessions) -> Moments:
    """Of what the columns and the plant give. It is the variance of the joint draws."""
    layout, error, pair = posterior.layout, posterior.shared_error, posterior.pair_error
    columns, order = layout.design(sessions), posterior.order
    of_orders = posterior.of_prior_means
    confounding = error.confounding @ error.confounding.mT
    with_plants, rest = (r @ r.mT for r in (forms.lower(posterior.roots), posterior.further_roots))
    gain, whole_gain = (
        c * posterior.precisions[:, None] for c in (with_plants, with_plants + rest)
    )
    whole = with_plants + rest + whole_gain @ of_orders @ whole_gain.mT
    coefficients = forms.coefficients_of(whole + confounding[0] + confounding[1:][order])
    across, alone = (
        with_plants + gain @ of_orders @ whole_gain.mT,
        with_plants + gain @ of_orders @ gain.mT,
    )

    crossed = np.empty(pair.gains.shape, np.float32)
    of_pairs = Nodes.of(order).inherited(pair.prior, pair.following) + pair.of_traits
    for j in range(len(order)):
        gains = pair.gains[:, j].astype(np.float32)
        crossed[:, j] = -2 * gains @ across[j]
        of_pairs[:, j] += np.vecdot(gains @ alone[j], gains)
    slopes, of_plants = np.split(posterior.coefficients.T, [layout.width])

    def moments(rows: slice) -> tuple[Floats, Floats]:
        some, plant = columns[rows], sessions.plant[rows]
        variance = _forms(some, coefficients) + of_pairs[plant]
        for each in np.unique(plant):
            variance[plant == each] += some[plant == each] @ crossed[each].T
        return some @ slopes + of_plants[plant], variance

    return moments


def _forms(columns: Floats, coefficients: Floats) -> Floats:
    return np.vstack([part for _, part in forms.forms(columns, coefficients)])
