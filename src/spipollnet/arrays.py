"""Array types shared by every stage, and the scaling and the interval that they all use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]

Z_95 = 1.96
"""Standard errors in the margin of a 95% interval."""


def standardise(values: Floats, reference: Floats | None = None) -> Floats:
    """Centre and scale each column by the mean and sd of `reference`; constant ones become 0."""
    reference = values if reference is None else reference
    return (values - reference.mean(axis=0)) / spread_of(reference)


def spread_of(values: Floats) -> Floats:
    """Each column's sd, or infinity if it is constant."""
    spread = values.std(axis=0)
    return np.where(spread <= 1e-9 * np.abs(values).max(axis=0, initial=0.0), np.inf, spread)


def interval_of(draws: Floats) -> Floats:
    """Low and high of the central 95%. These quantiles hold 95% of further draws, even if few."""
    in_order = np.sort(draws, axis=0)  # faster than the partition that this spares
    return np.quantile(in_order, [0.025, 0.975], axis=0, method="weibull", overwrite_input=True)


def mean_and_interval(draws: Floats, name: str) -> dict[str, Floats]:
    """As columns of a table: the mean, under `name`, and `low` and `high`."""
    low, high = interval_of(draws)
    return {name: draws.mean(axis=0).ravel(), "low": low.ravel(), "high": high.ravel()}
