"""Traits as columns of numbers, in which a gap holds what the taxon's relatives suggest."""

import json
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers
from spipollnet.config.names import UNASSIGNED
from spipollnet.errors import InputError
from spipollnet.network.traits import is_family, matched, of_genera, some_of
from spipollnet.survey.checklist import Side
from spipollnet.survey.names import parse_name
from spipollnet.survey.orders import latin_family

FEWEST_TAXA = 5
"""At each level of a trait. A number needs twice as many."""
_MOST_LEVELS = 12
_OTHER = "other levels"


class Column(NamedTuple):
    """A number in standard deviations, or whether a taxon has one level and not the commonest."""

    trait: str
    level: str = ""
    against: str = ""
    sd: float = np.nan

    @property
    def in_prose(self) -> str:
        if self.level:
            return f"{self.level} against {self.against}"
        return f"{np.format_float_positional(self.sd, 2, fractional=False, trim='-')} more"


@dataclass(frozen=True)
class TraitColumns:
    columns: list[Column]
    values: Floats
    """Taxa × columns, centred."""
    known: NDArray[np.bool_]
    """Where the table gave the value."""
    notes: list[str]

    @classmethod
    def of(cls, table: pd.DataFrame, orders: pd.Series, families: pd.Series, side: Side) -> Self:
        """`table` is the user's, and the others are indexed by the survey's taxa."""
        taxa, setting = orders.index, f"network.{side}_traits"
        table = table.assign(_listed=1.0)
        own = matched(taxa, table, side)
        found = own.fillna(of_genera(taxa, table, side))
        if (unlisted := found.pop("_listed").isna()).all():
            raise InputError(
                f"{setting} has none of the survey's {side}s, such as {taxa[0]}. Check that both "
                "name them at the same rank."
            )
        notes = [
            f"{setting} lacks {unlisted.sum()} of {len(taxa)} {side}s: "
            f"{some_of(taxa[unlisted].tolist())}."
        ] * bool(unlisted.any())
        if pooled := taxa[own["_listed"].isna() & ~unlisted].tolist():
            notes.append(
                f"These {side}s are named only to genus, and get what the species in {setting} "
                f"share: {some_of(pooled)}."
            )
        stated = stated_families(taxa, table, side)
        if disputed := taxa[stated.notna() & (stated != families)].tolist():
            notes.append(
                f"These {side}s keep the survey's family, though {setting} gives another: "
                f"{some_of(disputed)}. To change it, use survey.{side}_orders."
            )
        columns: dict[Column, pd.Series] = {}
        for name in found.columns.difference(_family_columns(found), sort=False):
            columns |= (encoded := _encoded(found[name]))
            notes += [
                f"'{name}' of {setting} is left out. A trait needs numbers that vary among "
                f"{2 * FEWEST_TAXA} of the survey's {side}s, or two levels that {FEWEST_TAXA} of "
                "them share. An empty cell is a gap, not a no."
            ] * (not encoded)
        given = np.reshape([*columns.values()], (len(columns), len(taxa))).T
        values = _filled(given, kinship(orders, families, side))
        return cls(list(columns), values - values.mean(axis=0), ~np.isnan(given), notes)

    @property
    def traits(self) -> dict[str, Integers]:
        """The columns of each."""
        names = np.array([column.trait for column in self.columns])
        return {name: np.flatnonzero(names == name) for name in dict.fromkeys(names.tolist())}

    def stored(self) -> str:
        return json.dumps([self.columns, self.values.tolist(), self.known.tolist(), self.notes])

    @classmethod
    def restored(cls, text: str) -> Self:
        columns, values, known, notes = json.loads(text)
        return cls([Column(*c) for c in columns], np.array(values), np.array(known, bool), notes)


def kinship(orders: pd.Series, families: pd.Series, side: Side) -> list[Integers]:
    """Codes of order, family and genus, each within the last. A taxon of no genus stands alone."""
    genera = [parse_name(name, side).genus or name for name in orders.index]
    ranks = pd.DataFrame({"order": orders, "family": families, "genus": genera})
    ranks["family"] = ranks["family"].mask(ranks["family"] == UNASSIGNED, ranks["genus"])
    return [ranks.groupby([*ranks.columns[:depth]]).ngroup().to_numpy() for depth in (1, 2, 3)]


def stated_families(taxa: pd.Index, table: pd.DataFrame, side: Side) -> pd.Series:
    """From a table's column `family`, with NaN where it gives none."""
    for name in _family_columns(table):
        stated = table[name].dropna().astype(str).map(latin_family).to_frame()
        return matched(taxa, stated, side).fillna(of_genera(taxa, stated, side))[name]
    return pd.Series(np.nan, taxa, object)


def _family_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in table.columns if is_family(name)]


def _encoded(values: pd.Series) -> dict[Column, pd.Series]:
    name = str(values.name)
    if pd.api.types.is_numeric_dtype(values):
        if values.count() < 2 * FEWEST_TAXA or values.nunique() < 2:
            return {}
        sd = float(values.std(ddof=0))
        return {Column(name, sd=sd): values / sd}
    counts = values.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    levels = counts.index[counts >= FEWEST_TAXA][:_MOST_LEVELS].tolist()
    if (is_rare := values.notna() & ~values.isin(levels)).sum() >= FEWEST_TAXA:
        values, levels = values.mask(is_rare, _OTHER), [*levels, _OTHER]
    return {
        Column(name, str(level), str(levels[0])): (1.0 * (values == level)).where(
            values.isin(levels)
        )
        for level in levels[1:]
    }


def _filled(values: Floats, ranks: list[Integers]) -> Floats:
    """Each rank's mean counts the guess of the rank above as one more taxon."""
    table = pd.DataFrame(values)
    guess = np.broadcast_to(table.mean().to_numpy(), values.shape)
    for codes in ranks:
        sums, counts = (table.groupby(codes).transform(f).to_numpy() for f in ("sum", "count"))
        guess = (sums + guess) / (counts + 1)
    return np.where(np.isnan(values), guess, values)
