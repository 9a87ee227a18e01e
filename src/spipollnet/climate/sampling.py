"""The value of a variable at each session's place and day."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats, Integers
from spipollnet.climate.fields import Field
from spipollnet.globe import KM_PER_DEGREE, great_circle_km

OK, NEAREST_LAND = "ok", "nearest_land"
NO_LAND, OUTSIDE_GRID, NO_DATE = "no_value_within_distance", "outside_grid", "date_not_covered"
NO_HISTORY = "earlier_days_not_covered"
STATUSES = [OK, NEAREST_LAND, NO_HISTORY, NO_LAND, OUTSIDE_GRID, NO_DATE]
"""From best to worst."""

CELLS_PER_READ = 4_000_000


def sample(fields: Sequence[Field], sessions: pd.DataFrame, max_distance_km: float) -> pd.DataFrame:
    """value, cell_latitude, cell_longitude, distance_km, and `rank` in `STATUSES`.

    A later field is used only where it does better than those before it.
    """
    best = _sample_field(fields[0], sessions, max_distance_km)
    for field in fields[1:]:
        found = _sample_field(field, sessions[best["rank"] > 0], max_distance_km)
        better = found[found["rank"] < best.loc[found.index, "rank"]]
        best.loc[better.index] = better
    return best


def _sample_field(field: Field, sessions: pd.DataFrame, cap: float) -> pd.DataFrame:
    north, east = sessions["latitude"].to_numpy(), sessions["longitude"].to_numpy()
    day = pd.Index(field.days).get_indexer(sessions["date"].dt.normalize())
    reach_north = cap / KM_PER_DEGREE
    reach_east = reach_north / np.cos(np.radians(np.minimum(np.abs(north) + reach_north, 89)))
    near = (field.north.gap(north) <= reach_north) & (field.east.gap(east) <= reach_east)
    row, column = field.north.cell_of(north), field.east.cell_of(east)
    inside = (row >= 0) & (column >= 0)
    status = np.select([day < 0, inside], [NO_DATE, NO_LAND], OUTSIDE_GRID).astype(object)
    value = np.full(len(sessions), np.nan)

    wanted = np.flatnonzero(near & (day >= 0))
    if len(wanted):
        rows = field.north.span(
            north[wanted].min() - reach_north, north[wanted].max() + reach_north
        )
        columns = field.east.span(
            (east - reach_east)[wanted].min(), (east + reach_east)[wanted].max()
        )
        for points, maps, first_day in _read_in_blocks(field, wanted, day, rows, columns):
            own = points[inside[points]]
            value[own] = maps[
                day[own] - first_day, row[own] - rows.start, column[own] - columns.start
            ]
            status[own[np.isfinite(value[own])]] = OK
            for k in points[np.isnan(value[points])]:
                around = (
                    field.north.span(north[k] - reach_north, north[k] + reach_north),
                    field.east.span(east[k] - reach_east[k], east[k] + reach_east[k]),
                )
                cells = np.mgrid[around].reshape(2, -1)
                values = maps[day[k] - first_day, cells[0] - rows.start, cells[1] - columns.start]
                centres = field.north.centres[cells[0]], field.east.centres[cells[1]]
                distances = great_circle_km(north[k], east[k], *centres)
                usable = np.flatnonzero(np.isfinite(values) & (distances <= cap))
                if len(usable):
                    keys = (centres[1][usable], centres[0][usable], distances[usable].round(6))
                    nearest = usable[np.lexsort(keys)[0]]
                    value[k], status[k] = values[nearest], NEAREST_LAND
                    row[k], column[k] = cells[:, nearest]

    cell_north = np.where(np.isnan(value), np.nan, field.north.centres[row])
    cell_east = np.where(np.isnan(value), np.nan, field.east.centres[column])
    found = {
        "value": value.round(4),
        "cell_latitude": cell_north,
        "cell_longitude": cell_east,
        "distance_km": great_circle_km(north, east, cell_north, cell_east),
        "rank": pd.Index(STATUSES).get_indexer(status),
    }
    return pd.DataFrame(found, index=sessions.index)


def _read_in_blocks(
    field: Field, points: Integers, day: Integers, rows: slice, columns: slice
) -> Iterator[tuple[Integers, Floats, int]]:
    """Some points, the maps of a run of days that holds theirs, and the first of those days."""
    days_per_read = max(
        CELLS_PER_READ // ((rows.stop - rows.start) * (columns.stop - columns.start)), 1
    )
    block_of_point = day[points] // days_per_read
    for block in np.unique(block_of_point):
        some = points[block_of_point == block]
        first, last = int(day[some].min()), int(day[some].max())
        yield some, field.read(slice(first, last + 1), rows, columns), first
