"""Indices with intervals and a null model, for counted and for drawn networks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from scipy.stats import random_table

from spipollnet.arrays import Floats, Integers
from spipollnet.ecology.common.genera import Genera
from spipollnet.ecology.common.intervals import equal_effort, estimate, index_values
from spipollnet.ecology.indices import RANGES
from spipollnet.ecology.structure.taxa import TAXON_INDICES, taxon_indices
from spipollnet.network.matrices import Network
from spipollnet.seeds import generator_for

_COUNT = np.int32
"""Hundreds of webs are held at once."""


def compute_indices(
    network: Network, chances: Mapping[str, xr.Dataset], effort: int | None, draws: int, seed: int
) -> dict[str, Any]:
    generator, effort = generator_for(seed, "indices"), equal_effort(network, effort)
    webs = {"observed": observed_webs(network, draws, generator)}
    for name, predicted in chances.items():
        webs[name] = predicted_webs(predicted, Genera.of(network), effort, draws, generator)
    tables = {
        "indices": {name: index_table(web, generator) for name, web in webs.items()},
        "taxon_indices": {name: taxon_table(web, network) for name, web in webs.items()},
    }
    return {
        key: pd.concat(parts, names=["network"]).reset_index(0) for key, parts in tables.items()
    }


@dataclass(frozen=True)
class Webs:
    """Versions of one web, whose spread gives an interval."""

    versions: Sequence[Integers]
    interval: str
    """What that interval covers."""
    counted: Sequence[Integers] = ()
    """The `sharings` of the web as observed, where the versions are resamples of it."""


def resample_observers(network: Network, generator: np.random.Generator) -> Integers:
    """The rows of as many observers as the survey has, drawn with replacement."""
    observer = network.observer_of_session
    count = observer.max() + 1
    copies = np.bincount(generator.integers(count, size=count), minlength=count)
    return np.repeat(np.arange(len(observer)), copies[observer])


def observed_webs(network: Network, draws: int, generator: np.random.Generator) -> Webs:
    genera, plant, plants = Genera.of(network), network.plant_of_session, len(network.plants)
    counted = genera.sharings(generator)
    if network.observer_of_session.max() == 0:
        return Webs([], "none: a single observer", counted)

    session, insect = network.links.nonzero()
    pair, shape = plant[session] * len(network.insects) + insect, network.counts.shape

    def resampled(rows: Integers) -> Integers:
        copies = np.bincount(rows, minlength=len(plant))
        counts = np.bincount(pair, copies[session], math.prod(shape)).astype(int).reshape(shape)
        sessions = np.bincount(plant[rows], minlength=plants)
        return genera.shared_records(counts, sessions, generator).astype(_COUNT)

    versions = [resampled(resample_observers(network, generator)) for _ in range(draws)]
    return Webs(versions, "bootstrap over observers", counted)


def drawn_webs(fits: Floats, effort: int, draws: int, generator: np.random.Generator) -> Webs:
    """Surveys of `effort` sessions on every plant, drawn in turn from fits × plants × insects."""
    chances = (fits[k % len(fits)].clip(0, 1) for k in range(draws))
    versions = [generator.binomial(effort, each).astype(_COUNT) for each in chances]
    return Webs(versions, f"new surveys of {effort} sessions per plant, if the model is right")


def predicted_webs(
    predicted: xr.Dataset, genera: Genera, effort: int, draws: int, generator: np.random.Generator
) -> Webs:
    """From a model's posterior draws, if it has them, and else from its fits."""
    chances = predicted.get("draws", predicted["cells"])[:draws].to_numpy().copy()
    webs = drawn_webs(genera.shared_chances(chances), effort, draws, generator)
    if "draws" not in predicted:
        return webs
    return Webs(webs.versions, f"the model's error and new surveys of {effort} sessions per plant")


def index_table(webs: Webs, generator: np.random.Generator) -> pd.DataFrame:
    """The null model shuffles records and keeps each taxon's total (Patefield 1981).

    Its values lie close together, so half as many webs do.
    """
    counted = estimate(index_values(webs.counted, generator))[0] if webs.counted else None
    value, low, high = estimate(index_values(webs.versions, generator), counted)
    limits = np.array(list(RANGES.values())).T
    originals = islice(cycle(webs.counted or webs.versions), max(len(webs.versions) // 2, 20))
    shuffled = [_shuffled(web, generator).astype(_COUNT) for web in originals]
    null = estimate(index_values(shuffled, generator))
    columns = {
        "index": list(RANGES),
        "value": value,
        "low": low.clip(*limits),
        "high": high.clip(*limits),
    }
    nulls = dict(zip(["null_mean", "null_low", "null_high"], null, strict=True))
    return pd.DataFrame(columns | nulls).assign(interval=webs.interval)


def taxon_table(webs: Webs, network: Network) -> pd.DataFrame:
    tables = []
    for side, orders, axes in (
        ("plant", network.plants, (0, 1)),
        ("insect", network.insects, (1, 0)),
    ):
        values = [taxon_indices(web.transpose(axes)) for web in webs.versions]
        shared = np.array([taxon_indices(web.transpose(axes)) for web in webs.counted])
        counted = estimate(shared)[0] if webs.counted else None
        value, low, high = estimate(
            np.reshape(values, (-1, len(orders), len(TAXON_INDICES))), counted
        )
        names = {"side": side, "taxon": orders.index, "order": orders.to_numpy()}
        for k, index in enumerate(TAXON_INDICES):
            top = 1 if index == "d_prime" else None
            bounds = {"low": low[:, k].clip(0, top), "high": high[:, k].clip(0, top)}
            tables.append(pd.DataFrame(names | {"index": index, "value": value[:, k]} | bounds))
    table, genera = pd.concat(tables), network.insects.index[~Genera.of(network).is_taxon]
    return table[(table["side"] == "plant") | ~table["taxon"].isin(genera)].reset_index(drop=True)


def _shuffled(web: Integers, generator: np.random.Generator) -> Integers:
    web = web[web.any(axis=1)][:, web.any(axis=0)]
    if min(web.shape) < 2:
        return web
    return random_table(web.sum(axis=1), web.sum(axis=0)).rvs(
        method="boyett", random_state=generator
    )
