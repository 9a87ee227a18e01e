"""The design z of a session, and the term to which each of its columns belongs."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.design import ABSENT, Design
from spipollnet.fits.community.given import Given, Sessions

YEARS_PER_UNIT = 10
"""Of the trend's column."""
_BUSIEST_OBSERVERS = 24
_BENDS = 5


class Term(IntEnum):
    """Effects that share their spreads. Each block of covariates adds a term after these."""

    INTERCEPT = 0
    EXPERIENCE = 1
    EXPERIENCE_SQUARED = 2
    TREND = 3
    YEAR = 4
    OBSERVER = 5
    PLANT = 6
    MATCHING = 7
    SITE = 8
    SESSION = 9
    EXPERIENCE_BENDS = 10


@dataclass(frozen=True)
class Layout:
    covariate_terms: Integers
    experience: Floats
    """The least, the mean and the most that were fitted."""
    years: Integers
    observers: Integers
    """The busiest, whose leaning to each insect has a column."""
    traits: Floats
    """U, plants × latent traits."""

    @classmethod
    def of(cls, given: Given) -> "Layout":
        sessions = given.sessions
        # Each wave of the season has its own spread; other blocks share one among their columns.
        wave = np.array([role == "season" for role in given.role], bool)
        keys = np.where(wave, -1 - np.arange(len(wave)), given.block)
        codes, counts = np.unique(sessions.observer, return_counts=True)
        busiest = codes[np.argsort(-counts, kind="stable")[:_BUSIEST_OBSERVERS]]
        experience = sessions.experience
        return cls(
            covariate_terms=len(Term) + np.unique(keys, return_inverse=True)[1],
            experience=np.array([experience.min(), experience.mean(), experience.max()]),
            years=np.unique(sessions.year),
            observers=np.sort(busiest) if len(codes) > 1 else codes[:0],
            traits=np.zeros((given.plants, 0)),
        )

    @property
    def terms(self) -> Integers:
        """Of each column. The last year's column stands for any year that was not fitted."""
        widths = {
            Term.MATCHING: self.traits.shape[1],
            Term.YEAR: len(self.years) + 1,
            Term.OBSERVER: len(self.observers),
            Term.PLANT: len(self.traits),
        }
        experience = [Term.EXPERIENCE, Term.EXPERIENCE_SQUARED, *[Term.EXPERIENCE_BENDS] * _BENDS]
        first = [Term.INTERCEPT, *experience, Term.TREND]
        return np.r_[first, self.covariate_terms, np.repeat(list(widths), list(widths.values()))]

    @property
    def term_count(self) -> int:
        return len(Term) + len(np.unique(self.covariate_terms))

    @property
    def by_term(self) -> Floats:
        """Columns × terms."""
        return np.eye(self.term_count)[self.terms]

    def with_traits(self, traits: Floats) -> "Layout":
        return replace(self, traits=traits)

    def design(self, sessions: Sessions, *, own_observer: bool) -> Design:
        several = len(self.years) > 1
        columns = [
            np.ones(len(sessions)),
            self.experience_columns(sessions.experience),
            (sessions.year - self.years.mean()) / YEARS_PER_UNIT * several,
            sessions.covariates,
            self.traits[sessions.plant],
        ]
        dense = np.column_stack([np.asarray(part, np.float32) for part in columns])
        year, fitted_year = _find(sessions.year, self.years)
        observer, listed = _find(sessions.observer, self.observers)
        widths = [dense.shape[1], len(self.years) + 1, len(self.observers), len(self.traits)]
        first_year, first_observer, first_plant, width = np.cumsum(widths)
        marks = [
            np.where(several, first_year + np.where(fitted_year, year, len(self.years)), ABSENT),
            np.where(listed & own_observer, first_observer + observer, ABSENT),
            first_plant + sessions.plant,
        ]
        return Design(dense, np.column_stack(marks).astype(np.int32), int(width))

    def experience_columns(self, experience: Floats) -> Floats:
        """A line, a parabola and bumps, all level beyond the experience that was fitted.

        Without the bumps, the parabola's shape would lend the reference a precision it has not.
        """
        least, mean, most = self.experience
        centred = experience.clip(least, most) - mean.clip(least, most)
        position = (experience.clip(least, most) - least) / max(most - least, 1e-9)
        bumps = np.exp(-((_BENDS * position[:, None] - np.arange(_BENDS) - 0.5) ** 2))
        return np.column_stack([centred, centred**2 / 2, bumps * (most > least)])


def _find(values: Integers, ordered: Integers) -> tuple[Integers, NDArray[np.bool_]]:
    return np.searchsorted(ordered, values), np.isin(values, ordered)
