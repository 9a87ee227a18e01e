"""Whether a count or a status says that the insect was there."""

import math
import re

from spipollnet.files.numbers import parse_count, parse_number
from spipollnet.files.text import fold
from spipollnet.survey import reasons

_YES = re.compile(r"true|vrai|t|oui|yes|y|si|sim")
_NO = re.compile(r"false|faux|f|non|no|n|nao")
_PRESENT = re.compile(
    r"presente?s?|presence|presencia|p|x|\++|✓|seen|detected|observed|recorded|vue?s?|observee?s?"
    r"|many|several|few|some|plusieurs|nombreux|quelques|varios"
    r"|(>=?|≥|~|ca?\.?|env\.?|plus de|more than|entre)? ?0*[1-9]\d*( ?\+| ?(-|–|to|a|et) ?\d+)?"
)
_ABSENT = re.compile(
    r"absente?s?|absence|abs|a|ausente|ausencia|none|nil|zero|aucune?|neant|rien|nothing"
    r"|(not|non|pas|no)[ _-]?(seen|found|detected|observed|recorded|present|vu|observe|detecte)e?s?"
    r"|undetected"
)
_BLANK = re.compile(r"[-–—./ ]*|na|n/a|n\.a\.|nd|null")
_NO_INSECT = re.compile(
    r"0|[-–—]+|none|nil|nothing( seen)?|no (insects?|visits?|visitors?|bees?|pollinators?)( seen)?"
    r"|rien|neant|aucune?( insecte| visite| visiteur)?|pas d'insectes?|ningun[oa]"
)


def parse_flag(text: str) -> float:
    """1 for yes, 0 for no, and NaN for anything else, a blank included."""
    key = fold(text)
    number = 1.0 if _YES.fullmatch(key) else 0.0 if _NO.fullmatch(key) else parse_number(text)
    return number if number in (0, 1) else math.nan


def why_no_visit(text: str) -> str:
    """The reason to leave out a record with this count or status; '' if the insect was there."""
    key = fold(text)
    number = parse_number(text) if math.isnan(parse_count(text)) else parse_count(text)
    if number > 0 or _YES.fullmatch(key) or _PRESENT.fullmatch(key):
        return ""
    if number == 0:
        return reasons.ZERO_COUNT
    if _NO.fullmatch(key) or _ABSENT.fullmatch(key):
        return reasons.ABSENT
    return reasons.BLANK_COUNT if _BLANK.fullmatch(key) else reasons.BAD_COUNT


def means_no_insect(text: str) -> bool:
    """What people write in the insect's column for an empty session."""
    return bool(_NO_INSECT.fullmatch(fold(text)))
