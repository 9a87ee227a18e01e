"""One mix of sessions, moved to each cell and given the weather and the land cover there."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats
from spipollnet.climate.joining import join_climate
from spipollnet.config.inputs import ClimateSettings
from spipollnet.config.land_cover import LandCoverSettings
from spipollnet.ecology.common.cells import held_in_columns
from spipollnet.ecology.common.mix import evenly_spread
from spipollnet.ecology.maps.grid import POINTS, Grid
from spipollnet.ecology.maps.limits import SESSIONS_IN_MIX
from spipollnet.globe import KM_PER_DEGREE
from spipollnet.land_cover.joining import join_land_cover
from spipollnet.land_cover.rasters import inspect_raster
from spipollnet.network.matrices import Network

_MOST_PIXELS_ACROSS = 100


def moved_sessions(network: Network, grid: Grid) -> pd.DataFrame:
    """The mix for each `map_cell` in turn, spread over its points."""
    mix = evenly_spread(network, np.arange(len(network.sessions)), SESSIONS_IN_MIX)
    cell, member = np.divmod(np.arange(len(grid.cells) * len(mix)), len(mix))
    needed = [covariate.name for covariate in held_in_columns(network)]
    sessions = network.sessions[["date", *needed]].iloc[mix[member]].reset_index(drop=True)
    points = grid.points.iloc[POINTS * cell + member % POINTS].reset_index(drop=True)
    return sessions.assign(session=sessions.index, map_cell=cell, **points)


def with_weather(
    sessions: pd.DataFrame, network: Network, files: Sequence[str], settings: ClimateSettings
) -> pd.DataFrame:
    """That of each session's own day. A gap is filled by how its cell differs on other days."""
    fitted = [c.name for c in network.extended_features.covariates if c.role == "weather"]
    if not (files and fitted):
        return sessions
    found = join_climate(sessions, files, settings).covariates[fitted]
    difference = (found - sessions[fitted]).groupby(sessions["map_cell"]).transform("mean")
    return sessions.assign(**_as_surveyed(found.fillna(sessions[fitted] + difference), network))


def with_cover(
    sessions: pd.DataFrame,
    network: Network,
    grid: Grid,
    rasters: Sequence[str],
    settings: LandCoverSettings,
) -> pd.DataFrame:
    """The mean share in the cell, in the edition nearest to the survey's middle.

    The mean is the same for any radius, so the circles are as wide as is quick to measure.
    """
    fitted = [c.name for c in network.extended_features.covariates if c.radius_m]
    if not (rasters and fitted):
        return sessions
    points = grid.points.assign(session=grid.points.index, date=network.sessions["date"].median())
    apart_m = 1000 * KM_PER_DEGREE * grid.degrees / np.sqrt(POINTS)
    pixel_m = inspect_raster(Path(rasters[0])).pixel_m
    radius = max(int(min(apart_m / 2, _MOST_PIXELS_ACROSS * pixel_m / 2)), 10)
    cover = join_land_cover(points, rasters, settings.model_copy(update={"radii_m": [radius]}))
    shares = pd.DataFrame(
        {name: cover.covariates[f"{name.rpartition('_')[0]}_{radius}m"] for name in fitted}
    )
    of_cells = _as_surveyed(shares.groupby(points.index // POINTS).mean(), network)
    return sessions.assign(**{name: each[sessions["map_cell"]] for name, each in of_cells.items()})


def _as_surveyed(values: pd.DataFrame, network: Network) -> dict[str, Floats]:
    """The model knows nothing of a summit colder than any session."""
    return {
        name: values[name].clip(*network.sessions[name].agg(["min", "max"])).to_numpy()
        for name in values
    }
