"""Which of the survey's plants `planting.candidates` names."""

from collections.abc import Sequence
from difflib import get_close_matches

import numpy as np
import pandas as pd

from spipollnet.errors import InputError
from spipollnet.prose import listed

_MOST_NAMED = 10
_ALIKE = 0.8


def is_candidate(plants: pd.Index, candidates: Sequence[str]) -> np.ndarray:
    """For each plant. All are, if none is named."""
    if not candidates:
        return np.ones(len(plants), bool)
    found = np.any([_named(plants, name) for name in candidates], axis=0)
    if not found.any():
        raise InputError(
            "planting.candidates names none of the plants that were kept: "
            f"{_with_guesses(plants, candidates)}. Write them as the survey does, as in "
            f"{listed(plants[:3])}."
        )
    return found


def notes_on_candidates(plants: pd.Index, candidates: Sequence[str]) -> list[str]:
    """A list of natives holds many that nobody watched, so these do not stop the run."""
    unknown = [name for name in dict.fromkeys(candidates) if not _named(plants, name).any()]
    return [
        "These of planting.candidates cannot be ranked, as they are misspelt, or have too few "
        f"sessions to be among the plants that were kept: {_with_guesses(plants, unknown)}."
    ] * bool(unknown)


def _named(plants: pd.Index, name: str) -> np.ndarray:
    """A genus stands for its species, and a species for its genus if the survey lacks it."""
    known, wanted = pd.Index(map(_folded, plants)), _folded(name)
    found = np.asarray((known == wanted) | known.str.startswith(f"{wanted} "))
    return found if found.any() else np.asarray(known == wanted.partition(" ")[0])


def _with_guesses(plants: pd.Index, names: Sequence[str]) -> str:
    """Likely slips come first, since a long list is cut short."""
    spelt = {_folded(plant): plant for plant in plants}
    slips, others = [], []
    for name in names:
        forms = _folded(name), _folded(name).partition(" ")[0]
        if close := [c for form in forms for c in get_close_matches(form, spelt, 1, _ALIKE)]:
            slips.append(f"'{name}' (did you mean {spelt[close[0]]}?)")
        else:
            others.append(f"'{name}'")
    return listed([*slips, *others], _MOST_NAMED)


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
