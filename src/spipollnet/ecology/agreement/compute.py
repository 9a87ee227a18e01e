"""How often two halves of the observers disagree, beside what their intervals promise."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.arrays import Z_95, Floats
from spipollnet.ecology.agreement.estimates import CommonGround
from spipollnet.evaluation.bearing import REPEATED
from spipollnet.evaluation.halves import HALVES, deal_halves
from spipollnet.fits.contract import Fit
from spipollnet.fits.graph import Graph
from spipollnet.network.matrices import Network

PROMISED = 0.05
_FAR_TOO_OFTEN = 3 * PROMISED
_BEYOND_CHANCE = 0.99


def compare_halves(halves: Sequence[Fit], network: Network, seed: int) -> dict[str, Any]:
    """`halves` are the fits of `fit_half` with this seed. Without both, nothing is compared."""
    rows: dict[str, dict[str, float]] = {finding: {"compared": 0} for finding in REPEATED}
    if sum(fit.status == "ok" for fit in halves) == len(HALVES):
        half, graph = deal_halves(network, seed), Graph.of(network, halves[0].recipe.model)
        experience = min(fit.reference_experience(graph) for fit in halves)
        ground = CommonGround(network, [half == number for number in HALVES], experience)
        first, second = map(ground.draws, halves)
        rows = {finding: disagreement(first[finding], second[finding]) for finding in REPEATED}
    table = pd.DataFrame(rows.values(), columns=["compared", "disagree", "expected", "allowed"])
    table.insert(0, "finding", list(rows))
    return {"agreement": table.assign(expected=PROMISED)}


def disagreement(first: Floats, second: Floats) -> dict[str, float]:
    """From each half's draws × quantities. A share above `allowed` fails the check.

    Quantities err together: one keen observer lifts every link. So chance is judged from the
    draws themselves, each of which is a difference that two sound halves could have shown.
    """
    variance = first.var(axis=0, ddof=1) + second.var(axis=0, ddof=1)
    estimated = variance > 0
    if not estimated.any():
        return {"compared": 0}
    limit = Z_95 * np.sqrt(variance[estimated])
    difference = (first.mean(axis=0) - second.mean(axis=0))[estimated]
    by_chance = [
        (np.abs((one - other)[estimated] - difference) > limit).mean()
        for one, other in zip(first, second, strict=True)
    ]
    return {
        "compared": int(estimated.sum()),
        "disagree": float((np.abs(difference) > limit).mean()),
        "allowed": max(float(np.quantile(by_chance, _BEYOND_CHANCE)), _FAR_TOO_OFTEN),
    }
