"""Session covariates as the columns of X₁."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.config.covariates import Covariate
from spipollnet.network.incidence import one_hot

_HARMONICS = 2
_MOST_REGIONS = 24
_SESSIONS_PER_REGION = 100

Block = tuple[csr_array, list[str]]


@dataclass(frozen=True)
class Features:
    matrix: csr_array
    names: list[str]
    covariates: list[Covariate]
    """With any that the survey is too small to give a column."""
    of_column: list[Covariate]

    @classmethod
    def of(cls, blocks: Mapping[Covariate, Block]) -> "Features":
        return cls(
            matrix=csr_array(hstack([matrix for matrix, _ in blocks.values()])),
            names=[name for _, names in blocks.values() for name in names],
            covariates=list(blocks),
            of_column=[covariate for covariate, (_, names) in blocks.items() for _ in names],
        )

    def columns_of(self, *covariates: Covariate) -> list[int]:
        return [k for k, covariate in enumerate(self.of_column) if covariate in covariates]

    @property
    def blocks(self) -> dict[Covariate, Block]:
        """The inverse of `of`."""
        columns = {covariate: self.columns_of(covariate) for covariate in self.covariates}
        return {c: (self.matrix[:, ks], [self.names[k] for k in ks]) for c, ks in columns.items()}

    @property
    def in_prose(self) -> str:
        return ", ".join(covariate.in_prose for covariate in dict.fromkeys(self.of_column))


def column_groups(of_column: Sequence[Covariate]) -> Integers:
    """For each column, a number shared by the columns of one covariate."""
    distinct = list(dict.fromkeys(of_column))
    return np.array([distinct.index(covariate) for covariate in of_column])


def categorical(values: pd.Series, levels: Sequence[str] | None = None) -> Block:
    """One column per level."""
    index = pd.Index(sorted(values.unique()) if levels is None else levels)
    names = [f"{values.name}={level}" for level in index]
    return one_hot(index.get_indexer(values), len(index)), names


def linear(values: pd.Series) -> Block:
    return _standardised({str(values.name): values.to_numpy(float)})


def curved(values: pd.Series) -> Block:
    """A line and a parabola, since an insect is most active at some middle value."""
    scaled = standardise(values.to_numpy(float))
    # The clip keeps a few downpours or heat waves from steering the parabola.
    return _standardised({str(values.name): scaled, f"{values.name}^2": scaled.clip(-3, 3) ** 2})


def season(dates: pd.Series) -> Block:
    """Sines and cosines of the day of the year."""
    angle = 2 * np.pi * dates.dt.day_of_year.to_numpy() / 365.25
    waves = {
        f"season_{wave.__name__}_{k}": wave(k * angle)
        for k in range(1, _HARMONICS + 1)
        for wave in (np.sin, np.cos)
    }
    return csr_array(np.column_stack([wave - wave.mean() for wave in waves.values()])), list(waves)


def place(latitude: pd.Series, longitude: pd.Series) -> Block:
    """Overlapping Gaussian bumps, centred on regions that hold similar numbers of sessions."""
    north, east = np.radians(latitude.to_numpy()), np.radians(longitude.to_numpy())
    points = np.column_stack(
        [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
    )
    centres = _region_centres(points, min(_MOST_REGIONS, len(points) // _SESSIONS_PER_REGION))
    if len(centres) < 2:
        return csr_array((len(points), 0)), []
    spacing = np.sort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, 1]
    widths = np.maximum(spacing, np.median(spacing))
    squared = np.column_stack([((points - centre) ** 2).sum(axis=1) for centre in centres])
    bumps = np.exp(-squared / (2 * widths**2))
    return csr_array(bumps - bumps.mean(axis=0)), [f"place_{k + 1}" for k in range(len(centres))]


def _region_centres(points: Floats, count: int) -> Floats:
    """Cut the most scattered region in two, again and again. No seed is involved."""
    regions = [points]
    while len(regions) < count:
        scatter = [len(region) * region.std(axis=0).max() for region in regions]
        if max(scatter) < 1e-6:
            break
        region = regions.pop(int(np.argmax(scatter)))
        along = region[:, region.std(axis=0).argmax()]
        regions += [region[along <= along.mean()], region[along > along.mean()]]
    return np.array([region.mean(axis=0) for region in regions])


def _standardised(columns: Mapping[str, Floats]) -> Block:
    return csr_array(standardise(np.column_stack(list(columns.values())))), list(columns)
