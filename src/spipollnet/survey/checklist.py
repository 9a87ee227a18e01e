"""The built-in tables: where common genera belong, and which words are not Latin."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import yaml

from spipollnet.files.text import fold

Side = Literal["plant", "insect"]
SIDES: tuple[Side, Side] = ("plant", "insect")

KEY_MISSPELLINGS = {"Genanium": "Geranium", "Symphitum": "Symphytum", "Althea": "Althaea"}
"""Plant genera as the Spipoll key spells them. They get their order, and keep their spelling."""

OLD_FAMILIES = {
    "Compositae": "Asteraceae",
    "Cruciferae": "Brassicaceae",
    "Gramineae": "Poaceae",
    "Guttiferae": "Clusiaceae",
    "Labiatae": "Lamiaceae",
    "Leguminosae": "Fabaceae",
    "Palmae": "Arecaceae",
    "Papilionaceae": "Fabaceae",
    "Umbelliferae": "Apiaceae",
}


class Placement(NamedTuple):
    order: str = ""
    family: str = ""


@cache
def genera(side: Side) -> dict[str, Placement]:
    found = {
        genus: Placement(order, family)
        for order, families in _table(f"{side}s").items()
        for family, names in families.items()
        if family != "other"
        for genus in names.split()
    }
    return found | {typo: found[name] for typo, name in KEY_MISSPELLINGS.items() if name in found}


@cache
def groups(side: Side) -> dict[str, str]:
    """The order of each name above genus."""
    return {
        name: order
        for order, families in _table(f"{side}s").items()
        for name in [order, *families, *families.get("other", "").split()]
        if name != "other"
    }


@cache
def everyday(*kinds: str) -> frozenset[str]:
    """The entries of these lists in words.yaml."""
    lists = [_table("words")[kind] for kind in kinds]
    return frozenset(w for words in lists for w in (words.split() if type(words) is str else words))


def is_everyday(word: str) -> bool:
    words = everyday("adjectives", "nouns", "forms")
    start = fold(word).partition("-")[0]
    return start in words or start.removesuffix("s") in words


@cache
def _table(name: str) -> dict[str, Any]:
    text = files("spipollnet.survey").joinpath(f"tables/{name}.yaml").read_text("utf-8")
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
