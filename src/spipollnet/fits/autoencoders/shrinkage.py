"""Weights whose shrinkage is learnt from the data."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.autoencoders.encoders import Gaussian
from spipollnet.fits.autoencoders.noise import noise_like

_FIRST_SD = 0.05


class ShrunkWeights(nn.Module):
    """Variational weights under N(0, τ²), with one τ for each column and group of rows.

    τ² is held at its optimum, the mean of m² + sd² over the group (empirical Bayes). A covariate
    that explains nothing is thus switched off, with no constant to tune.
    """

    members: Tensor

    def __init__(self, groups: Integers, columns: int, first_spread: float = 0.0) -> None:
        super().__init__()
        members = np.unique(groups)[:, None] == groups
        self.register_buffer(
            "members", torch.tensor(members, dtype=torch.float32), persistent=False
        )
        self.mean = nn.Parameter(first_spread * torch.randn(len(groups), columns))
        self.log_sd = nn.Parameter(torch.full_like(self.mean, math.log(_FIRST_SD)))

    def forward(self) -> Tensor:
        """A draw while training, and the mean afterwards."""
        if not self.training:
            return self.mean
        return torch.addcmul(self.mean, self.log_sd.exp(), noise_like(self.mean))

    def divergence(self) -> Tensor:
        sizes = self.members.sum(dim=1, keepdim=True)
        variances = self.members @ (self.mean.square() + (2 * self.log_sd).exp()) / sizes
        return (sizes * variances.log()).sum() / 2 - self.log_sd.sum()


def pooled_divergence(nodes: Gaussian) -> Tensor:
    """KL from the normal prior that fits these nodes best, so that rare ones lean on the others."""
    variances = nodes.mean.var(dim=0, correction=0) + nodes.sd.square().mean(dim=0)
    return len(nodes.mean) * variances.log().sum() / 2 - nodes.log_sd.sum()


class ShrunkDraws:
    """Several `ShrunkWeights` for a hand-written step, which are worked on as one vector."""

    def __init__(self, parts: Sequence[tuple[Integers, int]]) -> None:
        """Each part is the group of each row, numbered without gaps, and the number of columns."""
        self.shapes = [(len(groups), columns) for groups, columns in parts]
        self._ends = np.cumsum([0, *map(math.prod, self.shapes)]).tolist()
        pools = [
            first + groups[:, None] * columns + np.arange(columns)
            for first, (groups, columns) in zip(self._ends, parts, strict=False)
        ]
        _, self._pool, self._sizes = np.unique(
            _joined(pools), return_inverse=True, return_counts=True
        )

    def __call__(
        self, means: Iterable[Floats], log_sds: Iterable[Floats], noises: Iterable[Floats]
    ) -> tuple[list[Floats], float, Callable[..., tuple[list[Floats], list[Floats]]]]:
        """The draws, their divergence, and a function of the gradients for the draws.

        It gives those for the means and the log sds, with those of the divergence.
        """
        mean, log_sd = _joined(means), _joined(log_sds)
        sd = np.exp(log_sd)
        offset, variance = sd * _joined(noises), sd * sd
        priors = np.bincount(self._pool, mean * mean + variance) / self._sizes
        precision = (1 / priors).astype(np.float32)[self._pool]

        def pull_back(*of_draws: Floats) -> tuple[list[Floats], list[Floats]]:
            of_draw = _joined(of_draws)
            of_log_sd = of_draw * offset + variance * precision - 1
            return self._split(of_draw + mean * precision), self._split(of_log_sd)

        divergence = float(self._sizes @ np.log(priors) / 2 - log_sd.sum())
        return self._split(mean + offset), divergence, pull_back

    def _split(self, vector: Floats) -> list[Floats]:
        spans = zip(pairwise(self._ends), self.shapes, strict=True)
        return [vector[start:end].reshape(shape) for (start, end), shape in spans]


def _joined(parts: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate(list(parts), axis=None)
