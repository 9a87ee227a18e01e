"""Networks of format 1, which stored their columns but not how to make them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from spipollnet.arrays import Floats
from spipollnet.config.covariates import Covariate
from spipollnet.network import encodings
from spipollnet.network.encodings import Encoding, on_globe


@dataclass(frozen=True)
class Bumps(Encoding):
    """Place, as Gaussian bumps on regions that hold similar numbers of sessions."""

    centres: list[list[float]]
    widths: list[float]
    means: list[float]

    @classmethod
    def of(cls, sessions: pd.DataFrame) -> Self:
        count = min(encodings.MOST_PATTERNS, len(sessions) // encodings.SESSIONS_PER_PATTERN)
        centres = encodings.region_centres(on_globe(sessions), count)
        if len(centres) < 2:
            return cls([], [], [], [])
        spacing = np.sort(cdist(centres, centres), axis=1)[:, 1]
        widths = np.maximum(spacing, np.median(spacing)).tolist()
        names = [f"place_{k + 1}" for k in range(len(centres))]
        uncentred = cls(names, centres, widths, [0.0] * len(names)).columns(sessions)
        return cls(names, centres, widths, uncentred.mean(axis=0).tolist())

    def columns(self, sessions: pd.DataFrame) -> Floats:
        if not self.names:
            return np.zeros((len(sessions), 0))
        apart = cdist(on_globe(sessions), self.centres) / self.widths
        return np.exp(-(apart**2) / 2) - self.means


def encoding_in_format_1(
    covariate: Covariate, sessions: pd.DataFrame, plants: Sequence[str], *, bends: bool
) -> Encoding:
    """Learnt again, from the same sessions."""
    if covariate.role == "place":
        return Bumps.of(sessions)
    return encodings.encoding_of(covariate, sessions, plants, bends=bends)
