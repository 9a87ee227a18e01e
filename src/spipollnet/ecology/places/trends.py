"""The trends in each place, and whether they differ from those of the whole survey."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats
from spipollnet.ecology.common.calls import Findings, judge
from spipollnet.ecology.common.gardens import Gardens
from spipollnet.ecology.common.identification import misnamed_insects
from spipollnet.ecology.places.coverage import Places, for_each_place
from spipollnet.ecology.trends.compute import trend_taxa
from spipollnet.ecology.trends.curves import Curves
from spipollnet.ecology.trends.statuses import trend_table
from spipollnet.fits.contract import Influence, JointDraws
from spipollnet.fits.graph import AS_OF_YEAR

COLUMNS = [
    *("taxon", "rank", "slope", "low", "high", "status", "reason", "chance_wrong", "hangs_on"),
    *("percent_a_year", "percent_low", "percent_high", "percent_in_all", "percent_of_effort"),
    *("relative_slope", "relative_low", "relative_high", "order", "records"),
    *("differs", "difference", "difference_low", "difference_high", "difference_chance_wrong"),
]
_SESSIONS_IN_A_GARDEN = 6
_UNRECORDED = "It was never recorded in or near this place."


def estimate_local_trends(
    draws: JointDraws, sightings: pd.DataFrame, places: Places
) -> dict[str, Any]:
    network = draws.network
    taxa, members = trend_taxa(network, misnamed_insects(network, sightings).to_numpy())
    answer = partial(trends_in, taxa, Curves.of(draws, members))
    return {"local_trends": for_each_place(network, places, answer, COLUMNS)}


def trends_in(taxa: pd.DataFrame, survey: Curves, gardens: Gardens) -> pd.DataFrame:
    """As the survey's trends, for the plants and dates that were watched in or near the place."""
    draws, years, near = survey.draws, survey.years, np.flatnonzero(gardens.is_near)
    mix = gardens.like([near], _SESSIONS_IN_A_GARDEN).sessions
    number = np.arange(len(years)).repeat(len(mix))
    moved = pd.concat([mix] * len(years), ignore_index=True).assign(**{AS_OF_YEAR: years[number]})
    local = Curves(draws, years, moved, draws.chances(moved, number, "there"), survey.members)

    records = (draws.network.links[near].sum(axis=0) @ survey.members).astype(int)
    is_absent = (records == 0) & (taxa["fault"] == "")
    taxa = taxa.assign(records=records, fault=taxa["fault"].mask(is_absent, _UNRECORDED))
    return trend_table(taxa, local).join(_differences(taxa, local, survey))


def _differences(taxa: pd.DataFrame, local: Curves, survey: Curves) -> pd.DataFrame:
    """In log odds a year. A group's is the mean of its insects', weighted as they are there.

    Otherwise a place would differ merely for holding more of the insects that decline everywhere.
    """
    shares, is_insect = local.shares, (taxa["rank"] == "insect").to_numpy()
    differences = (local.slopes - survey.slopes)[:, is_insect] @ shares

    def influences() -> list[Influence]:
        sessions = pd.concat([local.sessions, survey.sessions], ignore_index=True)
        weights = np.r_[_slope_weights(local), -_slope_weights(survey)]
        return local.draws.influence(sessions, weights, shares)

    assessable = (taxa["fault"] == "").to_numpy()
    insects, *groups = (
        assessable & taxa["rank"].eq(r).values for r in ("insect", "family", "order", "all")
    )
    calls = judge(Findings.of(differences, insects, groups), influences)
    return pd.DataFrame(
        {
            "differs": calls["call"].map({1: "better", -1: "worse", 0: "not clearly"}),
            "difference": calls["estimate"],
            "difference_low": calls["low"],
            "difference_high": calls["high"],
            "difference_chance_wrong": calls["chance_wrong"],
        }
    )[assessable]


def _slope_weights(curves: Curves) -> Floats:
    """For each of its sessions, so that their weighted sum of log odds is the slope."""
    centred = curves.sessions[AS_OF_YEAR].to_numpy() - curves.years.mean()
    return centred / (centred**2).sum()
