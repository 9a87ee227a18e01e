"""What every auto-encoder learns, as plain arrays."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.contract import Fit
from spipollnet.fits.graph import Graph

ANAKOK_2024 = (
    "Anakok, E., Barbillon, P., Fontaine, C. and Thébault, E. (2024). Bipartite graph variational "
    "auto-encoder with fair latent representation to account for sampling bias in ecological "
    "networks. arXiv:2403.02011."
)
_EPOCHS_TO_JUDGE = 100
_SESSIONS_TO_JUDGE = 2000


@dataclass(frozen=True)
class Latent:
    """q(Z) = N(μ, diag σ²), one row per node."""

    mean: Floats
    sd: Floats

    def __getitem__(self, rows: slice) -> "Latent":
        return Latent(self.mean[rows], self.sd[rows])

    def drawn(self, generator: np.random.Generator) -> "Latent":
        """One draw of Z, as a point mass."""
        return Latent(generator.normal(self.mean, self.sd), np.zeros_like(self.sd))


@dataclass(frozen=True)
class LatentFit(Fit):
    sessions: Latent
    insects: Latent
    weights: dict[str, Floats]

    def positions(self) -> tuple[Floats, Floats]:
        return self.sessions.mean, self.insects.mean

    def judged(self, graph: Graph) -> Self:
        """With its status. It has collapsed if it scores its links no higher than other cells."""
        latent = [self.sessions.mean, self.sessions.sd, self.insects.mean, self.insects.sd]
        if not all(np.isfinite(values).all() for values in [*latent, *self.history.values()]):
            return replace(self, status="diverged")
        some = slice(None, None, -(-graph.links.shape[0] // _SESSIONS_TO_JUDGE))
        scores, linked = self.predictor(graph)(some), graph.links[some].toarray() > 0
        if self.recipe.epochs < _EPOCHS_TO_JUDGE or linked.all() or not linked.any():
            return self
        learnt = scores[linked].mean() > (1 + 1e-3) * scores[~linked].mean()
        return self if learnt else replace(self, status="collapsed")


def signature(dimension: int) -> Floats:
    """diag(+1, …, +1, −1, …, −1) of the signed decoder."""
    return np.where(np.arange(dimension) < dimension / 2, 1.0, -1.0)
