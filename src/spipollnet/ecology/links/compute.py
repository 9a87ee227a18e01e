"""Every plant-insect pair: how sure it is, and what it rests on."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from spipollnet.arrays import Floats
from spipollnet.ecology.common.identification import misnamed_insects
from spipollnet.ecology.common.sources import values_per_pair
from spipollnet.ecology.links.liking import LIKING, link_liking
from spipollnet.ecology.links.shares import observed_shares
from spipollnet.ecology.links.sureness import SURENESS, link_sureness
from spipollnet.evaluation.advice import Advice
from spipollnet.fits.contract import DRAWS, Fit
from spipollnet.fits.ensemble import estimates_of
from spipollnet.network.matrices import Network
from spipollnet.prose import counted, listed

ESTIMATES = ["probability", "low", "high"]
SHARES = ["share", "share_low", "share_high"]
_MOST_NAMED = 3


def list_links(
    network: Network,
    sightings: pd.DataFrame,
    intervals: Mapping[str, xr.Dataset],
    advice: Advice,
    any_fit: Fit | None = None,
) -> dict[str, Any]:
    """`any_fit` is the one behind `intervals`. Without it, no link is judged."""
    model = next(iter(intervals), "")
    estimates, sureness = estimates_of(intervals[model]) if model else None, None
    liking = None
    if any_fit and estimates is not None:
        draws = any_fit.joint_draws(network, DRAWS)
        liking, influences = link_liking(draws, estimates[0]), draws.influence_on_links()
        del draws  # or the largest surveys would hold two sets at once
        sureness = link_sureness(network, intervals[model]["draws"].to_numpy(), influences)
    return {
        "links": link_table(network, estimates, model, advice, sureness, liking),
        "notes_on_links": notes_on_names(network, sightings),
    }


def notes_on_names(network: Network, sightings: pd.DataFrame) -> list[str]:
    """A species that waits at its genus for some years seems rarer than it is on every plant."""
    records = pd.Series(network.links.sum(axis=0), network.insects.index)
    changed = records[misnamed_insects(network, sightings) != ""]
    names = changed.sort_values(ascending=False, kind="stable").index.tolist()
    return [
        f"The way that {counted(len(names), 'insect')} {'were' if len(names) > 1 else 'was'} named "
        f"or confirmed changed over the years: {listed(names, _MOST_NAMED)}. A link's chance is "
        "that of a record under that name, over all the years, so it is too low for a species "
        "that often went unnamed. To avoid that, end survey.years sooner, or set "
        "survey.insect_rank to genus."
    ] * bool(names)


def link_table(
    network: Network,
    estimates: Floats | None = None,
    model: str = "",
    advice: Advice | None = None,
    sureness: pd.DataFrame | None = None,
    liking: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """`estimates` is `ESTIMATES` × plants × insects, from `model`. The surest links come first.

    Given `advice`, the estimates decide that order only if their model is the advised one.
    """
    plant, insect = np.indices(network.counts.shape).reshape(2, -1)
    values = np.full((3, len(plant)), np.nan) if estimates is None else estimates.reshape(3, -1)
    table = pd.DataFrame(
        {
            "plant": network.plants.index[plant],
            "insect": network.insects.index[insect],
            **dict(zip(ESTIMATES, values, strict=True)),
            "sessions": network.sessions_per_plant[plant],
            "records": network.counts.ravel(),
            "observers": values_per_pair(network, network.observer_of_session),
            "years": values_per_pair(network, network.year_of_session),
            "plant_order": network.plants.to_numpy()[plant],
            "insect_order": network.insects.to_numpy()[insect],
            **dict(zip(SHARES, observed_shares(network).reshape(3, -1), strict=True)),
        }
    )
    verdict = advice.standing(model) if advice and model else ""
    keys = ["sure", "low_without", "low"] * (verdict in ("", "advised")) + ["observers", "records"]
    table = table.assign(model=model, verdict=verdict)
    table = table.join(pd.DataFrame(columns=SURENESS) if sureness is None else sureness)
    table = table.join(pd.DataFrame(columns=LIKING) if liking is None else liking)
    return table.sort_values(keys, ascending=False, ignore_index=True)
