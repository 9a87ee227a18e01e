"""A user's table of traits: read, and matched to the survey's taxa."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd

from spipollnet.errors import InputError
from spipollnet.files.headers import Wanted, column_key
from spipollnet.files.numbers import parse_measurements, parse_number
from spipollnet.files.tables import read_table
from spipollnet.files.text import fold
from spipollnet.prose import listed
from spipollnet.survey.checklist import Side
from spipollnet.survey.exports import NOT_RECORDED
from spipollnet.survey.names import parse_name
from spipollnet.survey.spellings import commonest_spellings, taxon_key
from spipollnet.survey.words import word_list

_MOST_NAMED = 10
_NO_TRAITS = {
    *("id", "x", "taxon", "species", "subspecies", "subgenus", "genus", "tribe", "subfamily"),
    *("order", "class", "author", "authors", "authority"),
    *("note", "notes", "comment", "comments", "source", "sources", "reference", "references"),
}
_LEAST_AGREEMENT = 0.75
"""Among the species of a genus, for their commonest level to be that of the genus."""


def read_traits(path: Path, side: Side, named: Sequence[str] = ()) -> pd.DataFrame:
    """By taxon, with NaN for a gap. A column of mostly numbers is numeric.

    Columns that are `named` are spelt so. Other columns of taxonomy or notes are left out.
    """

    def choose(keys: Collection[str]) -> Wanted:
        return Wanted([key for key in keys if key], [side] * (side not in keys))

    table = read_table(path, choose)
    cells, asked = table.whole_cells(), {column_key(name): name for name in named}
    cells = cells[cells[side] != ""]
    traits = pd.DataFrame(index=cells.index)
    for key in cells.columns.drop(side):
        if key in asked or key not in _NO_TRAITS:
            name = asked.get(key, table.title(key))
            traits[name] = _values(cells[key].rename(name), path)
    keys = cells[side].map(lambda name: _key(name, side))
    merged = traits.groupby(keys).transform("first") if len(traits.columns) else traits
    for line, differs in (traits.notna() & traits.ne(merged)).iterrows():
        if differs.any():
            raise InputError(
                f"{path}, line {line}: '{cells[side][line]}' is listed twice, with another "
                f"'{differs.idxmax()}'. Give each {side} one row."
            )
    return merged.set_axis(pd.Index(cells[side]))[~keys.duplicated().to_numpy()]


def _values(text: pd.Series, path: Path) -> pd.Series:
    text = text.mask(text.map(fold).isin(["", "?", *word_list("words", "unknown")]))
    is_number = text.dropna().map(parse_number).notna()
    if not is_number.mean() > 0.5:
        return text.replace(commonest_spellings(text.dropna(), fold))
    for line in is_number.index[~is_number]:
        raise InputError(
            f"{path}, line {line}: '{text.name}' holds numbers, but '{text[line]}' is none. Give "
            "one number with no unit, or leave the cell empty."
        )
    return parse_measurements(text.fillna(""), path)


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
