"""Whether a count or a status says that the insect was there."""

import math
import re

import pandas as pd

from spipollnet.errors import InputError
from spipollnet.files.numbers import missing_codes, parse_count, parse_number
from spipollnet.files.text import fold
from spipollnet.survey import reasons
from spipollnet.survey.cells import Cells, each
from spipollnet.survey.words import any_of, entries, table, word_list

_PRESENT = re.compile(
    any_of("answers", "yes", "seen", "present")
    + rf"|\++|{any_of('answers', 'about')}? ?0*[1-9]\d*( ?\+| ?(-|–|to|a|et) ?\d+)?"
    + rf"|[1-9]\d* ?([♀♂☿(]|{any_of('words', 'castes', 'caste_letters')}\b).*"
)
_ABSENT = re.compile(
    any_of("answers", "no", "absent")
    + f"|{any_of('answers', 'not')}[ _-]?{any_of('answers', 'seen')}"
)
_BLANK = re.compile(r"[-–—./ ]*|na|n/a|n\.a\.|nd|null")
_NO_INSECT = re.compile(
    rf"[-–—]+|{any_of('answers', 'no_insect')}"
    rf"|no {any_of('answers', 'visitors')}( {any_of('answers', 'seen')})?"
)
_OPTIONAL_COUNTS = entries(table("columns")["counts"]["optional"])
_LEAST_SEEN_IN_A_LIST = 0.8


def parse_flag(text: str) -> float:
    """1 for yes, 0 for no, and NaN for anything else, a blank included."""
    yes, no = (fold(text) in word_list("answers", answer) for answer in ("yes", "no"))
    number = 1.0 if yes else 0.0 if no else parse_number(text)
    return number if number in (0, 1) else math.nan


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(fold(text)))


def means_no_insect(text: str) -> bool:
    """What people write in the insect's column for an empty session."""
    return bool(_NO_INSECT.fullmatch(fold(text)))


def read_presence(cells: Cells, names_insect: pd.Series) -> dict[str, pd.Series]:
    """`no_visit` is the reason to leave a record out, and `count_text` the cell that gave it.

    A status decides where there is one, but no status makes a visit of a count of 0.
    """
    _refuse_doubtful_zeros(cells, names_insect)
    text = cells["count"]
    why = each(text, _why_no_visit)
    is_optional = set(cells.layout.columns.get("count", [])) <= set(_OPTIONAL_COUNTS)
    # A blank is an absence in a matrix made long. In a list of what was seen, nobody counted.
    is_list = (why[names_insect] == "").mean() > _LEAST_SEEN_IN_A_LIST
    if is_optional or is_list or (text == "").all():
        why = why.mask(why == reasons.BLANK_COUNT, "")
    if (cells["status"] == "").all():
        return {"no_visit": why, "count_text": each(text, str)}
    status = each(cells["status"], _why_no_visit)
    if cells.layout.columns["status"] == ["occurrencestatus"]:  # in Darwin Core it is optional too
        status = status.mask((status == reasons.BLANK_COUNT) & (why == ""), "")
    decides = (status != "") | ~why.isin([reasons.ZERO_COUNT, reasons.ABSENT])
    return {
        "no_visit": status.where(decides, why),
        "count_text": each(cells["status"], str).where(decides, each(text, str)),
    }


def _why_no_visit(text: str) -> str:
    key = fold(text)
    number = parse_number(text) if math.isnan(parse_count(text)) else parse_count(text)
    if missing_codes([number]):
        return reasons.BAD_COUNT
    if number > 0 or _PRESENT.fullmatch(key):
        return ""
    if number == 0:
        return reasons.ZERO_COUNT
    if _ABSENT.fullmatch(key):
        return reasons.ABSENT
    return reasons.BLANK_COUNT if is_blank(key) else reasons.BAD_COUNT


def _refuse_doubtful_zeros(cells: Cells, names_insect: pd.Series) -> None:
    for column in cells.columns("doubtful_counts"):
        for line in cells.lines[(each(column, parse_number, float) == 0) & names_insect][:1]:
            raise InputError(
                f"{cells.where(line)}: the column '{cells.table.title(column.name)}' has a 0 "
                "beside an insect. If it counts the insects, that row is no visit: give the column "
                "as `count` in survey.columns. If it counts something else, set `count: null`."
            )
