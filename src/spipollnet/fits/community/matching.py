"""Latent traits of plants, by variational factorisation of the plant-insect effects.

Each pair's effect is uₚᵀwⱼ plus a remainder, which is integrated out. Traits that the data do not
support shrink to nothing (automatic relevance determination) and are dropped.
"""

from dataclasses import dataclass

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.network.incidence import one_hot

_MOST_TRAITS, _ROUNDS = 12, 20
_FIRST_REMAINDER, _LEAST_REMAINDER = 0.1, 0.01
_LEAST_SIGNAL = 0.02


@dataclass(frozen=True)
class Traits:
    means: Floats
    """Plants × traits."""
    covariances: Floats

    @classmethod
    def none(cls, plants: int) -> "Traits":
        return cls(np.zeros((plants, 0)), np.zeros((plants, 0, 0)))

    def doubt(self, squares: Floats) -> Floats:
        """τ, plants × insects: the variance that the error in u gives uᵀw. `squares` is E wwᵀ."""
        return _flat(self.covariances) @ _flat(squares).T


def find_traits(information: Floats, natural: Floats, scales: Floats, order: Integers) -> Traits:
    """From each pair's information g, and g times its unshrunk effect, as plants × insects.

    `scales` multiplies the variance of each insect's remainders.
    """
    plants, insects = information.shape
    rank, remainder = min(_MOST_TRAITS, min(plants, insects) // 3), _FIRST_REMAINDER
    left, strengths, _ = np.linalg.svd(natural / (information + 1), full_matrices=False)
    u, u_cov = left[:, :rank] * strengths[:rank] / np.sqrt(insects), np.zeros((plants, rank, rank))
    members, centres = one_hot(order).toarray(), np.zeros((insects, rank))
    relevance = (u**2).mean(axis=0) + 1e-6
    for _ in range(_ROUNDS):
        if not len(relevance):
            break
        kept = 1 / (1 + remainder * scales * information)
        weight, score = information * kept, natural * kept
        w, w_cov = _regress(weight.T, score.T @ u + centres, _squares(u, u_cov), 1 + 0 * relevance)
        u, u_cov = _regress(weight, score @ w, _squares(w, w_cov), relevance)

        unsure = _flat(u_cov) @ _flat(_squares(w, w_cov)).T + _flat(_squares(u, 0)) @ _flat(w_cov).T
        misfit = (scales * (score - weight * (u @ w.T)) ** 2).sum()
        expected = (scales * weight * (1 - weight * unsure).clip(min=0.05)).sum()
        remainder = max(remainder * misfit / expected, _LEAST_REMAINDER)

        centres = members @ (members.T @ w / (members.sum(axis=0)[:, None] + 1))
        turn = _whitening(
            _squares(w - centres, w_cov).mean(axis=0), _squares(u, u_cov).mean(axis=0)
        )
        u, u_cov, centres = u @ turn, turn.T @ u_cov @ turn, centres @ np.linalg.inv(turn).T
        relevance = _squares(u, u_cov).mean(axis=0).diagonal()
        alive = (u**2).mean(axis=0) > _LEAST_SIGNAL * relevance
        u, u_cov, centres = u[:, alive], u_cov[:, alive][:, :, alive], centres[:, alive]
        relevance = relevance[alive]
    return (
        Traits(u, _covariances(u, weight, score, centres, relevance))
        if u.size
        else Traits.none(plants)
    )


def _covariances(
    u: Floats, weight: Floats, score: Floats, centres: Floats, relevance: Floats
) -> Floats:
    """Cov uₚ with w integrated out. The variational one counts the error in w as information."""
    w, w_cov = _regress(weight.T, score.T @ u + centres, _squares(u, 0), np.ones(u.shape[1]))
    left = 1 - weight * (_flat(_squares(u, 0)) @ _flat(w_cov).T)
    return _regress(weight * left, score @ w, _squares(w, 0), relevance)[1]


def _regress(
    weight: Floats, score: Floats, squares: Floats, prior: Floats
) -> tuple[Floats, Floats]:
    """One side's means and covariances, given the other side's second moments."""
    rank = len(prior)
    covariance = np.linalg.inv(
        (weight @ _flat(squares)).reshape(-1, rank, rank) + np.diag(1 / prior)
    )
    return (covariance @ score[:, :, None])[:, :, 0], covariance


def _whitening(of_insects: Floats, of_plants: Floats) -> Floats:
    """The change of axes that leaves every uᵀw as it is, with w white and u uncorrelated."""
    root = np.linalg.cholesky(of_insects)
    return root @ np.linalg.eigh(root.T @ of_plants @ root)[1][:, ::-1]


def _squares(means: Floats, covariances: Floats | float) -> Floats:
    return means[:, :, None] * means[:, None] + covariances


def _flat(matrices: Floats) -> Floats:
    return matrices.reshape(len(matrices), matrices.shape[1] ** 2)
