"""Shifts of the flight season, in days a decade: of each insect, each order and all."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from spipollnet.arrays import Floats
from spipollnet.ecology.common.assessable import FEWEST_SURVEY_YEARS, counted_years
from spipollnet.ecology.common.calls import NO_SIGN, Findings, judge
from spipollnet.ecology.common.identification import misnamed_insects
from spipollnet.ecology.common.thin_years import with_thin_years
from spipollnet.ecology.seasons.flight import FEWEST_DAYS, surveyed_days
from spipollnet.ecology.shifts.curves import Seasons
from spipollnet.ecology.trends.compute import trend_taxa
from spipollnet.ecology.trends.statuses import NOT_ASSESSABLE
from spipollnet.fits.contract import JointDraws

COLUMNS = [
    *("taxon", "rank", "days_per_decade", "low", "high", "status", "reason", "chance_wrong"),
    *("hangs_on", "insects", "order", "records"),
]
CURVE_COLUMNS = ["insect", "year", "day", "share"]
CUT = (
    "Its season runs past the days surveyed, so a shift could not be told from a longer or shorter "
    "season."
)
_NO_INSECT = (
    "No insect in the group has both records that can be compared across the years, and a season "
    "within the days surveyed."
)
_UNCLEAR = "The interval allows both an earlier and a later season."


def estimate_shifts(draws: JointDraws, sightings: pd.DataFrame) -> dict[str, Any]:
    """`sightings` are the survey's. A taxon that can bear no trend can bear no shift either."""
    network = draws.network
    taxa, members = trend_taxa(network, misnamed_insects(network, sightings).to_numpy())
    wanted = taxa["rank"].isin(["all", "order", "insect"]).to_numpy()
    taxa, members = taxa[wanted].reset_index(drop=True), members[:, wanted]
    if why := _why_no_shifts(draws):
        return _unassessed(taxa.assign(fault=why))

    seasons, is_insect = Seasons.of(draws), (taxa["rank"] == "insect").to_numpy()
    taxa.loc[is_insect & (taxa["fault"] == "") & (seasons.are_cut @ members > 0), "fault"] = CUT
    assessed = (taxa["fault"] == "").to_numpy()[is_insect]
    members = members * assessed[:, None]
    taxa.loc[(taxa["fault"] == "") & ~members.any(axis=0), "fault"] = _NO_INSECT
    if not assessed.any():
        return _unassessed(taxa)
    return _shifts(taxa, members, seasons) | {"season_curves": _curve_table(seasons, assessed)}


def _why_no_shifts(draws: JointDraws) -> str:
    if (years := len(counted_years(draws.network))) < FEWEST_SURVEY_YEARS:
        return (
            f"A shift needs {FEWEST_SURVEY_YEARS} years with more than a few sessions, and the "
            f"survey has {years}."
        )
    if surveyed_days(draws.network).sum() < FEWEST_DAYS:
        return f"The survey covers under {FEWEST_DAYS} days of the year."
    if "season_by_year" not in draws.other_variances():
        return "This fit is from a release whose model held seasons still. Fit the model again."
    return ""


def _unassessed(taxa: pd.DataFrame) -> dict[str, Any]:
    table = taxa.assign(status=NOT_ASSESSABLE, reason=taxa["fault"], hangs_on="", insects=0)
    return {
        "season_shifts": table.reindex(columns=COLUMNS),
        "season_curves": pd.DataFrame(columns=CURVE_COLUMNS),
        "shift_draws": xr.Dataset(),
    }


def _shifts(taxa: pd.DataFrame, members: Floats, seasons: Seasons) -> dict[str, Any]:
    """A group's shift is the mean of its insects'.

    The mean day of all its records would also move when its late insects decline.
    """
    rows = taxa[taxa["fault"] == ""]
    members = members[:, rows.index]
    averaging = members / members.sum(axis=0)
    influences = seasons.influences(averaging)
    (of_years,) = (each for each in influences if each.kind == "year")
    insects, *groups = (rows["rank"].eq(rank).to_numpy() for rank in ("insect", "order", "all"))
    shifts = seasons.shifts @ averaging
    scatter = seasons.scatter(of_years, shifts, insects)
    findings = Findings.of(shifts, insects, groups, scatter)
    calls = judge(findings, lambda: with_thin_years(influences, seasons.draws.network, members))
    calls = calls.assign(
        days_per_decade=calls["estimate"],
        status=calls["call"].map({-1: "earlier", 0: "uncertain", 1: "later"}),
        reason=calls["reason"].replace(NO_SIGN, _UNCLEAR),
        insects=members.sum(axis=0).astype(int),
    )
    unassessed = _unassessed(taxa.drop(rows.index))["season_shifts"]
    table = pd.concat([rows.join(calls.set_index(rows.index))[COLUMNS], unassessed]).sort_index()
    names, dims = {"shifting_taxon": list(rows["taxon"])}, ("draw", "shifting_taxon")
    kept = xr.Dataset({"season_shifts": (dims, shifts + scatter)}, names)
    return {"season_shifts": table, "shift_draws": kept}


def _curve_table(seasons: Seasons, assessed: np.ndarray) -> pd.DataFrame:
    """The mean day of each curve moves by exactly the insect's shift."""
    insects, shares = seasons.draws.network.insects.index[assessed], seasons.shares.mean(axis=0)
    cells = pd.MultiIndex.from_product([insects, seasons.years[[0, -1]], seasons.days.astype(int)])
    shares = np.moveaxis(shares[:, :, assessed], 2, 0).ravel()
    return pd.Series(shares, cells.set_names(CURVE_COLUMNS[:3]), name="share").reset_index()
