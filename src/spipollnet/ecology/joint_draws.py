"""The very draws behind the tables, in one file from which a user can work out anything else."""

from collections.abc import Collection, Mapping

import numpy as np
import xarray as xr

from spipollnet import __version__
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.bearing import Finding
from spipollnet.evaluation.withholding import WITHHELD
from spipollnet.network.matrices import Network

_QUANTILES = "the 2.5% and 97.5% quantiles (type 6 in R)"
_NORMAL = "the mean, and 1.96 standard deviations each way (dividing by the number of draws)"
_MEANINGS = {
    "links": "chance of a record in one standard session, by the reference observer at a new site",
    "trends": "change in the log odds of a record a year, missing if it cannot be assessed",
    "group_trends": "the same as trends, for groups of insects",
    "yearly": "chance of a record in one session, were the same sessions moved to this year",
    "effects": "change in the log odds of a record that goes with each contrast",
    "season_shifts": "days a decade by which the season moves, where negative is earlier",
    "trait_effects": "difference in a response, in log odds, that goes with a trait",
    "shifting_taxon": "insect or group whose shift of season can be assessed",
    "trait_effect": "the trait and the response, in the order of their table's rows",
    "plant": "plant taxon",
    "plant_order": "order of the plant",
    "plant_family": "family of the plant",
    "sessions": "sessions on the plant",
    "insect": "insect taxon",
    "insect_order": "order of the insect",
    "insect_family": "family of the insect",
    "group": "group of insects",
    "group_rank": "rank of the group",
    "year": "calendar year",
    "contrast": "the covariate's label, with its level if it has levels",
    "covariate": "name of the contrast's covariate",
    "level": "level of the contrast's covariate, if it is a category",
    "step": "what the contrast compares",
}
_SUMMARIES = {
    "links": f"tables/links.csv has {_QUANTILES}, beside the exact mean that the draws approach",
    "trends": f"tables/trends.csv has {_NORMAL}",
    "group_trends": f"tables/trends.csv has {_NORMAL}",
    "yearly": f"tables/yearly.csv has the mean, and {_QUANTILES}",
    "effects": f"tables/effects.csv has {_NORMAL}. A group's effect is the mean of its insects'",
    "season_shifts": f"tables/season_shifts.csv has {_NORMAL}",
    "trait_effects": f"tables/trait_effects.csv has {_NORMAL}",
}


def gather_draws(
    network: Network,
    parts: Mapping[str, xr.Dataset],
    kinds: Mapping[str, Collection[Finding]],
    advice: Advice,
    *,
    model: str,
    simulated: bool,
) -> xr.Dataset:
    """`parts` are those that the questions kept, and `kinds` the findings of each.

    What the tables withhold is all missing here, and its attribute `withheld` says why.
    """
    gathered = xr.Dataset(coords=_labels(network))
    for name, part in parts.items():
        why = advice.why_withheld(model, kinds[name])
        for variable, draws in part.data_vars.items():
            values = np.full(draws.shape, np.nan, np.float32) if why else draws.to_numpy()
            described = {"comment": _SUMMARIES[str(variable)]} | ({WITHHELD: why} if why else {})
            kept = xr.DataArray(values, draws.coords, draws.dims, variable, described)
            kept.encoding = {"dtype": "float32", "zlib": bool(why)}  # draws hardly compress
            gathered = gathered.merge(kept, join="exact", compat="equals")
    for variable, each in gathered.variables.items():
        each.attrs["long_name"] = _MEANINGS[str(variable)]
    return gathered.assign_attrs(
        title="Simulated data. " * simulated + f"Joint posterior draws of the {model} model",
        comment="Draw k of every variable is the same version of the model.",
        source=f"spipollnet {__version__}",
    )


def _labels(network: Network) -> dict[str, tuple[str, list]]:
    labels = {"sessions": ("plant", list(network.sessions_per_plant.astype(np.int32)))}
    for side, orders in (("plant", network.plants), ("insect", network.insects)):
        labels[side] = side, list(orders.index)
        labels[f"{side}_order"] = side, list(orders)
        labels[f"{side}_family"] = side, list(network.families(side))
    return labels
