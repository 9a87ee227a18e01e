"""How any table is set for reading: its intervals, its units and the few columns it opens with.

All of it is read from the columns' names and headings, so a new table needs no code here.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from spipollnet.report.calls import CALLING

Unit = Literal["text", "number", "percent", "p_value", "exact"]

_FEW = 5
_LONGEST_BRIEF_TEXT = 60
_NEEDED = re.compile(r"model|network|place|latitude|longitude|level|(\w+_)?contrast")
"""A row would be misread without them."""
_DOUBTS = {"chance_wrong", "caution"}
_MINOR = re.compile(r"rank|side|reason|interval|seed|(\w+_)?(order|family)")
_EXACT = {"latitude", "longitude", "degrees", "step_degrees"}
_SHARES = re.compile(
    r"probability|share|\w*chance_wrong|low_without|from_commonness|from_rewiring|gain_so_far"
    r"|disagree|allowed|coverage|completeness"
)
_HEADING_OF_SHARE = re.compile(r"(?<!by )\b(chance|probability|share)\b", re.IGNORECASE)
_HEADING_WITH_UNIT = re.compile(r"(?<!95)%|×|\b(times|ratio|odds)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    unit: Unit
    ends: tuple[str, ...] = ()
    """The columns of its 95% interval, which the page shows in one cell with the value."""
    is_brief: bool = True
    """If not, it is shown on request."""


def set_columns(
    rows: pd.DataFrame, headings: Mapping[str, str], wanted: Collection[str]
) -> list[Column]:
    """`headings` has those to show, in order. `wanted` are in view whatever their number."""
    intervals = _intervals(rows, headings)
    ends = {end for pair in intervals.values() for end in pair}
    columns = [
        Column(name, heading, _unit(rows[name], heading), intervals.get(name, ()))
        for name, heading in headings.items()
        if name not in ends
    ]
    brief = _brief(rows, columns, wanted)
    return [replace(column, is_brief=column.name in brief) for column in columns]


def _is_numeric(cells: pd.Series) -> bool:
    """A year is text, so that a search finds it."""
    return cells.dtype.kind in "iuf" and cells.name != "year"


def _intervals(rows: pd.DataFrame, headings: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """`gain_low` and `gain_high` are of `gain`. Other ends are of the value that they enclose."""
    numbers = {str(name): cells.to_numpy() for name, cells in rows.items() if _is_numeric(cells)}
    numeric = list(numbers)
    values = [name for name in numeric if not re.fullmatch(r"(\w+_)?(low|high)", name)]
    intervals: dict[str, tuple[str, str]] = {}
    for low in (name for name in numeric if re.fullmatch(r"(\w+_)?low", name)):
        prefix = low.removesuffix("low")
        high = f"{prefix}high"
        # Bare ends may be headed as something else, such as the limits of a check.
        if high not in numeric or not (prefix or "interval" in headings.get(low, "interval")):
            continue
        lows, highs = numbers[low], numbers[high]
        bounded = np.count_nonzero(lows <= highs)
        before = [name for name in values if numeric.index(name) < numeric.index(low)]
        enclosed = (
            name
            for name in dict.fromkeys([*reversed(before), *values])
            if name.startswith(prefix)
            and np.count_nonzero((lows <= numbers[name]) & (numbers[name] <= highs)) > bounded / 2
        )
        value = prefix[:-1] if prefix[:-1] in values else next(enclosed, None)
        if bounded and value and value in headings:
            intervals.setdefault(value, (low, high))
    return intervals


def _unit(cells: pd.Series, heading: str) -> Unit:
    name = str(cells.name)
    if not _is_numeric(cells):
        return "text"
    if name in _EXACT:
        return "exact"
    if name == "p_value":
        return "p_value"
    is_share = _SHARES.fullmatch(name) or (
        _HEADING_OF_SHARE.search(heading) and not _HEADING_WITH_UNIT.search(heading)
    )
    # Counts can be headed by such words too, and a null model's index is "by chance".
    return "percent" if is_share and cells.abs().max() <= 1 else "number"


def _brief(rows: pd.DataFrame, columns: list[Column], wanted: Collection[str]) -> set[str]:
    """A row's names, its first estimate, its call and its doubts, and more if those are few."""
    if len(columns) <= _FEW + 1:
        return {column.name for column in columns}

    def is_long(column: Column) -> bool:
        texts = rows[column.name].unique() if column.unit == "text" else []
        return any(len(str(text)) > _LONGEST_BRIEF_TEXT for text in texts)

    major = [column for column in columns if not _MINOR.fullmatch(column.name)]
    estimates = [c for c in major if c.ends] or [c for c in major if c.unit != "text"]
    ahead = major[: major.index(estimates[0])] if estimates else []
    brief = {column.name for column in [*estimates[:1], *(c for c in ahead if c.unit == "text")]}
    brief |= {column.name for column in columns} & {*wanted, *CALLING}
    brief |= {column.name for column in columns if _NEEDED.fullmatch(column.name)}
    further = [
        column.name
        for column in major
        if column.name not in brief | _DOUBTS
        and not (is_long(column) or "log odds" in column.heading)
    ]
    brief |= {*further[: max(_FEW - len(brief), 0)]}
    other_ends = {name.removesuffix("low") + "high" for name in brief if name.endswith("low")}
    return brief | other_ends | _DOUBTS
