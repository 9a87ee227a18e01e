"""The community model, as the rest of the package sees it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.config.models import Recipe
from spipollnet.fits.community import draws, prediction
from spipollnet.fits.community.checks import predictive_checks
from spipollnet.fits.community.description import describe, gaps_in_scope
from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.community.joint import CommunityDraws
from spipollnet.fits.community.migration import from_format_1
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.solver.fitting import OF_A_CHECK, TOLERANCE, fit
from spipollnet.fits.community.solver.spreads import dropped_terms
from spipollnet.fits.community.terms.experience import Experience
from spipollnet.fits.contract import Check, Fit, JointDraws, Methods, Progress
from spipollnet.fits.graph import Graph
from spipollnet.fits.reference import shared_reference
from spipollnet.network.blocks import Predictor
from spipollnet.network.matrices import Network
from spipollnet.prose import counted

if TYPE_CHECKING:
    from spipollnet.config import Config


@dataclass(frozen=True)
class CommunityFit(Fit):
    posterior: Posterior

    @classmethod
    def train(cls, graph: Graph, recipe: Recipe, seed: int, progress: Progress | None) -> Self:
        posterior = fit(Given.of(graph), progress, OF_A_CHECK if recipe.only_checks else TOLERANCE)
        finite = np.isfinite(posterior.coefficients).all() and np.isfinite(posterior.roots).all()
        return cls(recipe, seed, "ok" if finite else "diverged", posterior)

    @classmethod
    def migrated(cls, arrays: dict[str, Any], version: int, graph: Graph) -> dict[str, Any]:
        return {"posterior": from_format_1(arrays, Given.of(graph))}

    def predictor(self, graph: Graph) -> Predictor:
        return prediction.fitted_predictor(self.posterior, Sessions.of(graph))

    def unseen_predictor(self, training: Graph, unseen: Graph) -> Predictor:
        return prediction.record_predictor(self.posterior, Sessions.of(unseen), known_sites=True)

    def reference_experience(self, graph: Graph) -> float:
        if participations := self.recipe.community.reference_participations:
            least, _, most = self.posterior.layout[Experience].span  # nothing is known beyond
            return float(np.clip(np.log10(participations), least, most))
        return shared_reference(graph.survey.experience, graph.survey.observer)

    def uncorrected_predictor(self, graph: Graph) -> Predictor:
        """For a standard session, by a new observer at a new site."""
        return prediction.network_predictor(self.posterior, Sessions.of(graph.at_standard_effort()))

    def record_predictor(self, graph: Graph) -> Predictor:
        return prediction.record_predictor(self.posterior, Sessions.of(graph), known_sites=False)

    def group_draws(self, training: Graph, unseen: Graph, group: Integers, count: int) -> Floats:
        sessions, groups = Sessions.of(unseen), int(group.max()) + 1
        return draws.mean_draws(self.posterior, sessions, group, groups, count, self.seed)

    def network_draws(self, graph: Graph, count: int) -> Floats:
        sessions = Sessions.of(
            graph.with_experience(self.reference_experience(graph)).at_standard_effort()
        )
        plants = graph.survey.plants
        return draws.mean_draws(self.posterior, sessions, sessions.plant, plants, count, self.seed)

    def response_draws(self, graph: Graph, count: int) -> Floats:
        reference = self.reference_experience(graph)
        return draws.response_draws(self.posterior, reference, count, self.seed)

    def trend_draws(self, graph: Graph, count: int) -> Floats:
        return draws.trend_draws(self.posterior, count, self.seed)

    def joint_draws(self, network: Network, count: int) -> JointDraws:
        graph = Graph.of(network, self.recipe.model)
        drawn = draws.coefficient_draws(self.posterior, count, self.seed)
        reference = self.reference_experience(graph)
        return CommunityDraws(network, count, graph, reference, self.posterior, drawn, self.seed)

    def checks(self, graph: Graph) -> list[Check]:
        last_move = float(self.posterior.history[-1].max())
        rounds = f"change in the last of {len(self.posterior.history)} rounds of fitting"
        convergence = Check(rounds, last_move, 0.0, 0.0, TOLERANCE, essential=True)
        return [convergence, *predictive_checks(self.posterior, Given.of(graph), self.seed)]

    def notes(self, graph: Graph) -> list[str]:
        notes = [
            f"Community model: {note}"
            for note in (
                *dropped_terms(self.posterior.layout, Given.of(graph)),
                *gaps_in_scope(self.posterior),
            )
        ]
        reference = self.reference_experience(graph)
        if reference < np.quantile(graph.survey.experience, 0.25):
            notes.append(
                "The community network is drawn at only "
                f"{counted(round(10**reference), 'session')} of experience, so it shows what a "
                "novice records. community.reference_participations can raise that, but the "
                "network may then rest on few people."
            )
        return [*notes, *super().notes(graph)]

    def methods(self, config: "Config", network: Network) -> Methods:
        graph = Graph.of(network, self.recipe.model)
        reference = self.reference_experience(graph)
        return describe(
            self.posterior, Given.of(graph), network.extended_features.in_prose, reference
        )
