"""A ridge logistic regression for each insect, on the covariates and experience."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logit

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.fits.graph import Graph
from spipollnet.network.incidence import plant_counts

_INTERCEPT_PRECISION = 1e-2
_TOLERANCE = 1e-3
_MOST_STEPS = 40
_LONGEST_STEP = 2.0
_ROWS, _INSECTS = 512, 320  # taken together


@dataclass(frozen=True)
class Design:
    """Covariates, with the plant kept apart: its one-hot columns have a diagonal Hessian."""

    plant: Integers
    plants: int
    others: Floats
    """A constant, the other covariates, and last the standardised experience."""

    @classmethod
    def of(cls, graph: Graph, training_experience: Floats) -> "Design":
        survey = graph.survey
        s = standardise(survey.experience, training_experience)
        others = np.column_stack([np.ones(len(s)), graph.features[:, survey.plants :].toarray(), s])
        return cls(survey.plant_of_session, survey.plants, others)

    def logits(self, coefficients: Floats, rows: slice = slice(None)) -> Floats:
        """The coefficients of the plants come first."""
        return coefficients[self.plant[rows]] + self.others[rows] @ coefficients[self.plants :]


class RidgeLogistic:
    """Newton's method, under N(0, 1) priors on all but the intercept.

    It is ours because scikit-learn's, which the tests compare it with, is slower: it cannot
    eliminate the plants' diagonal block, nor take many insects in one matrix product.
    Coefficients have a column for each insect.
    """

    def __init__(self, design: Design) -> None:
        self.design = design
        self._precision = np.ones((design.plants + design.others.shape[1], 1))
        self._precision[design.plants] = _INTERCEPT_PRECISION
        self._pairs = np.triu_indices(design.others.shape[1])
        self._blocks = [
            (plant, design.others[rows[top : top + _ROWS]])
            for plant in range(design.plants)
            for rows in [np.flatnonzero(design.plant == plant)]
            for top in range(0, len(rows), _ROWS)
        ]

    def fit(self, links: csr_array) -> Floats:
        starts = range(0, links.shape[1], _INSECTS)
        return np.hstack([self._fit(links[:, first : first + _INSECTS]) for first in starts])

    def _fit(self, links: csr_array) -> Floats:
        design = self.design
        counts = plant_counts(links, design.plant, design.plants)
        recorded = np.vstack([counts, design.others.T @ links])
        coefficients = np.zeros(recorded.shape)
        coefficients[design.plants] = logit((counts.sum(axis=0) + 0.5) / (links.shape[0] + 1))
        # From each pair's shrunk rate, which spares the first steps.
        expected = np.outer(np.bincount(design.plant, minlength=design.plants), counts.sum(axis=0))
        coefficients[: design.plants] = np.log((counts + 1) / (expected / links.shape[0] + 1))
        moving = np.arange(links.shape[1])
        for _ in range(_MOST_STEPS):
            now = coefficients[:, moving]
            expected, cross, pairs = self._expectations(now)
            step = self._solve(cross, pairs, recorded[:, moving] - expected - self._precision * now)
            longest = np.abs(step).max(axis=0)
            coefficients[:, moving] += step / np.maximum(longest / _LONGEST_STEP, 1)
            moving = moving[longest**2 >= _TOLERANCE]  # the error left is about that square
            if not len(moving):
                break
        return coefficients

    def _expectations(self, coefficients: Floats) -> tuple[Floats, Floats, Floats]:
        """Xᵀp, and the Hessians' blocks for plants × others and for each pair of others."""
        plants, insects = self.design.plants, coefficients.shape[1]
        expected, (first, second) = np.zeros_like(coefficients), self._pairs
        cross = np.zeros((plants, insects, self.design.others.shape[1]))
        pairs = np.zeros((insects, len(first)))
        for plant, others in self._blocks:
            p = _chances(coefficients[plant] + others @ coefficients[plants:])
            expected[plant] += p.sum(axis=0)
            expected[plants:] += others.T @ p
            # A Hessian needs few digits.
            weights, columns = (p * (1 - p)).astype(np.float32), others.T.astype(np.float32, "C")
            cross[plant] += weights.T @ columns.T
            pairs += weights.T @ (columns[first] * columns[second]).T
        return expected, cross.transpose(1, 0, 2), pairs

    def _solve(self, cross: Floats, pairs: Floats, vectors: Floats) -> Floats:
        """By eliminating the plants' diagonal block, which is the first column of `cross`."""
        plants, (first, second) = self.design.plants, self._pairs
        of_plants, of_others = np.split(vectors.T[:, :, None], [plants], axis=1)
        diagonal = cross[:, :, :1] + self._precision[:plants]
        scaled = cross / diagonal
        schur = np.empty((len(cross), cross.shape[2], cross.shape[2]))
        schur[:, first, second] = schur[:, second, first] = pairs
        schur += np.diagflat(self._precision[plants:]) - cross.mT @ scaled
        rest = np.linalg.solve(schur, of_others - scaled.mT @ of_plants)
        return np.hstack([of_plants / diagonal - scaled @ rest, rest])[:, :, 0].T


def _chances(logits: Floats) -> Floats:
    """SciPy's `expit`, which is slower than this as it is not vectorised."""
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-logits))
