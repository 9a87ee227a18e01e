"""Z, sessions × columns, held without its many zeros."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers

ABSENT = -1
_ALL = slice(None)


@dataclass(frozen=True)
class Design:
    dense: Floats
    """The first columns."""
    marks: Integers
    """Sessions × kinds, ascending: the further columns that hold a one, or `ABSENT`."""
    width: int

    def __len__(self) -> int:
        return len(self.dense)

    @cached_property
    def indicators(self) -> csr_array:
        """The further columns."""
        present, lead = self.marks != ABSENT, self.dense.shape[1]
        ones = (
            np.ones(present.sum(), np.float32),
            (present.nonzero()[0], self.marks[present] - lead),
        )
        return csr_array(ones, shape=(len(self), self.width - lead))

    def toarray(self) -> Floats:
        whole = np.zeros((len(self), self.width + 1), np.float32)  # `ABSENT` marks a spare column
        whole[:, : self.dense.shape[1]] = self.dense
        np.put_along_axis(whole, self.marks, 1, axis=1)
        return whole[:, :-1]

    def times(self, matrix: Floats, rows: slice = _ALL) -> Floats:
        """Z M, in the precision of M."""
        dense, lead = self._dense_like(matrix)[rows], self.dense.shape[1]
        further = self.indicators if rows == _ALL else self.indicators[rows]
        return dense @ matrix[:lead] + further @ matrix[lead:]

    def summing(self, cells: Floats, rows: slice = _ALL) -> Floats:
        """Zᵀ C, for cells of those rows."""
        further = self.indicators if rows == _ALL else self.indicators[rows]
        return np.vstack([self._dense_like(cells)[rows].T @ cells, further.T @ cells])

    def summed_by(self, members: csr_array) -> tuple[Floats, csr_array]:
        """M Z, for groups × sessions, in its first columns and its further ones."""
        return members @ self._exact, members @ self.indicators

    def gram(self, weights: Floats) -> Floats:
        """Zᵀ W Z."""
        rooted = self._exact * np.sqrt(weights[:, None])
        cross, further = self.summed_by(self.indicators.multiply(weights[:, None]).T.tocsr())
        return np.block([[rooted.T @ rooted, cross.T], [cross, further.toarray()]])

    @cached_property
    def _exact(self) -> Floats:
        return self.dense.astype(float)

    def _dense_like(self, other: Floats) -> Floats:
        return self.dense if other.dtype == np.float32 else self._exact
