"""Indices of single taxa."""

import numpy as np

from spipollnet.arrays import Floats, Integers

TAXON_INDICES = ["degree", "strength", "d_prime"]


def taxon_indices(counts: Integers) -> Floats:
    """Rows × `TAXON_INDICES`. Transpose the matrix for the insects.

    Strength is the sum of the partners' dependences on the taxon (Bascompte et al. 2006).
    """
    strength = (counts / np.maximum(counts.sum(axis=0), 1)).sum(axis=1)
    return np.column_stack([(counts > 0).sum(axis=1), strength, _d_prime(counts)])


def _d_prime(counts: Integers) -> Floats:
    """Blüthgen et al. 2006: how far a taxon's partners depart from their availability, 0 to 1."""
    linked = counts.any(axis=1)
    result = np.full(len(counts), np.nan)
    web = counts[linked][:, counts.any(axis=0)].astype(float)
    if not web.size:
        return result
    totals, available = web.sum(axis=1, keepdims=True), web.sum(axis=0) / web.sum()

    def cost(links: Floats) -> Floats:
        return links / totals * np.log(np.where(links > 0, links, 1) / totals / available)

    # The least specialised row of whole counts: its shares rounded down, and the rest put where
    # they cost least. One partner may be worth two more.
    even = np.floor(totals * available)
    costs = [cost(even + more) for more in range(3)]
    increments = np.hstack([costs[1] - costs[0], costs[2] - costs[1]])
    rest = np.arange(increments.shape[1]) < totals - even.sum(axis=1, keepdims=True)
    least = costs[0].sum(axis=1) + (np.sort(increments, axis=1) * rest).sum(axis=1)
    most = np.log(web.sum() / totals[:, 0])
    span = np.where(most - least > 1e-12, most - least, np.nan)
    result[linked] = ((cost(web).sum(axis=1) - least) / span).clip(0, 1)
    return result
