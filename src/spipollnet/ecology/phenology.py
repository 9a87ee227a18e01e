"""How the insects of each order respond to temperature and season."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from spipollnet.config.covariates import CELSIUS, SEASON
from spipollnet.ecology.groups import groups_of
from spipollnet.fits.contract import Fit
from spipollnet.fits.graph import Graph
from spipollnet.network.blocks import group_means
from spipollnet.network.matrices import Network

_SESSIONS = 300
_QUANTILES = np.linspace(0.025, 0.975, 13)


def order_responses(
    fits: Sequence[Fit], network: Network, generator: np.random.Generator
) -> pd.DataFrame:
    """Insects per session at the reference experience, over the central 95% of each covariate.

    A sample of sessions keeps its plants and places, and borrows the temperature, or the season
    together with its weather, of real sessions at each level. `low` and `high` span the fits.
    """
    known, sessions = network.extended_features, network.sessions
    weather = [
        covariate for covariate in network.features.covariates if covariate.role == "weather"
    ]
    days = sessions["date"].dt.day_of_year
    borrowed = {("day_of_year", "Day of the year"): (days, [SEASON, *weather])}
    borrowed |= {
        (c.name, c.axis_label): (sessions[c.name], [c]) for c in weather if c.unit == CELSIUS
    }
    sample = generator.integers(len(sessions), size=_SESSIONS)
    training = Graph.of(network, fits[0].recipe.model)
    graph = training.take(np.tile(sample, len(_QUANTILES)))
    level = np.repeat(np.arange(len(_QUANTILES)), _SESSIONS)
    tables = []
    for (covariate, label), (values, moved) in borrowed.items():
        ranks = _QUANTILES[level] + generator.uniform(-0.02, 0.02, len(level))
        donors = np.argsort(values.to_numpy(), kind="stable")[(ranks * len(values)).astype(int)]
        columns = known.columns_of(*moved)
        features = graph.features.toarray()
        features[:, columns] = training.features[donors][:, columns].toarray()
        changed = replace(graph, features=csr_array(features))
        at = values.iloc[donors].groupby(level).mean().to_numpy()
        for fit in fits:
            experienced = changed.with_experience(fit.reference_experience(training))
            predict = fit.unseen_predictor(training, experienced)
            by_insect = group_means(predict, level, len(network.insects), len(_QUANTILES))
            by_order = (
                pd.DataFrame(by_insect.T, columns=at).groupby(network.insects.to_numpy()).sum()
            )
            long = by_order.rename_axis("insect_order").melt(var_name="at", ignore_index=False)
            tables.append(long.reset_index().assign(covariate=covariate, label=label))
    groups = pd.concat(tables).groupby(["covariate", "insect_order", "at"])
    return groups.agg(
        insects_per_session=("value", "mean"),
        low=("value", "min"),
        high=("value", "max"),
        label=("label", "first"),
    ).reset_index()


def family_responses(
    fits: Sequence[Fit], network: Network, generator: np.random.Generator
) -> pd.DataFrame:
    """The same for each family, with the column `insect_family` added."""
    families = groups_of(network, "insect", "family")
    table = order_responses(fits, replace(network, insects=families), generator)
    family = table["insect_order"]
    orders = network.insects.groupby(families).first()
    return table.assign(insect_order=family.map(orders), insect_family=family)
