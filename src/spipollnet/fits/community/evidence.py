"""What each insect's own records say of a response, with the pull towards its like undone."""

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.errors import InputError
from spipollnet.fits.community import forms
from spipollnet.fits.community.given import Sessions
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.terms.plants import Plant
from spipollnet.fits.contract import Response
from spipollnet.network.incidence import one_hot

_LEAST_RELIABILITY = 1e-4


def responses(
    posterior: Posterior, coefficients: Floats, sessions: Sessions, weights: Floats
) -> list[Response]:
    """For each row of `weights`, which sum the log odds of `sessions`.

    An insect's prior variance p became q, so its records hold the information 1/q − 1/p, and
    moved it from its prior mean by the share 1 − q/p of what they say.
    """
    layout, pair, remainders = posterior.layout, posterior.pair_error, posterior.borrowed.remainders
    if not remainders.size:
        raise InputError("This fit was made without traits. Fit the model to this network again.")
    of_columns = weights @ layout.design(sessions)
    of_plants = weights @ one_hot(sessions.plant, layout[Plant].plants)
    contrasts, insects = np.hstack([of_columns, of_plants]), len(posterior.order)

    of_pairs = pair.prior[:insects]
    prior = (1 / posterior.precisions) @ of_columns.T**2
    prior += np.outer(of_pairs, (of_plants**2).sum(axis=1))
    left = (pair.following[:, :insects] * of_pairs).T @ of_plants.T**2
    for j, root in enumerate(forms.lower(posterior.roots)):
        net = of_columns - of_plants @ pair.gains[:, j].astype(np.float32)
        left[j] += ((net @ root) ** 2 + (of_columns @ posterior.further_roots[j]) ** 2).sum(axis=1)
    reliability = (1 - left / prior).clip(min=_LEAST_RELIABILITY)
    moved = remainders.T @ contrasts.T
    values = posterior.coefficients @ contrasts.T + moved * (1 / reliability - 1)
    draws = np.moveaxis(coefficients @ contrasts.T.astype(np.float32), 2, 0)
    parts = draws, values.T, (left / reliability).T, reliability.T
    return [Response(*each) for each in zip(*parts, strict=True)]
