"""Joint draws from the posterior. With one seed and count, draw k is the same in every function."""

from collections.abc import Iterator, Sequence

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.forms import lower
from spipollnet.fits.community.given import Sessions
from spipollnet.fits.community.likelihood import SummedChances
from spipollnet.fits.community.lots import Lots
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.terms.experience import Experience
from spipollnet.fits.community.terms.plants import Matching
from spipollnet.fits.community.terms.stored import PlantColumns
from spipollnet.fits.community.terms.term import COMMON, ORDER
from spipollnet.fits.community.terms.years import YEARS_PER_UNIT, Trend
from spipollnet.fits.vectors.noise import normal_from
from spipollnet.fits.vectors.rows import add_rows
from spipollnet.seeds import generator_for

_DRAWS_PER_BATCH = 50
_SESSIONS_PER_BLOCK = 1024
_LEAST_RISE = 0.01


def coefficient_draws(posterior: Posterior, count: int, seed: int) -> Floats:
    """Draws × insects × (the layout's columns, then the plants)."""
    # In memory the insects come last, as `mean_chances` takes whole columns.
    draws = np.empty((count, *posterior.coefficients.T.shape), np.float32).mT
    for k, batch in enumerate(_batches(posterior, count, seed)):
        draws[k * _DRAWS_PER_BATCH :][: len(batch)] = batch
    return draws


def mean_chances(
    posterior: Posterior,
    coefficients: Floats,
    sessions: Sessions,
    group: Integers,
    groups: int,
    drawn_terms: Sequence[int] = (),
    seed: int = 0,
) -> Floats:
    """Draws × groups × insects, for a new observer at a new site. An empty group gets zeros.

    The effects of `drawn_terms` are drawn for the sessions' groups, and not integrated out.
    """
    layout = posterior.layout
    summed = SummedChances(posterior.variance_of(*sorted(layout.grouped.keys() - {*drawn_terms})))
    codes = [layout.terms[term].groups(sessions) for term in drawn_terms]
    count, insects = coefficients.shape[:2]
    means = np.zeros((count, groups, insects), np.float32)
    keys = np.column_stack([group, layout.width + sessions.plant, *codes])
    in_order, columns = np.lexsort(keys.T[::-1]), layout.design(sessions.by_strangers())
    slopes = np.zeros((layout.width, summed.width), np.float32)
    for first in range(0, len(sessions), _SESSIONS_PER_BLOCK):
        rows = in_order[first : first + _SESSIONS_PER_BLOCK]
        lots = Lots.of(keys[rows], columns[rows])
        group_of_lot, plant_of_lot, *codes_of_lots = lots.keys.T.copy()
        effects = []
        for term, code_of_lot in zip(drawn_terms, codes_of_lots, strict=True):
            found, which = np.unique(code_of_lot, return_inverse=True)
            effects.append((_effect_draws(posterior, term, found, count, seed), which))
        shared, own = lots.shared, lots.own
        places = np.c_[shared.row_of_session, own.row_of_session, group[rows] - group_of_lot[0]]
        present = slice(group_of_lot[0], group_of_lot[-1] + 1)
        for k, of_draw in enumerate(coefficients.mT):
            slopes[:, :insects] = of_draw[: layout.width]
            of_lots = shared.rows @ slopes[shared.columns]
            add_rows(of_lots, of_draw, plant_of_lot)
            for effect, which in effects:
                add_rows(of_lots, effect, which * count + k)
            means[k, present] += summed(of_lots, own.rows @ slopes[own.columns], places)
    means /= np.bincount(group, minlength=groups).clip(min=1).astype(np.float32)[:, None]
    return means.clip(max=1, out=means)


def mean_draws(
    posterior: Posterior, sessions: Sessions, group: Integers, groups: int, count: int, seed: int
) -> Floats:
    draws = coefficient_draws(posterior, count, seed)
    return mean_chances(posterior, draws, sessions, group, groups)


def response_draws(posterior: Posterior, reference: float, count: int, seed: int) -> Floats:
    """Draws × insects: log odds per tenfold rise in participations, from the least to `reference`.

    Where these two are the same, it is the slope just above them.
    """
    layout = posterior.layout
    least, _, most = layout[Experience].span
    ends = np.array([least, max(min(reference, most), least + _LEAST_RISE)])
    curve = [t.at(ends.clip(least, most)) for t in layout.terms if isinstance(t, Experience)]
    rise = np.diff(np.hstack(curve), axis=0)[0] / np.diff(ends)
    return _column_draws(posterior, layout.columns_of(Experience), count, seed) @ rise


def trend_draws(posterior: Posterior, count: int, seed: int) -> Floats:
    """Draws × insects: log odds a year."""
    return (
        _column_draws(posterior, posterior.layout.columns_of(Trend), count, seed)[:, :, 0]
        / YEARS_PER_UNIT
    )


