"""A figure with its source table and its caption."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from spipollnet.figures.style import DPI, Style

_UNDATED = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


@dataclass(frozen=True)
class Plate:
    figure: Figure
    table: pd.DataFrame
    caption: str

    def save_images(self, paths: Mapping[str, str]) -> None:
        """`paths` is keyed by format."""
        for form, path in paths.items():
            self.figure.savefig(path, format=form, dpi=DPI, metadata=_UNDATED.get(form))
            self.figure.set_layout_engine(None)  # the first layout serves every format


def full_caption(caption: str, style: Style) -> str:
    return f"Simulated data. {caption}" if style.simulated else caption


def nothing_to_draw(style: Style, why: str, table: pd.DataFrame) -> Plate:
    figure, (axes,) = style.panels(1, 1, 0.6)
    axes.set_axis_off()
    axes.text(0.5, 0.5, style.wrapped(why, 0.9 * style.width), ha="center", va="center")
    return Plate(figure, table, why)
