"""Which insects would lose most of their visits without one plant, at equal effort on all."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy.special import logit, ndtri

from spipollnet.arrays import Floats, Integers, interval_of, mean_and_interval
from spipollnet.ecology.common.calls import CALLS, NO_SIGN, Findings, judge
from spipollnet.ecology.common.genera import Genera
from spipollnet.ecology.common.sources import sources_of, values_per_pair
from spipollnet.ecology.keystones.question import FEWEST_PLANTS, TOO_FEW_PLANTS
from spipollnet.fits.contract import Influence
from spipollnet.network.incidence import one_hot
from spipollnet.network.matrices import Network

_MAY_BE_NONE = "The interval allows that no insect depends on it."


def dependence_tables(
    genera: Genera, chances: Floats, influences: Callable[[], Sequence[Influence]]
) -> dict[str, pd.DataFrame]:
    """`chances` is draws × plants × insects, and `influences` are on those links.

    A genus beside its own species is not counted. Nor is it shared among them, which would make a
    species depend on the plants of its unnamed relatives.
    """
    network, totals = genera.network, chances.sum(axis=1).clip(min=1e-30)
    # Only a pair that holds most of an insect's visits in some draw can count.
    pairs = np.flatnonzero(_ever_most(chances, totals) & genera.is_taxon)
    plant, insect = np.unravel_index(pairs, network.counts.shape)
    excess = logit((chances[:, plant, insect] / totals[:, insect]).clip(1e-9, 1 - 1e-6))
    of_plants = one_hot(plant, len(network.plants))
    lost = (excess > 0) @ of_plants
    sureness = _sureness(lost)

    def on_plants() -> list[Influence]:
        found = []
        for influence in influences():
            left = _still_dependent(network, pairs, excess, influence) @ of_plants
            shift = (_sureness(left) - sureness)[None]
            sources = _main_sources(influence, pairs, plant, excess, len(network.plants))
            found.append(Influence(influence.kind, sources, shift, np.ones(shift.shape)))
        return found

    are_enough = len(network.plants) >= FEWEST_PLANTS
    wrong = np.where(are_enough, (lost == 0).mean(axis=0), np.nan)
    calls = judge(Findings(sureness, np.ones(len(sureness)), wrong), on_plants)
    if not are_enough:
        calls["reason"] = TOO_FEW_PLANTS
    shares = np.einsum("dpj,dj->pj", chances, 1 / totals) / len(chances)
    return {
        "keystones": _plant_table(network, lost, calls, shares @ genera.is_taxon),
        "main_plants": _insect_table(genera, chances, (shares * (network.counts > 0)).argmax(0)),
    }


def _ever_most(chances: Floats, totals: Floats) -> np.ndarray:
    ever = np.zeros(chances.shape[1:], bool)
    for drawn, total in zip(chances, totals, strict=True):
        ever |= drawn > total / 2
    return ever


def _sureness(lost: Floats) -> Floats:
    """The chance that a plant has any dependent insect, as a normal score, which `judge` takes.

    A count is far from normal itself. The score is 0 where that chance is under a half.
    """
    chance = ((lost > 0).sum(axis=0) + 0.5) / (len(lost) + 1)
    return ndtri(chance).clip(min=0)


def _still_dependent(
    network: Network, pairs: Integers, excess: Floats, influence: Influence
) -> np.ndarray:
    """Draws × pairs, if each loses the source that does most for it.

    That is stricter than losing one source from all. A pair with a single source is left nothing.
    """
    mean = excess.mean(axis=0)
    without = mean + influence.shift[0, pairs] + influence.widening[0, pairs] * (excess - mean)
    codes = sources_of(network).get(influence.kind)
    is_repeated = True if codes is None else values_per_pair(network, codes)[pairs] > 1
    return (without > 0) & is_repeated


def _main_sources(
    influence: Influence, pairs: Integers, plant: Integers, excess: Floats, plants: int
) -> Integers:
    """1 × plants: that of each plant's most dependent insect."""
    surest = pd.Series(excess.mean(axis=0)).groupby(plant).idxmax()
    sources = np.zeros((1, plants), int)
    sources[0, surest.index] = influence.source[0, pairs[surest]]
    return sources


def _plant_table(
    network: Network, lost: Floats, calls: pd.DataFrame, strength: Floats
) -> pd.DataFrame:
    mean, (low, high) = lost.mean(axis=0), interval_of(lost)
    observers = pd.Series(network.observer_of_session).groupby(network.plant_of_session).nunique()
    table = pd.DataFrame(
        {
            "plant": network.plants.index,
            "insects_lost": mean,
            # The mean of a count that is nearly always the same lies just outside its quantiles.
            "low": np.minimum(low, mean),
            "high": np.maximum(high, mean),
            **calls[CALLS].replace({"reason": {NO_SIGN: _MAY_BE_NONE}}),
            "strength": strength,
            "sessions": network.sessions_per_plant,
            "observers": observers,
            "plant_order": network.plants.to_numpy(),
        }
    )
    return table.sort_values(["insects_lost", "strength"], ascending=False, ignore_index=True)


def _insect_table(genera: Genera, chances: Floats, main_plant: Integers) -> pd.DataFrame:
    """Each taxon with the plant that has most of its visits, of those that it was recorded on."""
    network, insect = genera.network, np.flatnonzero(genera.is_taxon)
    plant = main_plant[insect]
    shares = chances[:, plant, insect] / chances.sum(axis=1)[:, insect].clip(min=1e-30)
    rates = network.counts / network.sessions_per_plant.clip(min=1)[:, None]
    table = pd.DataFrame(
        {
            "insect": network.insects.index[insect],
            "plant": network.plants.index[plant],
            **mean_and_interval(shares, "share"),
            "chance_lost": (shares > 0.5).mean(axis=0),
            "observed_share": rates[plant, insect] / rates.sum(axis=0)[insect].clip(min=1e-30),
            "records": network.counts[plant, insect],
            "records_in_all": network.counts.sum(axis=0)[insect],
        }
    )
    return table.sort_values(["chance_lost", "share"], ascending=False, ignore_index=True)
