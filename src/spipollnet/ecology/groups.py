"""Whether figures group the taxa by order or by family."""

from dataclasses import replace

import pandas as pd

from spipollnet.config.figures import Grouping
from spipollnet.config.names import UNASSIGNED
from spipollnet.network.matrices import Network

_NEARLY_ALL = 0.9


def group_rank(network: Network, side: str, wanted: Grouping) -> str:
    """`auto` is family where one order holds nearly all the taxa, and families tell them apart."""
    if wanted != "auto":
        return wanted
    orders, families = getattr(network, f"{side}s"), network.families(side)
    placed, known = orders[orders != UNASSIGNED], families[families != UNASSIGNED]
    one_order = len(placed) and placed.value_counts(normalize=True).iloc[0] >= _NEARLY_ALL
    telling = len(known) > len(families) / 2 and 1 < known.nunique() < len(known)
    return "family" if one_order and telling else "order"


def groups_of(network: Network, side: str, wanted: Grouping) -> pd.Series:
    """Each taxon's group. Among families, a taxon with none is `Unplaced` in its order."""
    orders = getattr(network, f"{side}s")
    if group_rank(network, side, wanted) == "order":
        return orders
    families = network.families(side)
    others = ("Unplaced " + orders).where(orders != UNASSIGNED, UNASSIGNED)
    return families.where(families != UNASSIGNED, others)


def regrouped(network: Network, plants: Grouping, insects: Grouping) -> Network:
    """With the groups in place of the orders, for whatever sums or averages by order."""
    return replace(
        network,
        plants=groups_of(network, "plant", plants),
        insects=groups_of(network, "insect", insects),
    )
