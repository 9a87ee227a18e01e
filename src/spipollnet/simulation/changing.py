"""Two unlike communities that change with the years, the habitat, the site and the observer."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from scipy.special import expit

from spipollnet.arrays import Floats
from spipollnet.simulation.communities import Community, order_traits
from spipollnet.simulation.complications.complication import Complication
from spipollnet.simulation.effort import HABITATS

_ABUNDANCE = {
    "Hymenoptera": 0.6,
    "Diptera": 0.6,
    "Coleoptera": -0.2,
    "Lepidoptera": -0.4,
    "Hemiptera": -0.8,
    "Araneae": -1.2,
}
OWN_YEARS = 0.15
"""The spread of an insect's own good and bad years."""
NORTHWARD = 0.12
"""The spread of what an insect gains with each degree of latitude."""
_SHARE_WITH_TREND = 0.4
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(9)


@dataclass(frozen=True)
class ChangingCommunity:
    recorded: Community
    """With each session's own observer, site and luck. Sessions are known by their index."""
    expected: Community
    """For a new observer at a new site."""
    effects: pd.DataFrame
    """By insect: `trend` a year, each habitat against the first, and any land cover.

    They are in log odds or log visits.
    """
    variances: dict[str, float] | None = None
    """Of an insect's log odds, by source, as a mean over insects. None where they do not add up."""
    renewed: Callable[[pd.DataFrame, Floats, float, np.random.Generator], Floats] | None = None
    """As `recorded`, with a new draw for each number in the columns `observer` and `site`."""


