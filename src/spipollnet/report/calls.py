"""Which rows of any table matter most. They come first on the page, and are those that print."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from spipollnet.arrays import Integers
from spipollnet.report.headings import NAMING_NETWORKS

CALLING: Mapping[str, tuple[object, ...]] = {
    **dict.fromkeys(["clear", "sure", "changed", "rewired", "confounded"], (True,)),
    "status": ("increasing", "declining", "earlier", "later"),
    "differs": ("better", "worse"),
    "passed": (False,),
}
"""By column, the cells that call a finding or fail a check."""
_SHARED = ("shared increase", "shared decline")
"""Changes that are not an insect's own. They follow those that are."""
_MOST_HEADLINES = 3


def is_called(rows: pd.DataFrame) -> np.ndarray:
    called = np.zeros(len(rows), bool)
    for name in CALLING.keys() & rows.columns:
        called |= rows[name].isin(CALLING[name]).to_numpy()
    return called


def called_first(rows: pd.DataFrame) -> Integers:
    """An order: the rows of all insects together, the called ones, surest first, and the rest.

    A table whose called rows lead already has an order of its own, and keeps it. So do networks.
    """

    def holds(column: str, *cells: str) -> np.ndarray:
        return rows[column].isin(cells).to_numpy() if column in rows else np.zeros(len(rows), bool)

    called, is_shared = is_called(rows), holds("status", *_SHARED)
    if called[: called.sum()].all() and not is_shared.any():
        return np.arange(len(rows))
    of_all = holds("rank", "all")
    is_headline = of_all & (called | (of_all.sum() <= _MOST_HEADLINES))
    doubt = rows["chance_wrong"].to_numpy(float) if "chance_wrong" in rows else 0
    networks = [pd.factorize(rows[name])[0] for name in NAMING_NETWORKS if name in rows]
    keys = [*networks, ~is_headline, ~called, ~is_shared, np.where(called & ~is_headline, doubt, 0)]
    return np.lexsort(keys[::-1])
