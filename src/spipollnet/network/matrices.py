"""A survey as labelled matrices."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.config.covariates import Covariate
from spipollnet.config.inputs import SurveySettings
from spipollnet.config.names import UNASSIGNED
from spipollnet.network.features import Features
from spipollnet.network.incidence import plant_counts
from spipollnet.network.trait_columns import TraitColumns
from spipollnet.survey.sites import cluster_sites


@dataclass(frozen=True)
class Network:
    links: csr_array
    """B: 1 where an insect was recorded in a session."""
    sessions: pd.DataFrame
    """The rows of B, with their covariates."""
    plants: pd.Series
    """The order of each plant, indexed by plant."""
    insects: pd.Series
    """The order of each insect, indexed by the columns of B."""
    features: Features
    """X₁ as published: the plant and the climate."""
    extended_features: Features
    """X₁ of the other models, which adds season, place, land cover and the user's columns."""
    protected: Floats
    """S."""
    insect_protected: Floats | None = None
    plant_families: pd.Series | None = None
    """Indexed as `plants`. None where the survey has no such column."""
    insect_families: pd.Series | None = None
    land_cover: tuple[Covariate, ...] = ()
    """Every share that `sessions` holds. Only those of one radius are in X₁."""
    insect_traits: TraitColumns | None = None
    plant_traits: TraitColumns | None = None

    @cached_property
    def plant_of_session(self) -> Integers:
        return self.plants.index.get_indexer(self.sessions["plant"])

    @cached_property
    def observer_of_session(self) -> Integers:
        return pd.factorize(self.sessions["observer"], sort=True)[0]

    @cached_property
    def site_of_session(self) -> Integers:
        if "site" in self.sessions:
            return pd.factorize(self.sessions["site"], sort=True)[0]
        north, east = self.sessions[["latitude", "longitude"]].to_numpy().T
        return cluster_sites(north, east, SurveySettings().site_radius_m)

    @property
    def has_positions(self) -> bool:
        return bool(self.sessions["latitude"].notna().any())

    def squares(self, degrees: float) -> Integers:
        """A number for each session's square of the map. With no coordinates, for its site."""
        if not self.has_positions:
            return self.site_of_session
        corners = np.floor(self.sessions[["latitude", "longitude"]].to_numpy() / degrees)
        return np.unique(corners, axis=0, return_inverse=True)[1].ravel()

    @property
    def experience(self) -> Floats:
        return self.sessions["log10_participations"].to_numpy()

    @property
    def experience_varies(self) -> bool:
        return bool(self.experience.std() >= 1e-9)

    @property
    def year_of_session(self) -> Integers:
        return self.sessions["date"].dt.year.to_numpy()

    @property
    def sessions_per_plant(self) -> Integers:
        return np.bincount(self.plant_of_session, minlength=len(self.plants))

    @property
    def counts(self) -> Integers:
        """PᵀB."""
        return plant_counts(self.links, self.plant_of_session, len(self.plants))

    def labelled(self, cells: Floats | Integers) -> pd.DataFrame:
        """A plants × insects array with its names."""
        return pd.DataFrame(cells, index=self.plants.index, columns=self.insects.index)

    def families(self, side: str) -> pd.Series:
        """The family of each plant or insect."""
        taxa, found = getattr(self, f"{side}s").index, getattr(self, f"{side}_families")
        return pd.Series(
            UNASSIGNED if found is None else found.reindex(taxa), taxa, name=f"{side}_family"
        )

    def without_labels(self, *, keep_insect_orders: bool = False) -> "Network":
        """All that a fit needs, and nothing that a table of orders or families can change."""
        labels = ["plant_order", "plant_family", "plant_default_order"]
        return replace(
            self,
            sessions=self.sessions.drop(columns=labels, errors="ignore"),
            plants=pd.Series(UNASSIGNED, self.plants.index, name=self.plants.name),
            insects=self.insects
            if keep_insect_orders
            else pd.Series(UNASSIGNED, self.insects.index, name=self.insects.name),
            plant_families=None,
            insect_families=self.insect_families if keep_insect_orders else None,
            insect_traits=self.insect_traits if keep_insect_orders else None,
            plant_traits=self.plant_traits if keep_insect_orders else None,
        )

    def take(self, rows: Integers) -> "Network":
        """These sessions only, repeats allowed. The lists of taxa stay whole."""
        return replace(
            self,
            links=self.links[rows],
            sessions=self.sessions.iloc[rows].reset_index(drop=True),
            features=replace(self.features, matrix=self.features.matrix[rows]),
            extended_features=replace(
                self.extended_features, matrix=self.extended_features.matrix[rows]
            ),
            protected=self.protected[rows],
        )
