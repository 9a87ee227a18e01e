"""Warnings about a survey that could be read, but perhaps not as it was meant."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from spipollnet.config.inputs import SurveySettings
from spipollnet.files.tables import Table
from spipollnet.survey.dates import either_way, half_converted, order_in_stamps
from spipollnet.survey.layouts import Layout

_ON_THE_HOUR = r"\d[T ](\d\d):00(?::00(?:\.0+)?)? ?(Z|UTC|[+-]00:?(?:00)?)?$"
_DAYS_AROUND = pd.Timedelta(days=15)
_LONG_GAP = pd.Timedelta(days=3652)


def notes_on_dates(
    cells: Callable[[str], pd.Series], path: Path, layout: Layout, settings: SurveySettings
) -> list[str]:
    dates = cells("date")
    notes = [
        f"{path.name}, line {line}: dates up to the 12th, such as '{text}', are in another form "
        "than later ones. A spreadsheet may have swapped their day and month: use the original."
        for line, text in half_converted(dates).head(1).items()
    ]
    # Only layout D is exported day-first. In the others, such dates are a spreadsheet's doing.
    settled = settings.date_order or order_in_stamps(dates, cells("start_time"))
    if layout.name in ("A", "B", "C") and not settled:
        notes += [
            f"{path.name}, line {line}: dates such as '{text}' are taken as day-first, though none "
            "proves it. If they start with the month, set survey.date_order to month_first."
            for line, text in either_way(dates).head(1).items()
        ]
    return notes


def notes_on_midnights(rows: pd.DataFrame, path: Path) -> list[str]:
    """A database that stores days as local midnight exports them as the evening before, in UTC."""
    stamps = rows.drop_duplicates("date_text").query("date_text != ''")
    found = stamps["date_text"].str.extract(_ON_THE_HOUR)
    by_the_sun = found[0].astype(float) + stamps["longitude"] / 15
    at_midnight = by_the_sun.between(21.25, 25) & (stamps["longitude"] > -20)
    suspects = stamps[at_midnight & (found[1].notna() | (at_midnight.mean() > 0.9))]
    return [
        f"{path.name}, line {row.line}: time stamps such as '{row.date_text}' look like local "
        "midnight written in UTC. They are read as written, which is then one day early. If so, "
        "convert them to local dates."
        for row in suspects.head(1).itertuples()
    ]


def notes_on_placeholders(dates: pd.Series) -> list[str]:
    """Dates, one for each session, that may stand for "unknown" or for a whole year or month."""
    sessions = dates.value_counts().sort_index()
    days = sessions.index
    around = sessions.rolling(2 * _DAYS_AROUND, center=True).sum() - sessions
    year_ends = days.strftime("%m-%d").isin(["01-01", "12-30", "12-31"]) & (sessions > around)
    before_gap = (days.to_series().diff(-1) < -_LONG_GAP)[::-1].cummax()[::-1]
    strays = before_gap & (sessions.cumsum() < sessions.sum() / 4)
    firsts = (days.day == 1) & (sessions > around)
    odd = sessions[year_ends | strays | (firsts & (firsts.sum() > 3))]
    if odd.empty:
        return []
    listed = ", ".join(f"{day:%Y-%m-%d}" for day in odd.nlargest(5).index.sort_values())
    return [
        f"Dates such as {listed} stand apart from the others, and may be placeholders for an "
        f"unknown day ({odd.sum()} sessions). They are kept, and count towards experience and "
        "season. Blank them to leave them out."
    ]


def notes_on_empty_sessions(rows: pd.DataFrame) -> list[str]:
    """`rows` have a session, an insect_text and a file_name."""
    named = (rows["insect_text"] != "").groupby([rows["file_name"], rows["session"]]).any()
    return [
        f"{name}: {(~held).sum()} of {len(held)} sessions name no insect, and count as sessions in "
        "which none was seen. If a name is written only once for a block of rows, fill it down."
        for name, held in named.groupby(level=0)
        if held.mean() < 0.5
    ]


def notes_on_lines(
    table: Table, cells: Callable[[str], pd.Series], rows: pd.DataFrame
) -> list[str]:
    notes = []
    if short := [line for line in table.short_lines if line not in table.faults]:
        notes.append(
            f"{table.path.name}: {len(short)} rows end early, first at line {short[0]}. "
            "Their last fields were taken as empty."
        )
    unread = rows.index[rows["start_time"].isna() & (cells("start_time") != "") & ~rows["broken"]]
    if len(unread):
        notes.append(
            f"{table.path.name}, line {unread[0]}: the start time "
            f"'{cells('start_time')[unread[0]]}' cannot be read ({len(unread)} rows). Such "
            "sessions come last in their day."
        )
    last_column = table.cells.get(table.header[-1])
    if (
        not table.ends_cleanly
        and last_column is not None
        and table.header[-1] != cells("observer").name
    ):
        last, others = last_column.iloc[-1], set(last_column.iloc[:-1])
        if last and last not in others and any(other.startswith(last) for other in others):
            notes.append(
                f"{table.path.name}, line {rows.index[-1]}: the file stops without a line end, and "
                f"its last field, in '{table.header[-1]}', may be truncated."
            )
    return notes
