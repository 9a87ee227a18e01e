"""A table as the page holds it: whole, in words, and marked by the verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.config.catalogue import MODELS, title_of
from spipollnet.ecology.question import INDEX_TITLES, Leading, Table
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.withholding import WITHHELD
from spipollnet.report.calls import called_first, is_called
from spipollnet.report.columns import Column, set_columns
from spipollnet.report.headings import (
    COLUMNS,
    INTERVAL,
    NAMING_NETWORKS,
    naming_intervals,
    network_titles,
)

MOST_ROWS = 300_000
"""A longer table would make the page slow to open, so the page points to its file."""
ROWS_OF_EXCERPT = 1000
_TRUTHS = {True: "yes", False: "no"}
_LEAST_CHANCE = 1e-12
"""A chance of being wrong is never nil, even if it was too small to be stored."""


@dataclass(frozen=True)
class Listing:
    table: Table
    rows: pd.DataFrame
    file: str = ""
    """Among the results."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """Of the networks, with their standing."""
    source: str = ""
    """The model behind every row, if there is just one."""

    @classmethod
    def of(cls, table: Table, saved: pd.DataFrame, advice: Advice) -> "Listing":
        """Where the rows are of several networks, those of the advised one come first."""
        rows = resolve_name(table.arranged_by)(saved) if table.arranged_by else saved
        source = ""
        for column in (name for name in table.columns(rows) if name in NAMING_NETWORKS):
            names = advice.ranked(rows[column].dropna().unique())
            rows = rows.iloc[np.argsort(pd.Index(names).get_indexer(rows[column]), kind="stable")]
            source = names[0] if len(names) == 1 and names[0] in MODELS else source
        file = f"tables/{table.name}.csv"
        return cls(table, rows, file, network_titles(advice), source)

    @property
    def is_whole(self) -> bool:
        return len(self.rows) <= MOST_ROWS

    @property
    def says_nothing(self) -> bool:
        """It has no row, or its rows give only reasons for having no interval."""
        ends = self.rows.filter(regex="(^|_)low$")
        if ends.empty or "reason" not in self.rows or WITHHELD in self.rows:
            return self.rows.empty
        return bool(self.rows["reason"].fillna("").ne("").all() and ends.isna().all(axis=None))

    @cached_property
    def columns(self) -> list[Column]:
        order = self.table.columns
        wanted = order.names if isinstance(order, Leading) else ()
        if self.table.arranged_by and order is list:  # a matrix, whose columns are all alike
            wanted = tuple(self.rows)
        return set_columns(self.rows, self.headings, wanted)

    @property
    def headings(self) -> dict[str, str]:
        """Of the columns that are shown. An empty one is not, nor one that repeats its section."""
        said = [*NAMING_NETWORKS, "verdict"] if self.source else []
        said += [WITHHELD, "reason"] if WITHHELD in self.rows else []
        marked = {title_of(name): title for name, title in self.titles.items()}
        ends = {n: INTERVAL[end] for n in self.rows if (end := n.split("_")[-1]) in INTERVAL}
        labels = COLUMNS | ends | marked | dict(self.table.labels)
        return {
            name: naming_intervals(labels.get(name, name[:1].upper() + name[1:].replace("_", " ")))
            for name in self.table.columns(self.rows)
            if name not in said and _is_filled(self.rows[name])
        }

    def in_words(self, column: str) -> Mapping[str, str]:
        """For those of its cells that are codes."""
        shared = {"index": INDEX_TITLES} | dict.fromkeys(NAMING_NETWORKS, self.titles)
        return {**shared.get(column, {}), **self.table.words.get(column, {})}

    def packed(self) -> dict[str, Any]:
        """Column by column, for templates/rows.js. The rows that matter come first."""
        rows = self.rows.iloc[called_first(self.rows)[: None if self.is_whole else ROWS_OF_EXCERPT]]

        def cells_of(column: Column) -> dict[str, Any]:
            cells = rows[column.name]
            if column.unit == "text":
                return _packed_text(cells, self.in_words(column.name))
            if column.name.endswith("chance_wrong"):
                cells = cells.clip(lower=_LEAST_CHANCE)
            digits = 8 if column.unit == "exact" else 6
            ends = [packed_numbers(rows[end]) for end in column.ends]
            return {"numbers": packed_numbers(cells, digits), "ends": ends}

        return {
            "length": len(rows),
            "leading": int(np.flatnonzero(is_called(rows)).max(initial=-1)) + 1,
            "columns": [vars(column) | cells_of(column) for column in self.columns],
        }


def packed_numbers(values: Any, digits: int = 6) -> str:
    """Parted by commas. A missing one is empty."""
    numbers = np.ravel(values)
    form = "%d" if numbers.dtype.kind in "iu" else f"%.{digits}g"
    return (",".join([form] * len(numbers)) % tuple(numbers.tolist())).replace("nan", "")


def _is_filled(cells: pd.Series) -> bool:
    if cells.dtype.kind in "iufb":
        return bool(cells.count())
    return any(pd.notna(cell) and cell != "" for cell in cells.unique())


def _packed_text(cells: pd.Series, words: Mapping[str, str]) -> dict[str, Any]:
    """Each distinct cell is given once."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)

    def shown(cell: Any) -> str:
        if isinstance(cell, bool):
            return _TRUTHS[cell]
        text = "" if pd.isna(cell) else f"{cell:.8g}" if isinstance(cell, float) else str(cell)
        return words.get(text, text)

    return {"codes": codes.tolist(), "levels": [shown(cell) for cell in distinct.tolist()]}
