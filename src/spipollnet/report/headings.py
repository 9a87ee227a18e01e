"""What a reader sees in place of the names that many tables share."""

import re

from spipollnet.config.catalogue import MODELS, title_of
from spipollnet.evaluation.advice import Advice

INTERVAL = {"low": "95% interval, low", "high": "95% interval, high"}
"""Also for a column such as `gain_low`."""
COLUMNS = {
    "insect_order": "Insect's order",
    "plant_order": "Plant's order",
    "probability": "Chance in one session",
    "p_value": "p-value",
    "interval": "The interval covers",
    "side": "Plant or insect",
}

NAMING_NETWORKS = ("model", "network")
"""The columns whose cells name a model, or the observed network."""


def naming_intervals(heading: str) -> str:
    """Every interval of the results is a 95% interval, and a heading says so."""
    return heading if "95%" in heading else re.sub(r"\b[Ii]nterval", "95% interval", heading)


def network_titles(advice: Advice) -> dict[str, str]:
    marks = {"advised": " (advised)", "rejected": " (rejected)"}
    return {
        name: title_of(name) + marks.get(advice.standing(name), "")
        for name in ["observed", *MODELS]
    }
