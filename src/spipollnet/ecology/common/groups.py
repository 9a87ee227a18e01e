"""Orders and families: which have findings of their own, and by which figures group the taxa."""

from collections.abc import Mapping

import pandas as pd

from spipollnet.config.figures import Grouping
from spipollnet.config.names import UNASSIGNED

RANKS = ("order", "family")
_NEARLY_ALL = 0.9


def with_groups(taxa: pd.DataFrame, wanted: Mapping[str, Grouping]) -> pd.DataFrame:
    """Adds the `group` that each taxon is drawn under, and its `rank`. `wanted` is by side."""
    sides = []
    for side, rows in taxa.groupby("side", sort=False):
        rank = _rank(rows["order"], rows["family"], wanted[side])
        sides.append(rows.assign(group=groups_of(rows["order"], rows["family"], rank), rank=rank))
    return pd.concat(sides)


def groups_of(orders: pd.Series, families: pd.Series, rank: str) -> pd.Series:
    """Each taxon's group. Among families, a taxon with none is `Unplaced` in its order."""
    if rank == "order":
        return orders
    others = ("Unplaced " + orders).where(orders != UNASSIGNED, UNASSIGNED)
    return families.where(families != UNASSIGNED, others)


def families_of_several(orders: pd.Series, families: pd.Series) -> dict[str, str]:
    """The order of each family that has two taxa or more. A lone taxon speaks for itself."""
    placed = orders[families != UNASSIGNED].groupby(families)
    return {str(name): own.mode()[0] for name, own in placed if len(own) > 1}


def _rank(orders: pd.Series, families: pd.Series, wanted: Grouping) -> str:
    """`auto` is family where one order holds nearly all the taxa, and families tell them apart."""
    if wanted != "auto":
        return wanted
    placed, known = orders[orders != UNASSIGNED], families[families != UNASSIGNED]
    one_order = len(placed) and placed.value_counts(normalize=True).iloc[0] >= _NEARLY_ALL
    telling = len(known) > len(families) / 2 and 1 < known.nunique() < len(known)
    return "family" if one_order and telling else "order"
