"""Shares of the variance, effects and response curves, from one set of draws."""

from typing import Any

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats
from spipollnet.ecology.common.identification import misnamed_insects
from spipollnet.ecology.common.intervals import equal_effort
from spipollnet.ecology.drivers.contrasts import all_contrasts
from spipollnet.ecology.drivers.curves import leading_covariates, response_curves
from spipollnet.ecology.drivers.effects import effect_draws, effect_table
from spipollnet.ecology.drivers.entanglement import entanglements, notes_on_covariates
from spipollnet.ecology.drivers.importance import importance_tables
from spipollnet.fits.contract import ALL, JointDraws


def find_drivers(
    draws: JointDraws, links: Floats, sightings: pd.DataFrame, effort: int | None
) -> dict[str, Any]:
    network = draws.network
    contrasts = entanglements(network, all_contrasts(network))
    # A name that comes and goes with the backlog of identification would pass for wild years.
    steady = np.flatnonzero(misnamed_insects(network, sightings) == "")
    importance, groups = importance_tables(draws, steady if len(steady) else ALL)
    leading = leading_covariates(network, importance)
    # First, or the largest surveys would hold the copies of the links beside the records' chances.
    curves = response_curves(draws, links, leading, equal_effort(network, effort))
    effects = effect_draws(draws, contrasts)
    return {
        "importance": importance,
        "importance_groups": groups,
        "effects": effect_table(draws, contrasts, effects),
        "effect_draws": effects,
        "response_curves": curves,
        "notes_on_effects": notes_on_covariates(network, contrasts),
        "notes_on_shares": _on_names(len(steady), len(network.insects)),
    }


def _on_names(steady: int, insects: int) -> list[str]:
    changed = "The way that insects are identified changed over the years"
    if not steady:
        return [f"{changed}, so the year's share of the variance says little about the insects."]
    rest = (
        f"{changed} for {insects - steady} of them. So the shares of the variance describe only "
        f"the other {steady}."
    )
    return [rest] * (steady < insects)
