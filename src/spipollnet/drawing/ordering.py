"""The order of taxa along an axis. The report uses it too, so it loads no matplotlib."""

import pandas as pd

from spipollnet.config.names import UNASSIGNED


def by_group(table: pd.DataFrame, by_frequency: bool = True) -> pd.DataFrame:
    """The commonest groups first, and in each the commonest taxa; or else by name."""
    keys = table.assign(
        last=table["group"] == UNASSIGNED,
        group_size=-table.groupby("group")["sessions"].transform("sum") * by_frequency,
        size=-table["sessions"] * by_frequency,
    )
    return table.loc[keys.sort_values(["last", "group_size", "group", "size", "taxon"]).index]
