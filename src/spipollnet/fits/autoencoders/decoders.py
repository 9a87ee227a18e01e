"""The published reconstruction loss (Anakok et al. 2024, sections 2.1.2 and 5.2)."""

from typing import Literal

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn

from spipollnet.arrays import Integers
from spipollnet.fits.autoencoders.encoders import Code
from spipollnet.fits.autoencoders.posterior import signature
from spipollnet.fits.graph import Graph
from spipollnet.fits.kernels.backend import Backend, Likelihood, LinkLoss
from spipollnet.network.incidence import plant_links


def balanced_loss(links: csr_array, likelihood: Likelihood, backend: Backend) -> LinkLoss:
    """Cross-entropy in which links and absences weigh a half each.

    With density ρ, this is the mean over cells, links weighted (1−ρ)/ρ, times 1/(2(1−ρ)).
    """
    absences = max(links.shape[0] * links.shape[1] - links.nnz, 1)
    summed = backend.link_loss(links, likelihood, absences / max(links.nnz, 1))
    return lambda rows, columns: summed(rows, columns) / (2 * absences)


class SessionSampler:
    """Draws one session of each plant."""

    def __init__(self, plant_of_session: Integers) -> None:
        sizes = np.unique(plant_of_session, return_counts=True)[1]
        self._by_plant = torch.from_numpy(np.argsort(plant_of_session, kind="stable"))
        self._sizes = torch.from_numpy(sizes)
        self._starts = self._sizes.cumsum(0) - self._sizes

    def __call__(self) -> Tensor:
        return self._by_plant[self._starts + torch.randint(2**62, self._sizes.shape) % self._sizes]


class PublishedDecoder(nn.Module):
    """The loss on B, plus the loss on B′ where sessions have plants."""

    signs: Tensor

    def __init__(
        self, graph: Graph, kind: Literal["distance", "signed"], dimension: int, backend: Backend
    ) -> None:
        super().__init__()
        likelihood: Likelihood = "distance" if kind == "distance" else "logit"
        signs = np.ones(dimension) if kind == "distance" else signature(dimension)
        self.register_buffer("signs", torch.tensor(signs), persistent=False)
        self.session_loss = balanced_loss(graph.links, likelihood, backend)
        self.plant_level = None
        if graph.sampling:
            sampled = np.unique(graph.sampling.plant_of_session, return_inverse=True)[1]
            plant_loss = balanced_loss(plant_links(graph.links, sampled), likelihood, backend)
            self.plant_level = plant_loss, SessionSampler(sampled)

    def forward(self, code: Code) -> Tensor:
        sessions, insects = code.sessions.draw, code.insects.draw * self.signs
        loss = self.session_loss(sessions, insects)
        if self.plant_level:
            plant_loss, one_per_plant = self.plant_level
            loss = loss + plant_loss(sessions[one_per_plant()], insects)
        return loss
