"""A fit of the observer-adjusted model."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.config.models import Recipe
from spipollnet.fits.autoencoders.adjustment import (
    HSIC_WEIGHT_PER_SESSION,
    Adjustment,
    CovariateMap,
    experience_terms,
)
from spipollnet.fits.autoencoders.affinity import pair_affinity
from spipollnet.fits.autoencoders.expectations import expected_link
from spipollnet.fits.autoencoders.posterior import ANAKOK_2024, Latent, LatentFit
from spipollnet.fits.contract import Methods, Progress
from spipollnet.fits.graph import Graph
from spipollnet.network.blocks import Predictor
from spipollnet.network.incidence import plant_counts
from spipollnet.network.matrices import Network

if TYPE_CHECKING:
    from spipollnet.config import Config

_FRY_2017 = "Fry, K. (2017). Learning fair graph representations. CS 224W project report."


@dataclass(frozen=True)
class AdjustedFit(LatentFit):
    prior_mean: CovariateMap
    adjustment: Adjustment

    @classmethod
    def train(cls, graph: Graph, recipe: Recipe, seed: int, progress: Progress | None) -> Self:
        from spipollnet.fits.autoencoders.adjusted import adjusted_model, own_parts  # loads torch
        from spipollnet.fits.autoencoders.training import built, learnt, seeded, train

        with seeded(seed):
            model, rate = built(adjusted_model, graph, recipe), recipe.adjusted_bvgae.learning_rate
            history = train(model, recipe.epochs, rate, settle=True, progress=progress)
            parts = (*learnt(model), *own_parts(model, graph))
            fit = cls(recipe, seed, "ok", *parts, history=history).judged(graph)
            return fit._with_affinity(graph) if fit.status == "ok" else fit

    def predictor(self, graph: Graph) -> Predictor:
        adjustment, plants = self.adjustment, graph.survey.plant_of_session
        terms = experience_terms(graph.survey.experience, adjustment.training_experience)

        def predict(rows: slice) -> Floats:
            offset = terms[rows] @ adjustment.insect_effects.T + adjustment.affinity[plants[rows]]
            return expected_link(self.sessions[rows], self.insects, offset)

        return predict

    def unseen_predictor(self, training: Graph, unseen: Graph) -> Predictor:
        """A new session departs from its prior mean as the training sessions do from theirs."""
        residual = self.probes(training)["mu"]
        mean = self.prior_mean(unseen.features) + residual.mean(axis=0)
        sd = np.sqrt(residual.var(axis=0) + (self.sessions.sd**2).mean(axis=0))
        sessions = Latent(mean, np.broadcast_to(sd, mean.shape))
        return replace(self, sessions=sessions).predictor(unseen)

    def probes(self, graph: Graph) -> dict[str, Floats]:
        """Of μ₁, only the part that the covariates do not explain, on which the penalty acts."""
        unexplained = self.sessions.mean - self.prior_mean(graph.features)
        return {"mu": unexplained, "sigma": self.sessions.sd}

    def methods(self, config: "Config", network: Network) -> Methods:
        recipe, settings = self.recipe, self.recipe.adjusted_bvgae
        reference = recipe.reference_experience(network.experience)
        sentences = [
            f"An observer-adjusted BVGAE (after Anakok et al. 2024; {settings.dimension} "
            f"dimensions) centred its prior on a function of {network.extended_features.in_prose}, "
            "and gave each insect its own quadratic response to experience in the decoder (after "
            "Fry 2017).",
            f"An HSIC penalty, weighted {HSIC_WEIGHT_PER_SESSION:g} per session, kept the part of "
            "the sessions' latent means that the covariates did not explain independent of "
            f"{', '.join(config.network.protected)}.",
            f"After {recipe.epochs} steps of Adam at a learning rate of {settings.learning_rate}, "
            "each plant-insect pair was given an affinity: the empirical Bayes (gamma-Poisson) "
            "estimate of its records over those expected, whose logarithm was added to the logit.",
            "Its network is the chance of a record in one session for the reference observer, with "
            f"{10**reference:.0f} sessions of experience (quantile {settings.reference_quantile}), "
            "averaged over each plant's sessions.",
            "It assumes that, given the covariates, experience changes what is recorded and not "
            "what is present.",
        ]
        return Methods(sentences, (ANAKOK_2024, _FRY_2017))

    def _with_affinity(self, graph: Graph) -> Self:
        plant, plants = graph.survey.plant_of_session, graph.survey.plants
        sessions = np.bincount(plant, minlength=plants)[:, None]
        expected = sessions * graph.plant_means(self.predictor(graph))
        affinity = pair_affinity(plant_counts(graph.links, plant, plants), expected)
        return replace(self, adjustment=replace(self.adjustment, affinity=affinity))
