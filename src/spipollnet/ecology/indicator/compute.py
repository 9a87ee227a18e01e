"""The geometric mean of the insects' yearly values, from the very draws behind their trends."""

import numpy as np
import pandas as pd

from spipollnet.arrays import interval_of
from spipollnet.ecology.trends.curves import Curves

_NO_INSECT = "No single insect in the group has records that can bear a trend."


def indicator_table(trends: pd.DataFrame, curves: Curves) -> pd.DataFrame:
    """For all insects and each order, in each year, over the insects that have a trend.

    `trends` has a row for each taxon of `curves`. A group that has no trend has no indicator.
    """
    has_trend, years = trends["slope"].notna(), curves.years
    is_group = trends["rank"].isin(["all", "order"]).to_numpy()
    groups = trends[is_group]
    members = curves.members[:, is_group] * has_trend[is_group].to_numpy()
    members *= has_trend[trends["rank"] == "insect"].to_numpy()[:, None]
    insects = members.sum(axis=0).astype(int)
    averaging = members / np.where(insects, insects, np.nan)

    logs = np.log(curves.chances.clip(min=1e-30)) @ averaging
    errors = logs - logs.mean(axis=0)
    # About the yearly values that are reported, so that a reader can work it out from those.
    reported = np.log(curves.chances.mean(axis=0).clip(min=1e-30)) @ averaging
    indicator = 100 * np.exp(reported - reported[0])
    low, high = indicator * np.exp(interval_of(errors - errors[:, :1]))

    reason = groups["reason"].where(groups["slope"].isna(), np.where(insects, "", _NO_INSECT))
    of_group = groups[["taxon", "rank"]].assign(
        insects=insects, trend=groups["status"], reason=reason
    )
    table = of_group.loc[groups.index.repeat(len(years))].reset_index(drop=True)
    values = {"indicator": indicator.T.ravel(), "low": low.T.ravel(), "high": high.T.ravel()}
    table = table.assign(year=np.tile(years, len(groups)), **values)
    return table[["taxon", "rank", "year", *values, "insects", "trend", "reason"]]
