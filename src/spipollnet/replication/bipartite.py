"""Tables 1, 3 and 4 of Anakok et al.: one trial, on a newly simulated graph."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from spipollnet.config.models import (
    BvgaeSettings,
    FairnessSettings,
    ModelName,
    Recipe,
    TrainingSettings,
)
from spipollnet.evaluation.hsic import independence_test
from spipollnet.evaluation.scores import predict_cells, ranking_scores
from spipollnet.evaluation.splits import Cells, Split, split_links
from spipollnet.fits.autoencoders.published_fit import PublishedFit
from spipollnet.fits.graph import Graph
from spipollnet.replication.published import DELTAS
from spipollnet.seeds import derive_seed, generator_for
from spipollnet.simulation.latent import simulate_latent_graph

_ARCHITECTURE = BvgaeSettings(dimension=2, hidden=(48, 13), learning_rate=0.01)
_MODELS: dict[str, list[tuple[ModelName, int | None]]] = {
    "table1": [("bvgae", None), ("fair_bvgae", None), ("adversarial", None)],
    "table3": [("fair_bvgae", delta) for delta in DELTAS],
    "table4": [("bvgae", None), ("fair_bvgae", None)],
}


def run_bipartite_trial(
    table: str, trial: int, training: TrainingSettings
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row of scores for each model, and the true and the fitted latent spaces."""
    generator = generator_for(training.seed, table, trial)
    simulated = simulate_latent_graph(generator, binary=table == "table4")
    split = split_links(simulated.graph.links, generator)
    graph = replace(simulated.graph, links=split.training)
    seeds = [
        derive_seed(training.seed, table, trial, restart) for restart in range(training.restarts)
    ]
    rows, spaces = [], {"truth": (simulated.rows, simulated.columns)}
    for model, delta in _MODELS[table]:
        recipe = Recipe(
            model=model,
            epochs=training.epochs,
            device=training.device,
            bvgae=_ARCHITECTURE,
            fair_bvgae=FairnessSettings(delta=delta),
        )
        restarts = (PublishedFit.train(graph, recipe, seed, None) for seed in seeds)
        fits = [fit for fit in restarts if fit.status == "ok"]
        row: dict[str, str | float] = {"model": model, "trial": trial}
        if delta is not None:
            row["delta"] = delta
        if fits:
            best, scores = _best_of(fits, graph, split)
            row |= scores
            spaces[model] = best.sessions.mean, best.insects.mean
        rows.append(row | {"failed_fits": len(seeds) - len(fits)})
    points = [
        pd.DataFrame(z, columns=["x", "y"]).assign(model=model, side=side, protected=protected)
        for model, sides in spaces.items()
        for z, side, protected in zip(
            sides, ("row", "column"), (simulated.rows[:, 0], np.nan), strict=True
        )
    ]
    return pd.DataFrame(rows), pd.concat(points, ignore_index=True)


def _best_of(
    fits: list[PublishedFit], graph: Graph, split: Split
) -> tuple[PublishedFit, dict[str, float]]:
    """As in the paper, one draw of Z is scored, on validation links and then on test links."""

    def scored(fit: PublishedFit, cells: Cells) -> tuple[float, float]:
        (scores,), _ = predict_cells(fit.predictor(graph), graph.links.shape, cells)
        return ranking_scores(cells, scores)

    def drawn(fit: PublishedFit) -> PublishedFit:
        generator = generator_for(fit.seed, "draw")
        return replace(
            fit, sessions=fit.sessions.drawn(generator), insects=fit.insects.drawn(generator)
        )

    best = max(fits, key=lambda fit: scored(drawn(fit), split.validation)[0])
    scores = dict(zip(["auc", "ap"], scored(drawn(best), split.test), strict=True))
    scores |= asdict(independence_test(best.sessions.mean, graph.protected))
    return best, scores | dict(
        zip(["auc_expected", "ap_expected"], scored(best, split.test), strict=True)
    )
