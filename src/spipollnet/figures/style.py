"""Sizes, colours and fonts that all figures share."""

import textwrap
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from spipollnet.config.figures import FigureSettings

DPI = 300
GREY = "#bbbbbb"
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
"""Okabe and Ito's set, which colour-blind readers can tell apart."""
MARKERS = "osD^vP*"

_MILLIMETRES = {"single": 89, "double": 183}
_PANEL_WIDTH_IN_FONT_SIZES = 17


@dataclass(frozen=True)
class Style:
    settings: FigureSettings
    simulated: bool = False

    @property
    def width(self) -> float:
        """In inches, as are all lengths here."""
        width = self.settings.width
        return (_MILLIMETRES[width] if isinstance(width, str) else width) / 25.4

    @property
    def em(self) -> float:
        return self.settings.font_size / 72

    @property
    def line(self) -> float:
        return 1.3 * self.em

    @property
    def colour_map(self) -> str:
        return "RdBu_r" if self.settings.palette == "blue_red" else self.settings.palette

    def applied(self) -> AbstractContextManager[None]:
        """Figures must be drawn and saved within this."""
        size = self.settings.font_size
        sized = [
            "font.size",
            "axes.titlesize",
            "axes.labelsize",
            "figure.labelsize",
            "legend.fontsize",
        ]
        parameters: dict[Any, Any] = dict.fromkeys(
            [*sized, "xtick.labelsize", "ytick.labelsize"], size
        )
        parameters |= {
            "font.family": "DejaVu Sans",
            "text.parse_math": False,  # a taxon's $ is a dollar sign
            "pdf.fonttype": 42,
            "svg.fonttype": "none",
            "svg.hashsalt": "spipollnet",
            "axes.titleweight": "bold",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.linewidth": 0.6,
            "axes.formatter.useoffset": False,
            "legend.frameon": False,
            "lines.linewidth": 1.0,
            "lines.markersize": 3,
        }
        return mpl.rc_context(parameters)

    def text_width(self, text: str, *, italic: bool = False) -> float:
        return _text_width(text, self.settings.font_size, "italic" if italic else "normal")

    def wrapped(self, text: str, width: float) -> str:
        return textwrap.fill(text, max(int(width / (0.62 * self.em)), 8))

    def panels(
        self, count: int, columns: int, height: float, **options: Any
    ) -> tuple[Figure, list[Axes]]:
        """A grid, with fewer columns if they would be too narrow. `height` is a row's, at 7 pt."""
        columns = max(
            min(columns, count, int(self.width / (_PANEL_WIDTH_IN_FONT_SIZES * self.em))), 1
        )
        rows = max(-(-count // columns), 1)
        size = self.width, rows * height * self.settings.font_size / 7 + 3 * self.line
        figure = Figure(size, dpi=DPI, layout="constrained")
        axes = list(np.ravel(figure.subplots(rows, columns, **options)))
        for spare in axes[count:]:
            spare.remove()
        if self.simulated:
            figure.suptitle(
                "Simulated data", x=0.005, ha="left", color=COLOURS[1], size=self.settings.font_size
            )
        return figure, axes[:count]

    def legend(self, figure: Figure, axes: Axes) -> None:
        """Below the panels, where it cannot cover data."""
        handles, labels = axes.get_legend_handles_labels()
        if labels:
            columns = int(self.width / (max(map(self.text_width, labels)) + 5 * self.em))
            figure.legend(handles, labels, loc="outside lower center", ncols=max(columns, 1))


@cache
def _text_width(text: str, size: float, slant: Literal["italic", "normal"]) -> float:
    font = FontProperties(family="DejaVu Sans", style=slant, size=size)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / 72


def log_scale(axes: Axes, which: str) -> None:
    """With plain labels, since exponents would be set smaller than 7 pt. Call it after plotting."""
    axes.set(**{f"{which}scale": "log"})
    axis: Axis = getattr(axes, f"{which}axis")
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 100 * low else (1,), numticks=5))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def name_rows(axes: Axes, names: Sequence[str]) -> None:
    """One row per name, from the top."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
