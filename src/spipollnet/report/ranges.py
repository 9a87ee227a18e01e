"""What the look-up needs to draw the map of any insect: one letter for each cell."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd

from spipollnet.arrays import Floats
from spipollnet.drawing.atlas.view import View

_WIDTH, _LEVELS = 1000, 24
_ESTIMATES = ("probability", "low", "high")
_MOST_CELLS = 600_000
"""Over all insects. It keeps the page's growth to about half a megabyte."""


def pack_ranges(cells: pd.DataFrame, insects: Collection[str]) -> dict[str, Any] | None:
    """For templates/ranges.js. `insects` are those of the look-up, the commonest first.

    An insect's three maps share one scale, which runs to `top`. Its levels rise as squares, so
    that low chances are told apart.
    """
    if cells.empty:
        return None
    rows_of = cells.groupby("insect", observed=True).indices
    estimates = cells[list(_ESTIMATES)].to_numpy()
    view = View.of(cells.iloc[next(iter(rows_of.values()))])
    scale, maps = _WIDTH / view.size[0], {}
    for name in list(insects)[: _MOST_CELLS // len(view.cells)]:
        values = estimates[rows_of[name]].T
        top = float(f"{max(values[0].max(), np.quantile(values[2], 0.9), 1e-9):.2g}")
        levels = (_LEVELS * np.sqrt(values / top)).astype(np.uint8).clip(max=_LEVELS - 1)
        maps[name] = {"top": top, "levels": [(each + 65).tobytes().decode() for each in levels]}
    return {
        "size": (scale * view.size).round().tolist(),
        "cells": [_path([scale * corners]) + "Z" for corners in view.cells],
        "land": _path(scale * ring for ring in view.layers["land"]),
        "borders": _path(scale * line for line in view.layers["borders"] + view.layers["states"]),
        "is_on_land": view.is_on_land,
        "levels": _LEVELS,
        "maps": maps,
    }


def _path(lines: Iterable[Floats]) -> str:
    """As SVG has it."""
    return "".join("M" + " ".join(map(str, line.round().astype(int).ravel())) for line in lines)
