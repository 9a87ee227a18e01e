"""The association of each covariate with each insect, each order and all insects."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
import xarray as xr

from spipollnet.arrays import Floats
from spipollnet.config.covariates import Covariate
from spipollnet.config.names import ALL_INSECTS
from spipollnet.ecology.common.calls import CALLS, Findings, judge
from spipollnet.ecology.common.groups import groups_of
from spipollnet.ecology.common.sources import of_lopsided
from spipollnet.ecology.drivers.contrasts import Contrast
from spipollnet.ecology.drivers.entanglement import Entanglement
from spipollnet.fits.contract import Influence, JointDraws
from spipollnet.network.matrices import Network

COLUMNS = [
    *("covariate", "level", "taxon", "rank", "effect", "low", "high", "bend"),
    *("label", "contrast", "against", "sd", "role", "taxa", "caution"),
    *CALLS,
]
Weighted = tuple[np.ndarray, Floats]
"""Values of a covariate, and the weight of each in a finding."""


def effect_draws(draws: JointDraws, contrasts: Sequence[Entanglement]) -> xr.Dataset:
    """Log odds for one observer at one site, with all other covariates held. It may be empty."""
    network, each = draws.network, [entangled.contrast for entangled in contrasts]
    if not each:
        return xr.Dataset()
    values = np.stack([_summed(draws, c.covariate, _line(network, c)) for c in each], axis=1)
    labels = {
        "contrast": [c.label for c in each],
        "covariate": ("contrast", [c.covariate.name for c in each]),
        "level": ("contrast", [c.level for c in each]),
        "step": ("contrast", [c.in_prose for c in each]),
        "insect": list(network.insects.index),
    }
    return xr.Dataset({"effects": (("draw", "contrast", "insect"), values)}, labels)


def effect_table(
    draws: JointDraws, contrasts: Sequence[Entanglement], drawn: xr.Dataset | None = None
) -> pd.DataFrame:
    """`drawn` is what `effect_draws` gives, if that is at hand.

    The effect on an order, or on all, is the mean over its taxa, each counted once. A survey of
    one order gets its families too. `bend` is `hump` or `dip` where the parabola is
    clear, as a hump may have no slope.
    """
    network = draws.network
    groups, insects = _groups(network), network.insects.index
    members = (groups / groups.sum()).to_numpy()
    taxa = {
        "taxon": [*groups.columns.get_level_values(1), *insects],
        "rank": [*groups.columns.get_level_values(0), *["insect"] * len(insects)],
        "taxa": [*groups.sum(), *[1] * len(insects)],
    }
    members, rank = np.hstack([members, np.eye(len(insects))]), np.array(taxa["rank"])
    of_groups = [rank == name for name in ("order", "family")]

    def calls(contrast: Contrast, sums: Weighted, values: Floats, overall: Floats) -> pd.DataFrame:
        findings = Findings.of(values @ members, rank == "insect", [rank == "all", *of_groups])
        findings = findings.at_least_as_doubtful_as((rank == "all") * overall)
        return judge(findings, partial(_influences, draws, contrast, sums, members))

    lines = [_line(network, each.contrast) for each in contrasts]
    if not lines:
        return pd.DataFrame(columns=COLUMNS)
    # The effects on all insects together are tried beside those of the other covariates.
    slopes = (drawn or effect_draws(draws, contrasts))["effects"].to_numpy()
    overall = slopes.mean(axis=2)
    doubts, tables = Findings.of(overall, others=[np.ones(len(lines), bool)]).chance_wrong, []
    for k, (each, line, doubt) in enumerate(zip(contrasts, lines, doubts, strict=True)):
        contrast, covariate = each.contrast, each.contrast.covariate
        effects = calls(contrast, line, slopes[:, k], doubt).rename(columns={"estimate": "effect"})
        effects["bend"] = ""
        if parabola := _parabola(network, contrast):
            curving = _summed(draws, covariate, parabola)
            bends = calls(contrast, parabola, curving, np.zeros(1))["call"]
            effects["bend"] = bends.map({-1: "hump", 0: "", 1: "dip"})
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
        tables.append(effects.assign(**taxa, **described))
    return pd.concat(tables, ignore_index=True)[COLUMNS]


def _line(network: Network, contrast: Contrast) -> Weighted:
    return network.sessions[contrast.covariate.name].to_numpy(), contrast.weights


def _parabola(network: Network, contrast: Contrast) -> Weighted | None:
    """The second difference around the mean, which a straight line leaves at 0."""
    covariate = contrast.covariate
    if covariate.categorical or covariate.radius_m or len(np.unique(contrast.values)) <= 2:
        return None
    around = network.sessions[covariate.name].mean() + contrast.sd * np.array([-1, 0, 1])
    return around, np.array([1.0, -2, 1])


def _summed(draws: JointDraws, covariate: Covariate, sums: Weighted) -> Floats:
    """Draws × insects."""
    values, weights = sums
    sessions = pd.DataFrame({covariate.name: values})
    return draws.log_odds([covariate], sessions, weights[None])[:, :, 0]


def _influences(
    draws: JointDraws, contrast: Contrast, sums: Weighted, members: Floats
) -> list[Influence]:
    """One session is given each value in turn, so that nothing else differs."""
    weights = pd.Series(sums[1]).groupby(sums[0]).sum()
    sessions = draws.network.sessions.iloc[[0] * len(weights)]
    sessions = sessions.assign(**{contrast.covariate.name: weights.index.to_numpy()})
    found = draws.influence(sessions, weights.to_numpy(), members)
    return [*found, *of_lopsided(draws.network, contrast.weights, members.shape[1])]


def _groups(network: Network) -> pd.DataFrame:
    """Insects × (rank, name): whether the insect belongs."""
    orders = network.insects
    ranks = {"all": pd.Series(ALL_INSECTS, orders.index), "order": orders}
    families = groups_of(orders, network.families("insect"), "family")
    if orders.nunique() == 1 < families.nunique():
        ranks["family"] = families
    return pd.concat({rank: pd.get_dummies(names) for rank, names in ranks.items()}, axis=1)
