"""Joint draws from the posterior. With one seed and count, draw k is the same in every function."""

from collections.abc import Iterator

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.given import Sessions
from spipollnet.fits.community.kernels import logistic_moments
from spipollnet.fits.community.layout import YEARS_PER_UNIT, Term
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.prediction import at_experience
from spipollnet.network.incidence import averaging
from spipollnet.seeds import generator_for

_SESSIONS_PER_BLOCK = 512
_DRAWS_PER_BATCH = 50
_LEAST_RISE = 0.01


def coefficient_draws(posterior: Posterior, count: int, seed: int) -> Floats:
    """Draws × insects × columns; `posterior.layout.terms` says what each column is."""
    return np.concatenate(list(_batches(posterior, count, seed)))


def mean_draws(
    posterior: Posterior, sessions: Sessions, group: Integers, groups: int, count: int, seed: int
) -> Floats:
    """Draws × groups × insects: the mean chance of a record, for a new observer at a new site.

    The sessions may be altered in any way. A group without sessions gets zeros.
    """
    unknown = sum(posterior.variance_of(term) for term in (Term.OBSERVER, Term.SITE, Term.SESSION))
    draws, variance = coefficient_draws(posterior, count, seed), np.asarray(unknown, np.float32)
    means = np.zeros((count, groups, len(posterior.order)), np.float32)
    # In order of group and plant, a block of sessions uses few of either.
    in_order, weights = np.lexsort((sessions.plant, group)), averaging(group, groups)
    for first in range(0, len(sessions), _SESSIONS_PER_BLOCK):
        rows = in_order[first : first + _SESSIONS_PER_BLOCK]
        design = posterior.layout.design(sessions.take(rows), own_observer=False)
        used, present = design.any(axis=0), np.unique(group[rows])
        design, shares = design[:, used], weights[rows][:, present].T.astype(np.float32)
        for mean, coefficients in zip(means, draws, strict=True):
            mean[present] += (
                shares @ logistic_moments(design @ coefficients[:, used].T, variance)[0]
            )
    return means.clip(max=1)


def network_draws(
    posterior: Posterior, sessions: Sessions, reference: float, count: int, seed: int
) -> Floats:
    """Draws × plants × insects, whose mean is `prediction.network`."""
    plants = len(posterior.layout.traits)
    altered = at_experience(sessions, reference)
    return mean_draws(posterior, altered, sessions.plant, plants, count, seed)


def response_draws(posterior: Posterior, reference: float, count: int, seed: int) -> Floats:
    """Draws × insects: log odds per tenfold rise in participations, from the least to `reference`.

    Where these two are the same, it is the slope just above them.
    """
    layout = posterior.layout
    least, _, most = layout.experience
    ends = np.array([least, max(min(reference, most), least + _LEAST_RISE)])
    rise = np.diff(layout.experience_columns(ends), axis=0)[0] / np.diff(ends)
    return coefficient_draws(posterior, count, seed)[:, :, 1 : 1 + len(rise)] @ rise


def trend_draws(posterior: Posterior, count: int, seed: int) -> Floats:
    """Draws × insects: log odds a year."""
    (column,) = np.flatnonzero(posterior.layout.terms == Term.TREND)
    batches = _batches(posterior, count, seed)
    return np.concatenate([batch[:, :, column] / YEARS_PER_UNIT for batch in batches])


def _batches(posterior: Posterior, count: int, seed: int) -> Iterator[Floats]:
    """Down the tree: all insects, each order, then each insect given its order and the traits."""
    generator, error = generator_for(seed, "community", "draws"), posterior.shared_error
    terms, order, roots = posterior.layout.terms, posterior.order, posterior.square_roots
    matching, pair = terms == Term.MATCHING, terms == Term.PLANT

    def noise(root: Floats) -> Floats:
        shape = (*root.shape[:-2], root.shape[-1], _DRAWS_PER_BATCH)
        return root @ generator.standard_normal(shape, np.float32)

    def following(parent: Floats) -> Floats:
        return roots @ (roots.mT @ (posterior.precisions[:, :, None] * parent))

    for first in range(0, count, _DRAWS_PER_BATCH):
        orders = error.gains @ noise(error.common) + noise(error.orders)
        draws = posterior.coefficients[:, :, None] + following(orders[order]) + noise(roots)
        shift = np.zeros_like(draws)
        loadings = np.insert(draws[:, matching], 0, 1, axis=1)
        shift[:, pair] = np.einsum("prk,jrk->jpk", noise(error.traits), loadings)
        confounded = noise(error.confounding)
        draws += following(shift) + confounded[0] + confounded[1:][order]
        yield np.moveaxis(draws, 2, 0)[: count - first]
