"""The sheets of an Excel workbook, as rows of text."""

import datetime
import re
from collections.abc import Iterator
from typing import Any

_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


def as_text(value: Any) -> str:
    """A typed cell, as a text file would hold it."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def sheet_rows(
    sheet: Any, merged: dict[int, list[tuple[int, int]]]
) -> Iterator[tuple[int, list[str]]]:
    """A cell that is merged over several rows holds for each of them."""
    sheet.reset_dimensions()  # some programs state a wrong size
    width = 0
    carried: dict[int, tuple[int, str]] = {}
    for line, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        width = max(width, len(row))
        cells = [as_text(value) for value in row] + [""] * (width - len(row))
        carried |= {k: (last, cells[k]) for k, last in merged.get(line, []) if k < width}
        # A row with nothing of its own stays blank, as below a header that is two rows tall.
        for column, (last, text) in carried.items() if any(cells) else ():
            if line <= last:
                cells[column] = text
        yield line, cells


def merged_cells(sheet: Any) -> dict[int, list[tuple[int, int]]]:
    """By first line: the column and the last line of each merged cell."""
    from openpyxl.utils import range_boundaries

    # openpyxl gives these only for a workbook that it holds whole in memory.
    with sheet._get_source() as source:
        ranges = _MERGED.findall(source.read())
    merged: dict[int, list[tuple[int, int]]] = {}
    for column, first, _, last in (range_boundaries(cells.decode()) for cells in ranges):
        merged.setdefault(first, []).append((column - 1, last))
    return merged
