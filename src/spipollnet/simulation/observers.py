"""Simulated volunteers: who goes out, when, where, and to which plant."""

import numpy as np
import pandas as pd

from spipollnet.simulation.weather import COAST, FIRST_YEAR, LAST_YEAR

SOUTH_WEST, NORTH_EAST = np.array([43.0, COAST - 0.1]), np.array([50.5, 7.5])

_SESSIONS_PER_OBSERVER = 20


def simulate_outings(count: int, generator: np.random.Generator) -> pd.DataFrame:
    """Sessions in time order. A few observers do most of them, mostly near home."""
    observers = max(count // _SESSIONS_PER_OBSERVER, 10)
    zeal = generator.lognormal(0, 1.7, observers)
    observer = generator.choice(observers, count, p=zeal / zeal.sum())
    first_year = generator.integers(FIRST_YEAR, LAST_YEAR + 1, observers)
    year = generator.integers(first_year[observer], LAST_YEAR + 1)
    day = (360 * generator.beta(4.5, 4.5, count)).astype(int)
    minute = generator.integers(9 * 60, 18 * 60, count)
    start = pd.to_datetime(year.astype(str), format="%Y") + pd.to_timedelta(
        day * 1440 + minute, unit="min"
    )
    home = generator.uniform(SOUTH_WEST, NORTH_EAST, (observers, 2))
    place = (home[observer] + generator.normal(0, 0.15, (count, 2))).clip(SOUTH_WEST, NORTH_EAST)
    outings = pd.DataFrame(
        {
            "observer": observer + 1,
            "start": start,
            "date": start.normalize(),
            "latitude": place[:, 0].round(5),
            "longitude": place[:, 1].round(5),
        }
    ).sort_values("start", kind="stable", ignore_index=True)
    outings.insert(0, "session", (outings.index + 1).astype(str))
    outings["participations"] = outings.groupby("observer").cumcount() + 1
    outings["log10_participations"] = np.log10(outings["participations"])
    return outings


def choose_plants(
    outings: pd.DataFrame, plants: int, expert_taste: float, generator: np.random.Generator
) -> np.ndarray:
    """Popular plants in flower. With `expert_taste`, the choice shifts as observers learn.

    Where the outings have sites, each site has more of some plants than of others.
    """
    popularity = generator.normal(0, 0.8, plants)
    flowering = generator.uniform(110, 250, plants)
    appeal_to_experts = expert_taste * generator.normal(size=plants)
    day = outings["date"].dt.day_of_year.to_numpy()[:, None]
    experience = outings["log10_participations"].to_numpy()[:, None]
    utility = popularity - ((day - flowering) / 45) ** 2 / 2
    utility += appeal_to_experts * (experience - experience.mean())
    if "site" in outings:
        utility += generator.normal(size=(outings["site"].max() + 1, plants))[outings["site"]]
    return (utility + generator.gumbel(size=utility.shape)).argmax(axis=1)
