"""Tables set for reading."""

from pathlib import Path
from typing import Any

import pandas as pd

from spipollnet.config.catalogue import title_of

UNDEFINED = "undefined"
"""Stands for a value that the data cannot give, such as an AUC with no link to score."""


def account_of_reading(
    survey: dict[str, Any],
    climate: dict[str, Any],
    without_climate: pd.DataFrame,
    unassigned: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """Counts only, by heading. Folders are dropped from file names, as they may name a person."""

    def files(summary: dict[str, Any]) -> pd.DataFrame:
        return pd.DataFrame([file | {"file": Path(file["file"]).name} for file in summary["files"]])

    statuses = pd.DataFrame(climate["statuses"].items(), columns=["status", "sessions"])
    return {
        "Survey files": files(survey),
        "Rows left out (survey/excluded.csv)": pd.DataFrame(
            survey["reasons"].items(), columns=["reason", "rows"]
        ),
        "Climate files": files(climate),
        f"Climate of the sessions ({len(without_climate)} left out for lack of it)": statuses,
        "Taxa with no known order": unassigned,
    }


def table_2(summary: pd.DataFrame) -> pd.DataFrame:
    """Scores × models, as mean ± sd, from the long summary."""

    def cell(row: Any) -> str:
        if row.score == "rejected":
            return f"{round(row.mean * row.trials)}/{row.trials}"
        return f"{row.mean:.3g}" if pd.isna(row.sd) else f"{row.mean:.3g} ± {row.sd:.1g}"

    cells = summary.assign(cell=[cell(row) for row in summary.itertuples()])
    wide = cells.pivot(index="score", columns="model", values="cell")
    wide = wide.loc[summary["score"].unique(), summary["model"].unique()].drop(
        "p_value", errors="ignore"
    )
    return wide.fillna(UNDEFINED).rename(columns=title_of).rename_axis(columns=None).reset_index()


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    def text(value: Any) -> str:
        if pd.isna(value):
            return UNDEFINED
        return (
            (f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}")
            if isinstance(value, float)
            else str(value)
        )

    return table.map(text)
