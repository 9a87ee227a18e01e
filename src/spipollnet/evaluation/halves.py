"""Two halves of the observers. Each is fitted alone, and predicts the other."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spipollnet.arrays import Integers
from spipollnet.config.models import Recipe
from spipollnet.evaluation.holdout import unseen_scores
from spipollnet.fits.contract import Fit, Progress
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.matrices import Network
from spipollnet.seeds import derive_seed, generator_for

HALVES = (1, 2)
FEWEST_PROJECTS = 10


def deal_halves(network: Network, seed: int) -> Integers:
    """The half of each session. With a single observer, all are in one.

    Sources are paired by size and a coin parts each pair. A few people make most sessions, so a
    plain shuffle would often leave one half with little.
    """
    source = _sources(network)
    generator, sizes = generator_for(seed, "halves"), np.bincount(source)
    place = np.argsort(np.lexsort((generator.random(len(sizes)), -sizes)))
    coins = generator.integers(2, size=len(sizes))
    return 1 + (place + coins[place // 2])[source] % 2


def fit_half(
    network: Network, recipe: Recipe, seed: int, half: int, progress: Progress | None = None
) -> tuple[Fit | None, dict[str, str | float]]:
    """Its fit, if the survey can be halved, and how that predicts the other half."""
    row: dict[str, str | float] = {"held_out": "observers", "model": recipe.model, "trial": half}
    inside: NDArray[np.bool_] = deal_halves(network, seed) == half
    if inside.all() or not inside.any():
        return None, row | {"status": "single observer"}
    graph = Graph.of(network, recipe.model)
    training, unseen = (graph.take(np.flatnonzero(rows)) for rows in (inside, ~inside))
    if not training.links.count_nonzero():
        return None, row | {"status": "no record"}
    fit = fit_model(training, recipe.for_a_check, derive_seed(seed, "half", half), progress)
    return fit, row | unseen_scores(fit, training, unseen, generator_for(seed, "half", half))


def halves_are_of_projects(network: Network) -> bool:
    return not np.array_equal(_sources(network), network.observer_of_session)


def _sources(network: Network) -> Integers:
    """Whole projects, as their people share a protocol, unless they are few or one is most."""
    observer = network.observer_of_session
    if "project" not in network.sessions:
        return observer
    project, names = pd.factorize(network.sessions["project"].replace("", None), sort=True)
    source = np.unique(np.where(project < 0, -1 - observer, project), return_inverse=True)[1]
    are_enough = len(names) >= FEWEST_PROJECTS and np.bincount(source).max() <= len(source) / 2
    return source if are_enough else observer
