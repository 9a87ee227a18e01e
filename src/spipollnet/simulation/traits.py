"""A changing survey in which traits and families shape the insects' responses, by known amounts.

Their effects are added to those that the community already has, and make about a third of the
variance among pairs. Each trait is as much its family's as its own, except for the idle `loose`.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats, standardise
from spipollnet.config.inputs import DemoSettings
from spipollnet.network.blocks import group_means
from spipollnet.network.matrices import Network
from spipollnet.network.trait_columns import TraitColumns
from spipollnet.seeds import generator_for
from spipollnet.simulation.changing import CHANGING
from spipollnet.simulation.effort import HABITATS, simulate_effort
from spipollnet.simulation.observers import choose_plants
from spipollnet.simulation.surveys import TEN_YEARS, SimulatedSurvey, record_visits
from spipollnet.simulation.taxa import simulated_insects, simulated_plants
from spipollnet.simulation.weather import simulate_temperature, temperature_of

INFORMATIVE, IDLE = ["size", "tongue", "diet"], ["loose", "inherited", "nest"]
EFFECTS = {
    ("size", "trend"): -0.04,
    ("diet", "trend"): -0.05,
    ("size", "experience"): -0.25,
    ("diet", f"habitat {HABITATS[1]}"): -0.5,
    ("size", "tg"): -0.1,
    ("tongue", "depth"): 0.6,
    ("diet", "colour"): 0.9,
    ("size", "unmeasured"): 0.6,
}
"""In log odds: per sd or for the rarer level, and a year, per tenfold experience or likewise."""
_OF_FAMILIES = {"trend": 0.03, "experience": 0.15, f"habitat {HABITATS[1]}": 0.25, "tg": 0.1}
_OF_FAMILY_ON_PLANT = 0.45
_INSECTS_A_FAMILY = 6
_RARER = ("specialist", "cavity", "blue")


@dataclass(frozen=True)
class SurveyWithTraits:
    survey: SimulatedSurvey
    insect_traits: pd.DataFrame
    """With the column `family`. The `IDLE` ones do nothing."""
    plant_traits: pd.DataFrame
    """`height` does nothing, and follows the plant's order."""


def simulate_traits(settings: DemoSettings, scenario: str = "turnover") -> SurveyWithTraits:
    """`scenario` is `turnover` or `specialists`."""
    generator = generator_for(settings.seed, "traits", scenario)
    plants, insects = simulated_plants(settings.plants), simulated_insects(settings.insects)
    sessions = simulate_effort(settings.sessions, TEN_YEARS, generator, earlier_sessions=True)
    sessions["plant_number"] = choose_plants(sessions, len(plants), 0.4, generator)
    sessions["tg"] = temperature_of(sessions, simulate_temperature(settings.seed, TEN_YEARS.start))
    community = CHANGING[scenario](sessions, plants, insects, generator, learning=True)

    number = insects.groupby("insect_order").cumcount() // _INSECTS_A_FAMILY
    names = insects["insect_order"] + " sim. " + (number + 1).astype(str)
    family, order = pd.factorize(names)[0], pd.factorize(plants["plant_order"])[0]

    def trait(group: np.ndarray, inherited: float = 0.5) -> Floats:
        shared = np.sqrt(inherited) * generator.normal(size=group.max() + 1)[group]
        return standardise(shared + np.sqrt(1 - inherited) * generator.normal(size=len(group)))

    def level(group: np.ndarray, inherited: float = 0.5) -> Floats:
        values = trait(group, inherited)
        return 1.0 * (values > np.quantile(values, 0.65))

    of_insects = {"size": trait(family), "tongue": trait(family), "diet": level(family)}
    of_insects |= {"loose": trait(family, 0), "inherited": trait(family, 0.95)}
    of_insects["nest"] = level(family, 1)
    of_plants = {"depth": trait(order), "colour": level(order), "height": trait(order, 0.9)}
    hidden = trait(order)

    slopes = {
        r: generator.normal(0, sd, family.max() + 1)[family] for r, sd in _OF_FAMILIES.items()
    }
    pairs = generator.normal(0, _OF_FAMILY_ON_PLANT, (len(plants), family.max() + 1))[:, family]
    for (name, response), effect in EFFECTS.items():
        values = effect * (of_insects[name] - of_insects[name].mean())
        if response in slopes:
            slopes[response] += values
        else:
            other = of_plants.get(response, hidden)
            pairs += np.outer(other - other.mean(), values)
    mean, sd = sessions["tg"].mean(), sessions["tg"].std(ddof=0)

    def added(some: pd.DataFrame, experience: Floats) -> Floats:
        columns = (
            some["date"].dt.year - np.mean(TEN_YEARS),
            experience - 1.5,
            some["habitat"] == HABITATS[1],
            (some["tg"] - mean) / sd,
        )
        return np.column_stack(columns) @ np.array([*slopes.values()]) + pairs[some["plant_number"]]

    def recorded(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        return community.recorded(some, experience, level + added(some, experience))  # type: ignore[arg-type]

    abundance, visits = record_visits(sessions, insects, recorded, generator)
    index = pd.Index(plants["plant"]), pd.Index(insects["insect"])

    def truth_at(experience: float) -> pd.DataFrame:
        def expected(rows: slice) -> Floats:
            some, at = sessions[rows], np.full(len(sessions), experience)[rows]
            return community.expected(some, at, abundance + added(some, at))  # type: ignore[arg-type]

        plant = sessions["plant_number"].to_numpy()
        return pd.DataFrame(group_means(expected, plant, len(insects), len(plants)), *index)

    named = sessions.join(plants, on="plant_number").drop(columns="plant_number")
    reference = float(np.quantile(sessions["log10_participations"], 0.9))
    trends = community.effects[["trend"]] + slopes["trend"][:, None]
    return SurveyWithTraits(
        SimulatedSurvey(named, visits, truth_at, reference, trends),
        pd.DataFrame(of_insects | {"family": names.to_numpy()}, index[1]).assign(
            size=10 + 2 * of_insects["size"],
            diet=np.where(of_insects["diet"], "specialist", "generalist"),
            nest=np.where(of_insects["nest"], "cavity", "ground"),
        ),
        pd.DataFrame(of_plants, index[0]).assign(
            colour=np.where(of_plants["colour"], "blue", "yellow")
        ),
    )


def true_effects(table: pd.DataFrame, simulated: SurveyWithTraits, network: Network) -> Floats:
    """For each row of a table of trait effects, in the units that the network's traits have."""

    def units(traits: TraitColumns | None, given: pd.DataFrame) -> dict[str, float]:
        return {
            name: (-1 if against in _RARER else 1) if level else sd / given[name].std(ddof=0)
            for name, level, against, sd in (traits.columns if traits else [])
        }

    unit = units(network.insect_traits, simulated.insect_traits)
    unit |= units(network.plant_traits, simulated.plant_traits)
    town, found = f"habitat {HABITATS[1]}", []
    for row in table.itertuples():
        response, size = row.response, unit[row.trait] * unit.get(row.response, 1)
        if response == "habitat":  # each level is set against the commonest
            response = town
            size *= (row.response_level == HABITATS[1]) - row.contrast.endswith(HABITATS[1])
        found.append(size * EFFECTS.get((row.trait, response), 0))
    return np.array(found)
