"""Barber's (2007) bipartite modularity, for weighted links."""

from typing import NamedTuple

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.vectors.compiling import inlined, kernel

_STARTS = 12
_MOST_MODULES = 24
_GAIN = 1e-12


class _Side(NamedTuple):
    """The taxa of one side in their modules. Few move at a time, so the sums are kept up."""

    excess: Floats
    """Taxa × partners."""
    labels: Integers
    sizes: Integers
    pull: Floats
    """Modules × partners: the excess, summed over each module's taxa."""
    choices: Integers
    """Each partner's best module."""
    strongest: Floats
    """That module's pull."""


def modularity(web: Floats, generator: np.random.Generator) -> float:
    """The best Q found. Like every such search it gives a lower bound.

    Each start is improved, and then the best partition so far is shaken and improved again.
    """
    web = web if web.shape[0] <= web.shape[1] else web.T
    shares = web / web.sum()
    excess = shares - np.outer(shares.sum(axis=1), shares.sum(axis=0))
    sides = np.ascontiguousarray(excess, float), np.ascontiguousarray(excess.T, float)
    count = min(len(web), _MOST_MODULES)
    rows, columns = (_unsorted(side, count) for side in sides)
    best, labels, between = 0.0, np.zeros(len(web), int), np.zeros((count, count))
    for attempt in range(2 * _STARTS):
        start = generator.integers(count, size=len(web))
        if attempt >= _STARTS:
            start = np.where(generator.random(len(web)) < 0.3, start, labels)
        columns.choices[:] = start
        value = _improve(rows, columns, between)
        if value > best:
            best, labels = value, columns.choices.copy()
    return best


def _unsorted(excess: Floats, count: int) -> _Side:
    """Every taxon starts in one further module, which no partner can choose."""
    taxa, partners = excess.shape
    sizes, pull = np.zeros(count + 1, np.int64), np.zeros((count + 1, partners))
    choices = np.zeros(partners, np.int64)
    return _Side(excess, np.full(taxa, count), sizes, pull, choices, np.zeros(partners))


@kernel
def _improve(rows: _Side, columns: _Side, between: Floats) -> float:
    """Each side in turn takes its best modules; when that stalls, two modules are merged.

    The rows start from `columns.choices`, and end there.
    """
    wanted, value = columns.choices, -np.inf
    while True:
        _move(rows, wanted)
        gained = _choose(rows)
        if gained > value + _GAIN:
            value = gained
            _move(columns, rows.choices)
            _choose(columns)
            continue
        kept, dropped = _best_merge(rows, between)
        if kept == dropped:
            return value
        for row in range(len(wanted)):
            if wanted[row] == dropped:
                wanted[row] = kept


@inlined
def _move(side: _Side, labels: Integers) -> None:
    for taxon in range(len(labels)):
        old, new = side.labels[taxon], labels[taxon]
        if old != new:
            side.labels[taxon] = new
            side.sizes[old] -= 1
            side.sizes[new] += 1
            excess, left, joined = side.excess[taxon], side.pull[old], side.pull[new]
            for partner in range(len(excess)):
                left[partner] -= excess[partner]
                joined[partner] += excess[partner]


@inlined
def _choose(side: _Side) -> float:
    """Give each partner its best module, and return the Q that they give."""
    choices, best, first = side.choices, side.strongest, True
    for module in range(len(side.sizes)):
        if side.sizes[module] > 0:
            pull = side.pull[module]
            for partner in range(len(choices)):
                better = first | (pull[partner] > best[partner])
                best[partner] = pull[partner] if better else best[partner]
                choices[partner] = module if better else choices[partner]
            first = False
    value = 0.0
    for partner in range(len(best)):
        value += best[partner]
    return value


@inlined
def _best_merge(side: _Side, between: Floats) -> tuple[int, int]:
    """The two modules whose union gains most; the same one twice if none gains."""
    choices = side.choices
    for module in range(len(between)):
        for other in range(len(between)):
            between[module, other] = 0
        if side.sizes[module] > 0:
            for partner in range(len(choices)):
                between[module, choices[partner]] += side.pull[module, partner]
    gain, pair = _GAIN, (0, 0)
    for first in range(len(between)):
        for second in range(first + 1, len(between)):
            if between[first, second] + between[second, first] > gain:
                gain, pair = between[first, second] + between[second, first], (first, second)
    return pair
