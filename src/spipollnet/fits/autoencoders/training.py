"""The one training loop."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor, nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from spipollnet.arrays import Floats
from spipollnet.config.models import Device, Recipe
from spipollnet.errors import InputError
from spipollnet.fits.autoencoders.kernels.dense import DenseBackend
from spipollnet.fits.autoencoders.kernels.fused import Backend, FusedBackend
from spipollnet.fits.autoencoders.posterior import Latent
from spipollnet.fits.autoencoders.published_step import PublishedStep
from spipollnet.fits.contract import Progress
from spipollnet.fits.graph import Graph

_MEMORY_OF_MEANS, _MEMORY_OF_SQUARES, _EPSILON = 0.9, 0.999, 1e-8
_DRAWN_AHEAD = 50
"""A step pushes torch's code out of the processor's cache, which makes a lone call of it slow."""

Loss = Callable[[Any], Tensor]
"""Of the encoder's code. If it is a torch module, its weights are trained too."""


class Model(nn.Module):
    """An encoder, a decoder and penalties."""

    def __init__(self, encoder: nn.Module, decoder: Loss, penalties: Mapping[str, Loss]) -> None:
        super().__init__()
        self.encoder = encoder
        self.decoder = decoder
        self.losses = {"reconstruction": decoder, **penalties}
        self.trained = nn.ModuleList(p for p in penalties.values() if isinstance(p, nn.Module))
        self.step: PublishedStep | None = None
        """Training uses it, if there is one, in place of `forward` and autograd."""

    def forward(self) -> dict[str, Tensor]:
        code = self.encoder()
        return {name: loss(code) for name, loss in self.losses.items()}


class Adam:
    """Adam (Kingma and Ba 2015), on one vector of which the weights become views.

    `torch.optim.Adam` takes the same steps, but imports torch's compiler, which costs each job
    seconds, and spends more time on its hooks than these small weights need for the step itself.
    """

    def __init__(self, module: nn.Module) -> None:
        self._weights: list[Tensor] = list(module.parameters())
        vector = parameters_to_vector(self._weights).detach()
        vector_to_parameters(vector, self._weights)
        # The same arithmetic serves both, and numpy's calls cost a fraction of torch's.
        self._as_array: Callable[[Any], Any] = np.asarray if vector.is_cpu else torch.as_tensor
        self._vector = self._as_array(vector)
        self._means, self._squares = (self._as_array(torch.zeros_like(vector)) for _ in range(2))
        self._steps = 0

    def gradient(self, loss: Tensor) -> Tensor:
        gradients = torch.autograd.grad(loss, self._weights, materialize_grads=True)
        return torch.cat([gradient.ravel() for gradient in gradients])

    def descend(self, gradient: Tensor | Floats, learning_rate: float) -> None:
        self._steps += 1
        of_roots = math.sqrt(1 - _MEMORY_OF_SQUARES**self._steps)
        rate = learning_rate * of_roots / (1 - _MEMORY_OF_MEANS**self._steps)
        slopes = self._as_array(gradient)
        with np.errstate(all="ignore"):  # a fit that diverges says so in its losses
            self._means += (1 - _MEMORY_OF_MEANS) * (slopes - self._means)
            self._squares += (1 - _MEMORY_OF_SQUARES) * (slopes * slopes - self._squares)
            self._vector -= rate * self._means / (self._squares**0.5 + _EPSILON * of_roots)


def built(
    build: Callable[[Graph, Recipe, Backend], Model],
    graph: Graph,
    recipe: Recipe,
    backend: Backend | None = None,
) -> Model:
    backend = backend or _backend_for(recipe.device)
    return build(graph, recipe, backend).to(backend.device, backend.dtype)


def _backend_for(device: Device) -> Backend:
    if device == "cpu":
        return FusedBackend()
    if not torch.cuda.is_available():
        raise InputError("training.device is cuda, but torch finds no GPU. Set it to cpu.")
    return DenseBackend(torch.device(device))


def learnt(model: Model) -> tuple[Latent, Latent, dict[str, Floats]]:
    """The sessions, the insects and the weights."""
    with torch.no_grad():
        sessions, insects = (
            Latent(as_array(side.mean), as_array(side.sd)) for side in model.eval().encoder()
        )
    return sessions, insects, {name: w.cpu().numpy() for name, w in model.state_dict().items()}


def as_array(tensor: Tensor) -> Floats:
    return tensor.detach().cpu().double().numpy()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed torch and hold it to one thread, on which its sums come out the same every time."""
    threads = torch.get_num_threads()
    # Left to itself, fork_rng starts CUDA, which fails where the driver is old.
    with torch.random.fork_rng(devices=[]), threadpool_limits(1):
        torch.manual_seed(seed)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)  # arithmetic on denormal numbers is many times slower
        try:
            yield
        finally:
            torch.set_flush_denormal(False)
            torch.set_num_threads(threads)


def train(
    model: Model,
    epochs: int,
    learning_rate: float,
    *,
    settle: bool = False,
    progress: Progress | None = None,
) -> dict[str, Floats]:
    """Take `epochs` full-batch steps, or stop at a loss that is not finite. Returns each loss.

    With `settle`, the learning rate falls to zero over the last third of the steps.
    """
    optimiser = Adam(model)
    history = []
    for epoch, (losses, gradient) in enumerate(evaluations(model, optimiser, epochs)):
        history.append(list(losses.values()))
        if not math.isfinite(sum(history[-1])):
            break
        share = min(1.0, 3 * (1 - epoch / epochs)) if settle else 1.0
        optimiser.descend(gradient, share * learning_rate)
        if progress:
            progress(epoch + 1, epochs)
    return dict(zip(losses, np.array(history).T, strict=True))


def evaluations(
    model: Model, optimiser: Adam, count: int
) -> Iterator[tuple[dict[str, float], Tensor | Floats]]:
    """Each loss, and the gradient of their sum as one vector, at the weights of the moment."""
    if (step := model.step) is None:
        for _ in range(count):
            losses = model()
            terms = torch.stack(list(losses.values()))
            yield dict(zip(losses, terms.tolist(), strict=True)), optimiser.gradient(terms.sum())
        return
    weights = {name: weight.detach().numpy() for name, weight in model.named_parameters()}
    evaluate = np.errstate(all="ignore")(step)  # a fit that diverges says so in its losses
    for done in range(0, count, _DRAWN_AHEAD):
        for drawn in [step.draw() for _ in range(min(_DRAWN_AHEAD, count - done))]:
            yield evaluate(weights, drawn)
