"""Which insects novices miss."""

import numpy as np
import pandas as pd
from scipy.special import expit, stdtrit

from spipollnet.fits.baselines.ridge import Design, RidgeLogistic
from spipollnet.fits.graph import Graph
from spipollnet.network.incidence import one_hot
from spipollnet.network.matrices import Network

_FEWEST_OBSERVERS = 3
_LARGEST_LOG = 10


def experience_responses(network: Network) -> pd.DataFrame:
    """Each insect's odds of being recorded, per tenfold rise in participations, given covariates.

    The 95% interval is a one-step jackknife over observers, with fewer degrees of freedom when a
    few of them hold most of the information. The table is empty if experience cannot be told.
    """
    columns = ["insect", "insect_order", "sessions", "odds_ratio", "low", "high"]
    scale, observer = network.experience.std(), network.observer_of_session
    if scale < 1e-9 or observer.max() + 1 < _FEWEST_OBSERVERS:
        return pd.DataFrame(columns=columns)
    graph = Graph.of(network, "logistic")
    design = Design.of(graph, network.experience)
    regression, by_observer = RidgeLogistic(design), one_hot(observer).T.tocsr()
    last = np.eye(design.plants + design.others.shape[1])[-1]
    records = network.links.T.tocsr()
    rows = []
    for j, (insect, order) in enumerate(network.insects.items()):
        recorded = records[[j]].toarray()[0]
        coefficients = regression.fit(recorded)
        p = expit(design.logits(coefficients))
        # How far the slope moves for each unit of a session's error.
        pull = design.logits(regression.solve(p * (1 - p), last))
        information = by_observer @ (p * (1 - p) * pull**2)
        share = information / information.sum()
        shifts = by_observer @ (pull * (recorded - p)) / np.maximum(1 - share, 1e-3)
        spread = np.sqrt(max((shifts**2).sum(), information.sum()))
        margin = stdtrit(max(1 / (share**2).sum() - 1, 1), 0.975) * spread
        logs = (coefficients[-1] + margin * np.array([0, -1, 1])) / scale
        rows.append(
            (insect, order, int(recorded.sum()), *np.exp(logs.clip(-_LARGEST_LOG, _LARGEST_LOG)))
        )
    return pd.DataFrame(rows, columns=columns)
