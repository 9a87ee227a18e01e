"""A ridge logistic regression for each insect, on the covariates and experience."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.fits.graph import Graph
from spipollnet.network.incidence import one_hot

_INTERCEPT_PRECISION = 1e-2
_TOLERANCE = 1e-3
_MOST_STEPS = 40
_LONGEST_STEP = 2.0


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
    eliminate the plants' diagonal block. It does not give H⁻¹ either, which intervals need.
    """

    def __init__(self, design: Design) -> None:
        self.design = design
        self._by_plant = one_hot(design.plant, design.plants).T.tocsr().astype(np.float32)
        self._others = design.others.astype(np.float32)  # a Hessian needs few digits
        self._precision = np.ones(design.plants + design.others.shape[1])
        self._precision[design.plants] = _INTERCEPT_PRECISION

    def fit(self, recorded: Floats) -> Floats:
        coefficients = np.zeros(len(self._precision))
        coefficients[self.design.plants] = logit((recorded.sum() + 0.5) / (len(recorded) + 1))
        for _ in range(_MOST_STEPS):
            p = expit(self.design.logits(coefficients))
            error = recorded - p
            gradient = np.concatenate([self._by_plant @ error, error @ self.design.others])
            step = self.solve(p * (1 - p), gradient - self._precision * coefficients)
            longest = np.abs(step).max()
            coefficients += step / max(longest / _LONGEST_STEP, 1)
            if longest**2 < _TOLERANCE:  # the error left is about the square of the last step
                break
        return coefficients

    def solve(self, weights: Floats, vector: Floats) -> Floats:
        """H⁻¹·vector, by eliminating the plants' diagonal block."""
        plants, others = self.design.plants, self._others
        weighted = others * weights.astype(np.float32)[:, None]
        diagonal = self._by_plant @ weights + self._precision[:plants]
        cross = self._by_plant @ weighted
        scaled = cross / diagonal[:, None]
        schur = others.T @ weighted + np.diag(self._precision[plants:]) - cross.T @ scaled
        rest = np.linalg.solve(schur, vector[plants:] - vector[:plants] @ scaled)
        return np.concatenate([vector[:plants] / diagonal - scaled @ rest, rest])


def fit_all_insects(graph: Graph, design: Design) -> Floats:
    """Coefficients × insects."""
    regression, columns = RidgeLogistic(design), graph.links.T.tocsr()
    return np.column_stack(
        [regression.fit(columns[[j]].toarray()[0]) for j in range(columns.shape[0])]
    )