def with_own_parts(
    posterior: Posterior, term: int, shared: Floats, generator: np.random.Generator
) -> Floats:
    """Rows × insects: a group's effects from their prior, given those on each order."""
    effects = normal_from(generator, len(shared), len(posterior.order))
    effects *= np.sqrt(posterior.own_variance(term), dtype=np.float32)
    effects += shared.astype(np.float32).take(posterior.order, axis=1)
    return effects


def _effect_draws(
    posterior: Posterior, term: int, codes: Integers, count: int, seed: int
) -> Floats:
    """(Groups and draws) × insects. A group's error is shared among insects as its prior is."""
    whole, order, known = posterior.variance_of(term), posterior.order, posterior.known
    common, of_orders = np.sqrt(posterior.variances[[COMMON, ORDER], term])
    draws = np.empty((len(codes), count, len(order)), np.float32)
    for own, code, row in zip(draws, codes, known.rows(term, codes), strict=True):
        generator = generator_for(seed, "community", posterior.layout.terms[term].name, str(code))
        shared = generator.normal(0, of_orders, (count, order.max() + 1))
        shared += generator.normal(0, common, (count, 1))
        own[:] = with_own_parts(posterior, term, shared, generator)
        if row >= 0:
            own *= np.sqrt(known.variances[row] / whole, dtype=np.float32)
            own += known.means[row]
    return draws.reshape(-1, len(order))


def _column_draws(posterior: Posterior, columns: Integers, count: int, seed: int) -> Floats:
    batches = _batches(posterior, count, seed, pairs=False)
    return np.concatenate([batch[:, :, columns] for batch in batches])


def _batches(posterior: Posterior, count: int, seed: int, pairs: bool = True) -> Iterator[Floats]:
    """Down the tree: all insects, each order, each insect's columns, and last its pairs."""
    generator, further, of_pairs = (
        generator_for(seed, "community", name) for name in ("draws", "further draws", "pairs")
    )
    error, order, width = posterior.shared_error, posterior.order, posterior.layout.width
    roots, precisions = lower(posterior.roots), posterior.precisions[:, :, None].astype(np.float32)

    borrowed, of_likeness = posterior.borrowed, generator_for(seed, "community", "likeness")

    def noise(root: Floats) -> Floats:
        return root @ _normal(generator, *root.shape[:-2], root.shape[-1])

    for first in range(0, count, _DRAWS_PER_BATCH):
        # An insect follows a change in its prior mean by the gain RRᵀΛ.
        pull = precisions * (error.gains @ noise(error.common) + noise(error.orders))[order]
        alike = borrowed.errors(of_likeness, _DRAWS_PER_BATCH).swapaxes(0, 1)
        if alike.size:
            pull += precisions * np.tensordot(borrowed.design, alike[:, :width], 1)
        with_plants, rest = (
            root @ (_normal(source, len(order), root.shape[-1]) + root.mT @ pull)
            for root, source in ((roots, generator), (posterior.further_roots, further))
        )
        traits, confounded = noise(error.traits), noise(error.confounding)
        draws = posterior.coefficients[:, :width, None] + with_plants + rest
        loadings = np.insert(draws[:, posterior.layout.columns_of(Matching)], 0, 1, axis=1)
        if len(listed := posterior.layout.columns_of(PlantColumns)):
            shift = precisions[:, listed] * np.einsum("prk,jrk->jpk", traits, loadings)
            draws, traits = draws + roots @ (roots[:, listed].mT @ shift), 0 * traits
        if pairs:
            effects = _pair_draws(posterior, with_plants, traits, loadings, alike, of_pairs)
            draws = np.concatenate([draws, effects], axis=1)
        draws[:, :width] += confounded[0] + confounded[1:][order]
        yield np.moveaxis(draws, 2, 0)[: count - first]


def _pair_draws(
    posterior: Posterior,
    column_errors: Floats,
    trait_errors: Floats,
    loadings: Floats,
    alike: Floats,
    generator: np.random.Generator,
) -> Floats:
    """Insects × plants × draws."""
    error, nodes = posterior.pair_error, Nodes.of(posterior.order)
    following = error.following.T[:, :, None]
    draws = _normal(generator, *following.shape[:2])
    draws *= np.sqrt(following * error.prior[:, None, None])
    draws[nodes.levels[1]] += following[nodes.levels[1]] * draws[-1]
    for j, parent in enumerate(nodes.parent[nodes.leaves]):
        shift = draws[parent] + np.einsum("prk,rk->pk", trait_errors, loadings[j])
        if alike.size:
            shift += np.tensordot(posterior.borrowed.design[j], alike[:, -len(shift) :], 1)
        draws[j] += following[j] * shift - error.gains[:, j].astype(np.float32) @ column_errors[j]
        draws[j] += posterior.coefficients[j, posterior.layout.width :, None]
    return draws[nodes.leaves]


def _normal(generator: np.random.Generator, *shape: int) -> Floats:
    """Numpy's own, with which a stored fit gives the draws that it always gave."""
    return generator.standard_normal((*shape, _DRAWS_PER_BATCH), np.float32)
