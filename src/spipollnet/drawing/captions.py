"""What captions have in common, and what the verdict adds to them."""

import pandas as pd

from spipollnet.config.catalogue import MODELS
from spipollnet.drawing.style import Style
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.withholding import NAMING_MODELS
from spipollnet.prose import listed

REFERENCE_OBSERVER = "the reference observer"
_GLOSSES = {
    "session": " A session is one observer's watch of one plant.",
    REFERENCE_OBSERVER: " The reference observer is an average one, at the fixed level of "
    "experience that the methods give.",
}
"""A caption must stand alone, so it explains each of these terms that it uses."""


def full_caption(
    text: str,
    table: pd.DataFrame,
    style: Style,
    advice: Advice | None = None,
) -> str:
    """It ends with a caution if the verdict rejects a model that `table` names."""
    glosses = [gloss for term, gloss in _GLOSSES.items() if term in text]
    text = "".join(["Simulated data. " * style.simulated, text, *glosses])
    if advice is None:
        return text
    named = table.loc[:, table.columns.isin(NAMING_MODELS)].drop_duplicates().to_numpy().ravel()
    by_reason: dict[str, list[str]] = {}
    for model in filter(advice.rejects, dict.fromkeys(named)):
        by_reason.setdefault(advice.reasons[model], []).append(in_prose(model))
    if not by_reason:
        return text
    clauses = [
        f"{first} ({reason})" + (f", and likewise {listed(others)}" if others else "")
        for reason, (first, *others) in by_reason.items()
    ]
    is_observed = advice.advised == "observed"
    instead = "the observed one" if is_observed else f"that of {in_prose(advice.advised)}"
    return (
        f"{text} Caution: the checks on this survey rejected {'; and '.join(clauses)}. "
        f"The network to publish is {instead}."
    )


def observer_of(model: str) -> str:
    """Whose chance of a record it gives."""
    return "an observer of any experience" if MODELS[model].only_counts else REFERENCE_OBSERVER


def in_prose(model: str) -> str:
    if model == "observed":
        return "the records"
    kind = MODELS[model]
    is_acronym = not kind.short and not kind.title[1:].islower()
    return kind.title if is_acronym else f"the {kind.adjective} model"
