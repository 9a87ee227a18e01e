"""Hiding links for validation and for the test, each with as many absences."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.errors import InputError
from spipollnet.network.incidence import incidence, plant_counts

VALIDATION_SHARE = 0.2
TEST_SHARE = 0.1
FEWEST_LINKS = 20
_MOST_CALIBRATION_ABSENCES = 400_000


@dataclass(frozen=True)
class Cells:
    rows: Integers
    columns: Integers
    linked: NDArray[np.bool_]
    weights: Floats

    @classmethod
    def of(
        cls, links: Integers, absences: Integers, width: int, absence_weight: float = 1
    ) -> "Cells":
        """From flat positions in a matrix of this width."""
        linked = np.arange(len(links) + len(absences)) < len(links)
        rows, columns = np.divmod(np.concatenate([links, absences]), width)
        return cls(rows, columns, linked, np.where(linked, 1.0, absence_weight))


@dataclass(frozen=True)
class Split:
    training: csr_array
    validation: Cells
    test: Cells
    calibration: Cells
    """The test links among absences at their true prevalence."""
    training_share: float


def training_links(links: csr_array, generator: np.random.Generator) -> csr_array:
    """Those of `split_links`, for a fit that need not wait for the absences to be drawn."""
    return incidence(*np.divmod(_deal(links, generator)[2], links.shape[1]), links.shape)


def split_links(links: csr_array, generator: np.random.Generator) -> Split:
    absences, width = _count_absences(links), links.shape[1]
    validation, test, training = _deal(links, generator)
    true_count = absences * len(test) / links.nnz
    calibration_count = min(max(round(true_count), 1), _MOST_CALIBRATION_ABSENCES)
    # In a very dense matrix there are fewer absences than links to pair them with.
    for_validation = min(len(validation), absences * 2 // 3)
    count = min(for_validation + max(len(test), calibration_count), absences)
    drawn = _draw_absences(_positions(links), absences, count, generator)
    for_test = drawn[for_validation:]
    return Split(
        training=incidence(*np.divmod(training, width), links.shape),
        validation=Cells.of(validation, drawn[:for_validation], width),
        test=Cells.of(test, for_test[: len(test)], width),
        calibration=Cells.of(test, for_test, width, true_count / len(for_test)),
        training_share=len(training) / links.nnz,
    )


def hidden_pairs(
    links: csr_array, split: Split, plant_of_session: Integers, generator: np.random.Generator
) -> Cells:
    """Plant-insect pairs for the test, with as many pairs that were never observed.

    A pair counts if it has a test link and no training link. One that has validation links too
    is left to validation, on which restarts are chosen.
    """
    width = links.shape[1]

    def pairs_of(cells: Cells) -> Integers:
        return (plant_of_session[cells.rows] * width + cells.columns)[cells.linked]

    known = np.flatnonzero(plant_counts(split.training, plant_of_session))
    hidden = np.setdiff1d(pairs_of(split.test), np.union1d(known, pairs_of(split.validation)))
    unobserved = np.flatnonzero(plant_counts(links, plant_of_session) == 0)
    return Cells.of(hidden, generator.permutation(unobserved)[: len(hidden)], width)


def all_cells(links: csr_array, generator: np.random.Generator) -> Cells:
    """Every link, and a sample of the absences that is weighted to stand for them all."""
    absences = _count_absences(links)
    count = min(absences, _MOST_CALIBRATION_ABSENCES)
    drawn = _draw_absences(_positions(links), absences, count, generator)
    return Cells.of(_positions(links), drawn, links.shape[1], absences / max(count, 1))


def _deal(links: csr_array, generator: np.random.Generator) -> list[Integers]:
    """The positions of the links for validation, for the test and for training."""
    if min(links.nnz, absences := _count_absences(links)) < FEWEST_LINKS:
        raise InputError(
            f"The survey has {links.nnz} links and {absences} absences, too few to hide some for "
            f"testing (at least {FEWEST_LINKS} of each are needed). Add data or relax the filters."
        )
    ends = np.cumsum([round(share * links.nnz) for share in (VALIDATION_SHARE, TEST_SHARE)])
    return np.split(generator.permutation(_positions(links)), ends)


def _count_absences(links: csr_array) -> int:
    return int(links.shape[0] * links.shape[1] - links.nnz)


def _positions(links: csr_array) -> Integers:
    rows, columns = links.nonzero()
    return np.sort(rows.astype(np.int64) * links.shape[1] + columns)


def _draw_absences(
    positions: Integers, absences: int, count: int, generator: np.random.Generator
) -> Integers:
    """Draw ranks among the absences, then step over the links that come before each."""
    ranks = generator.choice(absences, count, replace=False)
    order = np.argsort(ranks)  # a search for them in order is several times as fast
    ranks[order] += np.searchsorted(positions - np.arange(len(positions)), ranks[order], "right")
    return ranks
