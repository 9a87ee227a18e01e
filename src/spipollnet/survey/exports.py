"""One export file as typed rows. Personal columns are never read."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.config.inputs import SurveySettings
from spipollnet.errors import InputError
from spipollnet.files.numbers import NUMBER, parse_count, parse_measurements, parse_number
from spipollnet.files.tables import Table, read_table
from spipollnet.files.text import fold
from spipollnet.survey import reasons
from spipollnet.survey.counts import means_no_insect, parse_flag, why_no_visit
from spipollnet.survey.dates import (
    is_day_first,
    joined_date,
    order_in_stamps,
    parse_date,
    parse_time,
)
from spipollnet.survey.doubts import notes_on_dates, notes_on_lines, notes_on_midnights
from spipollnet.survey.identities import OBSERVER_SLOT, PLANT_SLOT, is_nobody
from spipollnet.survey.layouts import Layout, recognise
from spipollnet.survey.names import spelling
from spipollnet.survey.orders import latin_family, latin_order

_GARBLED = re.compile("Ã[\u0080-\u00bf‰ˆ€]|â€|\ufffd|[a-z][‚ŠŽ]")
_COORDINATES = re.compile(rf"\(?({NUMBER})(?: ?[,;] ?| )({NUMBER})\)?")
_PROTOCOLS = {"": "0", "flash": "0", "long": "1"}


@dataclass(frozen=True)
class Export:
    path: Path
    layout: Layout
    rows: pd.DataFrame
    """One row for each in the file. A value that cannot be read is NaN, or '' for text."""
    notes: list[str]


def read_export(path: Path, settings: SurveySettings) -> Export:
    table = read_table(path, lambda keys: recognise(keys, settings).wanted)
    layout = recognise(table.header, settings)
    if table.cells.empty:
        raise InputError(f"{path} has a header and no rows.")
    if settings.min_validations and "validations" not in layout.columns:
        raise InputError(f"survey.min_validations is set, but {path} has no column nb_validation.")
    if not settings.keep_off_flower and "on_flower" not in layout.columns:
        raise InputError(
            f"survey.keep_off_flower is false, but {path} has no column insecte_vu_sur_fleur."
        )
    lines = table.cells.index
    by_role = {role: table.cells[keys[0]] for role, keys in layout.columns.items()}
    if len(parts := layout.columns["date"]) == 3:
        year, month, day = (table.cells[key].astype(str) for key in parts)
        by_role["date"] = _each(
            year + "\t" + month + "\t" + day, lambda text: joined_date(*text.split("\t"))
        )
    blank = pd.Series(pd.Categorical.from_codes(np.zeros(len(lines), int), [""]), lines)

    def cells(role: str) -> pd.Series:
        return by_role.get(role, blank)

    rows = pd.DataFrame({"line": lines}, index=lines)
    rows["observer"] = _each(
        cells("observer"),
        lambda text: "" if is_nobody(text) else _identifier(text, spipoll=layout.is_spipoll),
    )
    rows = rows.assign(
        **_times(cells, table, layout, settings),
        **_places(cells, layout),
        **_taxa(cells, path, layout),
        **_presence(cells, layout),
    )
    rows["site"] = _each(cells("site"), str)
    rows["long_protocol"] = _each(
        cells("long_protocol"), lambda text: parse_flag(_PROTOCOLS.get(text.lower(), text)), float
    )
    rows["validations"] = _each(cells("validations"), lambda text: parse_count(text or "0"), float)
    rows["off_flower"] = _each(cells("on_flower"), lambda text: parse_flag(text) == 0, bool)
    rows["states_participations"] = "participations" in layout.columns
    rows["participations"] = _each(cells("participations"), parse_count, float)
    for name in settings.numeric_columns:
        rows[f"extra:{name}"] = parse_measurements(cells(f"extra:{name}"), path)
    for name in settings.categorical_columns:
        rows[f"extra:{name}"] = _each(cells(f"extra:{name}"), lambda text: text or "not recorded")
    rows = rows.assign(**_sessions(table, layout, rows))
    rows["reason"] = pd.Series(table.faults, dtype=str).reindex(lines, fill_value="")
    is_plant = _each(cells("kingdom"), lambda text: fold(text) in ("plantae", "fungi"), bool)
    rows.loc[is_plant & (rows["reason"] == ""), "reason"] = reasons.NOT_AN_ANIMAL
    rows["spipoll"] = layout.is_spipoll
    # The fields of a broken line have slipped, and may hold a comment or an address.
    rows["broken"] = lines.isin([*table.faults, *table.short_lines])
    notes = notes_on_lines(table, cells, rows) + notes_on_dates(cells, path, layout, settings)
    notes += notes_on_midnights(rows, path)
    if layout.is_spipoll and "long_protocol" not in layout.columns:
        notes.append(f"{path.name} has no protocol column, so no session is known to be long.")
    return Export(path, layout, rows.reset_index(drop=True), notes)


def _each(cells: pd.Series, parse: Callable[[str], Any], dtype: Any = str) -> pd.Series:
    """Parse each distinct value once."""
    cells = cells.astype("category")
    parsed = pd.Series([parse(text) for text in cells.cat.categories.tolist()], dtype=dtype)
    return parsed.take(cells.cat.codes.to_numpy()).set_axis(cells.index)


def _identifier(text: str, *, spipoll: bool) -> str:
    """Spipoll's ids are whole numbers, which pass through spreadsheets as 1 001 or 1e+05."""
    if text.isdigit() or not (spipoll or re.fullmatch(r"[\d ]+", text)):
        return text
    number = parse_count(text)
    return text if math.isnan(number) else str(int(number))


