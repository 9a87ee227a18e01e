"""Fry's experiment: what logistic probes can read from each representation of a graph's nodes."""

import numpy as np
import pandas as pd
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import TSNE
from sklearn.model_selection import train_test_split

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.config.models import TrainingSettings
from spipollnet.fits.autoencoders.training import seeded, train
from spipollnet.replication.graphs import AttributedGraph
from spipollnet.replication.lfr import lfr_model
from spipollnet.replication.vfgae import VARIANTS, node_model
from spipollnet.seeds import derive_seed

METHODS = ("raw", "lfr", *VARIANTS)
PROBE_SCORES = ["y_accuracy", "s_accuracy", "discrimination", "probabilistic_discrimination"]
_STEPS, _LEARNING_RATE = 200, 0.01


def run_graph_trial(
    graph: AttributedGraph, trial: int, training: TrainingSettings, *, with_map: bool
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Half the nodes are labelled, and the others test. Also returns t-SNE maps of X and of VFGAE.

    The row `majority` always guesses the commoner class.
    """
    seed = derive_seed(training.seed, "graph", trial)
    nodes = np.arange(len(graph.label))
    labelled, test = train_test_split(
        nodes, test_size=0.5, random_state=seed, stratify=graph.sensitive
    )
    steps = min(_STEPS, training.epochs)
    codes = {method: represent(graph, method, labelled, seed, steps) for method in METHODS}
    codes["majority"] = np.zeros((len(nodes), 1))
    rows = [
        {"model": method, "trial": trial}
        | (probe(code, graph, labelled, test) if np.isfinite(code).all() else {})
        for method, code in codes.items()
    ]
    maps = [
        pd.DataFrame(
            TSNE(perplexity=min(30, len(nodes) // 4), random_state=seed).fit_transform(
                codes[method]
            ),
            columns=["x", "y"],
        ).assign(model=method, sensitive=graph.sensitive)
        for method in ("raw", "vfgae")
        if with_map and np.isfinite(codes[method]).all()
    ]
    return pd.DataFrame(rows), pd.concat(maps or [pd.DataFrame()], ignore_index=True)


def represent(
    graph: AttributedGraph, method: str, labelled: Integers, seed: int, steps: int
) -> Floats:
    """X itself, LFR's memberships, or μ. Only the labels of `labelled` are seen."""
    if method == "raw":
        return graph.features
    with seeded(seed):
        model = (
            lfr_model(graph, labelled)
            if method == "lfr"
            else node_model(graph, VARIANTS[method], labelled)
        )
        train(model, steps, _LEARNING_RATE)
        with torch.no_grad():
            code = model.encoder()
    # Standardised, or a probe's ridge would hide whatever is kept in small coordinates.
    return standardise((code if method == "lfr" else code.mean).double().numpy())


def probe(
    code: Floats, graph: AttributedGraph, labelled: Integers, test: Integers
) -> dict[str, float]:
    def probabilities(target: Integers) -> Floats:
        regression = LogisticRegression(max_iter=2000).fit(code[labelled], target[labelled])
        return regression.predict_proba(code[test])[:, 1]

    y, s = probabilities(graph.label), probabilities(graph.sensitive)
    group = graph.sensitive[test]
    accuracies = np.mean((y > 0.5) == graph.label[test]), np.mean((s > 0.5) == group)
    gaps = discrimination((y > 0.5).astype(float), group), discrimination(y, group)
    return dict(zip(PROBE_SCORES, map(float, (*accuracies, *gaps)), strict=True))


def discrimination(predictions: Floats, group: Integers) -> float:
    return float(abs(predictions[group == 1].mean() - predictions[group == 0].mean()))
