"""A network on disk: its sessions as Parquet, and its labelled matrices as one NumPy archive."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, eye_array

from spipollnet.config.covariates import PLACE, PLANT, SEASON, Covariate
from spipollnet.network.encodings import Encoding
from spipollnet.network.features import Features, column_groups
from spipollnet.network.incidence import averaging, one_hot, plant_links
from spipollnet.network.matrices import Network
from spipollnet.network.migration import encoding_in_format_1
from spipollnet.network.trait_columns import TraitColumns

_CSR_PARTS = ("data", "indices", "indptr", "shape")
_ENCODINGS: dict[str, Any] = {kind.__name__: kind for kind in Encoding.__subclasses__()}
_TRAITS = ("insect_traits", "plant_traits")


def save_network(network: Network, matrices: str | Path, sessions: str | Path) -> None:
    plant = network.plant_of_session
    sparse = {
        "B": network.links,
        "P": one_hot(plant),
        "P_tilde": averaging(plant),
        "B_prime": plant_links(network.links, plant),
        "X1": network.features.matrix,
        "X1_extended": network.extended_features.matrix,
        "X2": csr_array(eye_array(len(network.insects))),
    }
    labels = {
        "sessions": network.sessions["session"],
        "plants": network.plants.index,
        "plant_orders": network.plants,
        "insects": network.insects.index,
        "insect_orders": network.insects,
        "X1_columns": network.features.names,
        "X1_extended_columns": network.extended_features.names,
    }
    families = {
        "plant_families": network.plant_families,
        "insect_families": network.insect_families,
    }
    labels |= {name: found for name, found in families.items() if found is not None}
    arrays: dict[str, Any] = {name: np.array(list(names), str) for name, names in labels.items()}
    arrays |= {
        f"{name}_{part}": getattr(m, part) for name, m in sparse.items() for part in _CSR_PARTS
    }
    arrays["S"] = network.protected
    for name, features in (("X1", network.features), ("X1_extended", network.extended_features)):
        arrays[f"{name}_groups"] = column_groups(features.of_column)
        arrays[f"{name}_covariates"] = json.dumps(
            [asdict(c) | {"columns": len(features.columns_of(c))} for c in features.covariates]
        )
        arrays[f"{name}_encodings"] = json.dumps(
            [[type(each).__name__, asdict(each)] for each in features.encodings.values()]
        )
    if network.insect_protected is not None:
        arrays["S_insects"] = network.insect_protected
    if network.land_cover:
        arrays["land_cover"] = json.dumps([asdict(share) for share in network.land_cover])
    arrays |= {name: traits.stored() for name in _TRAITS if (traits := getattr(network, name))}
    with Path(matrices).open("wb") as file:
        np.savez(file, **arrays)
    network.sessions.to_parquet(sessions, index=False)


def load_network(matrices: str | Path, sessions: str | Path) -> Network:
    table = pd.read_parquet(sessions)
    with np.load(matrices, allow_pickle=False) as arrays:

        def sparse(name: str) -> csr_array:
            *parts, shape = (arrays[f"{name}_{part}"] for part in _CSR_PARTS)
            return csr_array(tuple(parts), shape=tuple(shape))

        def features(name: str) -> Features:
            covariates = _covariates(arrays, name)
            if (stored := arrays.get(f"{name}_encodings")) is not None:
                found = [_ENCODINGS[kind](**each) for kind, each in json.loads(str(stored))]
            else:
                plants, bends = arrays["plants"].tolist(), name != "X1"
                found = [encoding_in_format_1(c, table, plants, bends=bends) for c in covariates]
            return Features(sparse(name), dict(zip(covariates, found, strict=True)))

        def groups(side: str, rank: str, key: str) -> pd.Series | None:
            names = pd.Index(arrays[f"{side}s"].tolist(), name=side)
            found = arrays.get(f"{side}_{key}")
            return (
                None if found is None else pd.Series(found.tolist(), names, name=f"{side}_{rank}")
            )

        shares = json.loads(str(arrays.get("land_cover", "[]")))
        return Network(
            links=sparse("B"),
            sessions=table,
            plants=groups("plant", "order", "orders"),
            insects=groups("insect", "order", "orders"),
            features=features("X1"),
            extended_features=features("X1_extended"),
            protected=arrays["S"],
            insect_protected=arrays.get("S_insects"),
            plant_families=groups("plant", "family", "families"),
            insect_families=groups("insect", "family", "families"),
            land_cover=tuple(Covariate(**share) for share in shares),
            **{n: TraitColumns.restored(str(arrays[n])) for n in _TRAITS if n in arrays},
        )


def _covariates(arrays: Any, name: str) -> list[Covariate]:
    if (stored := arrays.get(f"{name}_covariates")) is not None:
        entries = json.loads(stored.item())
        return [Covariate(**{k: v for k, v in each.items() if k != "columns"}) for each in entries]
    # Version 0.1.0 stored no roles, so here alone they are recovered from the columns' names.
    starts = np.unique(arrays[f"{name}_groups"], return_index=True)[1]
    known = {column: Covariate.weather(column) for column in arrays["X1_columns"].tolist()}
    known |= {"season_sin_1": SEASON, "place_1": PLACE, str(arrays["X1_columns"][0]): PLANT}
    return [
        known.get(first, Covariate.users(first.split("=")[0], categorical="=" in first))
        for first in arrays[f"{name}_columns"][starts].tolist()
    ]
