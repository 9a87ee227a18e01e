"""Some columns of a user's table, as text. No other column is ever held in memory as data."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from spipollnet.errors import InputError
from spipollnet.files.archives import LINK, Part, open_archive
from spipollnet.files.headers import (
    Chooser,
    Header,
    Wanted,
    column_key,
    find_header,
    missing_columns,
)
from spipollnet.files.records import check_rows, check_size, line_by_line, readings
from spipollnet.files.text import clean
from spipollnet.files.workbooks import as_text

_ROWS_PER_CHUNK = 5000
_MOST_NESTED_EVENTS = 5
_MISSING = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "#N/A", "<NA>", "\\N", "-"}

TRUNCATED = "truncated last line"
TOO_LONG = "more fields than the header"
REPEATED_HEADER = "repeated header"


@dataclass(frozen=True)
class Table:
    path: Path
    header: list[str]
    """The `column_key` of every column in the file."""
    cells: pd.DataFrame
    """Cleaned text in categorical columns, indexed by line. A missing value is ''."""
    faults: dict[int, str]
    """Why each malformed line cannot be used."""
    short_lines: list[int]
    """Lines that end before a wanted column."""
    ends_cleanly: bool = True
    counts_from_1904: bool = False
    names: Sequence[str] = ()
    """The columns as the file spells them."""

    def title(self, key: str) -> str:
        return next((clean(name) for name in self.names if column_key(name) == key), key)

    def whole_cells(self) -> pd.DataFrame:
        """For a small table, which must be well formed."""
        for line, fault in self.faults.items():
            raise InputError(f"{self.path}, line {line}: {fault}.")
        return self.cells.astype(str)


def read_table(path: Path, choose: Chooser, meant: Collection[str] = ()) -> Table:
    """Cells that are `meant` are kept, though they usually mark a missing value."""
    missing = _MISSING.difference(meant)
    if path.suffix.lower() == ".parquet":
        return _read_parquet(path, choose, missing)
    if parts := open_archive(path):
        return _read_archive(path, parts, choose)
    header = find_header(path, readings(path), choose)
    keys = [column_key(name) for name in header.names]
    if _has_unnamed_row_names(header):
        keys = ["", *keys]
    table = _read_rows(path, header, keys, choose(keys).present, missing)
    return replace(table, names=header.names)


def read_columns(path: Path, required: Sequence[str], *, others: bool = False) -> pd.DataFrame:
    """A small table that must be well formed. Its columns are named by `column_key`."""

    def choose(keys: Collection[str]) -> Wanted:
        needed = [column_key(name) for name in required]
        present = [key for key in keys if key in needed or (others and key)]
        return Wanted(present, [key for key in needed if key not in keys])

    return read_table(path, choose).whole_cells()


def _read_archive(path: Path, parts: list[Part], choose: Chooser) -> Table:
    """One row for each occurrence, which takes what it lacks from its event."""
    offered = [key for part in parts for key in [*part.keys, *part.defaults] if key != LINK]
    keys = list(dict.fromkeys(filter(None, offered)))
    wanted = choose(keys)
    if wanted.missing:
        raise missing_columns(path, wanted, keys, [])

    def read(part: Part, *ties: str) -> Table:
        asked = list(dict.fromkeys([*wanted.present, *ties]))
        stored = [key for key in asked if key in part.keys] or [part.link]
        table = _read_rows(path, part.header, part.keys, stored, _MISSING)
        defaults = {key: clean(text) for key, text in part.defaults.items() if key in asked}
        return replace(table, cells=_filled(table.cells, pd.DataFrame(defaults, table.cells.index)))

    if len(parts) == 1:
        return replace(read(parts[0]), header=keys)
    occurrences, core = parts
    table = read(occurrences, occurrences.link)
    events = read(core, core.link, "eventid", "parenteventid").whole_cells()
    own = _with_parents(events).drop_duplicates(core.link).set_index(core.link, drop=False)
    inherited = own.reindex(table.cells[occurrences.link].astype(str), fill_value="")
    cells = _filled(table.cells, inherited.set_axis(table.cells.index))
    return replace(table, header=keys, cells=cells[wanted.present])


def _with_parents(events: pd.DataFrame) -> pd.DataFrame:
    """A count may leave its place to its plot, and that its observer to the whole survey."""
    if "eventid" not in events or "parenteventid" not in events:
        return events
    by_id = events[events["eventid"] != ""].drop_duplicates("eventid").set_index("eventid")
    parent = events["parenteventid"]
    for _ in range(_MOST_NESTED_EVENTS):
        above = by_id.reindex(parent, fill_value="").set_axis(events.index)
        events, parent = _filled(events, above), above["parenteventid"]
    return events.astype(str)


def _filled(cells: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """With its empty cells and absent columns taken from `others`, which has the same rows."""
    filled = {
        key: cells[key].astype(str).where(cells[key] != "", other) if key in cells else other
        for key, other in others.items()
    }
    return cells.assign(**{key: column.astype("category") for key, column in filled.items()})


def _read_rows(
    path: Path, header: Header, keys: list[str], wanted: list[str], missing: set[str]
) -> Table:
    header = replace(header, reading=line_by_line(header.reading, header.line, len(header.names)))
    positions = _positions(path, keys, wanted)
    pick, width = itemgetter(*positions, positions[0]), len(keys)
    chunks: list[list[pa.Array]] = [[] for _ in positions]
    lines: list[int] = []
    picked: list[tuple[str, ...]] = []
    faults, short = {}, {}

    def flush() -> None:
        check_rows(path, len(lines))
        for chunk, values in zip(chunks, zip(*picked, strict=True), strict=False):
            chunk.append(pa.array(values, pa.string()))
        picked.clear()

    for line, cells in header.reading.records():
        if line <= header.line or not any(map(str.strip, cells)):
            continue
        if cells == header.names:
            faults[line] = REPEATED_HEADER
        if len(cells) < width:
            short[line] = len(cells)
            cells = cells + [""] * (width - len(cells))
        elif len(cells) > width and any(map(str.strip, cells[width:])):
            faults[line] = TOO_LONG
        lines.append(line)
        picked.append(pick(cells))
        if len(picked) == _ROWS_PER_CHUNK:
            flush()
    flush()

    # Spreadsheets may drop the empty cells that end a row, but then not in the last row alone.
    ends_cleanly = header.reading.ends_cleanly
    cut = [line for line, length in short.items() if length <= max(positions)]
    if (
        lines and lines[-1] in short and not ends_cleanly and (len(short) == 1 or lines[-1] in cut)
    ) or (cut and cut == list(short) == lines[-1:]):
        faults[lines[-1]] = TRUNCATED
    columns = {
        keys[position]: _cleaned(pa.chunked_array(chunk, pa.string()), missing)
        for position, chunk in zip(positions, chunks, strict=True)
    }
    table = pd.DataFrame(columns, index=lines)
    return Table(path, keys, table, faults, cut, ends_cleanly, header.reading.counts_from_1904)


def _has_unnamed_row_names(header: Header) -> bool:
    """R's write.table starts each row with its name, and gives that column no header."""
    rows = header.following
    longer = [row for row in rows if len(row) == len(header.names) + 1]
    named = len({row[0] for row in longer}) == len(longer) >= max(len(rows) - 1, 1)
    return named and any(row[-1].strip() for row in longer)


