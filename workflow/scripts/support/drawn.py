"""The inputs of the jobs that work on the draws of a model with intervals."""

from typing import Any

import xarray as xr

from spipollnet.arrays import Floats
from spipollnet.errors import InputError
from spipollnet.fits.checkpoints import load_fit
from spipollnet.fits.contract import Fit, JointDraws
from spipollnet.fits.ensemble import sound
from spipollnet.fits.graph import Graph
from spipollnet.network.matrices import Network
from spipollnet.network.storage import load_network


def load_interval_fit(inputs: Any) -> tuple[Fit, Network]:
    if not inputs.fits:
        raise InputError("This needs a model with intervals: add community to `models`.")
    network = load_network(inputs.matrices, inputs.sessions)
    return sound([load_fit(path, network) for path in inputs.fits])[0], network


def load_drawn(inputs: Any) -> tuple[JointDraws, Network, Graph, Floats]:
    """With the graph at the reference experience, and the same draws of the network."""
    fit, network = load_interval_fit(inputs)
    graph = Graph.of(network, fit.recipe.model)
    links = xr.open_dataset(inputs.predicted[0])["draws"].to_numpy()
    at_reference = graph.with_experience(fit.reference_experience(graph))
    return fit.joint_draws(graph, len(links)), network, at_reference, links
