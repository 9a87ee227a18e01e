"""A trial: one split of the links, which every model and baseline shares."""

from dataclasses import dataclass, replace
from functools import cached_property

from scipy.sparse import csr_array

from spipollnet.evaluation.splits import Split, split_links, training_links
from spipollnet.fits.graph import Graph
from spipollnet.network.matrices import Network
from spipollnet.seeds import derive_seed, generator_for


@dataclass(frozen=True)
class Trial:
    network: Network
    seed: int
    number: int
    training: csr_array

    @classmethod
    def of(cls, network: Network, seed: int, number: int) -> "Trial":
        training = training_links(network.links, generator_for(seed, "split", number))
        return cls(network, seed, number, training)

    @cached_property
    def split(self) -> Split:
        return split_links(self.network.links, generator_for(self.seed, "split", self.number))

    def training_graph(self, model: str) -> Graph:
        """All that a model sees of this trial."""
        return replace(Graph.of(self.network, model), links=self.training)

    def restart_seed(self, restart: int) -> int:
        return derive_seed(self.seed, "restart", self.number, restart)