def _read_parquet(path: Path, choose: Chooser, missing: set[str]) -> Table:
    try:
        check_size(path, path.stat().st_size)
        file = pq.ParquetFile(path)
        check_rows(path, file.metadata.num_rows)
        names = file.schema_arrow.names
        keys = [column_key(name) for name in names]
        wanted = choose(keys)
        if wanted.missing:
            raise missing_columns(path, wanted, names, [])
        positions = _positions(path, keys, wanted.present)
        stored = file.read([names[position] for position in positions])
    except (OSError, pa.ArrowException) as error:
        raise InputError(f"Cannot read {path} as Parquet: {error}") from error
    columns = {keys[position]: _cleaned(stored[names[position]], missing) for position in positions}
    cells = pd.DataFrame(columns, index=np.arange(len(stored)) + 1)
    return Table(path, keys, cells, {}, [], names=names)


def _positions(path: Path, keys: list[str], wanted: list[str]) -> list[int]:
    for key in wanted:
        if keys.count(key) > 1:
            raise InputError(f"{path} has {keys.count(key)} columns named '{key}'. Keep one.")
    return [keys.index(key) for key in wanted]


def _cleaned(column: pa.ChunkedArray, missing: set[str]) -> pd.Categorical:
    """Each distinct value is cleaned once."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
    values = [clean(as_text(value)) for value in encoded.dictionary.to_pylist()]
    codes, levels = pd.factorize(np.array(["" if v in missing else v for v in values], object))
    return pd.Categorical.from_codes(codes[encoded.indices.to_numpy()], pd.Index(levels, dtype=str))
