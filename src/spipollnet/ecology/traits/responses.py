"""The responses that traits may go with. Each is a weighted sum of log odds in some sessions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.ecology.common.assessable import lacking_support
from spipollnet.ecology.drivers.contrasts import all_contrasts
from spipollnet.ecology.drivers.entanglement import entanglements
from spipollnet.ecology.traits.holding import Held
from spipollnet.ecology.trends.curves import Curves
from spipollnet.evaluation.bearing import Finding
from spipollnet.fits.contract import JointDraws
from spipollnet.fits.graph import AT_PARTICIPATIONS
from spipollnet.network.matrices import Network
from spipollnet.network.trait_columns import kinship

_FEWEST_OBSERVERS = 3
_LEAST_RISE = 0.01
_DRAWS_OF_PLANTS = 40


class Units(NamedTuple):
    """The years or plants over which a response is a slope. They are a sample too."""

    levels: Floats
    """Draws × units × insects, in log odds."""
    without: list[Floats]
    """For each way to group them, groups × units: the change in the weights without a group."""
    of_gaps: Floats | None = None
    """Errors × units: the change in the weights that each error in filling gaps amounts to."""


@dataclass(frozen=True)
class Contrast:
    name: str
    kind: Finding
    """The checks of this kind bear on it."""
    label: str
    per: str
    sessions: pd.DataFrame
    weights: Floats
    level: str = ""
    caution: str = ""
    insects: NDArray[np.bool_] | bool = True
    """Those for which it can be assessed."""
    units: Units | None = None
    sides: Floats = field(default_factory=lambda: np.zeros(0))
    """The weights of the survey's own sessions, if it compares some with others."""


def contrasts_of(draws: JointDraws, reference: float, steady: NDArray[np.bool_]) -> list[Contrast]:
    """`steady` insects were named alike in all years. `reference` is the network's experience."""
    network = draws.network
    return [
        *_trend(draws, steady),
        *_experience(network, reference),
        *_covariates(network),
        *_plant_traits(draws),
    ]


def _trend(draws: JointDraws, steady: NDArray[np.bool_]) -> Iterator[Contrast]:
    network = draws.network
    assessable = steady & (np.array(lacking_support(network, network.links)) == "")
    if not assessable.any():
        return
    # Only the trends' own sessions and years are needed, so one draw of no taxon will do.
    curves = Curves.of(draws.first(1), np.zeros((len(assessable), 0)))
    moved, years = curves.sessions, curves.years
    each_year = len(moved) // len(years)
    means = np.eye(len(years)).repeat(each_year, axis=1) / each_year
    levels = np.stack([each.draws for each in draws.responses(moved, means)], axis=1)
    everyone, centred = np.arange(len(years)), years[:, None] - years.mean()
    slope, without = _slope(centred, 0, everyone >= 0, [everyone])
    yield Contrast(
        "trend",
        "trends",
        "Trend",
        "each year",
        moved,
        slope @ means,
        insects=assessable,
        units=Units(levels, without),
    )


def _experience(network: Network, reference: float) -> Iterator[Contrast]:
    if network.experience_varies and network.observer_of_session.max() + 1 >= _FEWEST_OBSERVERS:
        least = network.experience.min()
        ends = np.array([least, max(reference, least + _LEAST_RISE)])
        sessions = network.sessions.iloc[[0, 0]].assign(**{AT_PARTICIPATIONS: 10**ends})
        weights = np.array([-1, 1]) / np.ptp(ends)
        yield Contrast(
            "experience",
            "experience",
            "Experience",
            "a tenfold rise",
            sessions,
            weights,
            sides=standardise(network.experience),
        )


def _covariates(network: Network) -> Iterator[Contrast]:
    """One session is given each value in turn, so that nothing else differs."""
    for each in entanglements(network, all_contrasts(network)):
        contrast, name = each.contrast, each.contrast.covariate.name
        weights = pd.Series(contrast.weights).groupby(network.sessions[name].to_numpy()).sum()
        sessions = network.sessions.iloc[[0] * len(weights)].assign(**{name: weights.index})
        yield Contrast(
            name,
            "effects",
            contrast.covariate.label,
            contrast.in_prose,
            sessions,
            weights.to_numpy(),
            contrast.level,
            each.caution,
            sides=contrast.weights,
        )


def _plant_traits(draws: JointDraws) -> Iterator[Contrast]:
    """The slope of the plants' whole effects, be they through measured traits or not."""
    network = draws.network
    if (traits := network.plant_traits) is None:
        return
    plants = np.arange(len(network.plants))
    sessions = network.sessions.iloc[[0] * len(plants)].assign(plant=network.plants.index)
    levels = draws.slopes(plants.tolist())[:_DRAWS_OF_PLANTS].mT
    ranks = kinship(network.plants, network.families("plant"), "plant")
    for k, held in enumerate(Held.beside_each(traits, ranks)):
        column, known = traits.columns[k], traits.known[:, k]
        if is_told_apart(held.values[known], k):
            slope, without = _slope(held.values, k, known, [plants, *ranks])
            of_gaps = (held.errors @ slope)[:, None] * _slopes(held.values, known)[held.columns]
            yield Contrast(
                column.trait,
                "links",
                f"Plant's {column.trait}",
                column.in_prose,
                sessions,
                slope,
                column.level,
                units=Units(levels, without, of_gaps),
            )


def is_told_apart(values: Floats, column: int) -> bool:
    """Whether there are rows to spare, and the other columns leave over 1% of its variance."""
    if len(values) < values.shape[1] + 6:
        return False
    own, others = values[:, column], np.c_[np.ones(len(values)), np.delete(values, column, 1)]
    return bool((own - others @ np.linalg.lstsq(others, own)[0]).var() > 0.01 * own.var() > 1e-12)


def _slope(
    values: Floats, column: int, used: NDArray[np.bool_], groupings: list[Integers]
) -> tuple[Floats, list[Floats]]:
    """The least-squares weights of one column's slope, and their changes without each group."""

    def weights(kept: NDArray[np.bool_]) -> Floats:
        return _slopes(values, kept)[column]

    whole = weights(used)
    return whole, [
        np.array([weights(used & (codes != code)) - whole for code in np.unique(codes[used])])
        for codes in groupings
        if np.ptp(codes[used])
    ]


def _slopes(values: Floats, used: NDArray[np.bool_]) -> Floats:
    """Columns × rows: the least-squares weights."""
    return np.linalg.pinv(np.c_[values, np.ones(len(values))] * used[:, None])[:-1]
