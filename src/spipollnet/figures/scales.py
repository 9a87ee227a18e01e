"""What the colours of a network mean, and the order of its taxa."""

from collections.abc import Mapping

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.colors import Normalize, PowerNorm

from spipollnet.config.catalogue import cell_meaning, giving_probabilities
from spipollnet.config.names import UNASSIGNED
from spipollnet.errors import InputError
from spipollnet.figures.sheet import Scale
from spipollnet.figures.style import Style


def matrices(cells: pd.DataFrame, key: str = "model") -> dict[str, pd.DataFrame]:
    """Plants × insects for each `key` of a long table."""
    return {
        name: rows.pivot(index="plant", columns="insect", values="value")
        for name, rows in cells.groupby(key, sort=False)
    }


def model_networks(cells: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Scores come first and probabilities last, so that each kind stands over its colour bar."""
    networks = matrices(cells[cells["model"] != "observed"])
    return dict(
        sorted(networks.items(), key=lambda item: item[0] in giving_probabilities(networks))
    )


def side_by_side(
    networks: Mapping[str, pd.DataFrame], plants: pd.DataFrame, insects: pd.DataFrame
) -> pd.DataFrame:
    """The cells that are drawn, as a source table."""
    shown = {name: cells.loc[plants.index, insects.index] for name, cells in networks.items()}
    return pd.concat(shown, names=["model", "plant"]).reset_index(allow_duplicates=True)


def model_scales(networks: Mapping[str, pd.DataFrame], style: Style) -> dict[str, Scale]:
    """Scores share one scale, and probabilities another. Those, mostly small, go by their root."""
    colours = mpl.colormaps[style.colour_map]
    scales: dict[str, Scale] = {}
    chances = giving_probabilities(networks)
    if scores := [name for name in networks if name not in chances]:
        top = np.ceil(10 * max(networks[name].max(axis=None) for name in scores)) / 10 or 1
        scale = Scale(cell_meaning(scores[0]), colours, Normalize(0, top), [0, top / 2, top])
        scales |= dict.fromkeys(scores, scale)
    if chances:
        top = rounded_up(max(networks[name].max(axis=None) for name in chances))
        ticks = [0, float(f"{top / 4:.1g}"), top]
        scale = Scale(cell_meaning(chances[0]), colours, PowerNorm(0.5, 0, top), ticks)
        scales |= dict.fromkeys(chances, scale)
    return scales


def rounded_up(value: float) -> float:
    """To one significant digit."""
    if not value > 0:
        return 1.0
    unit = 10 ** np.floor(np.log10(value))
    return float(f"{np.ceil(value / unit) * unit:.1g}")


def arranged(taxa: pd.DataFrame, side: str, style: Style) -> pd.DataFrame:
    """The chosen taxa of one side, indexed by name, in drawing order, with `group` and `rank`."""
    table = taxa[taxa["side"] == side]
    if "group" not in table:
        table = table.assign(group=table["order"], rank="order")
    if wanted := getattr(style.settings, f"{side}s"):
        names = table.filter(["taxon", "order", "family"])
        if unknown := sorted(set(wanted) - set(names.to_numpy().ravel())):
            raise InputError(
                f"figures.{side}s: '{unknown[0]}' is no {side}, family or order of this network."
            )
        table = table[names.isin(wanted).any(axis=1)]
    by_frequency = style.settings.ordering == "frequency"
    keys = table.assign(
        last=table["group"] == UNASSIGNED,
        group_size=-table.groupby("group")["sessions"].transform("sum") * by_frequency,
        size=-table["sessions"] * by_frequency,
    )
    return table.loc[
        keys.sort_values(["last", "group_size", "group", "size", "taxon"]).index
    ].set_index("taxon")


def rank_of(taxa: pd.DataFrame) -> str:
    """`order` or `family`, for what `arranged` gives."""
    return taxa["rank"].iloc[0]
