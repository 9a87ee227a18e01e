"""What each column means. A question's folder says so in columns.yaml, by table."""

import csv
import io
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import yaml

from spipollnet import ecology

_ANY_TABLE, _LIKE = "any table", "like table"


def meanings_of(table: str, columns: Iterable[str]) -> dict[str, str]:
    """Of those columns that have one, in their order. A table that is not listed has none."""
    listed = explained_tables()
    own = listed.get(table, {})
    known = listed[_ANY_TABLE] | listed.get(own.get(_LIKE, ""), {}) | own if table in listed else {}
    return {column: known[column] for column in columns if column in known}


@cache
def explained_tables() -> dict[str, dict[str, str]]:
    files = sorted(Path(ecology.__file__).parent.glob("*/columns.yaml"))
    folders = (yaml.load(path.read_text("utf-8"), yaml.BaseLoader) for path in files)
    return {table: columns for folder in folders for table, columns in folder.items()}


def columns_in(table: bytes) -> list[str]:
    return next(csv.reader([table.partition(b"\n")[0].decode()]), [])


def with_columns(table: bytes, kept: Iterable[str]) -> bytes:
    """Every cell that stays is written as it was."""
    if (kept := list(kept)) == columns_in(table):
        return table
    text = io.StringIO()
    writer = csv.DictWriter(text, kept, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(csv.DictReader(io.StringIO(table.decode(), newline="")))
    return text.getvalue().encode()
