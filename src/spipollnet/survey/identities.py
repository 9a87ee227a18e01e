"""Which rows belong to one observer, and to one session."""

import hashlib
import re

import pandas as pd

from spipollnet.files.text import fold
from spipollnet.survey.ledger import Ledger
from spipollnet.survey.names import parse_name
from spipollnet.survey.spellings import bare_letters, commonest_spellings

OBSERVER_SLOT, PLANT_SLOT = "\x1d", "\x1e"
"""Where the observer and the plant go in `session_parts`, once their spellings are merged."""

_NOBODY = re.compile(
    r"((observer|recorder|collector|observateur|observador|user) )?"
    r"(unknown|unk|anon|anonymous|unspecified"
    r"|not (recorded|known|given|stated|specified|available)"
    r"|no (data|name|observer)|n ?a|none|null|inconnue?|anonyme"
    r"|non (renseigne|precise|communique)e?"
    r"|desconocid[oa]|desconhecido|anonim[oa]|)( (observer|recorder|collector|user))?"
)


def is_nobody(observer: str) -> bool:
    return bool(_NOBODY.fullmatch(" ".join(re.findall(r"[^\W_]+", fold(observer)))))


def merge_observers(ledger: Ledger) -> None:
    """Case, accents, spacing and punctuation do not split a person, nor does order split a team."""
    observers = ledger.rows["observer"]
    merged = commonest_spellings(
        observers, lambda team: "|".join(sorted(map(bare_letters, team.split("|"))))
    )
    if not merged:
        return
    first = ledger.rows[observers.isin(list(merged))].drop_duplicates("observer").head(5)
    ledger.notes.append(
        f"{len(merged)} spellings of observers differ from another only in case, accents, spacing "
        f"or punctuation, and were merged with it into {len(set(merged.values()))} observers: see "
        + "; ".join(f"{row.file_name}, line {row.line}" for row in first.itertuples())
        + ". If they are different people, give them different names."
    )
    ledger.rows["observer"] = observers.map(merged).fillna(observers)


def derive_sessions(ledger: Ledger) -> None:
    """An id that is made of several fields is hashed, since it may hold a name or a garden."""
    rows = ledger.rows.loc[
        ledger.rows["session_parts"] != "", ["session_parts", "observer", "plant_text"]
    ]
    if rows.empty:
        return
    # `Hedera helix L.` and `hedera helix` are one plant, but two species of a genus are two.
    plants = commonest_spellings(
        rows["plant_text"], lambda text: bare_letters(parse_name(text, "plant").text)
    )
    ids = [
        hashlib.blake2s(
            parts.replace(OBSERVER_SLOT, observer)
            .replace(PLANT_SLOT, plants.get(plant, plant).replace("–", "-"))
            .encode(),
            digest_size=8,
        ).hexdigest()
        for parts, observer, plant in rows.drop_duplicates().to_numpy()
    ]
    session = rows.groupby(list(rows), sort=False).ngroup()
    ledger.rows.loc[rows.index, "session"] = pd.array(ids, str).take(session.to_numpy())
