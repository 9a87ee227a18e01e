"""Sessions that were done at one place."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from spipollnet.arrays import Floats, Integers
from spipollnet.globe import EARTH_KM

_EARTH_RADIUS_M = 1000 * EARTH_KM


def cluster_sites(latitude: Floats, longitude: Floats, radius_m: float) -> Integers:
    """A site number for each point, from 0, whatever the order of the points.

    The most visited point takes all within `radius_m` of it, then the most visited of those left,
    and so on. So no site is wider than twice the radius, even along a road.
    """
    points = np.column_stack([np.asarray(latitude, float), np.asarray(longitude, float)])
    distinct, point, visits = np.unique(points, axis=0, return_inverse=True, return_counts=True)
    on_globe = _on_globe(distinct)
    tree = KDTree(on_globe)
    chord = 2 * _EARTH_RADIUS_M * np.sin(min(radius_m / (2 * _EARTH_RADIUS_M), np.pi / 2))
    is_alone = tree.query(on_globe, k=2)[0][:, 1] > chord
    centre = np.where(is_alone, np.arange(len(distinct)), -1)
    for k in np.argsort(-visits, kind="stable").tolist():
        if centre[k] < 0:
            near = np.array(tree.query_ball_point(on_globe[k], chord))
            centre[near[centre[near] < 0]] = k
    return np.unique(centre, return_inverse=True)[1][point.ravel()]


def nearest_centres(points: pd.DataFrame, group: pd.Series, radius_m: pd.Series) -> pd.DataFrame:
    """The same rule within each of many small groups: the latitude and longitude of each centre."""
    located = points.assign(group=group, radius=radius_m).dropna()
    by_point = located.groupby(["group", "radius", "latitude", "longitude"])
    distinct = by_point.size().reset_index(name="visits")
    coordinates = distinct[["latitude", "longitude"]].to_numpy()
    on_globe, member = _on_globe(coordinates), distinct["group"].to_numpy()
    centre, radius = np.arange(len(distinct)), distinct["radius"].to_numpy()
    left = np.lexsort([-distinct["visits"], member])
    while len(left):
        _, first, of_group = np.unique(member[left], return_index=True, return_inverse=True)
        centre[left] = left[first][of_group]
        left = left[np.linalg.norm(on_globe[left] - on_globe[centre[left]], axis=1) > radius[left]]
    found = coordinates[centre[by_point.ngroup().to_numpy()]]
    return pd.DataFrame(found, located.index, points.columns).reindex(points.index)


def name_sites(sessions: pd.DataFrame, stated: pd.Series, radius_m: float) -> list[str]:
    """Pseudonyms, as a site's name may be an address. A session with no name goes by its place."""
    unnamed = ((stated == "") & sessions["latitude"].notna()).to_numpy()
    site = pd.factorize(stated)[0]
    if unnamed.any():
        places = sessions.loc[unnamed, ["latitude", "longitude"]].to_numpy().T
        site[unnamed] = -1 - cluster_sites(places[0], places[1], radius_m)
    return [f"site_{number:04d}" for number in (pd.factorize(site)[0] + 1).tolist()]


def _on_globe(degrees: Floats) -> Floats:
    """Latitudes and longitudes as points in space, in metres."""
    north, east = np.radians(degrees).T
    return _EARTH_RADIUS_M * np.column_stack(
        [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    )
