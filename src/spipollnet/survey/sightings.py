"""Every insect seen in the sessions that are kept, whether or not the network holds it.

Richness needs the rare insects, and trends need to know what could not be named or confirmed.
"""

import pandas as pd

from spipollnet.survey import reasons
from spipollnet.survey.ledger import Ledger

KEPT, RARE, UNCONFIRMED, UNNAMED = "kept", "rare", "unconfirmed", "unnamed"

_NAMELESS = (
    reasons.UNKNOWN,
    reasons.NO_SCIENTIFIC_NAME,
    reasons.ABOVE_GENUS,
    reasons.SEVERAL_GENERA,
    reasons.NO_FAMILY,
)
_FATES = {"": KEPT, reasons.RARE_INSECT: RARE, reasons.FEW_VALIDATIONS: UNCONFIRMED} | {
    reason.format("insect"): UNNAMED for reason in _NAMELESS
}


def list_sightings(ledger: Ledger) -> pd.DataFrame:
    """session, insect, insect_order, validations, fate. An unnamed insect keeps its text."""
    rows = ledger.rows
    seen = rows["reason"].isin(list(_FATES)) & (rows["insect_text"] != "")
    rows = rows.loc[
        seen, ["session", "insect", "insect_text", "insect_order", "validations", "reason"]
    ]
    text, fate = rows.pop("insect_text"), rows.pop("reason").map(_FATES)
    sightings = rows.assign(insect=rows["insect"].where(fate != UNNAMED, text), fate=fate)
    return sightings.sort_values(["session", "insect", "fate"], ignore_index=True)
