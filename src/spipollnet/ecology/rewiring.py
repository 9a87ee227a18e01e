"""Links that differ between two groups by more than their insect's commonness explains.

The fitted model has one preference for each plant and insect. Its errors in the two groups are
the evidence, and a prior learnt from all links keeps the luckiest of thousands from standing out.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.special import softmax

from spipollnet.arrays import Floats, Integers
from spipollnet.network.blocks import Predictor, blocks
from spipollnet.network.incidence import one_hot
from spipollnet.network.matrices import Network

_LOG_RATIOS = np.linspace(-3, 3, 25)
_SHARES_REWIRED = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
_SPREADS = (0.25, 0.5, 1.0, 2.0)


@dataclass(frozen=True)
class Rewiring:
    log_ratios: Floats
    """Draws × plants × insects: the second group over the first."""
    second_share: Floats
    """Plants × insects: the share of a link's records that the second group was expected to hold."""

    def applied(self, first: Floats, second: Floats) -> tuple[Floats, Floats]:
        """Each group's draws of the network. Together they keep the records that were fitted."""
        ratio = np.exp(self.log_ratios)
        of_first = 1 / (1 - self.second_share + self.second_share * ratio)
        return _times_as_often(first, of_first), _times_as_often(second, of_first * ratio)


def fitted_chances(predict: Predictor, network: Network) -> Floats:
    shape = network.links.shape
    return np.concatenate([predict(rows).astype(np.float32) for rows in blocks(*shape)])


def find_rewiring(
    network: Network,
    fitted: Floats,
    groups: tuple[Integers, Integers],
    plants: Integers,
    count: int,
    generator: np.random.Generator,
) -> Rewiring:
    """`fitted` is `fitted_chances`, and `groups` are the rows of each group's sessions."""
    groups = tuple(rows[np.isin(network.plant_of_session[rows], plants)] for rows in groups)
    # Each insect's total in each group is taken as given: a change in that is commonness.
    scales = [
        (network.links[rows].sum(axis=0) + 0.5) / (fitted[rows].sum(axis=0) + 0.5)
        for rows in groups
    ]
    evidence = [_evidence(network, fitted, groups, scales, plant) for plant in plants]
    later, both, share, dispersion = np.stack(evidence, axis=1).reshape(4, -1, 1)
    # Given a link's records, those of the second group are binomial.
    fit = later * _LOG_RATIOS - both * np.log1p(share * np.expm1(_LOG_RATIOS))
    likelihood = softmax(fit / dispersion, axis=1)

    priors, weights = _priors()
    chosen = generator.choice(
        len(priors), count, p=softmax(np.log(likelihood @ priors.T + 1e-300).sum(axis=0) + weights)
    )
    log_ratios = np.empty((count, len(likelihood)), np.float32)
    for prior in np.unique(chosen):
        running = np.cumsum(likelihood * priors[prior], axis=1)
        for draw in np.flatnonzero(chosen == prior):
            below = running < running[:, -1:] * generator.random((len(running), 1))
            log_ratios[draw] = _LOG_RATIOS[below.sum(axis=1)]
    shape = len(plants), len(network.insects)
    return Rewiring(log_ratios.reshape(count, *shape), share.reshape(shape).astype(np.float32))


def _evidence(
    network: Network,
    fitted: Floats,
    groups: tuple[Integers, ...],
    scales: list[Floats],
    plant: int,
) -> Floats:
    """For each insect on a plant: records in the second group, in both, the share expected in the
    second, and how many records are worth one independent one."""
    rows = [group[network.plant_of_session[group] == plant] for group in groups]
    seen = [network.links[some].toarray() for some in rows]
    expected = [fitted[some] * scale for some, scale in zip(rows, scales, strict=True)]
    both = seen[0].sum(axis=0) + seen[1].sum(axis=0)
    totals = np.array([each.sum(axis=0) for each in expected]) + 1e-12
    share = (totals[1] / totals.sum(axis=0)).clip(1e-6, 1 - 1e-6)

    # Records of one person, or one site, stand or fall together. So evidence from k of them can
    # never pass √k standard errors, however many sessions they made.
    errors = np.vstack(seen) - np.vstack(expected) * both / totals.sum(axis=0)
    scores = errors * (np.repeat([0, 1], list(map(len, rows)))[:, None] - share)
    variances = [np.maximum(both, 1) * share * (1 - share)]
    for cluster in (network.observer_of_session, network.site_of_session):
        codes = np.unique(cluster[np.concatenate(rows)], return_inverse=True)[1]
        members = one_hot(codes).T
        variances.append(((members @ scores) ** 2).sum(axis=0))
    return np.array([seen[1].sum(axis=0), both, share, np.max(variances, axis=0) / variances[0]])


def _priors() -> tuple[Floats, Floats]:
    """Priors × log ratios, and the log of each one's own weight. Half goes to no rewiring at all."""
    none = (_LOG_RATIOS == 0) * 1.0
    some = [
        (1 - share) * none + share * softmax(-((_LOG_RATIOS / spread) ** 2) / 2)
        for share, spread in product(_SHARES_REWIRED, _SPREADS)
    ]
    return np.array([none, *some]), np.log([len(some), *[1] * len(some)])


def _times_as_often(chance: Floats, ratio: Floats) -> Floats:
    """The chance of at least one visit, when visits are `ratio` times as frequent."""
    return -np.expm1(ratio * np.log1p(-chance.clip(max=1 - 1e-6)))
