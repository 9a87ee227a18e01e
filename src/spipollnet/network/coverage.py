"""Leaving out the sessions that have no climate, or no land cover."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from spipollnet.errors import InputError


def attach_climate(
    sessions: pd.DataFrame, covariates: pd.DataFrame, columns: Sequence[str], most_missing: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sessions that have every column, and the others with their status."""
    advice = "Add the E-OBS files that are lacking, or narrow survey.years or survey.area."
    return _attach(sessions, covariates, columns, most_missing, "climate", advice)


def attach_land_cover(
    sessions: pd.DataFrame, covariates: pd.DataFrame, columns: Sequence[str], most_missing: float
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sessions that have every share, and the others with their status."""
    advice = (
        "Add the rasters that are lacking to land_cover.files and check their projection, or "
        "narrow survey.area, or raise land_cover.max_share_left_out."
    )
    return _attach(sessions, covariates, columns, most_missing, "land cover", advice)


def _attach(
    sessions: pd.DataFrame,
    covariates: pd.DataFrame,
    columns: Sequence[str],
    most_missing: float,
    what: str,
    advice: str,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    if taken := [column for column in columns if column in sessions]:
        raise InputError(f"'{taken[0]}' is both a {what} variable and a column of the survey.")
    values = covariates.set_index("session").loc[sessions["session"]].set_axis(sessions.index)
    complete = values[list(columns)].notna().all(axis=1)
    lacking = sessions[~complete].assign(status=values["status"][~complete])
    if len(lacking) > most_missing * len(sessions) or not complete.any():
        gaps = "; ".join(_describe(status, rows) for status, rows in lacking.groupby("status"))
        raise InputError(
            f"{len(lacking)} of {len(sessions)} sessions ({len(lacking) / len(sessions):.0%}) "
            f"have no {what}, and the limit is {most_missing:.0%}: {gaps}. {advice}"
        )
    return sessions.join(values[list(columns)])[complete], lacking[["session", "date", "status"]]


def _describe(status: str, sessions: pd.DataFrame) -> str:
    if "covered" in status:
        years = ", ".join(map(str, sorted(sessions["date"].dt.year.unique())))
        return f"the files lack days of {years} ({len(sessions)} sessions, {status})"
    north, east = (
        f"{np.floor(sessions[axis].min()):.0f}° to {np.ceil(sessions[axis].max()):.0f}°"
        for axis in ("latitude", "longitude")
    )
    return (
        f"the files lack the area of latitude {north}, longitude {east} ({len(sessions)} sessions, "
        f"{status})"
    )
