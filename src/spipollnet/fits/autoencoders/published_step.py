"""The training step of BVGAE and fair-BVGAE, with its gradient written out.

It gives the losses and gradients as the torch modules and autograd would, from the same random
numbers in the same order, and tests/fits/test_backends.py holds it to that. On these small
matrices, autograd's bookkeeping costs as much as the arithmetic.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
import torch

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.autoencoders.decoders import PublishedDecoder, balance
from spipollnet.fits.autoencoders.kernels import operations
from spipollnet.fits.autoencoders.noise import noise_seeds
from spipollnet.fits.autoencoders.penalties import Dependence, fourier_waves, mean_and_spread
from spipollnet.fits.graph import Graph
from spipollnet.fits.vectors.noise import standard_normal

ON_INSECTS = "insect_hsic"
Weights = dict[str, Floats]
"""By their names in the torch model."""


class _Drawn(NamedTuple):
    """The random numbers of one step. They depend on no weight, so they can be drawn ahead."""

    seeds: list[int]
    rows: list[Integers | slice]
    """The sessions that stand for the rows of each level."""
    waves: list[list[Floats]]


class PublishedStep:
    def __init__(
        self, graph: Graph, decoder: PublishedDecoder, penalties: Mapping[str, Dependence]
    ) -> None:
        self._convolve = _Convolutions(graph)
        self._signs = decoder.signs.numpy()
        self._samplers = [choose_rows for _, choose_rows in decoder.levels]
        self._levels = [
            (operations.link_loss(links, decoder.likelihood, weight), 1 / total)
            for links, _ in decoder.levels
            for weight, total in [balance(links)]
        ]
        self._penalties = [
            (
                name,
                operations.dependence(each.features, each.weight),
                each.select is mean_and_spread,
            )
            for name, each in penalties.items()
        ]
        self._waves = [
            (torch.empty(0, len(self._signs) * (1 + with_spread)), penalties[name].fourier_features)
            for name, _, with_spread in self._penalties
        ]
        self._zeros = [np.zeros((n, len(self._signs)), np.float32) for n in graph.links.shape]

    def draw(self) -> _Drawn:
        return _Drawn(
            noise_seeds(len(self._zeros)),
            [choose_rows() for choose_rows in self._samplers],
            [[part.numpy() for part in fourier_waves(*like)] for like in self._waves],
        )

    def __call__(self, weights: Weights, drawn: _Drawn) -> tuple[dict[str, float], Floats]:
        """Each loss, and the gradient of their sum as one vector."""
        sessions, insects, pull_back = self._convolve(weights)
        moments = sessions, insects
        laws = [
            operations.Normal(side, standard_normal(seed, *zeros.shape))
            for side, seed, zeros in zip(moments, drawn.seeds, self._zeros, strict=True)
        ]
        reconstruction, *of_draws = self._reconstruct(drawn.rows, *(law.draw for law in laws))
        shares = [1 / len(side) / len(sessions) for side in moments]
        divergence = sum(share * law.divergence for share, law in zip(shares, laws, strict=True))
        losses = {"reconstruction": reconstruction, "kl": divergence}
        of_means, of_moments = list(self._zeros), None
        for (name, estimate, with_spread), waves in zip(self._penalties, drawn.waves, strict=True):
            side = int(name == ON_INSECTS)
            if with_spread:
                losses[name], of_moments = estimate(sessions, *waves)
            else:
                losses[name], of_means[side] = estimate(laws[side].mean, *waves)
        of_sessions, of_insects = map(operations.Normal.pull_back, laws, of_means, of_draws, shares)
        if of_moments is not None:
            of_sessions += of_moments
        gradients = pull_back(of_sessions, of_insects)
        return losses, np.concatenate([gradients[name] for name in weights], axis=None)

    def _reconstruct(
        self, chosen: list[Integers | slice], sessions: Floats, insects: Floats
    ) -> tuple[float, Floats, Floats]:
        (loss, share), signed = self._levels[0], insects * self._signs  # B has every session
        total, of_sessions, of_insects = loss(sessions, signed)
        total, of_sessions, of_insects = share * total, share * of_sessions, share * of_insects
        for (loss, share), rows in zip(self._levels[1:], chosen[1:], strict=True):
            value, of_rows, of_columns = loss(sessions[rows], signed)
            total += share * value
            of_sessions[rows] += share * of_rows
            of_insects += share * of_columns
        return total, of_sessions, np.ascontiguousarray(of_insects * self._signs)


class _Convolutions:
    """`BipartiteEncoder.convolve`."""

    def __init__(self, graph: Graph) -> None:
        normalised = graph.normalised_links
        self._to_sessions = operations.product(normalised)
        self._through_sessions = operations.round_trip(normalised)
        self._features = (normalised.T @ graph.features).toarray().astype(np.float32)

    def __call__(self, w: Weights) -> tuple[Floats, Floats, Callable[[Floats, Floats], Weights]]:
        session_output, insect_output = w["encoder.session_output"], w["encoder.insect_output"]
        on_insects = np.maximum(self._features @ w["encoder.session_input"], 0)
        sessions, from_sessions = self._to_sessions(on_insects @ session_output)
        hidden, from_hidden = self._through_sessions(w["encoder.insect_input"])

        def pull_back(of_sessions: Floats, of_insects: Floats) -> Weights:
            gathered = from_sessions(of_sessions)
            through_relu = gathered @ session_output.T * (on_insects > 0)
            return {
                "encoder.session_input": self._features.T @ through_relu,
                "encoder.session_output": on_insects.T @ gathered,
                "encoder.insect_input": from_hidden(of_insects @ insect_output.T),
                "encoder.insect_output": hidden.T @ of_insects,
            }

        return sessions, hidden @ insect_output, pull_back
