"""A user's table of traits: read, and matched to the survey's taxa."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from spipollnet.errors import InputError
from spipollnet.files.headers import Wanted, column_key
from spipollnet.files.tables import read_table
from spipollnet.network.trait_cells import MAY_BE_MEANT, read_trait
from spipollnet.prose import listed
from spipollnet.survey.checklist import Side
from spipollnet.survey.exports import NOT_RECORDED
from spipollnet.survey.names import parse_name
from spipollnet.survey.spellings import taxon_key
from spipollnet.survey.words import entries, word_list, words_of
from spipollnet.survey.words import table as word_table

_MOST_NAMED = 10
_NAMES = {kind: entries(names) for kind, names in word_table("columns")["traits"].items()}
_LEAST_AGREEMENT = 0.75
"""Among the species of a genus, for their commonest level to be that of the genus."""


class TraitTable(NamedTuple):
    table: pd.DataFrame
    """By taxon, with NaN for a gap. A column of mostly numbers is numeric."""
    notes: list[str]


def read_traits(path: Path, side: Side, named: Sequence[str] = ()) -> TraitTable:
    """Columns that are `named` are spelt so. Others that hold no trait are left out."""

    def choose(keys: Collection[str]) -> Wanted:
        return Wanted([key for key in keys if key], [side] * (side not in keys))

    table = read_table(path, choose, MAY_BE_MEANT)
    cells, asked = table.whole_cells(), {column_key(name): name for name in named}
    cells = cells[~cells[side].isin(["", *MAY_BE_MEANT])]
    traits, notes, left_out = pd.DataFrame(index=cells.index), [], []
    for key in cells.columns.drop(side):
        name = asked.get(key, table.title(key))
        if key not in asked and _is_no_trait(name):
            left_out.append(f"'{name}'")
            continue
        text = cells[key].rename(name)
        if is_family(name):
            text = text[~text.isin(MAY_BE_MEANT)]
        traits[name], doubtful = read_trait(text, path, may_be_classes=key in asked)
        notes += [
            f"In '{name}' of network.{side}_traits, '{cell}' is read as a gap. If it means that "
            "the taxon has none, write 0, or a level such as 'no'."
            for cell in doubtful
        ]
    notes += [
        f"These columns of network.{side}_traits seem to hold people, sources, notes, identifiers "
        f"or taxonomy, and are left out: {listed(left_out)}. If one is a trait, rename it."
    ] * bool(left_out)
    keys = cells[side].map(lambda name: _key(name, side))
    merged = traits.groupby(keys).transform("first") if len(traits.columns) else traits
    for line, differs in (traits.notna() & traits.ne(merged)).iterrows():
        if differs.any():
            raise InputError(
                f"{path}, line {line}: '{cells[side][line]}' is listed twice, with another "
                f"'{differs.idxmax()}'. Give each {side} one row."
            )
    return TraitTable(merged.set_axis(pd.Index(cells[side]))[~keys.duplicated().to_numpy()], notes)


def is_family(name: str) -> bool:
    return column_key(name) in _NAMES["family"]


def _is_no_trait(name: str) -> bool:
    words = words_of(re.sub(r"\d", " ", name))
    others = {"", *_NAMES["others"], *word_list("columns", "genus", "private")}
    others |= {thing + number for thing in _NAMES["numbered"] for number in _NAMES["numbers"]}
    within = {*_NAMES["within"], *word_list("answers", "observers")}
    whole = "".join(words)
    return whole in others or whole.endswith("edby") or not within.isdisjoint(words)


def matched(taxa: pd.Index, table: pd.DataFrame, side: Side) -> pd.DataFrame:
    """One row for each taxon, however the table spells it."""
    row = {_key(name, side): k for k, name in enumerate(table.index)}
    rows = [row.get(_key(name, side), row.get(_label_key(name, side), -1)) for name in taxa]
    return table.reset_index(drop=True).reindex(rows).set_axis(taxa)


def of_genera(taxa: pd.Index, table: pd.DataFrame, side: Side) -> pd.DataFrame:
    """For the taxa that are named only to genus: what the table's species of that genus share."""

    def shared(values: pd.Series) -> object:
        if pd.api.types.is_numeric_dtype(values):
            return values.mean()
        shares = values.value_counts(normalize=True)
        return shares.idxmax() if shares.max() >= _LEAST_AGREEMENT else None

    names = [parse_name(name, side) for name in table.index]
    genus = pd.Index([name.genus if name.epithet else None for name in names], object)
    wanted = [None if (name := parse_name(each, side)).epithet else name.genus for each in taxa]
    found = {name: values.groupby(genus).agg(shared) for name, values in table.items()}
    return pd.DataFrame(found).reindex(wanted).set_axis(taxa).astype(table.dtypes)


def protected_traits(insects: pd.Index, table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """For `network.insect_protected`, with a note on each trait with gaps.

    A gap gets the mean, which standardising makes 0, or a level of its own.
    """
    found, notes = matched(insects, table, "insect"), []
    for name, values in found.items():
        lacking = insects[values.isna()].tolist()
        if len(lacking) == len(insects):
            raise InputError(
                f"network.insect_traits gives '{name}' for none of the survey's insects, such as "
                f"{lacking[0]}. Check that both name them at the same rank."
            )
        is_numeric = pd.api.types.is_numeric_dtype(values)
        found[name] = values.fillna(values.mean() if is_numeric else NOT_RECORDED)
        given = "the mean of the others" if is_numeric else f"the level '{NOT_RECORDED}'"
        notes += [
            f"'{name}' is missing for {len(lacking)} of {len(insects)} insects, which to protect "
            f"it were given {given}: {some_of(lacking)}."
        ] * bool(lacking)
    return found, notes


def some_of(names: Sequence[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return listed([*names[:_MOST_NAMED], *more])


def _key(name: str, side: Side) -> str:
    return taxon_key(parse_name(name, side).text, side)


def _label_key(name: str, side: Side) -> str:
    """For `L'Abeille mellifère (Apis mellifera)`, which a table may list by its label alone."""
    return _key(name.rpartition("(")[2].rstrip(")"), side)
