"""Tables that show how fits went."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from spipollnet.fits.contract import Fit
from spipollnet.network.matrices import Network

_MOST_SESSIONS = 4000
_MOST_STEPS = 200


def latent_positions(fit: Fit, network: Network) -> pd.DataFrame:
    """Means of some sessions and of all insects, in the sessions' three widest dimensions."""
    positions = fit.positions()
    if positions is None:
        return pd.DataFrame(columns=["model"])
    of_sessions, of_insects = positions
    widest = np.sort(np.argsort(-of_sessions.std(axis=0))[:3])
    # Shuffled, or the latest and most experienced sessions would be drawn over all the others.
    some = np.random.default_rng(0).permutation(len(network.sessions))[:_MOST_SESSIONS]
    sides = [
        pd.DataFrame(means[:, widest])
        .reindex(columns=range(3), fill_value=0.0)
        .set_axis(["z1", "z2", "z3"], axis=1)
        for means in (of_sessions[some], of_insects)
    ]
    sessions = sides[0].assign(side="session", log10_participations=network.experience[some])
    return pd.concat([sessions, sides[1].assign(side="insect")], ignore_index=True).assign(
        model=fit.recipe.model
    )


def training_losses(fits: Sequence[Fit]) -> pd.DataFrame:
    """Long form, each value a mean over a few steps."""
    if not fits[0].history:
        return pd.DataFrame(columns=["model"])
    tables = []
    for number, fit in enumerate(fits, start=1):
        history = pd.DataFrame(fit.history).assign(step=lambda table: table.index + 1)
        smoothed = history.groupby(history.index // -(-len(history) // _MOST_STEPS)).mean()
        tables.append(
            smoothed.melt("step", var_name="term").assign(model=fit.recipe.model, fit=number)
        )
    return pd.concat(tables, ignore_index=True)
