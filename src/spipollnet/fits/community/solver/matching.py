"""Latent traits of plants, by variational factorisation of the plant-insect effects.

A pair's effect is uₚ₀ + uₚᵀwⱼ plus a remainder, which is integrated out. Traits that the data do
not support shrink to nothing (automatic relevance determination) and are dropped.
"""

from dataclasses import dataclass

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.network.incidence import one_hot

MOST_TRAITS, _ROUNDS = 12, 20
_FIRST_REMAINDER, _LEAST_REMAINDER = 0.1, 0.01
_LEAST_SIGNAL = 0.02


@dataclass(frozen=True)
class Traits:
    means: Floats
    """U, plants × traits."""
    roots: Floats
    """Plants × (1 + traits) × traits: R, with RRᵀ the part of Cov (uₚ₀, uₚ) due to uₚ."""
    degrees_taken: float = 0.0
    """From the plants' main effects, which the traits can mimic."""

    @classmethod
    def none(cls, plants: int) -> "Traits":
        return cls(np.zeros((plants, 0)), np.zeros((plants, 1, 0)))

    def doubt(self, w: Floats, w_cov: Floats) -> Floats:
        """τ, plants × insects: the variance that the error in u gives uₚ₀ + uₚᵀwⱼ."""
        return _flat(self.roots @ self.roots.mT) @ _flat(_squares(*_with_one(w, w_cov))).T


def find_traits(
    information: Floats,
    natural: Floats,
    scales: Floats,
    order: Integers,
    main_variance: float,
    alike: Floats | None = None,
) -> Traits:
    """From each pair's information g, and g times its unshrunk effect, as plants × insects.

    `scales` multiplies the variance of each insect's remainders, and uₚ₀ has `main_variance`.
    `alike` is insects × features that foretell the loadings, each with an effect of variance 1.
    """
    plants, insects = information.shape
    rank, remainder = min(MOST_TRAITS, min(plants, insects) // 3), _FIRST_REMAINDER
    main = natural.sum(axis=1, keepdims=True) / (information.sum(axis=1, keepdims=True) + 1)
    left, sizes, _ = np.linalg.svd((natural - information * main) / (information + 1), False)
    u = np.column_stack([main, left[:, :rank] * sizes[:rank] / np.sqrt(insects)])
    u_cov, relevance = np.zeros((plants, rank + 1, rank + 1)), (u[:, 1:] ** 2).mean(axis=0) + 1e-6
    members, centres = one_hot(order).toarray(), np.zeros((insects, rank))
    members = members if alike is None else np.hstack([members, alike])
    regression = np.linalg.solve(members.T @ members + np.eye(members.shape[1]), members.T)
    for _ in range(_ROUNDS):
        if not len(relevance):
            break
        kept = 1 / (1 + remainder * scales * information)
        weight, score = information * kept, natural * kept
        w, w_cov = _insects(weight, score, u, u_cov, centres)
        u, u_cov = _regress(weight, score @ w, _squares(w, w_cov), np.r_[main_variance, relevance])

        unsure = _flat(u_cov) @ _flat(_squares(w, w_cov)).T + _flat(_squares(u)) @ _flat(w_cov).T
        misfit = (scales * (score - weight * (u @ w.T)) ** 2).sum()
        expected = (scales * weight * (1 - weight * unsure).clip(min=0.05)).sum()
        remainder = max(remainder * misfit / expected, _LEAST_REMAINDER)

        centres = members @ (regression @ w[:, 1:])
        turn = _whitening(_squares(w[:, 1:] - centres, w_cov[:, 1:, 1:]), _squares(u, u_cov))
        u, u_cov = u @ turn, turn.T @ u_cov @ turn
        centres = centres @ np.linalg.inv(turn[1:, 1:]).T
        relevance = _squares(u, u_cov).mean(axis=0).diagonal()[1:]
        alive = (u[:, 1:] ** 2).mean(axis=0) > _LEAST_SIGNAL * relevance
        used = np.r_[True, alive]
        u, u_cov = u[:, used], u_cov[:, used][:, :, used]
        centres, relevance = centres[:, alive], relevance[alive]
    if not len(relevance):
        return Traits.none(plants)

    # The variational covariance counts the error in w as information. Here w is integrated out.
    w, w_cov = _insects(weight, score, u, 0 * u_cov, centres)
    weight = weight * (1 - weight * (_flat(_squares(u)) @ _flat(w_cov).T))
    u_cov = _regress(weight, score @ w, _squares(w), np.r_[main_variance, relevance])[1]
    roots = u_cov[:, :, 1:] @ np.linalg.inv(np.linalg.cholesky(u_cov[:, 1:, 1:])).mT
    return Traits(u[:, 1:], roots, (roots[:, 0] ** 2).sum() / main_variance)


def best_loadings(
    traits: Floats, whole: Floats, of_remainders: Floats, of_loadings: Floats, ridge: Floats
) -> Floats:
    """Traits × nodes: those that leave the likeliest remainders of the plants' `whole` effects.

    `of_remainders` and `of_loadings` are each node's prior variances.
    """
    held = (ridge + 1 / of_loadings.clip(min=1e-9)) * of_remainders.clip(min=1e-9)
    curvature = traits.T @ traits + held.T[:, None] * np.eye(len(held))
    loadings = np.linalg.solve(curvature, (whole.T @ traits)[:, :, None])[:, :, 0].T
    return loadings * ((of_loadings > 0) & (of_remainders > 0))


def _insects(
    weight: Floats, score: Floats, u: Floats, u_cov: Floats, centres: Floats
) -> tuple[Floats, Floats]:
    """The means and covariances of (1, wⱼ), whose prior is N(its centre, I)."""
    squares = _squares(u, u_cov)
    pull = score.T @ u[:, 1:] - weight.T @ squares[:, 0, 1:] + centres
    return _with_one(*_regress(weight.T, pull, squares[:, 1:, 1:], np.ones(centres.shape[1])))


def _regress(weight: Floats, pull: Floats, squares: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """One side's means and covariances, given the other side's second moments."""
    information = (weight @ _flat(squares)).reshape(-1, len(prior), len(prior))
    covariance = np.linalg.inv(information + np.diag(1 / prior))
    return (covariance @ pull[:, :, None])[:, :, 0], covariance


def _whitening(of_insects: Floats, of_plants: Floats) -> Floats:
    """The change of axes that leaves every uᵀw as it is, with w white and u uncorrelated."""
    root, turn = np.linalg.cholesky(of_insects.mean(axis=0)), np.eye(of_plants.shape[1])
    turn[1:, 1:] = root @ np.linalg.eigh(root.T @ of_plants.mean(axis=0)[1:, 1:] @ root)[1][:, ::-1]
    return turn


def _with_one(means: Floats, covariances: Floats) -> tuple[Floats, Floats]:
    return np.insert(means, 0, 1, axis=1), np.pad(covariances, ((0, 0), (1, 0), (1, 0)))


def _squares(means: Floats, covariances: Floats | float = 0) -> Floats:
    return means[:, :, None] * means[:, None] + covariances


def _flat(matrices: Floats) -> Floats:
    return matrices.reshape(len(matrices), -1)
