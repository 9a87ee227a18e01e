"""Network indices of a plants × insects matrix of counts, as in R's bipartite and vegan."""

from bisect import insort

import numpy as np
from scipy.special import entr

from spipollnet.arrays import Floats, Integers
from spipollnet.ecology.common.modularity import modularity
from spipollnet.errors import InputError
from spipollnet.fits.vectors.compiling import kernel

RANGES = {
    "connectance": (0, 1),
    "nodf": (0, 100),
    "weighted_nodf": (0, 100),
    "h2": (0, 1),
    "modularity": (0, 1),
}


def network_indices(
    counts: Integers, generator: np.random.Generator | None = None
) -> dict[str, float]:
    """Taxa with no link are left out. An index that so small a web cannot have is NaN."""
    counts = np.asarray(counts)
    if not (np.isfinite(counts) & (counts >= 0)).all():
        raise InputError(
            "The matrix holds a missing, infinite or negative count. Write 0 for no link."
        )
    web = counts[counts.any(axis=1)][:, counts.any(axis=0)].astype(float)
    if not web.size:
        return dict.fromkeys(RANGES, np.nan)
    plain, weighted = nodf(web)
    return {
        "connectance": float((web > 0).mean()),
        "nodf": plain,
        "weighted_nodf": weighted,
        "h2": h2(web),
        "modularity": modularity(web, generator or np.random.default_rng(0)),
    }


def nodf(web: Floats) -> list[float]:
    """Plain (Almeida-Neto et al. 2008) and weighted (Almeida-Neto and Ulrich 2011), from 0 to 100.

    A taxon is compared with each that has more partners. It scores the share of its partners
    that the other has too or, if weighted, that the other meets more often.
    """
    totals, pairs = np.zeros(2), 0
    for side in (web, web.T):
        degrees = (side > 0).sum(axis=1)
        pairs += len(side) * (len(side) - 1) // 2
        order = np.argsort(-degrees, kind="stable")
        richer = np.searchsorted(-degrees[order], -degrees[order])
        totals += _nested_shares(np.ascontiguousarray(side[order].T, float), degrees[order], richer)
    return (100 * totals / (pairs or np.nan)).tolist()


@kernel
def _nested_shares(by_partner: Floats, degrees: Integers, richer: Integers) -> tuple[float, float]:
    """The sums of both scores. Each taxon is compared with the first `richer` ones."""
    plain = weighted = 0.0
    for partner in range(len(by_partner)):
        cells = by_partner[partner]
        for taxon in range(len(cells)):
            if cells[taxon] > 0:
                own, met, met_more = cells[taxon], 0, 0
                for other in range(richer[taxon]):
                    met += cells[other] > 0
                    met_more += cells[other] > own
                plain += met / degrees[taxon]
                weighted += met_more / degrees[taxon]
    return plain, weighted


def h2(web: Floats) -> float:
    """H2′ (Blüthgen et al. 2006), with the continuous bounds on entropy."""
    shares = web / web.sum()
    rows, columns = shares.sum(axis=1), shares.sum(axis=0)
    entropy, most = entr(shares).sum(), entr(rows).sum() + entr(columns).sum()
    least = min(entr(_packed(web.sum(axis=1), web.sum(axis=0)) / web.sum()).sum(), entropy)
    return float((most - entropy) / (most - least)) if most - least > 1e-12 else np.nan


def _packed(rows: Floats, columns: Floats) -> Floats:
    """The cells of a very specialised web: the largest remaining totals are matched each time."""
    cells, left = [], [sorted(totals.tolist()) for totals in (rows, columns)]
    while left[0][-1] > 1e-9 and left[1][-1] > 0:
        cells.append(min(left[0][-1], left[1][-1]))
        for totals in left:
            insort(totals, totals.pop() - cells[-1])
    return np.array(cells)
