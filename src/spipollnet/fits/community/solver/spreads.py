"""The variance of every term at every level: which there are, and how they are learnt."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from spipollnet.arrays import Floats
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.terms.term import COMMON, INSECT, ORDER, is_constant

_PRIOR_VARIANCE = 0.15**2
"""Each spread has seen one effect of this size, so that none is ever exactly zero."""
_PRIOR_POOLED = np.array([1, _PRIOR_VARIANCE, _PRIOR_VARIANCE])
_TAIL_DEGREES = 6
_LONGEST_STEP, _SLOWEST, _FASTEST = 1.0, 0.25, 8.0


@dataclass(frozen=True)
class Spreads:
    variances: Floats
    """Levels × terms. Zero where the survey cannot tell a term."""
    scales: Floats
    """Insects × terms: each insect's multiple of the variance, which makes the tails Student's."""
    learnt: NDArray[np.bool_]
    pooled: NDArray[np.bool_]
    """The terms of weather, land cover and the user's columns, which learn from one another."""
    foreseen: Floats
    """Terms × 2: `Prior.foreseen`."""
    pace: Floats
    last_step: Floats

    @classmethod
    def first(cls, given: Given, layout: Layout) -> "Spreads":
        priors = [term.prior for term in layout.terms]
        variances = np.array([prior.variances for prior in priors], float).T
        fixed = np.array([[level in prior.fixed for prior in priors] for level in range(3)])
        variances[:, [bool(term.untold(given.sessions)) for term in layout.terms]] = 0
        variances[ORDER] *= not is_constant(given.order)
        return cls(
            variances,
            scales=np.ones((len(given.order), len(priors))),
            learnt=(variances > 0) & ~fixed,
            pooled=np.array([prior.pooled for prior in priors]),
            foreseen=np.array([prior.foreseen for prior in priors]),
            pace=np.ones(variances.shape),
            last_step=np.zeros(variances.shape),
        )

    def of_nodes(self, nodes: Nodes) -> Floats:
        """Terms × nodes."""
        orders = np.tile(self.variances[ORDER], (len(nodes.above) - 1, 1))
        parts = self.variances[INSECT] * self.scales, orders, self.variances[COMMON]
        return np.ascontiguousarray(np.vstack(parts).T, np.float32)

    def distance(self, other: "Spreads") -> float:
        """The largest change in a standard deviation; relative, for those above 1.

        The loadings' are left out: they jump when the traits turn, while no log odds move.
        """
        counted = self.learnt[INSECT] | (self.variances[INSECT] == 0)
        mine, theirs = np.sqrt(self.variances[:, counted]), np.sqrt(other.variances[:, counted])
        return float((np.abs(mine - theirs) / np.maximum(mine, 1)).max())

    def updated(self, squares: Floats, degrees: Floats, nodes: Nodes) -> "Spreads":
        """MacKay's step, σ² ← Σ mean² / Σ degrees, whose fixed point is that of EM.

        It crawls when each effect has little data, so steps grow until they change direction.
        """
        own_squares, own_degrees = (
            squares[:, nodes.leaves].T,
            degrees[:, nodes.leaves].T.clip(min=0),
        )
        squares, degrees = (nodes.by_level(each).clip(min=0) for each in (squares, degrees))
        degrees[INSECT] = (self.scales * own_degrees).sum(axis=0)
        now = np.where(self.variances > 0, self.variances, 1)
        # Each covariate has seen one effect of the size that is usual among them all. At a fixed
        # size, fifty idle ones would together soak up what belongs to places and observers.
        usual = (squares @ self.pooled + _PRIOR_POOLED) / (degrees @ self.pooled + 1)
        seen = np.where(self.pooled, usual[:, None], _PRIOR_VARIANCE)
        further, size = self.foreseen.T
        squares[INSECT] += further * size**2
        degrees[INSECT] += further
        step = np.log((squares + seen) / (degrees + 1) / now) * (self.learnt & (degrees > 0))
        agreement = np.sign(step * self.last_step).astype(int)
        pace = (self.pace * np.array([0.5, 1, 1.5])[agreement + 1]).clip(_SLOWEST, _FASTEST)
        variances = self.variances * np.exp((pace * step).clip(-_LONGEST_STEP, _LONGEST_STEP))
        relative = own_squares / (now * np.exp(step))[INSECT]
        scales = (_TAIL_DEGREES - 2 + relative) / (_TAIL_DEGREES - 2 + own_degrees)
        return replace(self, variances=variances, scales=scales, pace=pace, last_step=step)


def dropped_terms(layout: Layout, given: Given) -> list[str]:
    """What this survey cannot tell, in plain words."""
    one_order = "All insects are of one order, so orders have no effects of their own."
    reasons = [term.untold(given.sessions) for term in layout.terms]
    return list(filter(None, dict.fromkeys([*reasons, one_order * is_constant(given.order)])))
