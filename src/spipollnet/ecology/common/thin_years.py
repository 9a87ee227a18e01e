"""What one step from the fit does not see of a year's hold on a change over the years."""

from collections.abc import Sequence

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.ecology.common.assessable import counted_years
from spipollnet.ecology.common.calls import THIN_YEARS
from spipollnet.fits.contract import Influence
from spipollnet.network.incidence import plant_counts
from spipollnet.network.matrices import Network

_LEAST_LEFT = 0.02


def with_thin_years(
    influences: Sequence[Influence], network: Network, members: Floats
) -> list[Influence]:
    """With the thin years as one more source, and a floor under each year's share.

    A rare insect's few records are all that is known of it. One step from the fit does not see how
    little is left when a year takes most of them away. `members` is insects × findings, 0 or 1.
    """

    def of_years(influence: Influence) -> Influence:
        kind, source, shift, widening = influence
        pull, share = shift / widening**2, 1 - widening**-2
        year = np.searchsorted(source[:, 0], network.year_of_session)
        records = plant_counts(network.links, year, len(source)) @ members
        share = np.maximum(share, records / records.sum(axis=0).clip(min=1))
        if (thin := ~np.isin(source[:, 0], counted_years(network))).any():
            pull, share = (np.vstack([each, each[thin].sum(axis=0)]) for each in (pull, share))
            source = np.vstack([source, np.full(source.shape[1], THIN_YEARS)])
        left = (1 - share).clip(min=_LEAST_LEFT)
        return Influence(kind, source, pull / left, left**-0.5)

    others = [each for each in influences if each.kind != "year"]
    return [*others, *(of_years(each) for each in influences if each.kind == "year")]
