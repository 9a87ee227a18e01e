"""The sources that a finding may hang on."""

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.contract import Influence, SourceKind
from spipollnet.network.matrices import Network


def _projects(network: Network) -> Integers:
    """A code for each session. Those that name no project count as one."""
    if "project" not in network.sessions:
        return np.zeros(len(network.sessions), int)
    return pd.factorize(network.sessions["project"], use_na_sentinel=False)[0]


def sources_of(network: Network) -> dict[SourceKind, Integers]:
    """Each session's code, for the kinds of which the survey has more than one."""
    kinds: dict[SourceKind, Integers] = {
        "year": network.year_of_session,
        "project": _projects(network),
        "observer": network.observer_of_session,
    }
    return {kind: codes for kind, codes in kinds.items() if np.ptp(codes)}


def of_lopsided(network: Network, weights: Floats, findings: int) -> list[Influence]:
    """How little is left of a contrast without the observer or project that made most of one side.

    `weights` are those of the survey's own sessions. One step from the fit does not see this, as
    that source's own effect has taken up its records.
    """
    found = []
    for kind, codes in sources_of(network).items():
        if kind != "year":
            sides = [np.bincount(codes, (sign * weights).clip(min=0)) for sign in (1, -1)]
            left = np.array([1 - side / max(side.sum(), 1e-30) for side in sides])
            widening = np.sqrt((1 / left.clip(min=1e-6)).mean(axis=0).max())
            none = np.zeros((1, findings))
            found.append(Influence(kind, none.astype(int), none, none + widening))
    return found


def values_per_pair(network: Network, of_session: Integers) -> Integers:
    """For each pair, plant after plant, how many different values its records have."""
    session, insect = network.links.nonzero()
    pair = network.plant_of_session[session] * len(network.insects) + insect
    seen = pd.DataFrame({"pair": pair, "value": of_session[session]}).drop_duplicates()
    return np.bincount(seen["pair"], minlength=len(network.plants) * len(network.insects))
