"""Whole simulated surveys, with their true networks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.optimize import brentq

from spipollnet.config.inputs import DemoSettings
from spipollnet.config.names import SCENARIOS
from spipollnet.network.blocks import blocks, group_means
from spipollnet.seeds import generator_for
from spipollnet.simulation.changing import CHANGING
from spipollnet.simulation.communities import Community, guild_community, trait_community
from spipollnet.simulation.effort import simulate_effort
from spipollnet.simulation.landscape import Landscape
from spipollnet.simulation.observers import choose_plants, simulate_outings
from spipollnet.simulation.taxa import simulated_insects, simulated_plants
from spipollnet.simulation.weather import LAST_YEAR, simulate_temperature, temperature_of

TEN_YEARS = range(LAST_YEAR - 9, LAST_YEAR + 1)

_PAPER_DENSITY = 94_909 / (12_754 * 306)
_FEWEST_INSECTS_PER_SESSION = 2
_SESSIONS_TO_SET_DENSITY = 2000


@dataclass(frozen=True)
class SimulatedSurvey:
    sessions: pd.DataFrame
    visits: pd.DataFrame
    truth_at: Callable[[float], pd.DataFrame]
    """Plants × insects: the chance of a record in one session, at this log10 of participations.

    Where observers and sites differ, it is that of a new observer at a new site.
    """
    reference: float
    effects: pd.DataFrame | None = None
    """Each insect's trend and its effects of habitat and land cover, where the survey has them."""
    landscape: Landscape | None = None

    @cached_property
    def truth(self) -> pd.DataFrame:
        """At the reference experience."""
        return self.truth_at(self.reference)


def simulate_survey(
    settings: DemoSettings,
    scenario: str = "overlooked",
    reference_quantile: float = 0.9,
    *,
    learning: bool = True,
    earlier_sessions: bool = True,
    landscape: Landscape | None = None,
) -> SimulatedSurvey:
    """`turnover` and `specialists` last ten years, and only they heed the last three arguments.

    Without `earlier_sessions` everyone starts from nothing, so that an export holds all history.
    A `landscape` adds its shares to the sessions, and their effects to the insects.
    """
    if scenario not in SCENARIOS:
        raise ValueError(f"'{scenario}' is none of the scenarios: {', '.join(SCENARIOS)}")
    generator = generator_for(settings.seed, "survey", scenario)
    plants, insects = simulated_plants(settings.plants), simulated_insects(settings.insects)
    if scenario in CHANGING:
        sessions = simulate_effort(
            settings.sessions, TEN_YEARS, generator, earlier_sessions=earlier_sessions
        )
        sessions["plant_number"] = choose_plants(sessions, len(plants), 0.4, generator)
        weather = simulate_temperature(settings.seed, TEN_YEARS.start)
        sessions["tg"] = temperature_of(sessions, weather)
        land = None
        if landscape is not None:
            sessions = sessions.join(landscape.shares(sessions))
            land = landscape.effects(insects["insect"])
        community = CHANGING[scenario](
            sessions, plants, insects, generator, learning=learning, land=land
        )
        recorded, expected, effects = community.recorded, community.expected, community.effects
    else:
        sessions = simulate_outings(settings.sessions, generator)
        taste = 0.9 if scenario in ("choosy", "guilds") else 0.0
        sessions["plant_number"] = choose_plants(sessions, len(plants), taste, generator)
        sessions["tg"] = temperature_of(sessions, simulate_temperature(settings.seed))
        sessions["luck"] = generator.normal(size=len(sessions))
        if scenario == "guilds":
            recorded = guild_community(plants, insects, generator)
        else:
            recorded = trait_community(plants, insects, generator, biased=scenario != "unbiased")
        expected, effects = recorded, None

    level, visits = record_visits(sessions, insects, recorded, generator)
    named = sessions.join(plants, on="plant_number")
    named = named.drop(columns=["plant_number", "luck"], errors="ignore")

    def truth_at(experience: float) -> pd.DataFrame:
        reference = np.full(len(sessions), experience)
        truth = group_means(
            lambda rows: expected(sessions[rows], reference[rows], level),
            sessions["plant_number"].to_numpy(),
            len(insects),
            len(plants),
        )
        table = pd.DataFrame(truth, pd.Index(plants["plant"]), pd.Index(insects["insect"]))
        return table[table.index.isin(named["plant"])]

    reference = float(np.quantile(sessions["log10_participations"], reference_quantile))
    return SimulatedSurvey(named, visits, truth_at, reference, effects, landscape)


def record_visits(
    sessions: pd.DataFrame, insects: pd.DataFrame, chance: Community, generator: np.random.Generator
) -> tuple[float, pd.DataFrame]:
    """The level of abundance that gives the paper's density of links, and the visits at it."""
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
    return level, visits
