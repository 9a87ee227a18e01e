"""What every fitted model answers for itself. tests/fits/test_contract.py holds each one to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats, Integers
from spipollnet.config.catalogue import Kind, kind_of
from spipollnet.config.covariates import Covariate
from spipollnet.config.models import Recipe
from spipollnet.fits.graph import Graph
from spipollnet.fits.reference import FEWEST_OBSERVERS, observers_reaching
from spipollnet.network.blocks import Predictor, group_means
from spipollnet.network.features import Features, covariance_of
from spipollnet.network.matrices import Network
from spipollnet.prose import counted

if TYPE_CHECKING:  # so that other settings are no part of what a fit depends on
    from spipollnet.config import Config

Status = Literal["ok", "diverged", "collapsed"]
Progress = Callable[[int, int], None]
"""Told the steps done and the steps in all."""
Where = Literal["anywhere", "there", "one site"]
"""What a session's site is. `anywhere`: a new one, in any locality like those around it. `there`: a
new one in that very locality. `one site`: there, and in each draw the same for all sessions."""
Insects = slice | Integers
ALL = slice(None)
DRAWS = 200
"""Behind each interval."""
SLIGHT_MISFIT = 0.1


class Check(NamedTuple):
    """A statistic, beside the range that the model allows for it."""

    statistic: str
    observed: float
    expected: float
    low: float
    high: float
    essential: bool = False
    """Whether the model must pass it to be advised."""

    @property
    def passed(self) -> bool:
        """It fails when the misfit is beyond chance, and over a tenth of the value."""
        slight = abs(self.observed - self.expected) <= SLIGHT_MISFIT * abs(self.observed)
        return slight or self.low <= self.observed <= self.high


class Methods(NamedTuple):
    """Models may share a sentence or a reference, which is then printed once."""

    sentences: list[str]
    references: tuple[str, ...] = ()


SourceKind = Literal["observer", "project", "year", "insect", "plant"]


class Influence(NamedTuple):
    """What findings become without one source. The arrays are some sources × the findings."""

    kind: SourceKind
    source: Integers
    """The year, or else a number."""
    shift: Floats
    """In the finding's own log odds."""
    widening: Floats
    """What its standard deviation is multiplied by."""


class Response(NamedTuple):
    """A weighted sum of log odds, for each insect."""

    draws: Floats
    """Draws × insects."""
    values: Floats
    """What its own records say, before it is pulled towards other insects."""
    variances: Floats
    """Of those values."""
    reliability: Floats
    """The share of a change in its value that its draws would follow."""


class Aims(NamedTuple):
    """The trends and links that further sessions should narrow."""

    insect: Integers
    plant: Integers
    """-1 for the insect's trend."""
    weight: Floats


class Plan(NamedTuple):
    chosen: Integers
    """The candidate of each step."""
    narrowing: Floats
    """Steps × aims: the share of its present variance, in log odds, that each would lose."""


class JointDraws(ABC):
    """Draws of a whole model. Draw k is the same in every answer, and in those of its `Fit`.

    Questions give it tables of sessions and name covariates. They never see a column of X₁.
    """

    network: Network
    count: int

    @abstractmethod
    def chances(self, sessions: pd.DataFrame, group: Integers, where: Where = "anywhere") -> Floats:
        """Draws × groups × insects: the mean chance of a record, at the reference experience.

        `AT_PARTICIPATIONS` sets another.
        """

    @abstractmethod
    def slopes(self, columns: Sequence[int]) -> Floats:
        """Draws × insects × these columns of X₁: log odds per unit, for one observer and site."""

    @abstractmethod
    def influence(
        self, sessions: pd.DataFrame, weights: Floats, members: Floats | None = None
    ) -> list[Influence]:
        """Of every source, on each insect's weighted sum of log odds over these sessions.

        `weights` is sessions, or sessions × insects, and sums to zero on each plant. `members`,
        insects × findings, mixes those sums. `AT_PARTICIPATIONS` sets their experience.
        """

    @abstractmethod
    def influence_on_links(self) -> list[Influence]:
        """On the log odds of each pair, plant after plant, of the source that raises it most."""

    def responses(self, sessions: pd.DataFrame, weights: Floats) -> list[Response]:
        """For each row of `weights`, from a fit with traits. `AT_PARTICIPATIONS` is heeded."""
        raise NotImplementedError

    def first(self, count: int) -> Self:
        """Fewer draws, for a choice that gives no interval."""
        raise NotImplementedError

    def plan(self, candidates: pd.DataFrame, aims: Aims, steps: int, each: int) -> Plan:
        """The sessions that would teach most, `each` at a time, by new observers at new sites."""
        raise NotImplementedError

    def trend_variance_left(self, sessions: pd.DataFrame, counts: Floats) -> Floats:
        """Counts × insects: the share left after so many sessions like these, in years to come."""
        raise NotImplementedError

    def log_odds(self, of: Sequence[Covariate], sessions: pd.DataFrame, weights: Floats) -> Floats:
        """Draws × insects × sums: what these covariates add, in weighted sums over the sessions."""
        features = self.network.extended_features
        columns = Features.of(
            {c: e for c, e in features.encodings.items() if c in of}, sessions
        ).matrix
        return self.slopes(features.columns_of(*of)) @ (weights @ columns).T

    def variance_from(self, *covariates: Covariate, insects: Insects = ALL) -> Floats:
        """Draws of the variance of what they add, over the survey and averaged over insects."""
        features = self.network.extended_features
        columns = features.columns_of(*covariates)
        covariance = covariance_of(features.matrix[:, columns]).astype(np.float32)
        variances = [
            ((slopes @ covariance) * slopes).sum(axis=1)[insects] for slopes in self.slopes(columns)
        ]
        return np.mean(variances, axis=1, dtype=float).clip(min=0)

    @abstractmethod
    def other_variances(self, insects: Insects = ALL) -> dict[str, Floats]:
        """Draws of the variance of an insect's log odds that comes from outside X₁.

        It is the mean over insects, for each source, such as `year` or `observer`.
        """


