"""One set of the community model's draws, which answers many questions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community import evidence, planning
from spipollnet.fits.community.draws import mean_chances
from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.community.influence import Records
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.terms.covariates import Covariates
from spipollnet.fits.community.terms.plants import OfPlants, Plant
from spipollnet.fits.community.terms.sampling import Locality, Site
from spipollnet.fits.community.terms.term import COMMON, ORDER
from spipollnet.fits.contract import (
    ALL,
    Aims,
    Influence,
    Insects,
    JointDraws,
    Plan,
    Response,
    Where,
)
from spipollnet.fits.graph import AT_PARTICIPATIONS, Graph
from spipollnet.network.matrices import Network
from spipollnet.seeds import generator_for


@dataclass(frozen=True)
class CommunityDraws(JointDraws):
    network: Network
    count: int
    graph: Graph
    experience: float
    posterior: Posterior
    coefficients: Floats
    """Draws × insects × (columns, then plants)."""
    seed: int

    def chances(self, sessions: pd.DataFrame, group: Integers, where: Where = "anywhere") -> Floats:
        imagined = self._standard(sessions)
        kinds = {"anywhere": (), "there": (Locality,), "one site": (Locality, Site)}[where]
        drawn = [k for k, term in self.posterior.layout.grouped.items() if isinstance(term, kinds)]
        return mean_chances(
            self.posterior, self.coefficients, imagined, group, group.max() + 1, drawn, self.seed
        )

    def influence(
        self, sessions: pd.DataFrame, weights: Floats, members: Floats | None = None
    ) -> list[Influence]:
        imagined, insects = self._standard(sessions), len(self.posterior.order)
        contrasts = weights.reshape(len(sessions), -1).T @ self.posterior.layout.design(imagined)
        contrasts = np.broadcast_to(contrasts, (insects, contrasts.shape[1]))
        return self._records.on_contrasts(
            contrasts, np.eye(insects) if members is None else members
        )

    def responses(self, sessions: pd.DataFrame, weights: Floats) -> list[Response]:
        imagined = self._standard(sessions)
        return evidence.responses(self.posterior, self.coefficients, imagined, weights)

    def influence_on_links(self) -> list[Influence]:
        return self._records.on_links()

    @cached_property
    def _records(self) -> Records:
        return Records(self.posterior, Given.of(self.graph))

    def first(self, count: int) -> Self:
        return replace(self, count=count, coefficients=self.coefficients[:count])

    def plan(self, candidates: pd.DataFrame, aims: Aims, steps: int, each: int) -> Plan:
        new, usual = self._standard(candidates), self._standard(self.network.sessions)
        return planning.plan(self.posterior, new, aims, usual, steps, each)

    def trend_variance_left(self, sessions: pd.DataFrame, counts: Floats) -> Floats:
        return planning.trend_variance_left(self.posterior, self._standard(sessions), counts)

    def _standard(self, sessions: pd.DataFrame) -> Sessions:
        experience: Floats | float = self.experience
        if AT_PARTICIPATIONS in sessions:
            experience = np.log10(sessions[AT_PARTICIPATIONS].to_numpy(float))
        return Sessions.of(self.graph.imagining(sessions, experience).at_standard_effort())

    def slopes(self, columns: Sequence[int]) -> Floats:
        layout, chosen = self.posterior.layout, np.array(columns, int)
        plants = layout[Plant].plants
        places = np.r_[layout.width + np.arange(plants), layout.columns_of(Covariates)]
        slopes, is_plant = self.coefficients[:, :, places[chosen]], chosen < plants
        traits = np.hstack([term.traits for term in layout.terms if isinstance(term, OfPlants)])
        traits, loadings = (
            traits[chosen[is_plant]].T.astype(np.float32),
            layout.columns_of(OfPlants),
        )
        for slope, drawn in zip(slopes, self.coefficients, strict=True):
            slope[:, is_plant] += drawn[:, loadings] @ traits
        return slopes

    def other_variances(self, insects: Insects = ALL) -> dict[str, Floats]:
        layout, sessions = self.posterior.layout, Sessions.of(self.graph)
        design, found = (
            layout.design(sessions),
            defaultdict[str, Floats](lambda: np.zeros(self.count)),
        )
        source = np.array([term.source for term in layout.terms])[layout.term_of_column]
        for name in filter(None, dict.fromkeys(source.tolist())):
            columns = np.flatnonzero(source == name)
            covariance = np.atleast_2d(np.cov(design[:, columns], rowvar=False, bias=True))
            drawn = self.coefficients[:, :, columns][:, insects]
            found[name] += ((drawn @ covariance) * drawn).sum(axis=2).mean(axis=1).clip(min=0)
        for number, term in layout.grouped.items():
            found[term.source] += self._spread(number, insects)
        return dict(found)

    def _spread(self, term: int, insects: Insects) -> Floats:
        """The fit has one value of each variance. Its error is that of a chi-square."""
        posterior, name = self.posterior, self.posterior.layout.terms[term].name.upper()
        generator = generator_for(self.seed, "community", "spreads", name)
        variances = (
            posterior.own_variance(term)[insects].mean(),
            *posterior.variances[[ORDER, COMMON], term],
        )
        degrees = 1 + posterior.sureness[::-1, term, None]
        return variances @ (generator.chisquare(degrees, (3, self.count)) / degrees)
