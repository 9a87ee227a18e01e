"""Sessions, visits and covariates to a `Network`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.config.covariates import PLACE, PLANT, SEASON, Covariate
from spipollnet.config.inputs import NetworkSettings
from spipollnet.config.names import UNASSIGNED
from spipollnet.errors import InputError
from spipollnet.network.encodings import encoding_of
from spipollnet.network.features import Features
from spipollnet.network.incidence import incidence
from spipollnet.network.landscape import with_land_cover
from spipollnet.network.matrices import Network
from spipollnet.network.protected import protected_matrix
from spipollnet.network.trait_columns import TraitColumns, stated_families
from spipollnet.network.traits import protected_traits
from spipollnet.survey.checklist import Side


def build_network(
    sessions: pd.DataFrame,
    visits: pd.DataFrame,
    settings: NetworkSettings | None = None,
    *,
    climate: Sequence[str] = (),
    numeric: Sequence[str] = (),
    categorical: Sequence[str] = (),
    insect_traits: pd.DataFrame | None = None,
    covariates: Sequence[Covariate] = (),
    land_cover: Sequence[Covariate] = (),
    plant_traits: pd.DataFrame | None = None,
) -> Network:
    """`climate`, `numeric` and `categorical` name columns of `sessions` that go into X₁.

    `covariates` are further columns, which bring their own role, label and unit.
    `land_cover` are the shares of all classes at all radii. Those of the first radius go into X₁.
    `insect_traits` and `plant_traits` are indexed by taxon, with NaN for a gap. The first offers
    its columns to `settings.insect_protected` too.
    """
    settings = settings or NetworkSettings()
    sessions = sessions.reset_index(drop=True)
    visits = visits[visits["session"].isin(sessions["session"])]
    if visits.empty:
        raise InputError("No session that is kept holds an insect, so there is no network.")
    has_own = "expertise" in sessions and (
        not settings.expert_from or "expertise" in [*numeric, *categorical]
    )
    if not has_own:
        expert_from = settings.expert_from or max(sessions["participations"].median(), 2)
        is_expert = sessions["participations"] >= expert_from
        sessions["expertise"] = np.where(is_expert, "expert", "novice")
    plant_labels, insect_labels = _labels(sessions, "plant"), _labels(visits, "insect")
    plants, insects = plant_labels["plant_order"], insect_labels["insect_order"]
    links = incidence(
        pd.Index(sessions["session"]).get_indexer(visits["session"]),
        insects.index.get_indexer(visits["insect"]),
        (len(sessions), len(insects)),
    )
    weather = [Covariate.weather(name) for name in climate]
    own = [
        *map(Covariate.users, numeric),
        *(Covariate.users(n, categorical=True) for n in categorical),
    ]
    published = {c: encoding_of(c, sessions, plants.index, bends=False) for c in [PLANT, *weather]}
    place = [PLACE] if sessions["latitude"].notna().any() else []
    everything = [PLANT, SEASON, *place, *weather, *covariates, *own]
    extended = {
        covariate: encoding_of(covariate, sessions, plants.index) for covariate in everything
    }
    traits, on_insects = insect_labels, settings.insect_protected
    if insect_traits is not None and on_insects:
        offered = protected_traits(traits.index, insect_traits.filter(on_insects))[0]
        # The other columns are only there to be listed, should a name be wrong.
        traits = offered.combine_first(traits).combine_first(insect_traits[:0])
    network = Network(
        links=links,
        sessions=sessions,
        plants=plants,
        insects=insects,
        features=Features.of(published, sessions),
        extended_features=Features.of(extended, sessions),
        protected=protected_matrix(sessions, settings.protected, "network.protected"),
        insect_protected=(
            protected_matrix(traits, on_insects, "network.insect_protected") if on_insects else None
        ),
        plant_families=plant_labels.get("plant_family"),
        insect_families=insect_labels.get("insect_family"),
        land_cover=tuple(land_cover),
    )
    network = with_traits(with_traits(network, insect_traits, "insect"), plant_traits, "plant")
    return with_land_cover(network, land_cover[0].radius_m) if land_cover else network


def with_traits(network: Network, table: pd.DataFrame | None, side: Side) -> Network:
    """The table's column `family` serves for the taxa to which the survey gives none."""
    if table is None:
        return network
    known = network.families(side)
    stated = stated_families(known.index, table, side).fillna(UNASSIGNED)
    families = known.mask(known == UNASSIGNED, stated)
    traits = TraitColumns.of(table, getattr(network, f"{side}s"), families, side)
    changes: dict[str, Any] = {f"{side}_families": families, f"{side}_traits": traits}
    return replace(network, **changes)


def _labels(table: pd.DataFrame, side: str) -> pd.DataFrame:
    """Each taxon's order and family, sorted by order and then by name.

    It is the order known before a user's table, so that editing the table moves no row or column.
    """
    first = table.drop_duplicates(side)
    order = f"{side}_default_order" if f"{side}_default_order" in table else f"{side}_order"
    return (
        first.sort_values([order, side]).set_index(side).filter([f"{side}_order", f"{side}_family"])
    )
