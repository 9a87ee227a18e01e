"""The other traits, as they are held while the effect of one is estimated.

A gap filled from kin alone does not hold a trait: any other that goes with it then takes its
effect. So here a gap is predicted from the other traits too, and the error in that is kept.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers
from spipollnet.network.trait_columns import FEWEST_TAXA, TraitColumns

_OF_A_TRAIT, _OF_THE_MEAN = 4, 1e4
"""Weak prior variances, where that of a taxon's own part is 1. So is that of each rank of kin."""


@dataclass(frozen=True)
class Held:
    values: Floats
    """Taxa × columns. Only the taxa whose trait is known may be used."""
    errors: Floats
    """Errors × taxa: how the filled values move with each independent standard error."""
    columns: Integers
    """The one that each error moves."""

    @classmethod
    def beside_each(cls, traits: TraitColumns, ranks: list[Integers]) -> list[Self]:
        """For each column. `ranks` are the codes of `kinship`."""
        kin = np.hstack([codes[:, None] == np.unique(codes) for codes in ranks])
        found = {
            name: cls._among(traits.known[:, columns[0]], traits, kin)
            for name, columns in traits.traits.items()
        }
        return [found[column.trait] for column in traits.columns]

    @classmethod
    def _among(cls, rows: NDArray[np.bool_], traits: TraitColumns, kin: NDArray[np.bool_]) -> Self:
        values, moved = traits.values.copy(), []
        errors: list[Floats] = [np.zeros((0, len(rows)))]
        for columns in traits.traits.values():
            known = traits.known[:, columns[0]]
            if not (gaps := rows & ~known).any():
                continue
            if (rows & known).sum() < FEWEST_TAXA:  # as for a trait of another group of taxa
                values[:, columns] = 0
                continue
            others = np.delete(traits.values, columns, axis=1)
            for column in columns.tolist():
                guess, error = _predicted(traits.values[:, column], rows & known, others, kin)
                values[gaps, column] = guess[gaps]
                errors.append(error * gaps)
                moved += [column] * len(error)
        return cls(values, np.vstack(errors), np.array(moved, int))


def _predicted(
    values: Floats, known: NDArray[np.bool_], others: Floats, kin: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """By a ridge regression, with the errors that come from its slopes on the `others`.

    The rest of the error is left to the effects' own regression, in whose scatter it shows.
    """
    count, kin = others.shape[1], kin[:, kin[known].any(axis=0)]
    design = np.c_[others, np.ones(len(values)), kin]
    priors = np.r_[np.full(count, _OF_A_TRAIT), _OF_THE_MEAN, np.ones(kin.shape[1])]
    covariance = np.linalg.inv(design[known].T @ design[known] + np.diag(1 / priors))
    guess = design @ (covariance @ (values[known] @ design[known]))
    variance = max(values[known] @ (values - guess)[known], 0) / (known.sum() - 1)
    root = np.linalg.cholesky(covariance[:count, :count])
    return guess, np.sqrt(variance) * np.linalg.solve(root, covariance[:count] @ design.T)
