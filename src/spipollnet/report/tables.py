"""Tables set for reading."""

from typing import Any

import numpy as np
import pandas as pd

from spipollnet.config.catalogue import title_of

UNDEFINED = "undefined"
"""Stands for a value that the data cannot give, such as an AUC with no link to score."""


def table_2(summary: pd.DataFrame) -> pd.DataFrame:
    """Scores × models, as mean ± sd, from the long summary."""

    def cell(row: Any) -> str:
        if row.score == "rejected":
            return f"{round(row.mean * row.trials)}/{row.trials}"
        mean = _rounded(row.mean, 3)
        return mean if pd.isna(row.sd) else f"{mean} ± {_rounded(row.sd, 1)}"

    cells = summary.assign(cell=[cell(row) for row in summary.itertuples()])
    wide = cells.pivot(index="score", columns="model", values="cell")
    wide = wide.loc[summary["score"].unique(), summary["model"].unique()].drop(
        "p_value", errors="ignore"
    )
    return wide.fillna(UNDEFINED).rename(columns=title_of).rename_axis(columns=None).reset_index()


def _rounded(number: float, digits: int) -> str:
    """Never with an exponent."""
    return np.format_float_positional(number, digits, fractional=False, trim="-")
