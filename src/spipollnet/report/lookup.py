"""What the page needs to look up a taxon's partners, and to draw the map of all pairs."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.config.catalogue import MODELS, cell_meaning, giving_probabilities
from spipollnet.drawing.ordering import by_group
from spipollnet.evaluation.advice import Advice
from spipollnet.prose import counted
from spipollnet.report.headings import COLUMNS, network_titles
from spipollnet.report.listing import MOST_ROWS, packed_numbers
from spipollnet.report.ranges import pack_ranges

_DIGITS = 3
_SUPPORT = ("records", "observers", "years")


def pack_lookup(
    taxa: pd.DataFrame,
    cells: pd.DataFrame,
    links: pd.DataFrame,
    advice: Advice,
    references: Mapping[str, float],
    maps: pd.DataFrame | None = None,
) -> dict[str, Any]:
    """For templates/lookup.js. Each matrix is plants × insects, row by row.

    `references` has the experience (log10 participations) at which each model's network is drawn.
    Past `MOST_ROWS` pairs it keeps the commonest taxa of each side, and `left_out` counts the rest.
    `lineages` has every taxon, for the search of the tables.
    """
    sides = [taxa[taxa["side"] == side] for side in ("plant", "insect")]
    share = min((MOST_ROWS / (len(sides[0]) * len(sides[1]))) ** 0.5, 1)
    plants, insects = (
        by_group(side.nlargest(max(int(share * len(side)), 1), "sessions")) for side in sides
    )
    pairs = pd.MultiIndex.from_product([plants["taxon"], insects["taxon"]])
    links = links.set_index(["plant", "insect"]).reindex(pairs)
    values = {
        model: rows.set_index(["plant", "insect"])["value"].reindex(pairs)
        for model, rows in cells.groupby("model", sort=False)
    } | {"observed": links["share"]}
    chances = giving_probabilities(values)
    ranked = advice.ranked(dict.fromkeys([*chances, "observed", *values]))
    names = [name for name in ranked if not advice.faults(name, ["links"])]
    fields = ["taxon", "order", "family", "group", "rank", "sessions"]
    commonest = insects.sort_values("sessions", ascending=False, kind="stable")
    return {
        "plant": plants[fields].to_dict("records"),
        "insect": insects[fields].to_dict("records"),
        "ranges": None if maps is None else pack_ranges(maps, commonest["taxon"]),
        "lineages": taxa[["side", "taxon", "family", "order"]].to_numpy().tolist(),
        "left_out": len(taxa) - len(plants) - len(insects),
        "support": {name: packed_numbers(links[name]) for name in _SUPPORT},
        "networks": [_network(name, values[name], links, advice, references) for name in names],
    }


def _warning(name: str, advice: Advice) -> str:
    """Only a model of scores is both rejected and shown."""
    if not advice.rejects(name):
        return ""
    return f"The verdict rejects {MODELS[name].title}: {advice.reasons[name]}."


def _network(
    name: str,
    values: pd.Series,
    links: pd.DataFrame,
    advice: Advice,
    references: Mapping[str, float],
) -> dict[str, Any]:
    is_counted = name not in MODELS
    is_score = not (is_counted or MODELS[name].gives_probabilities)
    bounds = ["low", "high"] if np.all(links["model"] == name) else []
    if is_counted:
        heading = "Share of the plant's sessions"
        bounds = ["share_low", "share_high"]
        meaning = "Share of the plant's sessions with a record, not corrected for experience"
    elif is_score:
        heading, meaning = "Score", cell_meaning(name)
    else:
        heading = COLUMNS["probability"]
        meaning = (
            cell_meaning(name)
            if MODELS[name].only_counts
            else "Chance of a record in one session, by the reference observer, who has "
            f"{counted(round(10 ** references[name]), 'session')} of experience"
        )
    return {
        "name": name,
        "title": network_titles(advice)[name],
        "warning": _warning(name, advice),
        "unit": "number" if is_score else "percent",
        "heading": heading,
        "meaning": meaning,
        "is_counted": is_counted,
        "exponent": 1 if is_score else 0.5,  # most chances are small, and would all look alike
        "values": packed_numbers(values, _DIGITS),
        "bounds": [packed_numbers(links[end], _DIGITS) for end in bounds],
    }
