"""report.html: one file that needs no network."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import jinja2
import matplotlib as mpl
import numpy as np
import pandas as pd

from spipollnet.config.catalogue import (
    cell_meaning,
    giving_intervals,
    giving_probabilities,
    title_of,
)
from spipollnet.figures.scales import arranged, matrices
from spipollnet.figures.style import Style
from spipollnet.report.sections import Section
from spipollnet.report.tables import as_text

_MOST_ROWS = 100


@dataclass(frozen=True)
class Picture:
    png: bytes
    caption: str


def render_report(
    *,
    style: Style,
    verdict: Sequence[str],
    reading: Mapping[str, pd.DataFrame],
    notes: Sequence[str],
    sections: Sequence[Section],
    pictures: Mapping[str, Picture],
    methods: Sequence[str],
    cells: pd.DataFrame,
    taxa: pd.DataFrame,
) -> str:
    """`reading` is keyed by heading, and `pictures` by their names in the analyses."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("spipollnet.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["base64"] = _base64
    environment.filters["as_text"] = as_text
    return environment.get_template("report.html").render(
        simulated=style.simulated,
        verdict=verdict,
        reading=reading,
        notes=notes,
        sections=sections,
        pictures=pictures,
        most_rows=_MOST_ROWS,
        methods=methods,
        explorer=_explorer(cells, taxa, style),
    )


def _explorer(cells: pd.DataFrame, taxa: pd.DataFrame, style: Style) -> dict[str, Any]:
    plants, insects = (arranged(taxa, side, style) for side in ("plant", "insect"))
    chances = giving_probabilities(cells["model"].unique())
    intervals = giving_intervals(chances)
    networks = [
        {
            "title": title_of(model),
            "meaning": cell_meaning(model),
            "exponent": 0.5 if model in chances else 1,
            "cells": _base64(matrix.loc[plants.index, insects.index].to_numpy("<f4").tobytes()),
        }
        for model, matrix in sorted(
            matrices(cells).items(),
            key=lambda item: (item[0] not in intervals, item[0] not in chances),
        )
    ]
    return {
        "plants": plants.reset_index()[["taxon", "order", "sessions"]].to_dict("records"),
        "insects": insects.reset_index()[["taxon", "order", "sessions"]].to_dict("records"),
        "networks": networks,
        "colours": mpl.colormaps[style.colour_map](np.arange(256), bytes=True).tolist(),
    }


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
