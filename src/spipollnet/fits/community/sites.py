"""Each insect's own effect at each site, eliminated exactly by a Schur complement."""

import numpy as np
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community import kernels
from spipollnet.fits.community.kernels import rows_of, to_lanes
from spipollnet.network.blocks import blocks
from spipollnet.network.incidence import one_hot

_ROWS_PER_SUM = 4096
"""Over many more, rounding in float32 would outweigh the prior."""


class SiteEffects:
    """With weights w and prior variance σ², an effect has the variance d = σ²/(1 + σ² Σw) given θ.

    Most sites have one session, whose weight the effect merely lowers to w(1 − dw).
    """

    def __init__(self, design: Floats, site: Integers, weights: Floats, prior: Floats) -> None:
        self._design, self._site, self._weights = design, site, weights
        self._members = one_hot(site).T.tocsr().astype(np.float32)
        self.information = self._members @ weights
        self._variance = np.float32(prior) / (1 + np.float32(prior) * self.information)
        self.repeated = np.bincount(site) > 1
        self._alone = np.flatnonzero(~self.repeated[site])
        repeats = self._members[self.repeated]
        sparse = csr_array(design)
        self._rows = rows_of(sparse)
        self._sets = rows_of(repeats), rows_of(repeats @ abs(sparse))

    def curvature(self, insects: slice) -> Floats:
        """Gⱼ, the information on the coefficients of up to WIDE insects."""
        weights, variance = self._weights[:, insects], self._variance[:, insects]
        lowered, width = to_lanes(weights), self._design.shape[1]
        lowered[self._alone, : weights.shape[1]] *= 1 - self._leverage_alone(insects)
        part = to_lanes(np.zeros((width, width, 0)))
        kernels.remove_sites(
            self._rows, *self._sets, lowered, to_lanes(variance[self.repeated]), part
        )
        gram, (starts, columns, values) = part.astype(float), self._rows
        for first in range(0, len(weights), _ROWS_PER_SUM):
            part[:] = 0
            rows = starts[first : first + _ROWS_PER_SUM + 1], columns, values
            kernels.add_gram(rows, lowered[first:], part)
            gram += part
        return np.ascontiguousarray(np.moveaxis(gram, 2, 0)[: weights.shape[1]])

    def score(self, natural: Floats) -> Floats:
        """hⱼ, columns × insects, from each cell's weight times its working response."""
        means, score = self.means(natural), np.zeros((self._design.shape[1], natural.shape[1]))
        for rows in blocks(*natural.shape):
            left = natural[rows] - self._weights[rows] * means[self._site[rows]]
            score += self._design[rows].T @ left
        return score

    def means(self, natural: Floats) -> Floats:
        """Sites × insects, from each cell's weight times what θ leaves of its working response."""
        return self._variance * (self._members @ natural)

    def variances(self, insects: slice, covariance: Floats) -> tuple[Floats, Floats, Floats]:
        """Given Cov θ: the variance of zᵀθ, of zᵀθ plus the site's effect, and of that effect."""
        weights, given_theta = self._weights[:, insects], self._variance[:, insects]
        count, matrix = weights.shape[1], to_lanes(np.moveaxis(covariance, 0, 2))
        plain, cross, forms = (
            to_lanes(np.zeros((rows, 0))) for rows in (len(weights),) * 2 + (self.repeated.sum(),)
        )
        kernels.quadratic_forms(self._rows, matrix, plain)
        kernels.site_covariances(self._rows, *self._sets, to_lanes(weights), matrix, cross, forms)
        plain, cross, of_site = plain[:, :count], cross[:, :count], given_theta.copy()
        cross[self._alone] = weights[self._alone] * plain[self._alone]
        of_site[self.repeated] += given_theta[self.repeated] ** 2 * forms[:, :count]
        of_site[self._site[self._alone]] += self._leverage_alone(insects) ** 2 * plain[self._alone]
        of_cell = plain - 2 * given_theta[self._site] * cross + of_site[self._site]
        return plain, of_cell.clip(min=0), of_site

    def _leverage_alone(self, insects: slice) -> Floats:
        alone = self._alone
        return self._weights[alone, insects] * self._variance[self._site[alone], insects]
