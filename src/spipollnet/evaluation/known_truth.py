"""Every model and baseline against the true network of a simulated survey."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from spipollnet.arrays import Floats
from spipollnet.config.inputs import DemoSettings
from spipollnet.config.models import Recipe
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network
from spipollnet.seeds import derive_seed
from spipollnet.simulation.surveys import simulate_survey


def score_against_truth(
    size: DemoSettings, scenario: str, recipes: Sequence[Recipe], reference_quantile: float
) -> pd.DataFrame:
    """One fit of each model on all links: spearman, and mean_ratio to the true mean."""
    survey = simulate_survey(size, scenario, reference_quantile)
    network = build_network(survey.sessions, survey.visits, climate=["tg"])
    truth = survey.truth.loc[network.plants.index, network.insects.index].to_numpy()

    def scores(cells: Floats) -> dict[str, float]:
        correlation = spearmanr(cells.ravel(), truth.ravel()).statistic
        return {"spearman": correlation, "mean_ratio": float(np.mean(cells) / truth.mean())}

    rows: list[dict[str, str | float]] = []
    for recipe in recipes:
        graph = Graph.of(network, recipe.model)
        fit = fit_model(graph, recipe, derive_seed(size.seed, "known_truth"))
        scored = scores(fit.network(graph)) if fit.status == "ok" else {}
        rows.append({"model": recipe.model, "status": fit.status, **scored})
    return pd.DataFrame([{"scenario": scenario, "seed": size.seed} | row for row in rows])
