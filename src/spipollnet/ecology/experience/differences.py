"""What a correction changes, cell by cell, and whether that is more than noise."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from scipy.stats import rankdata

from spipollnet.arrays import Z_95, Floats
from spipollnet.config.catalogue import MODELS, giving_probabilities
from spipollnet.evaluation.advice import on_confounding
from spipollnet.evaluation.audit import confounding
from spipollnet.network.incidence import one_hot
from spipollnet.network.matrices import Network


def measure_correction(network: Network, predicted: Mapping[str, xr.Dataset]) -> dict[str, Any]:
    shares = confounding(network)
    notes = on_confounding(shares)
    changes = correction_differences(predicted, network)
    return {"confounding": shares, "changes": changes, "notes_on_confounding": notes}


def correction_differences(predicted: Mapping[str, xr.Dataset], network: Network) -> pd.DataFrame:
    """A model of probabilities is compared with itself at the observers' own experience.

    One of scores is compared with the model that it corrects, in ranks, as they share no scale.
    """
    tables = []
    for model in giving_probabilities(predicted):
        corrected, recorded = (
            predicted[model][view].to_numpy() for view in ("cells", "as_recorded")
        )
        variance = sampling_variance(recorded.mean(axis=0), network)
        if len(corrected) > 1:
            variance = variance + seed_variance(corrected - recorded)
        change = (corrected - recorded).mean(axis=0)
        tables.append(change_table(network, change, variance, model, "probability"))
    for model in (name for name in predicted if MODELS[name].corrects in predicted):
        pair = model, str(MODELS[model].corrects)
        fair, plain = (_percentiles(predicted[name]["cells"].to_numpy()) for name in pair)
        change = fair.mean(axis=0) - plain.mean(axis=0)
        variance = seed_variance(fair) + seed_variance(plain)
        tables.append(change_table(network, change, variance, model, "percentile"))
    columns = ["comparison", "scale", "plant", "insect", "change", "noise", "beyond_noise"]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=columns)


def sampling_variance(probabilities: Floats, network: Network) -> Floats:
    """Of a frequency over each plant's sessions: binomial, or between observers if that is more.

    Half a record keeps the first from vanishing near 0.
    """
    sessions = np.maximum(network.sessions_per_plant[:, None], 1)
    p = (probabilities * sessions + 0.5) / (sessions + 1)
    pairs = np.column_stack([network.plant_of_session, network.observer_of_session])
    groups, group, sizes = np.unique(pairs, axis=0, return_inverse=True, return_counts=True)
    counts, by_plant = one_hot(group).T @ network.links, one_hot(groups[:, 0], len(sessions)).T
    frequency = network.counts / sessions
    # Σ (count − size · frequency)² over a plant's observers, expanded so that it stays sparse.
    squares = (by_plant @ counts.power(2)).toarray() + frequency**2 * (by_plant @ sizes**2)[:, None]
    squares -= 2 * frequency * (by_plant @ (counts * sizes[:, None])).toarray()
    return np.maximum(p * (1 - p) / sessions, squares / sessions**2)


def seed_variance(fits: Floats) -> Floats:
    """Of the mean over fits; unknown with one fit.

    A few seeds say little about one cell, so it is never put below the mean for its insect.
    """
    if len(fits) < 2:
        return np.full(fits.shape[1:], np.nan)
    variance = fits.var(axis=0, ddof=1) / len(fits)
    return np.maximum(variance, variance.mean(axis=0))


def change_table(
    network: Network, change: Floats, variance: Floats, comparison: str, scale: str
) -> pd.DataFrame:
    table = network.labelled(change).stack().reset_index(name="change")
    table["noise"] = Z_95 * np.sqrt(variance).ravel()
    table["beyond_noise"] = table["change"].abs() > table["noise"].astype("Float64")
    table.insert(0, "scale", scale)
    table.insert(0, "comparison", comparison)
    return table


def _percentiles(fits: Floats) -> Floats:
    flat = fits.reshape(len(fits), -1)
    return (100 * (rankdata(flat, axis=1) - 0.5) / flat.shape[1]).reshape(fits.shape)
