"""Whole simulated surveys, with their true networks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import brentq

from spipollnet.config.inputs import DemoSettings
from spipollnet.config.names import SCENARIOS
from spipollnet.network.blocks import blocks, group_means
from spipollnet.seeds import generator_for
from spipollnet.simulation.communities import guild_community, trait_community
from spipollnet.simulation.observers import choose_plants, simulate_outings
from spipollnet.simulation.taxa import simulated_insects, simulated_plants
from spipollnet.simulation.weather import simulate_temperature, temperature_of

_PAPER_DENSITY = 94_909 / (12_754 * 306)
_FEWEST_INSECTS_PER_SESSION = 2
_SESSIONS_TO_SET_DENSITY = 2000


@dataclass(frozen=True)
class SimulatedSurvey:
    sessions: pd.DataFrame
    visits: pd.DataFrame
    truth: pd.DataFrame
    """Plants × insects: the chance of a record in one session, at the reference experience."""


def simulate_survey(
    settings: DemoSettings, scenario: str = "overlooked", reference_quantile: float = 0.9
) -> SimulatedSurvey:
    if scenario not in SCENARIOS:
        raise ValueError(f"'{scenario}' is none of the scenarios: {', '.join(SCENARIOS)}")
    generator = generator_for(settings.seed, "survey", scenario)
    plants, insects = simulated_plants(settings.plants), simulated_insects(settings.insects)
    sessions = simulate_outings(settings.sessions, generator)
    taste = 0.9 if scenario in ("choosy", "guilds") else 0.0
    sessions["plant_number"] = choose_plants(sessions, len(plants), taste, generator)
    sessions["tg"] = temperature_of(sessions, simulate_temperature(settings.seed))
    sessions["luck"] = generator.normal(size=len(sessions))
    if scenario == "guilds":
        chance = guild_community(plants, insects, generator)
    else:
        chance = trait_community(plants, insects, generator, biased=scenario != "unbiased")

    experience = sessions["log10_participations"].to_numpy()
    some = slice(None, None, max(len(sessions) // _SESSIONS_TO_SET_DENSITY, 1))
    density = max(_PAPER_DENSITY, _FEWEST_INSECTS_PER_SESSION / len(insects))
    level = brentq(lambda x: chance(sessions[some], experience[some], x).mean() - density, -20, 20)

    records = []
    for rows in blocks(len(sessions), len(insects)):
        chances = chance(sessions[rows], experience[rows], level)
        records.append(
            np.argwhere(generator.random(chances.shape) < chances) + np.array([rows.start, 0])
        )
    session, insect = np.concatenate(records).T
    visits = insects.loc[insect, ["insect", "insect_order"]].reset_index(drop=True)
    visits.insert(0, "session", sessions["session"].to_numpy()[session])

    reference = np.full(len(sessions), np.quantile(experience, reference_quantile))
    truth = group_means(
        lambda rows: chance(sessions[rows], reference[rows], level),
        sessions["plant_number"].to_numpy(),
        len(insects),
        len(plants),
    )
    named = sessions.join(plants, on="plant_number").drop(columns=["plant_number", "luck"])
    table = pd.DataFrame(truth, pd.Index(plants["plant"]), pd.Index(insects["insect"]))
    return SimulatedSurvey(named, visits, table[table.index.isin(named["plant"])])
