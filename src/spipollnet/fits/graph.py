"""What a model is given."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array

from spipollnet.arrays import Floats, Integers
from spipollnet.config.catalogue import kind_of
from spipollnet.config.inputs import CONDITIONS
from spipollnet.config.names import UNASSIGNED
from spipollnet.network.blocks import Predictor, group_means
from spipollnet.network.features import Features
from spipollnet.network.matrices import Network
from spipollnet.network.trait_columns import TraitColumns

EFFORT = ["minutes", "start_hour", *CONDITIONS]
"""The columns that say how a session was made. A table without them holds standard sessions."""
AS_OF_YEAR = "as_of_year"
"""A column that moves sessions to another year, on the same day and in the same weather."""
AT_PARTICIPATIONS = "at_participations"
"""A column that gives imagined sessions another experience than the reference."""
NEW = -1
"""The code of an observer or a site that is not in the survey."""
MOST_CLASSES = 8


def is_measure(condition: pd.Series) -> bool:
    """Whether its values are numbers on a scale, and not classes."""
    numbers = pd.to_numeric(condition, errors="coerce")
    return bool(condition.nunique() > MOST_CLASSES and numbers.notna().all())


class Table(NamedTuple):
    """Some rows of a table of sessions, which are looked up only if a model asks for them."""

    frame: pd.DataFrame = pd.DataFrame()
    rows: Integers = np.arange(0)

    def take(self, rows: Integers | slice) -> "Table":
        return self._replace(rows=self.rows[rows]) if len(self.rows) else self


@dataclass(frozen=True)
class Sampling:
    """How the sessions were made. A code means the same in every part of one survey."""

    plant_of_session: Integers
    plants: int
    experience: Floats
    """log10 participations."""
    observer: Integers
    site: Integers
    year: Integers
    features: Features
    """What the columns of X₁ are. The plants come first."""
    order_of_insect: Integers
    table: Table
    family_of_insect: Integers | None = None
    """-1 where it is not known."""
    insect_traits: TraitColumns | None = None
    plant_traits: TraitColumns | None = None


@dataclass(frozen=True)
class Graph:
    """A bipartite graph without its labels. Whatever depends on links is derived from `links`."""

    links: csr_array
    """B, sessions × insects."""
    features: csr_array
    """X₁. X₂ is always the identity."""
    protected: Floats
    """S, one standardised column per variable."""
    insect_protected: Floats | None = None
    sampling: Sampling | None = None

    @classmethod
    def of(cls, network: Network, model: str) -> "Graph":
        """The published models see the paper's X₁, and all others the extended one."""
        published = kind_of(model).published_covariates
        features = network.features if published else network.extended_features
        sampling = Sampling(
            network.plant_of_session,
            len(network.plants),
            network.experience,
            network.observer_of_session,
            network.site_of_session,
            network.year_of_session,
            features,
            np.unique(network.insects, return_inverse=True)[1],
            Table(network.sessions, np.arange(len(network.sessions))),
            pd.factorize(network.families("insect").replace(UNASSIGNED, None), sort=True)[0],
            network.insect_traits,
            network.plant_traits,
        )
        return cls(
            network.links, features.matrix, network.protected, network.insect_protected, sampling
        )

    @property
    def survey(self) -> Sampling:
        if self.sampling is None:
            raise ValueError("this needs a graph of sessions, with their plants and experience")
        return self.sampling

    @property
    def normalised_links(self) -> csr_array:
        """B̃ = D₁^(−1/2) B D₂^(−1/2), with degrees raised by 1 so that empty rows are harmless."""
        rows, columns = (diags_array(1 / np.sqrt(1.0 + self.links.sum(axis=a))) for a in (1, 0))
        return csr_array(rows @ self.links @ columns)

    def with_experience(self, level: float) -> "Graph":
        """As if every session had been done at this experience."""
        experience = np.full(self.links.shape[0], level)
        return replace(self, sampling=replace(self.survey, experience=experience))

    def at_standard_effort(self) -> "Graph":
        table = self.survey.table
        table = table._replace(frame=table.frame.drop(columns=EFFORT, errors="ignore"))
        return replace(self, sampling=replace(self.survey, table=table))

    def with_years(self, years: Integers) -> "Graph":
        """As if each session had been done in this year, on the same day and in its weather."""
        return replace(self, sampling=replace(self.survey, year=years))

    def imagining(self, sessions: pd.DataFrame, experience: Floats | float) -> "Graph":
        """Any sessions, by new observers at new sites. `AS_OF_YEAR` overrides the date's year."""
        survey, count = self.survey, len(sessions)
        features = Features.of(survey.features.encodings, sessions).matrix
        year = sessions.get(AS_OF_YEAR, sessions["date"].dt.year)
        sampling = replace(
            survey,
            plant_of_session=features[:, : survey.plants].indices,
            experience=np.full(count, experience),
            observer=np.full(count, NEW),
            site=np.full(count, NEW),
            year=year.to_numpy(int),
            table=Table(sessions, np.arange(count)),
        )
        links, protected = csr_array((count, self.links.shape[1])), np.zeros((count, 0))
        return Graph(links, features, protected, self.insect_protected, sampling)

    def take(self, rows: Integers) -> "Graph":
        """These sessions only. Observers and sites keep their codes."""
        per_session = ("plant_of_session", "experience", "observer", "site", "year")
        taken = {name: getattr(self.survey, name)[rows] for name in per_session}
        return Graph(
            self.links[rows],
            self.features[rows],
            self.protected[rows],
            self.insect_protected,
            replace(self.survey, **taken, table=self.survey.table.take(rows)),
        )

    def plant_means(self, predict: Predictor) -> Floats:
        """P̃ᵀB̂. A plant without sessions gets zeros."""
        survey = self.survey
        return group_means(predict, survey.plant_of_session, self.links.shape[1], survey.plants)
