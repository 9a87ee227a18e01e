"""What the colours of a network mean, and the order of its taxa."""

from collections.abc import Mapping

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.colors import Normalize, PowerNorm

from spipollnet.config.models import ADJUSTED
from spipollnet.config.names import UNASSIGNED, cell_meaning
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
    """The adjusted model comes last, so that the others stand together over their colour bar."""
    networks = matrices(cells[cells["model"] != "observed"])
    return dict(sorted(networks.items(), key=lambda item: item[0] == ADJUSTED))


def side_by_side(
    networks: Mapping[str, pd.DataFrame], plants: pd.DataFrame, insects: pd.DataFrame
) -> pd.DataFrame:
    """The cells that are drawn, as a source table."""
    shown = {name: cells.loc[plants.index, insects.index] for name, cells in networks.items()}
    return pd.concat(shown, names=["model", "plant"]).reset_index(allow_duplicates=True)


def model_scales(networks: Mapping[str, pd.DataFrame], style: Style) -> dict[str, Scale]:
    """The published models share one scale. Probabilities, mostly small, go by their root."""
    colours = mpl.colormaps[style.colour_map]
    highest = max([m.max(axis=None) for name, m in networks.items() if name != ADJUSTED], default=1)
    top = np.ceil(10 * highest) / 10 or 1
    scales = dict.fromkeys(
        networks, Scale(cell_meaning("bvgae"), colours, Normalize(0, top), [0, top / 2, top])
    )
    if ADJUSTED in networks:
        top = rounded_up(networks[ADJUSTED].max(axis=None))
        ticks = [0, float(f"{top / 4:.1g}"), top]
        scales[ADJUSTED] = Scale(cell_meaning(ADJUSTED), colours, PowerNorm(0.5, 0, top), ticks)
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