def _presence(cells: Callable[[str], pd.Series], layout: Layout) -> dict[str, pd.Series]:
    """A status decides where there is one, but no status makes a visit of a count of 0."""
    count, status = (_each(cells(role), why_no_visit) for role in ("count", "status"))
    if "status" in layout.columns:
        decides = (status != "") | ~count.isin([reasons.ZERO_COUNT, reasons.ABSENT])
        why = status.where(decides, count)
        text = _each(cells("status"), str).where(decides, _each(cells("count"), str))
        return {"no_visit": why, "count_text": text}
    text = _each(cells("count"), str)
    return {"no_visit": count if "count" in layout.columns else text, "count_text": text}


def _times(
    cells: Callable[[str], pd.Series], table: Table, layout: Layout, settings: SurveySettings
) -> dict[str, pd.Series]:
    clock = cells("start_time" if "start_time" in layout.columns else "date")
    order = order_in_stamps(cells("date"), clock) or settings.date_order
    day_first = is_day_first(cells("date"), order, table.path, spipoll=layout.is_spipoll)
    day = partial(parse_date, day_first=day_first, from_1904=table.counts_from_1904)
    return {
        "date": _each(cells("date"), day, "datetime64[s]"),
        "date_text": _each(cells("date"), str),
        "start_time": _each(clock, parse_time, float),
    }


def _places(cells: Callable[[str], pd.Series], layout: Layout) -> dict[str, pd.Series]:
    def part(text: str, which: int) -> float:
        found = _COORDINATES.fullmatch(text)
        return parse_number(found[which]) if found and not re.fullmatch(NUMBER, text) else math.nan

    roles = ("latitude", "longitude")
    if "coordinates" in layout.columns:
        both = cells("coordinates")
        values = {
            role: _each(both, partial(part, which=k + 1), float) for k, role in enumerate(roles)
        }
        return values | {"place_text": _each(both, str)}
    text = _each(cells("latitude"), str) + " " + _each(cells("longitude"), str)
    return {role: _each(cells(role), parse_number, float) for role in roles} | {"place_text": text}


def _taxa(cells: Callable[[str], pd.Series], path: Path, layout: Layout) -> dict[str, pd.Series]:
    def names(role: str) -> pd.Series:
        for line, text in cells(role).drop_duplicates().items():
            if _GARBLED.search(text):
                raise InputError(
                    f"{path}, line {line}: the accents of '{text}' are garbled, as happens when "
                    "encodings are mixed, or in an MS-DOS file. Export or save it again as UTF-8."
                )
        return _each(cells(role), partial(spelling, spipoll=layout.is_spipoll))

    plant, insect, french, label = map(names, ("plant", "insect", "insect_french", "insect_label"))
    composed = (french + " (" + label + ")").where((french != "") & (label != ""), french + label)
    return {
        "plant_text": plant,
        "insect_text": _each(
            insect.where(insect != "", composed), lambda text: "" if means_no_insect(text) else text
        ),
        "plant_order": _each(cells("plant_order"), latin_order),
        "insect_order": _each(cells("insect_order"), latin_order),
        "plant_family": _each(cells("plant_family"), latin_family),
        "insect_family": _each(cells("insect_family"), latin_family),
    }


def _sessions(table: Table, layout: Layout, rows: pd.DataFrame) -> dict[str, pd.Series | str]:
    """The stated id, or else the parts from which `derive_sessions` makes one."""
    keys = layout.columns.get("session", [])
    private = [layout.columns.get(role) for role in ("observer", "latitude", "longitude", "site")]
    if len(keys) == 1 and keys not in private:
        stated = _each(table.cells[keys[0]], partial(_identifier, spipoll=layout.is_spipoll))
        return {"session": stated, "session_parts": ""}
    # Parsed values stand for their text, so that an id does not depend on how a file was saved.
    parsed = {"observer": pd.Series(OBSERVER_SLOT, rows.index)}
    parsed |= {role: rows[role] for role in ("date", "latitude", "longitude")}
    parsed["plant"] = pd.Series(PLANT_SLOT, rows.index)
    by_key = {layout.columns[r][-1]: part for r, part in parsed.items() if r in layout.columns}
    texts = [by_key.get(key, table.cells[key]).astype(str).fillna("") for key in keys or by_key]
    return {"session": "", "session_parts": texts[0].str.cat(texts[1:], sep="\x1f")}
