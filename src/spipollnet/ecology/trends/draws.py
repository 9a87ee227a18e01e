"""The draws behind the tables of trends, for draws.nc."""

import numpy as np
import pandas as pd
import xarray as xr

from spipollnet.ecology.trends.curves import Curves


def trend_draws(table: pd.DataFrame, curves: Curves) -> xr.Dataset:
    """A taxon that has no slope in `table` has none here."""
    slopes = np.where(table["slope"].notna(), curves.slopes + curves.scatter, np.nan)
    is_insect = (table["rank"] == "insect").to_numpy()
    insects, groups = table[is_insect], table[~is_insect]
    return xr.Dataset(
        {
            "trends": (("draw", "insect"), slopes[:, is_insect]),
            "group_trends": (("draw", "group"), slopes[:, ~is_insect]),
            "yearly": (("draw", "year", "insect"), curves.values[:, :, is_insect]),
        },
        {
            "insect": list(insects["taxon"]),
            "group": list(groups["taxon"]),
            "group_rank": ("group", list(groups["rank"])),
            "year": curves.years.astype(np.int32),
        },
    )
