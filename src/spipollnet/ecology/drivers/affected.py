"""What the sentences and the figure on effects share, so that they say the same."""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

TOWNS = {
    "artificial land": "towns and villages, with their industry and roads",
    "built-up land": "buildings and roads",
}
"""The class of each built-in legend that stands for towns, and what it holds."""


def most_affected(effects: "pd.DataFrame", sign: int) -> "pd.DataFrame":
    """Among one covariate's rows, the insects that go this way: clear ones first, then by size."""
    rows = effects[(effects["rank"] == "insect") & (sign * effects["effect"] > 0)]
    keys = rows.assign(clear=rows["clear"].eq(True), effect=rows["effect"].abs())
    return rows.loc[keys.sort_values(["clear", "effect"], ascending=False, kind="stable").index]


def in_percent(log_odds: float) -> float:
    """The change in the odds."""
    return 100 * math.expm1(log_odds)


def with_percents(effects: "pd.DataFrame") -> "pd.DataFrame":
    sources = {"percent": "effect", "percent_low": "low", "percent_high": "high"}
    return effects.assign(
        **{name: effects[source].astype(float).map(in_percent) for name, source in sources.items()}
    )
