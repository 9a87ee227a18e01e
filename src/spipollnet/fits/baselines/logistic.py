"""The baseline that is told every covariate, and experience."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from scipy.special import expit

from spipollnet.arrays import Floats
from spipollnet.config.models import Recipe
from spipollnet.fits.baselines.ridge import Design, RidgeLogistic
from spipollnet.fits.contract import Fit, Methods, Progress
from spipollnet.fits.graph import Graph
from spipollnet.network.blocks import Predictor
from spipollnet.network.matrices import Network

if TYPE_CHECKING:
    from spipollnet.config import Config


@dataclass(frozen=True)
class Logistic(Fit):
    coefficients: Floats
    training_experience: Floats

    @classmethod
    def train(cls, graph: Graph, recipe: Recipe, seed: int, progress: Progress | None) -> Self:
        experience = graph.survey.experience
        coefficients = RidgeLogistic(Design.of(graph, experience)).fit(graph.links)
        return cls(recipe, seed, "ok", coefficients, experience)

    def unseen_predictor(self, training: Graph, unseen: Graph) -> Predictor:
        design = Design.of(unseen, self.training_experience)
        return lambda rows: expit(design.logits(self.coefficients, rows))

    def methods(self, config: "Config", network: Network) -> Methods:
        return Methods(
            [
                "A ridge logistic regression of each insect on "
                f"{network.extended_features.in_prose} and experience gave the chance of a record "
                "for the reference observer, with "
                f"{10 ** self.recipe.reference_experience(network.experience):.0f} sessions of "
                "experience."
            ]
        )
