"""The likelihood: a record is a Bernoulli draw, whose chance is the logistic of its log odds.

No other part of the model knows that. A session's cells share its luck, and where empty sessions
were not written down they are conditioned on one record or more.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import logit

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.truncation import Hazards
from spipollnet.fits.vectors.columns import add_to, as_columns
from spipollnet.fits.vectors.compiling import kernel
from spipollnet.fits.vectors.functions import decay
from spipollnet.fits.vectors.lanes import WIDE, load, maximum, minimum
from spipollnet.fits.vectors.quadrature import logistic_moments, rule

_NODES = 7
SUREST = 1 - 1e-6
_TINY = 1e-12


class Totals(NamedTuple):
    """What the parabolas say of each session as a whole."""

    weight: Floats
    """T = Σ E p(1 − p)."""
    pull: Floats
    """The gradient in its luck."""
    information: Floats
    """On a shift that all its insects share, once luck and conditioning have taken their part."""
    hazard: Floats
    """At a luck of zero."""
    power: Floats
    """κ."""
    inflation: Floats
    """A record's chance given that the session was written down, over its plain chance."""


@dataclass(frozen=True)
class Likelihood:
    links: csr_array
    truncated: NDArray[np.bool_]
    looked: Floats
    """Sources × insects: 1 for the cells that count, and 0 for the others."""
    source: Integers

    def parabolas(
        self,
        rows: slice,
        logits: Floats,
        variances: Floats,
        luck: tuple[Floats, Floats],
        luck_prior: float,
    ) -> tuple[Floats, Floats, Totals]:
        """The gradient and weight of each cell of these rows, with the luck at its best.

        `luck` is its mean in each session, and what it adds to the variance of a cell.
        """
        mean, added = (each[rows, None].astype(np.float32) for each in luck)
        p, weights = logistic_moments(logits + mean, np.maximum(variances + added, 0))
        looked = self.looked[self.source[rows]] if len(self.looked) > 1 else np.float32(1)
        p, weights, links = p * looked, weights * looked, self.links[rows]
        expected, total = (each.sum(axis=1).astype(float) + _TINY for each in (p, weights))
        records, truncated = links.sum(axis=1), self.truncated[rows]
        information, inflation = total / (1 + luck_prior * total), np.ones(len(p))
        hazard, power = expected, np.ones_like(expected)
        if truncated.any():
            now, power = hazard_of(p)
            hazard = now * np.exp(-power * (mean[:, 0] + power * added[:, 0] / 2))
            hazards = Hazards.of(hazard, power, luck_prior)
            inflation = np.where(
                records > 0, 1 + hazards.lost_hazard() / now, 1 / hazards.written()
            )
            inflation[~truncated] = 1
            without_luck = total * np.maximum(hazard, 1e-4) / now
            conditioned = hazards.information_kept() / (1 / without_luck + luck_prior)
            information = np.where(truncated, conditioned, information)
        # A session that holds only insects outside B says nothing, given that condition.
        counts = ~truncated | (records > 0)
        total, information = total * counts + _TINY, information * counts + _TINY
        pull = (records - expected) * counts - mean[:, 0] / luck_prior
        scale, step = (
            each.astype(np.float32)[:, None]
            for each in (inflation * counts, counts * pull / (total + 1 / luck_prior))
        )
        gradient = -(p * scale + weights * step)
        gradient[links.nonzero()] += 1
        return gradient, weights * scale, Totals(total, pull, information, hazard, power, inflation)


def hazard_of(chances: Floats) -> tuple[Floats, Floats]:
    """Each row's −log P(no record), and the power of the odds by which that grows."""
    hazard = -np.log1p(-np.minimum(chances, SUREST)).sum(axis=1).astype(float) + _TINY
    return hazard, (chances.sum(axis=1) / hazard).clip(0.1, 1)


def first_log_odds(links: csr_array) -> Floats:
    """Of each insect, from its records alone."""
    return logit((links.sum(axis=0) + 0.5) / (links.shape[0] + 1))


def information(links: csr_array) -> Floats:
    """What the average session tells of each insect's log odds."""
    rates = links.mean(axis=0).clip(1e-6, 1 - 1e-6)
    return rates * (1 - rates)


def plain_chance(logits: Floats) -> Floats:
    return 1 / (1 + np.exp(-logits.clip(min=-60)))


def simulate(
    chances: Floats, at_least_one: NDArray[np.bool_], generator: np.random.Generator
) -> NDArray[np.bool_]:
    """An empty row that may not be is drawn again: its first record, and then the later ones."""
    found, insect = generator.random(chances.shape, np.float32) < chances, np.arange(len(chances.T))
    again = at_least_one & ~found.any(axis=1)
    some = chances[again]
    hazards = np.cumsum(-np.log1p(-np.minimum(some, SUREST)), axis=1)
    at = -np.log1p(generator.random((len(some), 1)) * np.expm1(-hazards[:, -1:]))
    first = (hazards[:, :-1] <= at).sum(axis=1, keepdims=True)
    later = (insect > first) & (generator.random(some.shape, np.float32) < some)
    found[again] = (insect == first) | later
    return found


def chance(mean: Floats, variance: Floats, nodes: int = _NODES) -> Floats:
    """E p, for normal log odds."""
    return np.minimum(logistic_moments(mean, variance.clip(min=0), nodes)[0], 1, dtype=float)


class SummedChances:
    """`chance`, summed over groups of rows, where each insect has one variance. It is faster."""

    def __init__(self, variances: Floats) -> None:
        nodes, weights = rule(nodes_for(variances))
        middle = len(nodes) // 2
        self._insects, self._weights = len(variances), weights[middle:]
        self._pairs = as_columns(2 * np.cosh(np.outer(np.sqrt(variances), nodes[middle + 1 :])))
        self.width = self._pairs.shape[1]

    def __call__(self, offsets: Floats, rest: Floats, places: Integers) -> Floats:
        """`places` gives each session its row of the offsets, of the rest, and of the sums."""
        if not offsets.shape[1] == rest.shape[1] == self.width:
            raise ValueError(f"expected the insects padded to {self.width} columns")
        sums = np.zeros((places[:, 2].max() + 1, self.width), np.float32)
        _add_chances(offsets, rest, self._pairs, self._weights, places, sums)
        return sums[:, : self._insects]


def nodes_for(variances: Floats) -> int:
    """Most of a rare insect's chance lies one sd² above its mean, where there must be nodes."""
    return _NODES if np.median(variances) < 3 else 2 * _NODES + 1


@kernel
def _add_chances(
    offsets: Floats, rest: Floats, pairs: Floats, weights: Floats, places: Integers, sums: Floats
) -> None:
    """Adds E p to the row of each session's group, by Gauss-Hermite quadrature.

    With odds against of o and t = 2 cosh(sd·z), the chances at ±z sum to (2 + ot)/(1 + ot + o²).
    So one exponential serves all the nodes.
    """
    width = sums.shape[1]
    for i in range(len(places)):
        for at in range(0, width, WIDE):
            both = load(offsets, places[i, 0] * width + at) + load(rest, places[i, 1] * width + at)
            against = decay(minimum(maximum(both, -30.0), 30.0))[0]
            total = weights[0] / (1.0 + against)
            for k in range(len(pairs)):
                part = 1.0 + against * load(pairs, k * width + at)
                total += weights[k + 1] * (1.0 + part) / (part + against * against)
            add_to(sums, places[i, 2] * width + at, total)