@dataclass(frozen=True)
class Fit(ABC):
    """A subclass's fields are its stored form: arrays, dicts of arrays, or dataclasses of these."""

    recipe: Recipe
    seed: int
    status: Status
    history: dict[str, Floats] = field(default_factory=dict, kw_only=True)
    """Each term of the loss at each step, if it was trained by steps."""

    @classmethod
    @abstractmethod
    def train(cls, graph: Graph, recipe: Recipe, seed: int, progress: Progress | None) -> Self:
        """A failed fit is returned too, and says so in its `status`."""

    @abstractmethod
    def unseen_predictor(self, training: Graph, unseen: Graph) -> Predictor:
        """B̂ for new sessions, from their covariates alone."""

    @abstractmethod
    def methods(self, config: "Config", network: Network) -> Methods:
        """Its part of the methods text."""

    @classmethod
    def migrated(cls, arrays: dict[str, Any], version: int, graph: Graph) -> dict[str, Any]:
        """The fields that have changed since an earlier format, made from its arrays."""
        return {}

    @property
    def kind(self) -> Kind:
        return kind_of(self.recipe.model)

    def predictor(self, graph: Graph) -> Predictor:
        """B̂ for the sessions that were fitted, with whatever it has learnt of each."""
        return self.unseen_predictor(graph, graph)

    def reference_experience(self, graph: Graph) -> float:
        """The log10 participations at which its network is drawn."""
        return self.recipe.reference_experience(graph.survey.experience)

    def network_predictor(self, graph: Graph, experience: float | None = None) -> Predictor:
        """The B̂ behind its network, at the reference experience unless another is given."""
        level = self.reference_experience(graph) if experience is None else experience
        return self.uncorrected_predictor(graph.with_experience(level))

    def uncorrected_predictor(self, graph: Graph) -> Predictor:
        """As `network_predictor`, but with each session left at its observer's own experience."""
        return self.predictor(graph)

    def record_predictor(self, graph: Graph) -> Predictor:
        """As `uncorrected_predictor`, but with each session's effort, to compare with records."""
        return self.uncorrected_predictor(graph)

    def network(self, graph: Graph, experience: float | None = None) -> Floats:
        """P̃ᵀB̂."""
        return graph.plant_means(self.network_predictor(graph, experience))

    def group_draws(self, training: Graph, unseen: Graph, group: Integers, count: int) -> Floats:
        """Draws × groups × insects: the mean B̂ of each group of new sessions."""
        predict, insects = self.unseen_predictor(training, unseen), unseen.links.shape[1]
        return group_means(predict, group, insects, int(group.max()) + 1)[None]

    def network_draws(self, graph: Graph, count: int) -> Floats:
        """Draws × plants × insects. Only a model with intervals has it, and the next three."""
        raise NotImplementedError

    def response_draws(self, graph: Graph, count: int) -> Floats:
        """Draws × insects: log odds per tenfold experience."""
        raise NotImplementedError

    def trend_draws(self, graph: Graph, count: int) -> Floats:
        """Draws × insects: log odds a year, beneath good and bad years."""
        raise NotImplementedError

    def joint_draws(self, network: Network, count: int) -> JointDraws:
        """For the questions that ask many things of the same draws."""
        raise NotImplementedError

    def checks(self, graph: Graph) -> list[Check]:
        return []

    def notes(self, graph: Graph) -> list[str]:
        """Warnings about this fit."""
        survey, reference = graph.survey, self.reference_experience(graph)
        people = observers_reaching(reference, survey.experience, survey.observer)
        if people >= FEWEST_OBSERVERS or self.kind.only_counts or not self.kind.gives_probabilities:
            return []
        return [
            f"The {self.kind.adjective} network is drawn at "
            f"{counted(round(10**reference), 'session')} of experience, which fewer than "
            f"{FEWEST_OBSERVERS} observers have reached ({people}). Their personal habits may pass "
            "for the effect of experience."
        ]

    def probes(self, graph: Graph) -> dict[str, Floats]:
        """What the audit may search for experience, sessions × columns. HSIC tests the first."""
        return {}

    def positions(self) -> tuple[Floats, Floats] | None:
        """Sessions and insects in a latent space, if it has one."""
        return None


def class_of(model: str) -> type[Fit]:
    return resolve_name(kind_of(model).fit)
