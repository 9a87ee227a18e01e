"""The association of each covariate with each insect, each order and all insects."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from spipollnet.arrays import interval_of
from spipollnet.ecology.entanglement import Entanglement
from spipollnet.fits.contract import JointDraws
from spipollnet.network.incidence import averaging
from spipollnet.network.matrices import Network

ALL_INSECTS = "All insects"
COLUMNS = [
    *("covariate", "level", "taxon", "rank", "effect", "low", "high", "bend"),
    *("label", "contrast", "against", "sd", "role", "taxa", "caution"),
]


def effect_table(
    draws: JointDraws, network: Network, contrasts: Sequence[Entanglement]
) -> pd.DataFrame:
    """Log odds for one observer at one site, with all other covariates held.

    The effect on an order, or on all, is the mean over its taxa, each counted once. `bend` is
    `hump` or `dip` where the interval of the parabola excludes zero, as a hump may have no slope.
    """
    order, orders = pd.factorize(network.insects, sort=True)
    members = np.column_stack([averaging(0 * order).toarray(), averaging(order).toarray()])
    taxa = {
        "taxon": [ALL_INSECTS, *orders, *network.insects.index],
        "rank": np.repeat(["all", "order", "insect"], [1, len(orders), len(order)]),
        "taxa": np.r_[np.count_nonzero(members, axis=0), np.ones(len(order), int)],
    }
    tables = []
    for each in contrasts:
        contrast, covariate = each.contrast, each.contrast.covariate
        slopes = draws.slopes(network.extended_features.columns_of(covariate))
        slopes = np.concatenate([members.T @ slopes, slopes], axis=1)
        effects = slopes @ contrast.weights
        low, high = interval_of(effects)
        bend = np.full(len(low), "")
        can_bend = slopes.shape[2] > 1 and len(np.unique(contrast.values)) > 2
        if can_bend:
            least, most = interval_of(slopes[:, :, 1])
            bend = np.select([most < 0, least > 0], ["hump", "dip"], "")
        described = {
            "covariate": covariate.name,
            "level": contrast.level,
            "label": contrast.label,
            "contrast": contrast.in_prose,
            "against": contrast.against,
            "sd": contrast.sd,
            "role": covariate.role,
            "caution": each.caution,
        }
        values = {"effect": effects.mean(axis=0), "low": low, "high": high, "bend": bend}
        tables.append(pd.DataFrame(taxa | values | described))
    if not tables:
        return pd.DataFrame(columns=COLUMNS)
    return pd.concat(tables, ignore_index=True)[COLUMNS]
