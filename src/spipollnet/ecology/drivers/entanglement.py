"""Covariates whose effects the survey can hardly tell from those of something else."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from spipollnet.arrays import standardise
from spipollnet.ecology.drivers.contrasts import (
    Contrast,
    contrasts_of,
    studied_covariates,
)
from spipollnet.network.collinearity import Predictors
from spipollnet.network.incidence import one_hot
from spipollnet.network.matrices import Network
from spipollnet.prose import listed

MOST_EXPLAINED = 0.9
"""A variance inflation factor of 10."""
LEAST_WITHIN_OBSERVERS = 0.1
_MOST_NAMED = 8


@dataclass(frozen=True)
class Entanglement:
    contrast: Contrast
    explained: float
    """The share of its variance that all other covariates predict, with year and experience."""
    closest: str
    """The one that predicts most alone."""
    within_observers: float
    """The share of its variance that lies between sessions of one observer."""

    @property
    def collinear(self) -> bool:
        return self.explained > MOST_EXPLAINED

    @property
    def personal(self) -> bool:
        return self.within_observers < LEAST_WITHIN_OBSERVERS

    @property
    def caution(self) -> str:
        found = [f"collinear with {self.closest}"] * self.collinear
        return "; ".join(found + ["hardly varies within observers"] * self.personal)


def entanglements(network: Network, contrasts: Sequence[Contrast]) -> list[Entanglement]:
    predictors, observers, found = Predictors(network), one_hot(network.observer_of_session), []
    for contrast in contrasts:
        values = standardise(contrast.values)
        others = [covariate for covariate in predictors.each if covariate != contrast.covariate]
        closest = others[np.argmax([predictors.explained(values, [c]) for c in others])].in_prose
        between = float(((observers.T @ values) ** 2 / observers.sum(axis=0)).sum() / len(values))
        found.append(
            Entanglement(contrast, predictors.explained(values, others), closest, 1 - between)
        )
    return found


def notes_on_covariates(network: Network, found: Sequence[Entanglement]) -> list[str]:
    notes = []
    if collinear := [f"{e.contrast.label} (mostly {e.closest})" for e in found if e.collinear]:
        notes.append(
            f"These are too collinear to tell apart, as other covariates predict over "
            f"{MOST_EXPLAINED:.0%} of each: {listed(collinear, _MOST_NAMED)}. Their effects may be "
            "shared out wrongly, so read them together, or keep one of each set."
        )
    if personal := [e.contrast.label for e in found if e.personal]:
        notes.append(
            f"These hardly vary within observers (under {LEAST_WITHIN_OBSERVERS:.0%} of their "
            f"variance): {listed(personal, _MOST_NAMED)}. Their effects compare people, whose "
            "habits and gardens may pass for them."
        )
    if constant := [c.label for c in studied_covariates(network) if not contrasts_of(network, c)]:
        notes.append(
            "These are the same in every session, so have no effect: "
            f"{listed(constant, _MOST_NAMED)}."
        )
    return notes
