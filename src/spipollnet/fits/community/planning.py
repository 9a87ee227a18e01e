"""What sessions that nobody has done yet would teach, with no records and no refit.

A session with design z and weight W lowers the variance of cᵀθ by W (cᵀΣz)² / (1 + W zᵀΣz). Each
insect has its own Σ, that of the joint draws, so what it would learn from the records of others is
left out. A new year has its own column, which all its sessions share. A new observer and site
blur each session, and so lower its weight. The spreads are held as they are.
"""

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community import forms
from spipollnet.fits.community.given import Sessions
from spipollnet.fits.community.likelihood import plain_chance
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.terms.years import Trend, Year
from spipollnet.fits.contract import Aims, Plan
from spipollnet.fits.vectors.quadrature import logistic_moments


def plan(
    posterior: Posterior, candidates: Sessions, aims: Aims, usual: Sessions, steps: int, each: int
) -> Plan:
    """A link is a plant's log odds over its `usual` sessions, each as much as it is recorded."""
    layout, is_link = posterior.layout, aims.plant >= 0
    insects, of_aim = np.unique(aims.insect, return_inverse=True)
    plants = np.union1d(candidates.plant, aims.plant[is_link])
    columns, design = layout.design(candidates), layout.design(usual)
    rows = np.hstack([columns, candidates.plant[:, None] == plants], dtype=np.float32)
    contrasts = np.zeros((len(of_aim), rows.shape[1]), np.float32)
    contrasts[~is_link, layout.columns_of(Trend)] = 1
    for k in np.flatnonzero(is_link).tolist():
        own, of_insect = (
            design[usual.plant == aims.plant[k]],
            posterior.coefficients[aims.insect[k]],
        )
        chances = plain_chance(
            own @ of_insect[: layout.width] + of_insect[layout.width + aims.plant[k]]
        )
        contrasts[k] = np.r_[chances @ own / chances.sum(), plants == aims.plant[k]]

    covariances = np.empty((len(insects), rows.shape[1], rows.shape[1]), np.float32)
    variances = np.empty((len(rows), len(insects)), np.float32)
    directions, of_plant = np.empty_like(contrasts), np.searchsorted(plants, candidates.plant)
    for k, insect in enumerate(insects):
        covariances[k] = whole = covariance(posterior, insect, plants)
        directions[of_aim == k] = contrasts[of_aim == k] @ whole
        top, bottom = np.split(covariances[k], [layout.width])
        along = columns @ top[:, : layout.width] + 2 * bottom[of_plant, : layout.width]
        variances[:, k] = np.vecdot(along, columns) + bottom.diagonal(layout.width)[of_plant]
    weights = each * _weights(posterior, columns, candidates.plant, insects, variances)
    at_first = np.vecdot(directions, contrasts)
    worth, crossed = (aims.weight / at_first).astype(np.float32), rows @ directions.T

    # Σ is never rewritten: what each step takes from it is kept as one vector an insect.
    taken = np.zeros((len(insects), steps, rows.shape[1]), np.float32)
    chosen, narrowing = np.zeros(steps, int), np.zeros((steps, len(of_aim)))
    for step in range(steps):
        strength = weights / (1 + weights * variances.clip(min=0))
        chosen[step] = best = np.argmax((crossed**2 * strength[:, of_aim]) @ worth)
        moved = columns[best] @ covariances[:, : layout.width]
        moved += covariances[:, layout.width + of_plant[best]]
        moved -= ((taken[:, :step] @ rows[best])[:, None] @ taken[:, :step])[:, 0]
        taken[:, step] = moved = moved * np.sqrt(strength[best])[:, None]
        of_rows = columns @ moved[:, : layout.width].T + moved.T[layout.width + of_plant]
        of_aims = np.vecdot(contrasts, moved[of_aim])
        variances -= of_rows**2
        crossed -= of_rows[:, of_aim] * of_aims
        narrowing[step] = of_aims**2 / at_first
    return Plan(chosen, narrowing)


def trend_variance_left(posterior: Posterior, sessions: Sessions, counts: Floats) -> Floats:
    """Counts × insects. Each year of `sessions` is a new one, with its own ups and downs."""
    layout, (trend,) = posterior.layout, posterior.layout.columns_of(Trend)
    columns, new_year = layout.design(sessions), layout.columns_of(Year)[-1]
    years = (sessions.year[:, None] == np.unique(sessions.year)) * columns[:, [new_year]]
    columns[:, new_year] = 0
    plants = np.unique(sessions.plant)
    rows = np.hstack([columns, sessions.plant[:, None] == plants])
    left = np.empty((len(counts), len(posterior.order)))
    for insect in range(len(posterior.order)):
        whole = covariance(posterior, insect, plants)
        crossed = rows @ whole
        among = crossed @ rows.T + whole[new_year, new_year] * years @ years.T
        parts = columns, sessions.plant, np.array([insect]), among.diagonal()[:, None]
        root = np.sqrt(_weights(posterior, *parts)[:, 0] / len(sessions), dtype=float)
        values, vectors = np.linalg.eigh(root[:, None] * among * root)
        told = (root * crossed[:, trend] @ vectors) ** 2 / (
            1 / counts[:, None] + values.clip(min=0)
        )
        left[:, insect] = 1 - told.sum(axis=1) / max(whole[trend, trend], 1e-30)
    return left.clip(0, 1)


def covariance(posterior: Posterior, insect: int, plants: Integers) -> Floats:
    """Of its coefficients and then its effects of these plants, as in `prediction._moments`."""
    error, pair, order = posterior.shared_error, posterior.pair_error, posterior.order[insect]
    roots = forms.lower(posterior.roots[[insect]])[0], posterior.further_roots[insect]
    with_plants, rest = (root.astype(float) @ root.T for root in roots)
    gain, whole_gain = (c * posterior.precisions[insect] for c in (with_plants, with_plants + rest))
    shared = np.hstack([error.orders[order], error.gains[order] @ error.common])
    confounding = np.hstack([error.confounding[0], error.confounding[1 + order]])
    of_order, gains = shared @ shared.T, pair.gains[plants, insect].astype(float)
    of_order += np.diag(posterior.borrowed.variances[: len(of_order), insect])
    columns = (
        with_plants + rest + whole_gain @ of_order @ whole_gain.T + confounding @ confounding.T
    )
    across = -gains @ (with_plants + gain @ of_order @ whole_gain.T)
    pairs = gains @ (with_plants + gain @ of_order @ gain.T) @ gains.T
    own = Nodes.of(posterior.order).inherited(pair.prior, pair.following[plants])[:, insect]
    pairs += np.diag(own + pair.of_traits[plants, insect])
    return np.block([[columns, across.T], [across, pairs]])


def _weights(
    posterior: Posterior, columns: Floats, plant: Integers, insects: Integers, variances: Floats
) -> Floats:
    """Sessions × insects: what one session tells of its log odds, through the blur."""
    slopes, of_plants = np.split(posterior.coefficients[insects].T, [posterior.layout.width])
    blur = posterior.of_strangers[insects].astype(np.float32)
    mean = (columns @ slopes + of_plants[plant]).astype(np.float32)
    weights = logistic_moments(mean, (variances.clip(min=0) + blur).astype(np.float32))[1]
    return weights / (1 + weights * blur)
