"""What the community model is given."""

from dataclasses import dataclass, fields

from numpy.typing import NDArray
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers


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

    def __len__(self) -> int:
        return len(self.plant)

    def take(self, rows: NDArray | slice) -> "Sessions":
        return Sessions(*(getattr(self, field.name)[rows] for field in fields(self)))


@dataclass(frozen=True)
class Given:
    links: csr_array
    """B, sessions × insects."""
    sessions: Sessions
    plants: int
    """How many there are, with or without sessions."""
    order: Integers
    """The code of each insect's order."""
    block: Integers
    """For each covariate, a number shared by the columns that describe one thing."""
    role: tuple[str, ...]
    """For each covariate. Only `season` and `place` are treated apart."""
