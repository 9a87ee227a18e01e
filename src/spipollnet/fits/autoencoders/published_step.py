"""The training step of BVGAE and fair-BVGAE, with its gradient written out."""

from collections.abc import Mapping

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.autoencoders.decoders import PublishedDecoder, balance
from spipollnet.fits.autoencoders.noise import noise
from spipollnet.fits.autoencoders.penalties import Dependence, mean_and_spread
from spipollnet.fits.autoencoders.steps import Convolutions, Weights, dependence
from spipollnet.fits.graph import Graph
from spipollnet.fits.kernels.operations import Normal, link_loss

ON_INSECTS = "insect_hsic"


class PublishedStep:
    def __init__(
        self, graph: Graph, decoder: PublishedDecoder, penalties: Mapping[str, Dependence]
    ) -> None:
        self._convolve = Convolutions(graph)
        self._signs = decoder.signs.numpy().astype(np.float32)
        self._levels = [
            (link_loss(links, decoder.likelihood, weight), 1 / total, choose_rows)
            for links, choose_rows in decoder.levels
            for weight, total in [balance(links)]
        ]
        self._penalties = [
            (name, dependence(penalty), penalty.select is mean_and_spread)
            for name, penalty in penalties.items()
        ]
        self._zeros = [np.zeros((n, len(self._signs)), np.float32) for n in graph.links.shape]

    def __call__(self, weights: Weights) -> tuple[dict[str, float], Weights]:
        sessions, insects, pull_back = self._convolve(weights)
        moments, draws = (sessions, insects), [np.empty_like(zeros) for zeros in self._zeros]
        laws = [
            Normal(side, noise(*draw.shape), zeros, draw)
            for side, zeros, draw in zip(moments, self._zeros, draws, strict=True)
        ]
        reconstruction, *of_draws = self._reconstruct(*draws)
        shares = [1 / len(side) / len(sessions) for side in moments]
        divergence = sum(share * law.divergence for share, law in zip(shares, laws, strict=True))
        losses = {"reconstruction": reconstruction, "kl": divergence}
        of_means, of_moments = list(self._zeros), None
        for name, penalty, with_spread in self._penalties:
            side = int(name == ON_INSECTS)
            if with_spread:
                losses[name], of_moments = penalty(sessions)
            else:
                losses[name], of_means[side] = penalty(laws[side].mean)
        of_sessions, of_insects = map(Normal.pull_back, laws, of_means, of_draws, shares)
        if of_moments is not None:
            of_sessions += of_moments
        return losses, pull_back(of_sessions, of_insects)

    def _reconstruct(self, sessions: Floats, insects: Floats) -> tuple[float, Floats, Floats]:
        (loss, share, _), signed = self._levels[0], insects * self._signs  # B has every session
        total, of_sessions, of_insects = loss(sessions, signed)
        total, of_sessions, of_insects = share * total, share * of_sessions, share * of_insects
        for loss, share, choose_rows in self._levels[1:]:
            rows = choose_rows()
            value, of_rows, of_columns = loss(sessions[rows], signed)
            total += share * value
            of_sessions[rows] += share * of_rows
            of_insects += share * of_columns
        return total, of_sessions, np.ascontiguousarray(of_insects * self._signs)
