"""Two unlike ways for insects to visit plants and to be recorded.

Each maps some sessions, an experience for each, and an overall level of abundance to the chance
of every record.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import expit

from spipollnet.arrays import Floats

Community = Callable[[pd.DataFrame, Floats, float], Floats]


def trait_community(
    plants: pd.DataFrame, insects: pd.DataFrame, generator: np.random.Generator, *, biased: bool
) -> Community:
    """Matching traits decide presence on the logit scale. Detection then rises with experience."""
    count = len(insects)
    plant_traits = order_traits(plants["plant_order"], generator)
    insect_traits = order_traits(insects["insect_order"], generator)
    # So specialised that about as many plant-insect pairs are observed as in the paper: 9,754.
    pairs = 1.1 * plant_traits @ insect_traits.T + generator.normal(0, 0.3, (len(plants), count))
    pairs += generator.exponential(1.2, count) + generator.normal(0, 0.3, (len(plants), 1))
    peak, span = generator.uniform(120, 240, count), generator.uniform(45, 90, count)
    warmth = generator.normal(0.06, 0.04, count)
    northward = generator.normal(0, 0.12, count)
    learning = biased * 1.8 * insects["discretion"].to_numpy() * generator.uniform(0.4, 1.6, count)

    def chance(sessions: pd.DataFrame, experience: Floats, level: float) -> Floats:
        day = sessions["date"].dt.day_of_year.to_numpy()[:, None]
        logit = level + pairs[sessions["plant_number"]] - ((day - peak) / span) ** 2 / 2
        logit += warmth * (sessions[["tg"]].to_numpy() - 17) + 0.4 * sessions[["luck"]].to_numpy()
        logit += northward * (sessions[["latitude"]].to_numpy() - 46.5)
        return expit(logit) * expit(1.5 + learning * (experience[:, None] - 2.5))

    return chance


def guild_community(
    plants: pd.DataFrame, insects: pd.DataFrame, generator: np.random.Generator
) -> Community:
    """Unlike the fitted models, but for its gamma pair noise, which is the affinity's prior.

    Plants and insects fall in guilds, flight periods start and stop abruptly, visits are Poisson,
    and an observer overlooks a taxon until the day they learn it.
    """
    count, guilds = len(insects), 6
    between_guilds = generator.lognormal(0, 0.8, (guilds, guilds)) * (1 + 5 * np.eye(guilds))
    guild_of_plant, guild_of_insect = (
        generator.integers(guilds, size=n) for n in (len(plants), count)
    )
    rates = between_guilds[guild_of_plant][:, guild_of_insect] * generator.lognormal(0, 0.9, count)
    rates *= generator.gamma(6, 1 / 6, rates.shape)
    peak, half_span = generator.uniform(130, 230, count), generator.uniform(50, 110, count)
    coldest = generator.uniform(6, 15, count)
    learnt_at = 2.6 * insects["discretion"].to_numpy() * generator.uniform(0, 1, count)

    def chance(sessions: pd.DataFrame, experience: Floats, level: float) -> Floats:
        day = sessions["date"].dt.day_of_year.to_numpy()[:, None]
        active = (np.abs(day - peak) < half_span) & (sessions[["tg"]].to_numpy() > coldest)
        visits = rates[sessions["plant_number"]] * np.exp(
            level + 0.4 * sessions[["luck"]].to_numpy()
        )
        noticed = np.where(experience[:, None] >= learnt_at, 1.0, 0.15)
        return -np.expm1(-visits * np.where(active, 1.0, 0.1) * noticed)

    return chance


def order_traits(orders: pd.Series, generator: np.random.Generator) -> Floats:
    """Four traits, half of whose variance is shared within an order."""
    codes, levels = pd.factorize(orders)
    shared = generator.normal(size=(len(levels), 4))[codes]
    return (shared + generator.normal(size=shared.shape)) / np.sqrt(2)
