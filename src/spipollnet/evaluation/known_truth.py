"""Every model and baseline against the true network of a simulated survey."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from spipollnet.arrays import Floats, interval_of
from spipollnet.config.inputs import DemoSettings
from spipollnet.config.models import Recipe
from spipollnet.fits.contract import DRAWS, Fit
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network
from spipollnet.seeds import derive_seed
from spipollnet.simulation.surveys import simulate_survey


def score_against_truth(
    size: DemoSettings, scenario: str, recipes: Sequence[Recipe], reference_quantile: float
) -> pd.DataFrame:
    """One fit of each model on all links: spearman, mean_ratio to the true mean, and `covered`.

    Probabilities are compared with the truth at their own model's reference experience.
    """
    survey = simulate_survey(size, scenario, reference_quantile)
    habitat = ["habitat"] if "habitat" in survey.sessions else []
    network = build_network(survey.sessions, survey.visits, climate=["tg"], categorical=habitat)
    rows = []
    for recipe in recipes:
        graph = Graph.of(network, recipe.model)
        fit = fit_model(graph, recipe, derive_seed(size.seed, "known_truth"))
        row = {"scenario": scenario, "seed": size.seed, "model": recipe.model, "status": fit.status}
        if fit.status == "ok":
            level = (
                fit.reference_experience(graph)
                if fit.kind.gives_probabilities
                else survey.reference
            )
            truth = survey.truth_at(level).loc[network.plants.index, network.insects.index]
            row |= _scores(fit, graph, truth.to_numpy())
        rows.append(row)
    return pd.DataFrame(rows)


def _scores(fit: Fit, graph: Graph, truth: Floats) -> dict[str, float]:
    cells = fit.network(graph)
    correlation = spearmanr(cells.ravel(), truth.ravel()).statistic
    scores = {"spearman": correlation, "mean_ratio": float(cells.mean() / truth.mean())}
    if fit.kind.intervals:
        low, high = interval_of(fit.network_draws(graph, DRAWS))
        scores["covered"] = np.mean((low <= truth) & (truth <= high))
    return scores
