"""How the insects of each order and family respond to temperature and season."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats, mean_and_interval
from spipollnet.config.covariates import CELSIUS
from spipollnet.ecology.common.genera import Genera
from spipollnet.ecology.common.groups import groups_of
from spipollnet.evaluation.advice import Advice
from spipollnet.fits.contract import Fit
from spipollnet.fits.prediction import group_chances
from spipollnet.network.incidence import one_hot
from spipollnet.network.matrices import Network
from spipollnet.seeds import generator_for

_SESSIONS = 300
_QUANTILES = np.linspace(0.025, 0.975, 13)


def predict_phenology(
    best_fits: Sequence[Fit], network: Network, advice: Advice, seed: int
) -> dict[str, Any]:
    model = best_fits[0].recipe.model
    responses = group_responses(best_fits, network, generator_for(seed, "phenology"))
    responses = responses.assign(model=model, verdict=advice.standing(model))
    of_orders = responses[responses["insect_family"] == ""].drop(columns="insect_family")
    return {"phenology": of_orders, "by_group": responses}


def group_responses(
    fits: Sequence[Fit], network: Network, generator: np.random.Generator
) -> pd.DataFrame:
    """Insects per session at the reference experience, over the central 95% of each covariate.

    A sample of sessions keeps its plants and places, and borrows the temperature, or the season
    together with its weather, of real sessions at each level. The interval is over
    a model's draws or, if it has none, spans its fits. `insect_family` is empty for a whole order.
    """
    sessions = network.sessions
    weather = [
        covariate for covariate in network.features.covariates if covariate.role == "weather"
    ]
    days = sessions["date"].dt.day_of_year
    borrowed = {("day_of_year", "Day of the year"): (days, ["date", *(c.name for c in weather)])}
    borrowed |= {
        (c.name, c.axis_label): (sessions[c.name], [c.name]) for c in weather if c.unit == CELSIUS
    }
    sample = generator.integers(len(sessions), size=_SESSIONS)
    kept = sessions.assign(as_of_year=network.year_of_session).iloc[
        np.tile(sample, len(_QUANTILES))
    ]
    level = np.repeat(np.arange(len(_QUANTILES)), _SESSIONS)
    changed, levels = [], []
    for (covariate, label), (values, moved) in borrowed.items():
        ranks = _QUANTILES[level] + generator.uniform(-0.02, 0.02, len(level))
        donors = np.argsort(values.to_numpy(), kind="stable")[(ranks * len(values)).astype(int)]
        changed.append(kept.assign(**{name: sessions[name].to_numpy()[donors] for name in moved}))
        levels += [(covariate, at, label) for at in values.iloc[donors].groupby(level).mean()]
    imagined = pd.concat(changed), np.arange(len(levels)).repeat(_SESSIONS)
    draws = np.concatenate([group_chances(fit, network, *imagined) for fit in fits])
    groups, members = _groups(network)
    curves = (Genera.of(network).shared_chances(draws) @ members).mT
    table = groups.merge(pd.DataFrame(levels, columns=["covariate", "at", "label"]), how="cross")
    keys, estimates = ["covariate", *groups, "at"], mean_and_interval(curves, "insects_per_session")
    table = table[keys].assign(**estimates, label=table["label"]).drop_duplicates(keys)
    table["interval"] = "posterior" if fits[0].kind.intervals else "seeds"
    return table.sort_values(keys, ignore_index=True)


def _groups(network: Network) -> tuple[pd.DataFrame, Floats]:
    """The orders and then the families, and insects × groups to say which belongs to each."""
    family_names = groups_of(network.insects, network.families("insect"), "family")
    (order, orders), (family, families) = map(pd.factorize, (network.insects, family_names))
    groups = {
        "insect_order": [*orders, *network.insects.groupby(family).first()],
        "insect_family": [""] * len(orders) + list(families),
    }
    return pd.DataFrame(groups), np.hstack([one_hot(order).toarray(), one_hot(family).toarray()])
