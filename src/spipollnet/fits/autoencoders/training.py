"""The one training loop."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor, nn
from torch.optim.adam import adam

from spipollnet.arrays import Floats
from spipollnet.config.models import Device, Recipe
from spipollnet.errors import InputError
from spipollnet.fits.autoencoders.posterior import Latent
from spipollnet.fits.contract import Progress
from spipollnet.fits.graph import Graph
from spipollnet.fits.kernels.backend import Backend
from spipollnet.fits.kernels.dense import DenseBackend
from spipollnet.fits.kernels.fused import FusedBackend


class Model(nn.Module):
    """An encoder, a decoder and penalties. The last two turn the encoder's code into losses."""

    def __init__(
        self, encoder: nn.Module, decoder: nn.Module, penalties: Mapping[str, nn.Module]
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.decoder = decoder
        self.penalties = nn.ModuleDict(penalties)

    def forward(self) -> dict[str, Tensor]:
        code = self.encoder()
        losses = {"reconstruction": self.decoder(code)}
        return losses | {name: penalty(code) for name, penalty in self.penalties.items()}


class Adam:
    """Torch's fused Adam step, called directly.

    `torch.optim.Adam` takes the same steps, but imports torch's compiler, which costs each job
    seconds, and spends more time on its hooks than these small weights need for the step itself.
    """

    def __init__(self, module: nn.Module) -> None:
        self._weights: list[Tensor] = list(module.parameters())
        self._means = [torch.zeros_like(weight) for weight in self._weights]
        self._squares = [torch.zeros_like(weight) for weight in self._weights]
        self._steps = [torch.zeros((), device=weight.device) for weight in self._weights]

    def descend(self, loss: Tensor, learning_rate: float) -> None:
        gradients = torch.autograd.grad(loss, self._weights, materialize_grads=True)
        with torch.no_grad():
            adam(
                self._weights,
                [gradient.contiguous() for gradient in gradients],
                self._means,
                self._squares,
                [],
                self._steps,
                fused=True,
                amsgrad=False,
                beta1=0.9,
                beta2=0.999,
                lr=learning_rate,
                weight_decay=0.0,
                eps=1e-8,
                maximize=False,
            )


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
    with torch.random.fork_rng(), threadpool_limits(1):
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
    for epoch in range(epochs):
        losses = model()
        terms = torch.stack(list(losses.values()))
        history.append(terms.tolist())
        if not math.isfinite(sum(history[-1])):
            break
        share = min(1.0, 3 * (1 - epoch / epochs)) if settle else 1.0
        optimiser.descend(terms.sum(), share * learning_rate)
        if progress:
            progress(epoch + 1, epochs)
    return dict(zip(losses, np.array(history).T, strict=True))
