"""Several fits of one model, of which only the sound ones count."""

from collections.abc import Sequence

import numpy as np
import xarray as xr

from spipollnet.arrays import Floats, interval_of
from spipollnet.errors import InputError
from spipollnet.fits.contract import DRAWS, Fit
from spipollnet.fits.graph import Graph
from spipollnet.network.matrices import Network


def sound(fits: Sequence[Fit]) -> list[Fit]:
    models = list(dict.fromkeys(fit.recipe.model for fit in fits))
    if len(models) != 1:
        found = f"fits of {' and '.join(models)}" if models else "no fit"
        raise InputError(f"A network needs fits of one model, and was given {found}.")
    if usable := [fit for fit in fits if fit.status == "ok"]:
        return usable
    fates = " or ".join(sorted({fit.status for fit in fits}))
    raise InputError(
        f"Every fit of {models[0]} {fates}, so it gives no network. Lower its learning_rate (or "
        "fair_bvgae.delta), if it has one, or take it out of `models`."
    )


def predict_networks(fits: Sequence[Fit], network: Network) -> xr.Dataset:
    """P̃ᵀB̂ of each sound fit: `cells`, and for probabilities also `as_recorded`.

    The second leaves each session at its observer's own experience. A model with intervals adds
    joint `draws`, and their `low` and `high`.
    """
    fits = sound(fits)
    graph = Graph.of(network, fits[0].recipe.model)
    views = {"cells": [fit.network(graph) for fit in fits]}
    if fits[0].kind.gives_probabilities:
        views["as_recorded"] = [graph.plant_means(fit.uncorrected_predictor(graph)) for fit in fits]
    predicted = xr.Dataset(
        {name: (("fit", "plant", "insect"), np.array(cells)) for name, cells in views.items()},
        {"plant": list(network.plants.index), "insect": list(network.insects.index)},
        {"participations": 10 ** fits[0].reference_experience(graph)},
    )
    if fits[0].kind.intervals:
        draws = fits[0].network_draws(graph, DRAWS)
        predicted["draws"] = ("draw", "plant", "insect"), draws
        for name, bound in zip(("low", "high"), interval_of(draws), strict=True):
            predicted[name] = ("plant", "insect"), bound
    return predicted


def estimates_of(predicted: xr.Dataset) -> Floats:
    """The network, its low and its high. The last two are NaN for a model without intervals."""
    cells = predicted["cells"].mean("fit")
    return np.array([cells, *(predicted.get(name, cells * np.nan) for name in ("low", "high"))])
