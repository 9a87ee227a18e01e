"""Where a point falls on a grid."""

import numpy as np

from spipollnet.arrays import Floats, Integers

_DECIMALS = 4  # coordinates stored as float32 are good to about this


class Axis:
    """Cell centres, in any order. A point on an edge belongs to the cell north or east of it."""

    def __init__(self, centres: Floats, lone_step: float) -> None:
        self.centres = centres.astype(float).round(_DECIMALS)
        self._order = np.argsort(self.centres)
        rising = self.centres[self._order]
        self.step = float(np.median(np.diff(rising))) if len(rising) > 1 else lone_step
        self._edges = np.append(rising - self.step / 2, rising[-1] + self.step / 2).round(8)

    def cell_of(self, positions: Floats) -> Integers:
        """−1 outside the axis."""
        rank = np.searchsorted(self._edges, positions, side="right") - 1
        inside = (rank >= 0) & (rank < len(self._order))
        return np.where(inside, self._order[rank.clip(0, len(self._order) - 1)], -1)

    def gap(self, positions: Floats) -> Floats:
        """Degrees to the axis; 0 within it."""
        return np.abs(positions - positions.clip(self._edges[0], self._edges[-1]))

    def span(self, low: float, high: float) -> slice:
        """The run of cells that covers this range, with a cell to spare on each side."""
        inside = np.flatnonzero(
            (self.centres >= low - self.step) & (self.centres <= high + self.step)
        )
        return slice(inside[0], inside[-1] + 1) if len(inside) else slice(0, 0)
