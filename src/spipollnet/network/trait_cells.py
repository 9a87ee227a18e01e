"""One column of a table of traits, as people type it: numbers, answers, levels and gaps."""

import math
import re
from pathlib import Path

import pandas as pd

from spipollnet.errors import InputError
from spipollnet.files.numbers import NUMBER, missing_codes, parse_measurements, parse_number
from spipollnet.files.text import fold
from spipollnet.survey.counts import is_blank, parse_flag
from spipollnet.survey.spellings import commonest_spellings
from spipollnet.survey.words import any_of, word_list, words_of

MAY_BE_MEANT = ("None", "-")
"""In other tables they mark a missing value. Here they may say that a taxon has none."""
_DASHES = ["-", "–", "—"]
_SIGNS = {"+": 1.0} | dict.fromkeys(_DASHES, 0.0)
_LIKE_A_NUMBER = re.compile(rf"({any_of('answers', 'about')}|<=?|≤)? ?{NUMBER}")
_WITH_UNIT = rf"^({NUMBER}) ?([^\W\d]+|%)\.?$"


def read_trait(text: pd.Series, path: Path, may_be_classes: bool) -> tuple[pd.Series, list[str]]:
    """Numbers or levels by line, with NaN for a gap, and the gaps that might have meant "none".

    With `may_be_classes`, a column of ranges has levels.
    """
    text = text[[cell in _DASHES or not _is_gap(cell) for cell in text]]
    is_none, is_dash = text.map(fold).eq("none"), text.isin(_DASHES)
    stated = text[~is_none & ~is_dash]
    is_number = _LIKE_A_NUMBER.match if not may_be_classes else re.compile(NUMBER).fullmatch
    if stated.eq("+").any():
        values = _levels(text)
    elif _are_answers(stated):
        values = _levels(stated)
    elif sum(bool(is_number(fold(cell))) for cell in stated) > len(stated) / 2:
        values = _numbers(stated, path)
    else:
        values = _levels(text[~is_dash])
    return values, text.drop(values.index).unique().tolist()


def _is_gap(text: str) -> bool:
    phrase = " ".join(words_of(text.lower()))
    no_answer = word_list("answers", "nobody") - word_list("answers", "absent")  # `none` is one
    return (
        is_blank(text.replace("?", "").replace(".", ""))
        or phrase in no_answer | word_list("words", "unknown")
        or bool(missing_codes([parse_number(text)]))
    )


def _are_answers(text: pd.Series) -> bool:
    """Both yes and no and nothing else, but not all as 1 and 0."""
    flags = [parse_flag(cell) for cell in text]
    return set(flags) == {0, 1} and any(math.isnan(parse_number(cell)) for cell in text)


def _levels(text: pd.Series) -> pd.Series:
    """One spelling of each. Among other levels, `N` or `0` is a code unless `no` is there too."""
    cells = text.unique().tolist()
    flags = {cell: flag for cell in cells if not math.isnan(flag := parse_flag(cell))}
    if all(cell in _SIGNS or cell in flags for cell in cells) and "0" not in cells:
        flags |= _SIGNS
    if {*flags.values()} == {0, 1} and (flags.keys() >= {*cells} or max(map(len, flags)) > 1):
        text = text.replace({cell: "yes" if flag else "no" for cell, flag in flags.items()})
    return text.replace(commonest_spellings(text, fold))


def _numbers(text: pd.Series, path: Path) -> pd.Series:
    """A unit is dropped if every cell has the same."""
    parts = text.str.extract(_WITH_UNIT)
    if parts[1].notna().all() and parts[1].nunique() == 1:
        text = parts[0].rename(text.name)
    for line in text.index[text.map(parse_number).isna()]:
        raise InputError(
            f"{path}, line {line}: '{text.name}' holds numbers, but '{text[line]}' is none. Give "
            "one number and no range, with the same unit in every cell or in none, or leave the "
            "cell empty. Write classes as words."
        )
    return parse_measurements(text, path)
