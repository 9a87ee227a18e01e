"""What a plant does to an insect: through its traits, measured or latent, and as a pair."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.community.terms.term import INSECT, Prior, Term


@dataclass(frozen=True)
class OfPlants(Term):
    traits: Floats
    """Plants × columns."""

    def columns(self, sessions: Sessions) -> Floats:
        return self.traits[sessions.plant]


@dataclass(frozen=True)
class PlantTrait(OfPlants):
    """One of the user's table."""

    prior = Prior((0.02, 0.02, 0.05))

    label: str

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        if (table := given.plant_traits) is None:
            return []
        return [cls(table.values[:, columns], name) for name, columns in table.traits.items()]

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"plant trait: {self.label}"

    def methods(self, sd: float) -> list[str]:
        return ["Each measured trait of the plant entered as a line, or by its levels."]


@dataclass(frozen=True)
class Matching(OfPlants):
    """Its traits, U, are latent. The solver finds them as it goes."""

    name = "matching"
    prior = Prior((0, 0.3, 1), fixed=(INSECT,))  # the traits carry its size

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        return [cls(np.zeros((given.plants, 0)))]

    def methods(self, sd: float) -> list[str]:
        return [
            "A plant's effect on an insect was an effect of the pair plus the product of "
            f"{self.traits.shape[1]} latent plant traits with the insect's loadings."
        ]


@dataclass(frozen=True)
class Plant(Term):
    name = "plant"

    plants: int

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        return [cls(given.plants)]

    def groups(self, sessions: Sessions) -> Integers:
        return sessions.plant