def turnover_community(
    sessions: pd.DataFrame,
    plants: pd.DataFrame,
    insects: pd.DataFrame,
    generator: np.random.Generator,
    *,
    learning: bool,
    land: pd.DataFrame | None = None,
    complication: Complication | None = None,
) -> ChangingCommunity:
    """All adds up on the logit scale, and observers and sites differ by normal amounts."""
    added = complication or Complication(sessions)
    count, (order, orders) = len(insects), pd.factorize(insects["insect_order"])
    observer, site = sessions["observer"].to_numpy(), sessions["site"].to_numpy()
    effects, background = _background(sessions, insects, generator, land)
    plant_traits = order_traits(plants["plant_order"], generator)
    pairs = 0.7 * plant_traits @ order_traits(insects["insect_order"], generator).T
    pairs += generator.normal(0, 0.45, pairs.shape) + generator.normal(0, 0.3, (len(plants), 1))
    peak, span = generator.uniform(120, 240, count), generator.uniform(45, 90, count)
    warmth = generator.normal(0.06, 0.04, count)
    gain = learning * 1.8 * insects["discretion"].to_numpy() * generator.uniform(0.4, 1.6, count)

    def tastes(people: int, generator: np.random.Generator) -> Floats:
        skill = generator.normal(0, 0.3, (people, 1))
        return skill + generator.normal(0, 0.4, (people, len(orders)))

    def faunas(sites: int, generator: np.random.Generator) -> Floats:
        met = generator.normal(size=(sites, needs.shape[1])) @ needs.T
        return met + (generator.normal(0, 0.3, (sites, 1)) + generator.normal(0, 0.3, met.shape))

    taste = tastes(observer.max() + 1, generator)
    needs = 0.2 * order_traits(insects["insect_order"], generator)
    own = faunas(site.max() + 1, generator)
    luck = generator.normal(0, 0.4, (len(sessions), 1))
    spread = np.sqrt(3 * 0.3**2 + 2 * 0.4**2 + (needs**2).sum(axis=1) + added.redrawn_variance)
    of_site = 2 * 0.3**2 + float((needs**2).sum(axis=1).mean())
    variances = {"observer": 0.3**2 + 0.4**2, "site": of_site, "session": 0.4**2}
    for source, variance in added.variances.items():
        variances[source] = variances.get(source, 0) + variance

    def logit(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        day = some["date"].dt.day_of_year.to_numpy()[:, None]
        day = day - added.days_later_a_degree * (some[["latitude"]].to_numpy() - 46.5)
        value = level + background(some) + pairs[some["plant_number"]]
        value += warmth * (some[["tg"]].to_numpy() - 17) - ((day - peak) / span) ** 2 / 2
        if added.geography:
            value += added.geography.log_odds(some)
        return value - gain * np.exp(-experience[:, None] / 1.5)

    def recorded(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        rows = some.index.to_numpy()
        chance = taste[observer[rows]][:, order] + own[site[rows]] + luck[rows]
        return added.chances(logit(some, experience, level) + chance, rows)

    def expected(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        centre = logit(some, experience, level)
        return _normal_mean(lambda z: expit(centre + spread * z))

    def renewed(
        some: pd.DataFrame, experience: Floats, level: float, generator: np.random.Generator
    ) -> Floats:
        chance = tastes(some["observer"].max() + 1, generator)[some["observer"]][:, order]
        chance += faunas(some["site"].max() + 1, generator)[some["site"]]
        chance += generator.normal(0, 0.4, (len(some), 1))
        return expit(logit(some, experience, level) + chance)

    return ChangingCommunity(recorded, expected, effects, variances, renewed)


def specialist_community(
    sessions: pd.DataFrame,
    plants: pd.DataFrame,
    insects: pd.DataFrame,
    generator: np.random.Generator,
    *,
    learning: bool,
    land: pd.DataFrame | None = None,
) -> ChangingCommunity:
    """Outside the community model's family in every part.

    Visits are overdispersed counts. A third of the insects keep to one guild of plants, and flight
    periods start and stop abruptly. An insect is all but absent from some sites, some observers
    neglect an order, and each taxon is overlooked until the day it is learnt.
    """
    count, (order, orders) = len(insects), pd.factorize(insects["insect_order"])
    observer, site = sessions["observer"].to_numpy(), sessions["site"].to_numpy()
    effects, background = _background(sessions, insects, generator, land)
    guilds, shape = 6, 4
    of_plant, of_insect = (generator.integers(guilds, size=n) for n in (len(plants), count))
    rates = generator.lognormal(0, 0.7, (guilds, guilds))[of_plant][:, of_insect]
    specialist = generator.random(count) < 1 / 3
    rates *= np.where(specialist, np.where(of_plant[:, None] == of_insect, 5, 0.15), 1)
    rates *= generator.gamma(4, 1 / 4, rates.shape)
    peak = generator.uniform(130, 230, count)
    half_span = generator.uniform(50, 110, count) * np.where(specialist, 0.6, 1)
    coldest = generator.uniform(6, 15, count)
    learnt_at = learning * 2.6 * insects["discretion"].to_numpy() * generator.random(count)

    # (what the visits are multiplied by, how often)
    presence, attention = [(1.0, 0.75), (0.15, 0.25)], [(1.0, 0.8), (0.35, 0.2)]

    def draw(states: list[tuple[float, float]], size: tuple[int, int]) -> Floats:
        values, chances = zip(*states, strict=True)
        return generator.choice(values, size, p=chances) * generator.lognormal(0, 0.3, (size[0], 1))

    of_site = draw(presence, (site.max() + 1, count))
    of_observer = draw(attention, (observer.max() + 1, len(orders)))
    luck = generator.gamma(shape, 1 / shape, (len(sessions), 1))

    def visits(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        day = some["date"].dt.day_of_year.to_numpy()[:, None]
        active = (np.abs(day - peak) < half_span) & (some[["tg"]].to_numpy() > coldest)
        seen = np.where(active, 1.0, 0.1) * np.where(experience[:, None] >= learnt_at, 1.0, 0.15)
        return rates[some["plant_number"]] * np.exp(level + background(some)) * seen

    def recorded(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        rows = some.index.to_numpy()
        chance = of_observer[observer[rows]][:, order] * of_site[site[rows]] * luck[rows]
        return -np.expm1(-visits(some, experience, level) * chance)

    def expected(some: pd.DataFrame, experience: Floats, level: float) -> Floats:
        rate = visits(some, experience, level) / shape
        return 1 - _normal_mean(
            lambda z: np.sum(
                [
                    p * q * (1 + a * b * np.exp(np.sqrt(2) * 0.3 * z) * rate) ** -shape
                    for (a, p), (b, q) in product(presence, attention)
                ],
                axis=0,
            )
        )

    return ChangingCommunity(recorded, expected, effects)


def _background(
    sessions: pd.DataFrame,
    insects: pd.DataFrame,
    generator: np.random.Generator,
    land: pd.DataFrame | None,
) -> tuple[pd.DataFrame, Callable[[pd.DataFrame], Floats]]:
    """The known effects, and their sum with abundance, latitude and good and bad years.

    `land` holds each insect's effects of land cover, whose shares are columns of `sessions`.
    """
    count, orders = len(insects), insects["insect_order"]
    # Evenly spaced quantiles within each order, so that no spider is the commonest by chance.
    shuffled = pd.Series(generator.random(count)).groupby(orders)
    quantile = ((shuffled.rank() - 0.5) / shuffled.transform("size")).to_numpy()
    abundance = orders.map(_ABUNDANCE).to_numpy() - np.log1p(-quantile)
    trend = generator.choice([-1, 1], count, p=[0.6, 0.4]) * generator.uniform(0.02, 0.12, count)
    trend = np.where(generator.random(count) < _SHARE_WITH_TREND, trend, 0.0)
    habitat = np.vstack([np.zeros(count), generator.normal([[-0.3], [0.2]], 0.35, (2, count))])
    northward = generator.normal(0, NORTHWARD, count)
    first, last = sessions["date"].dt.year.agg(["min", "max"])
    years = generator.normal(0, 0.1, (last - first + 1, 1))
    years = years + generator.normal(0, OWN_YEARS, (len(years), count))
    years += np.outer(np.arange(len(years)) - (last - first) / 2, trend)

    def total(some: pd.DataFrame) -> Floats:
        value = abundance + years[some["date"].dt.year - first]
        value += habitat[pd.Index(HABITATS).get_indexer(some["habitat"])]
        if land is not None:
            value += some[land.columns].to_numpy() @ land.to_numpy().T
        return value + northward * (some[["latitude"]].to_numpy() - 46.5)

    known = {"trend": trend} | dict(zip(HABITATS[1:], habitat[1:], strict=True))
    return pd.concat([pd.DataFrame(known, pd.Index(insects["insect"])), land], axis=1), total


def _normal_mean(function: Callable[[float], Floats]) -> Floats:
    return np.average([function(z) for z in _NODES], axis=0, weights=_WEIGHTS)


CHANGING = {"turnover": turnover_community, "specialists": specialist_community}
"""By scenario."""
