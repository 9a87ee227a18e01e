"""The rows of a text file or a workbook, as lists of text with their line numbers."""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from spipollnet.errors import InputError
from spipollnet.files.text import decode
from spipollnet.files.workbooks import merged_cells, sheet_rows

MOST_BYTES = 2 * 10**9
MOST_ROWS = 5_000_000
ROWS_ABOVE_HEADER = 50
_BLOCK_BYTES = 2**22
_DELIMITERS = ",;\t| "
_SWALLOWED_DELIMITERS = 4

Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Reading:
    """One way to see a file as rows: under one delimiter, or one of its sheets."""

    records: Callable[[], Iterator[Record]]
    sheet: str | None = None
    content: bytes = b"\n"
    """Delimited text, as UTF-8."""
    delimiter: str | None = None
    """None unless it is CSV, with its rules for quotes."""
    counts_from_1904: bool = False
    """Where a workbook's serial numbers for dates start."""

    @property
    def ends_cleanly(self) -> bool:
        return self.content.endswith((b"\n", b"\r"))


def readings(path: Path) -> list[Reading]:
    if path.suffix.lower() in (".xls", ".ods", ".rds", ".rdata"):
        raise InputError(f"{path}: {path.suffix} files are not read. Save it as .csv or .xlsx.")
    try:
        check_size(path, path.stat().st_size)
        return _sheets(path) if path.suffix.lower() in (".xlsx", ".xlsm") else _delimited(path)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, KeyError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"Cannot read {path}: {cause}.") from error


def line_by_line(reading: Reading, header_line: int, width: int) -> Reading:
    """GBIF's tab files quote nothing, so a quote in them is text.

    Where all lines below the header have as many tabs, no quote can be hiding a tab or a line end.
    """
    if reading.delimiter != "\t" or b'"' not in reading.content:
        return reading
    below = islice(_lines(reading.content), header_line, None)
    tabs = {line.count("\t") for line in below if line.strip()}
    if len(tabs) != 1 or min(tabs) < width - 1:
        return reading

    def records() -> Iterator[Record]:
        for number, line in enumerate(_lines(reading.content), start=1):
            cells = line.rstrip("\r\n").split("\t")
            yield number, list(map(_unquoted, cells)) if '"' in line else cells

    return replace(reading, records=records, delimiter=None)


def check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"{path} holds more than the limit of {MOST_BYTES // 10**9} GB. Split it by year."
        )


def check_rows(path: Path, rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"{path} has more than the limit of {MOST_ROWS:,} rows.")


def _delimited(path: Path) -> list[Reading]:
    with _opened(path) as stream:
        _check_limits(path, stream)
    with _opened(path) as stream:
        content = decode(stream.read()).encode()
    return [Reading(partial(_split, path, content, d), None, content, d) for d in _DELIMITERS]


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    if path.suffix.lower() != ".zip":
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            yield stream
        return
    with zipfile.ZipFile(path) as archive:
        names = [
            name
            for name in archive.namelist()
            if name.lower().endswith((".csv", ".tsv", ".txt")) and not name.startswith("__MACOSX")
        ]
        tables = [name for name in names if Path(name).name == "occurrence.txt"] or names
        if len(tables) != 1:
            raise InputError(
                f"{path} holds {len(tables)} text tables, and one is needed. Unpack it, and name "
                "the files to read."
            )
        with archive.open(tables[0]) as member:
            yield member


def _check_limits(path: Path, stream: IO[bytes] | gzip.GzipFile) -> None:
    """Before anything is held in memory. Rows are counted again, exactly, as they are parsed."""
    size = quotes = lines = rows = 0
    while block := stream.read(_BLOCK_BYTES):
        end, pieces = b"\n" if b"\n" in block else b"\r", block.split(b'"')
        rows += b"".join(pieces[quotes % 2 :: 2]).count(end)
        size, quotes, lines = size + len(block), quotes + len(pieces) - 1, lines + block.count(end)
        check_size(path, size)
        # A stray quote would hide every later row.
        check_rows(path, max(rows, lines // 2) - ROWS_ABOVE_HEADER)


def _lines(content: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")


def _unquoted(cell: str) -> str:
    text = cell.strip()
    is_quoted = (
        len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', "")
    )
    return text[1:-1].replace('""', '"') if is_quoted else cell


def _split(path: Path, content: bytes, delimiter: str) -> Iterator[Record]:
    reader = csv.reader(_lines(content), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and _holds_whole_rows(cells, delimiter):
                raise csv.Error
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'{path}, line {line}: a quote (") is opened and not closed, and hides the next rows.'
        ) from error


def delimiters_of_runaway_quote(width: int) -> int:
    """A runaway quote takes in the end of one row and the start of the next: a row's delimiters."""
    return max(width - 1, _SWALLOWED_DELIMITERS)


def _holds_whole_rows(cells: list[str], delimiter: str) -> bool:
    most = delimiters_of_runaway_quote(len(cells))
    return any(("\n" in cell or "\r" in cell) and cell.count(delimiter) >= most for cell in cells)


def _sheets(path: Path) -> list[Reading]:
    import openpyxl  # slow to import, and seldom needed

    with zipfile.ZipFile(path) as archive:
        check_size(path, sum(member.file_size for member in archive.infolist()))
    workbook = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)

    return [
        Reading(
            partial(sheet_rows, sheet, merged_cells(sheet)),
            sheet.title,
            counts_from_1904=workbook.epoch.year == 1904,
        )
        for sheet in workbook.worksheets
    ]
