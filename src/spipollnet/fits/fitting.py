"""One fit, from a graph and a recipe."""

from spipollnet.config.models import Recipe
from spipollnet.fits.contract import Fit, Progress, class_of
from spipollnet.fits.graph import Graph


def fit_model(graph: Graph, recipe: Recipe, seed: int, progress: Progress | None = None) -> Fit:
    """Train on `graph.links`. A failed fit is returned too, and says so in its `status`."""
    return class_of(recipe.model).train(graph, recipe, seed, progress)
