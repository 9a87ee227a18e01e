"""Twelve simulated years with turnover, in which the insects or only the recording may change.

The three biases are after Isaac et al. 2014, Methods in Ecology and Evolution 5, 1052-1060.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats
from spipollnet.config.inputs import DemoSettings
from spipollnet.errors import InputError
from spipollnet.seeds import generator_for
from spipollnet.simulation.changing import CHANGING
from spipollnet.simulation.effort import HABITATS, simulate_effort
from spipollnet.simulation.observers import choose_plants
from spipollnet.simulation.surveys import record_visits
from spipollnet.simulation.taxa import simulated_insects, simulated_plants
from spipollnet.simulation.weather import LAST_YEAR, simulate_temperature, temperature_of

YEARS = range(LAST_YEAR - 11, LAST_YEAR + 1)
PERIODS = {"early": (YEARS[0], YEARS[5]), "late": (YEARS[6], YEARS[-1])}
SITUATIONS = {
    "trends": "Two insects in five have a trend, and all have effects of habitat and year",
    "falling_effort": "The same, and the share of sessions cut short grows from 10% to 70%",
    "growing_skill": "The same, and everyone starts as a novice, so the survey's skill grows",
    "richer_places": "The same, and a site is 5% richer for each year later that it is visited",
    "still": "No trend, and no effect of year or habitat: only observers and sites change",
    "rewired": "As still, but in the late period a tenth of the links rise or fall fourfold",
}

_KEPT_IF_CUT_SHORT = 1 / 3


@dataclass(frozen=True)
class Monitoring:
    sessions: pd.DataFrame
    visits: pd.DataFrame
    effects: pd.DataFrame
    """Each insect's trend and habitat effects."""
    rewiring: pd.DataFrame
    """Plants × insects: the change in the late period, in log odds or log visits."""


def simulate_monitoring(settings: DemoSettings, scenario: str, situation: str) -> Monitoring:
    if situation not in SITUATIONS:
        raise InputError(f"The situation must be one of {', '.join(SITUATIONS)}.")
    generator = generator_for(settings.seed, "monitoring", scenario, situation)
    plants, insects = simulated_plants(settings.plants), simulated_insects(settings.insects)
    sessions = simulate_effort(
        settings.sessions, YEARS, generator, earlier_sessions=situation != "growing_skill"
    )
    sessions["plant_number"] = choose_plants(sessions, len(plants), 0.4, generator)
    sessions["tg"] = temperature_of(sessions, simulate_temperature(settings.seed, YEARS.start))
    community = CHANGING[scenario](sessions, plants, insects, generator, learning=True)

    year, changing = sessions["date"].dt.year, situation not in ("still", "rewired")
    seen_as = sessions if changing else _timeless(sessions)
    richness = 0.05 * (year.groupby(sessions["site"]).transform("mean") - year.mean()).to_numpy()
    richness = richness * (situation == "richer_places")
    cut_short = generator.random(len(year)) < np.interp(year, [YEARS[0], YEARS[-1]], [0.1, 0.7])
    effort = np.where(cut_short & (situation == "falling_effort"), _KEPT_IF_CUT_SHORT, 1)
    rewiring = generator.choice([-1, 0, 1], (len(plants), len(insects)), p=[0.05, 0.9, 0.05])
    rewiring = np.log(4) * rewiring * (situation == "rewired")
    late = (year >= PERIODS["late"][0]).to_numpy()

    def chance(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        rows = some.index.to_numpy()
        shift = richness[rows, None] + late[rows, None] * rewiring[some["plant_number"]]
        return effort[rows, None] * community.recorded(seen_as.loc[rows], experience, level + shift)

    visits = record_visits(sessions, insects, chance, generator)[1]
    return Monitoring(
        sessions.join(plants, on="plant_number").drop(columns="plant_number"),
        visits,
        community.effects * changing,
        pd.DataFrame(rewiring, pd.Index(plants["plant"]), pd.Index(insects["insect"])),
    )


def _timeless(sessions: pd.DataFrame) -> pd.DataFrame:
    """As if all were made in one year and one habitat."""
    days = pd.to_timedelta(sessions["date"].dt.day_of_year - 1, unit="D")
    first = pd.Timestamp(sessions["date"].dt.year.min(), 1, 1)
    return sessions.assign(date=first + days, habitat=HABITATS[0])
