"""A trial: one split of the links, which every model and baseline shares."""

from dataclasses import dataclass, replace

import numpy as np

from spipollnet.evaluation.splits import Split, split_links, training_links
from spipollnet.fits.graph import Graph
from spipollnet.network.matrices import Network
from spipollnet.seeds import derive_seed, generator_for


@dataclass(frozen=True)
class Trial:
    network: Network
    seed: int
    number: int
    split: Split

    @classmethod
    def of(cls, network: Network, seed: int, number: int) -> "Trial":
        return cls(
            network, seed, number, split_links(network.links, _split_generator(seed, number))
        )

    def training_graph(self, model: str) -> Graph:
        """All that a model sees of this trial."""
        return replace(Graph.of(self.network, model), links=self.split.training)

    def restart_seed(self, restart: int) -> int:
        return _restart_seed(self.seed, self.number, restart)


def restart_of(
    network: Network, model: str, seed: int, trial: int, restart: int
) -> tuple[Graph, int]:
    """A trial's `training_graph` and `restart_seed`, for a job that scores nothing."""
    links = training_links(network.links, _split_generator(seed, trial))
    return replace(Graph.of(network, model), links=links), _restart_seed(seed, trial, restart)


def _split_generator(seed: int, trial: int) -> np.random.Generator:
    return generator_for(seed, "split", trial)


def _restart_seed(seed: int, trial: int, restart: int) -> int:
    return derive_seed(seed, "restart", trial, restart)
