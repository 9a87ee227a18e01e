"""What the community model is given."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.config.covariates import Covariate
from spipollnet.fits.graph import NEW, Graph, Table
from spipollnet.network.trait_columns import TraitColumns

_ARRAYS = ("plant", "observer", "site", "year", "experience", "covariates")
_UNUSED = 10**9


@dataclass(frozen=True)
class Sessions:
    """Sessions to fit or to predict. A code means the same in both, and codes may have gaps."""

    plant: Integers
    observer: Integers
    site: Integers
    year: Integers
    experience: Floats
    """log10 participations."""
    covariates: Floats
    """Sessions × columns, each roughly centred and of spread 1 or less. No plant is among them."""
    table: Table = field(default_factory=Table)

    @classmethod
    def of(cls, graph: Graph) -> Self:
        survey = graph.survey
        covariates = graph.features[:, survey.plants :].toarray()
        codes = survey.plant_of_session, survey.observer, survey.site, survey.year
        return cls(*codes, survey.experience, covariates, survey.table)

    def __len__(self) -> int:
        return len(self.plant)

    def __contains__(self, column: str) -> bool:
        return column in self.table.frame

    def __getitem__(self, column: str) -> pd.Series:
        """Of the table of sessions, for a term that needs more than the fields above."""
        return self.table.frame[column].iloc[self.table.rows]

    @property
    def have_positions(self) -> bool:
        return "latitude" in self and bool(self["latitude"].notna().all())

    @property
    def positions(self) -> pd.DataFrame:
        return self.table.frame[["latitude", "longitude"]].iloc[self.table.rows]

    def take(self, rows: NDArray | slice) -> Self:
        taken = {name: getattr(self, name)[rows] for name in _ARRAYS}
        return replace(self, **taken, table=self.table.take(rows))

    def by_strangers(self) -> Self:
        """By new people, with the survey's average career."""
        return replace(self, observer=np.full(len(self), NEW))

    def by_doubles(self) -> Self:
        """By new people, each with the career of the one that they stand in for."""
        return replace(self, observer=np.where(self.observer == NEW, NEW, self.observer + _UNUSED))


@dataclass(frozen=True)
class Given:
    links: csr_array
    """B, sessions × insects."""
    sessions: Sessions
    plants: int
    """How many there are, with or without sessions."""
    order: Integers
    """The code of each insect's order."""
    covariates: list[Covariate]
    """For each column of `sessions.covariates`."""
    family: Integers | None = None
    """The code of each insect's family, or -1."""
    insect_traits: TraitColumns | None = None
    plant_traits: TraitColumns | None = None

    @classmethod
    def of(cls, graph: Graph) -> Self:
        survey = graph.survey
        covariates = survey.features.of_column[survey.plants :]
        taxa = survey.plants, survey.order_of_insect
        family, traits = survey.family_of_insect, (survey.insect_traits, survey.plant_traits)
        return cls(graph.links, Sessions.of(graph), *taxa, covariates, family, *traits)

    @property
    def is_empty(self) -> NDArray[np.bool_]:
        return self.links.sum(axis=1) == 0
