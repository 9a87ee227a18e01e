"""Spellings of one name, which are merged, and doubtful names, which are only pointed out."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial

import pandas as pd

from spipollnet.files.text import fold
from spipollnet.prose import listed
from spipollnet.survey.checklist import KEY_MISSPELLINGS, SIDES, Side, genera
from spipollnet.survey.ledger import Ledger
from spipollnet.survey.names import is_hybrid_or_aggregate, parse_name

_MOST_LISTED = 10
_SOUNDS = [("ph", "f"), ("[yj]", "i"), ("[ao]e", "e"), ("(?<=[rt])h", ""), (r"([^e])\1", r"\1")]
_NO_LATIN_ENDING = re.compile(r"(un|[bcdfghjkpqtvwz]|[^aeiouy][lmnr])$")
_LONG_NAME = 9
# With an article it is a morpho-taxon of Spipoll, whose label is no identity.
_VERNACULAR_FIRST = re.compile(r"(?!L(?:es?|a) |L')[^()]+ \(([A-Z][a-z]+ [a-z-]+)\)")


def bare_letters(name: str) -> str:
    """Without case, accents, spacing or punctuation, save what keeps 1-12 apart from 11-2."""
    parts = re.split(r"(?<=\d)[\W_]+(?=\d)", fold(name))
    return ".".join(re.sub(r"[\W_]", "", part) for part in parts) or name


def commonest_spellings(names: pd.Series, key: Callable[[str], str]) -> dict[str, str]:
    """Each name → the commonest with its key, for those that are not that one."""
    counts = names.value_counts().sort_index().sort_values(kind="stable")
    keys = {name: key(name) for name in counts.index}
    commonest = {k: name for name, k in keys.items()}
    return {name: commonest[k] for name, k in keys.items() if commonest[k] != name}


def taxon_key(name: str, side: Side) -> str:
    """Case, accents and stops split no taxon, nor do hyphens and apostrophes a vernacular plant."""
    if side == "plant":
        return re.sub("[ _'-]", "", fold(name))
    return re.sub(r"[ ._]+", " ", fold(name)).strip()


def merge_taxon_spellings(ledger: Ledger) -> None:
    for side in SIDES:
        names = ledger.rows[side]
        merged = commonest_spellings(names, partial(taxon_key, side=side))
        if side == "insect":
            distinct = {merged.get(name, name) for name in names.unique()}
            same = _abbreviations(distinct) | _with_vernaculars(distinct)
            merged = {name: same.get(usual, usual) for name, usual in merged.items()} | same
        if merged:
            first = ledger.rows[names.isin(list(merged))].drop_duplicates(side)
            cases = [
                f"'{row[side]}' as '{merged[row[side]]}' ({_at(row)})"
                for _, row in first.iterrows()
            ]
            ledger.notes += _one_note(f"Spellings of one {side} are counted together", cases)
            ledger.rows[side] = names.map(merged).fillna(names)


def note_doubtful_plants(ledger: Ledger) -> dict[str, str]:
    """Returns the likely misspellings. Rare plants are looked at too: a slip makes a plant rare."""
    columns = ["plant", "plant_text", "plant_order", "file_name", "line"]
    rows = ledger.kept(*columns).drop_duplicates("plant_text").query("plant != ''")
    names = [parse_name(text, "plant") for text in rows["plant_text"]]
    species = {(name.genus, name.epithet) for name in names if name.epithet}
    hints: dict[str, str] = {}
    misspelt, lumped = [], []
    for row, name in zip(rows.itertuples(), names, strict=True):
        genus = row.plant.partition(" ")[0] if name.genus else row.plant
        namesakes = {other for other, epithet in species if epithet == name.epithet}
        if row.plant not in hints and (meant := likely_meant(genus, row.plant_order, namesakes)):
            hints[row.plant] = meant
            misspelt.append(f"'{genus}' for {meant} ({_at(row)})")
        if is_hybrid_or_aggregate(row.plant_text) and not is_hybrid_or_aggregate(row.plant):
            lumped.append(f"'{row.plant_text}' as {row.plant} ({_at(row)})")
    ledger.notes += _one_note(
        "These plants may be misspelt. They are kept as written, and survey.rename_plants would "
        "merge them",
        misspelt,
    ) + _one_note("Hybrids and aggregates are counted with their relatives", lumped)
    return hints


def likely_meant(genus: str, order: str = "", namesakes: set[str] | None = None) -> str:
    """The known genus of which this one is a misspelling, on good evidence only.

    Many real genera are one letter apart, as Gilia and Tilia are. So the two must also sound the
    same, or have the same epithet in this survey (`namesakes`), or the ending must be no Latin one,
    or they must be long and differ by an a for an e, as Lavendula does.
    """
    if genus in genera("plant") or not genus.isalpha():
        return KEY_MISSPELLINGS.get(genus, "")
    near = {known for key in _slips(genus) for known in _known_by_slip().get(key, [])}
    for known in sorted(near):
        is_slip = (
            _sound(known) == _sound(genus)
            or (known in (namesakes or ()) and known[0] == genus[0])
            or (len(genus) > 5 and _NO_LATIN_ENDING.search(genus) and known[:-2] in genus)
            or (len(genus) >= _LONG_NAME and _outline(known) == _outline(genus))
        )
        if is_slip and order in ("", genera("plant")[known].order):
            return known
    return ""


def _abbreviations(names: Collection[str]) -> dict[str, str]:
    """`B. terrestris`, where only one name of the survey can be meant."""
    meant: dict[str, list[str]] = {}
    for name in names:
        if found := re.fullmatch(r"([A-Z])[a-z]+ ([a-z-]+)", name):
            meant.setdefault(f"{found[1]} {found[2]}".lower(), []).append(name)
    whole = {name: meant.get(taxon_key(name, "insect"), []) for name in names}
    return {name: found[0] for name, found in whole.items() if len(found) == 1}


def _with_vernaculars(names: Collection[str]) -> dict[str, str]:
    """`Honey bee (Apis mellifera)`, where the survey also has the species by itself."""
    found = filter(None, map(_VERNACULAR_FIRST.fullmatch, names))
    return {name[0]: name[1] for name in found if name[1] in names}


def _sound(name: str) -> str:
    sound = name.lower()
    for written, heard in _SOUNDS:
        sound = re.sub(written, heard, sound)
    return sound


def _outline(name: str) -> str:
    return name[:2] + name[2:-2].replace("e", "a") + name[-2:]


def _slips(name: str) -> set[str]:
    """Two names that are a slip apart share one of these."""
    return {name, _sound(name), *(name[:k] + name[k + 1 :] for k in range(len(name)))}


@cache
def _known_by_slip() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for genus in genera("plant").keys() - KEY_MISSPELLINGS.keys():
        for key in _slips(genus):
            index.setdefault(key, []).append(genus)
    return index


def _at(row: pd.Series) -> str:
    return f"{row.file_name}, line {row.line}"


def _one_note(opening: str, cases: Sequence[str]) -> list[str]:
    return [f"{opening}: {listed(cases, _MOST_LISTED)}."] if cases else []
