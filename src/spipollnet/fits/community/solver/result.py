"""The last round, as the arrays that are stored."""

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community.forms import coefficients_of, triangles
from spipollnet.fits.community.posterior import (
    Borrowed,
    Fitted,
    Known,
    PairError,
    Posterior,
    SharedError,
)
from spipollnet.fits.community.solver.columns import plant_gains
from spipollnet.fits.community.solver.state import State
from spipollnet.fits.community.solver.tree import posterior
from spipollnet.fits.community.solver.uncertainty import Uncertainty


def posterior_of(
    state: State, errors: Uncertainty, borrowed: Borrowed, history: Floats, converged: bool
) -> Posterior:
    design, tree, plants = state.design, errors.columns.tree, errors.crossings[0]
    nodes, groups = design.nodes, design.groups
    # The gain is stored as ΣΛ, so an effect that insects do not depart from still needs a variance.
    priors, curvature = tree.priors[nodes.leaves].clip(min=1e-6), errors.columns.curvature
    whole = posterior(curvature.unknown[nodes.leaves], priors)
    with_plants = posterior(curvature.without_plants[nodes.leaves], priors)
    state.free_cells()
    truncated, inflation = state.likelihood.truncated, state.luck.totals.inflation.copy()
    hazards, is_empty = (
        state.luck.hazards(state.luck_prior, truncated),
        state.likelihood.links.sum(axis=1) == 0,
    )
    unlisted = hazards.unlisted_share(int(is_empty[truncated].sum()))
    inflation[truncated] *= hazards.written() / hazards.written(unlisted)
    of_sessions = (
        np.tile(each[:, None], len(nodes.above) - 1)
        for each in (state.luck.mean, state.luck.variance)
    )
    return Posterior(
        layout=state.layout,
        order=nodes.order,
        coefficients=nodes.totals(
            np.vstack([state.coefficients, state.effects[groups.plants.rows]])
        ).T.copy(),
        roots=triangles(np.linalg.cholesky(with_plants)).astype(np.float32),
        further_roots=_root(whole - with_plants),
        precisions=1 / priors,
        shared_error=SharedError(
            common=_root(tree.given_parent[2][0]),
            gains=tree.gains[1].astype(np.float32),
            orders=_root(tree.given_parent[1]),
            confounding=_root(np.roll(errors.columns.confounding, 1, axis=0)),
            traits=state.traits.roots.astype(np.float32),
        ),
        pair_error=PairError(
            gains=plant_gains(design, state.weights, state.priors),
            following=plants.following,
            prior=plants.prior,
            of_traits=errors.of_pairs,
        ),
        borrowed=borrowed,
        variances=state.spreads.variances,
        scales=state.spreads.scales,
        sureness=nodes.by_level(errors.sureness),
        known=Known(
            term=np.concatenate([np.full(len(each.codes), each.term) for each in groups]),
            code=np.concatenate([each.codes for each in groups]),
            means=nodes.totals(state.effects[: groups.count]).astype(np.float16),
            variances=np.vstack(
                [
                    nodes.inherited(each.prior, each.following).astype(np.float16)
                    for each in errors.crossings
                ]
            ),
            added=errors.of_groups.astype(np.float16),
        ),
        fitted=Fitted(
            coefficients_of(errors.columns.in_fitted_cells),
            *(each.astype(np.float32) for each in (*of_sessions, inflation)),
        ),
        scope=state.scope,
        conditioned=np.array(truncated.any()),
        unlisted=np.array(unlisted),
        history=history,
        converged=np.array(converged),
    )


def _root(covariances: Floats) -> Floats:
    """R with RRᵀ = the covariance, which may be singular."""
    values, vectors = np.linalg.eigh(covariances)
    return (vectors * np.sqrt(values.clip(min=0))[..., None, :]).astype(np.float32)
