"""Heatmaps whose axes are grouped by order or family."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy.optimize import isotonic_regression

from spipollnet.arrays import Floats
from spipollnet.figures.sheet import PAD, Scale, Sheet, colour_bar_height
from spipollnet.figures.style import DPI, Style

_SHORTEST_LEADER = 0.16
_MARGIN = 0.55
_TALLEST_HEATMAPS = 5.4
"""Together. With their labels and colour bars they then fill a page."""
LONGEST_ORDER = 22


@dataclass(frozen=True)
class Panel:
    title: str
    cells: pd.DataFrame
    """Plants × insects."""
    scale: Scale


def grouped_heatmaps(
    panels: Sequence[Panel], plants: pd.DataFrame, insects: pd.DataFrame, style: Style
) -> Figure:
    """`plants` and `insects` are indexed by taxon, in drawing order, with `group` and `sessions`.

    Panels are stacked if their labels need it, or if it shows more cells and still fits a page.
    """
    rows, columns = _Groups(plants["group"], style), _Groups(insects["group"], style)
    margin = _MARGIN * style.settings.font_size / 7
    for across in (len(panels), 1):
        wished = max(min(3.6, 0.25 * len(plants)), rows.roomy_length, 0.8)
        height = max(min(wished, _TALLEST_HEATMAPS * across / len(panels)), rows.least_length)
        left = PAD + rows.depth(height)
        width = (style.width - left - margin - 2 * PAD) / across - PAD
        worth_stacking = (
            width * DPI < len(insects) and len(panels) * rows.roomy_length <= _TALLEST_HEATMAPS
        )
        if width >= max(columns.least_length, 13 * style.em) and not worth_stacking:
            break
    width = max(width, columns.least_length)
    below = columns.depth(width) + PAD
    bands = [panels[k : k + across] for k in range(0, len(panels), across)]
    titles = 0.5 * style.line + style.line * max(
        style.wrapped(panel.title, 0.9 * width).count("\n") + 1 for panel in panels
    )
    bars = max(colour_bar_height(panel.scale, width, style) for panel in panels)
    # Stacked panels on one scale share the labels and the colour bar below the last of them.
    closes = [
        k + 1 == len(bands) or bands[k + 1][0].scale is not band[0].scale
        for k, band in enumerate(bands)
    ]
    depths = [titles + height + PAD + closing * (below + bars) for closing in closes]
    top = PAD + style.line
    sheet = Sheet(max(style.width, left + width + margin + 3 * PAD), top + sum(depths), style)

    for band, closing, depth in zip(bands, closes, depths, strict=True):
        y = top + titles
        rows.label_rows(sheet, left, y, height)
        for k, panel in enumerate(band):
            x = left + k * (width + PAD)
            axes = sheet.heatmap(
                (x, y, width, height), panel.cells.loc[plants.index, insects.index], panel.scale
            )
            rule = _rule_colour(panel.scale)
            axes.hlines(rows.edges[1:-1] - 0.5, -0.5, len(insects) - 0.5, rule, linewidth=0.3)
            axes.vlines(columns.edges[1:-1] - 0.5, -0.5, len(plants) - 0.5, rule, linewidth=0.3)
            title = style.wrapped(panel.title, 0.9 * width)
            sheet.text(
                x + width / 2, y - 0.4 * style.line, title, ha="center", va="bottom", weight="bold"
            )
            if closing:
                columns.label_columns(sheet, x, y + height, width)
        margin_left = left + across * (width + PAD) + PAD / 2
        _sessions_margin(
            sheet.axes(margin_left, y, margin - PAD, height), plants["sessions"], closing
        )
        for scale, members in (
            groupby(enumerate(band), lambda item: item[1].scale) if closing else []
        ):
            places = [k for k, _ in members]
            span = len(places) * (width + PAD) - PAD
            sheet.colour_bar(left + places[0] * (width + PAD), y + height + below, span, scale)
        top += depth
    return sheet.figure


def _rule_colour(scale: Scale) -> str:
    """One that shows against the colour of 0, which most cells are near."""
    return "#555555" if min(scale.colours(scale.norm(0))[:3]) > 0.6 else "white"


def _sessions_margin(axes: Axes, sessions: pd.Series, labelled: bool) -> None:
    edges = np.arange(len(sessions) + 1)
    axes.stairs(sessions, edges, orientation="horizontal", fill=True, color="#777777")
    axes.set(ylim=(len(sessions), 0), yticks=[], xlim=(0, sessions.max()))
    axes.xaxis.set_major_locator(MaxNLocator(2, integer=True))
    axes.tick_params(labelrotation=90, labelbottom=labelled)
    axes.set_xlabel("Sessions" if labelled else "")


class _Groups:
    """The groups along one axis. Crowded labels are spread out, with a line to their group."""

    def __init__(self, groups: pd.Series, style: Style) -> None:
        sizes = groups.groupby(groups, sort=False).size()
        self.names = [shortened(name, LONGEST_ORDER) for name in sizes.index]
        self.edges = np.concatenate([[0], sizes.cumsum()])
        self.gap = style.line
        self.least_length = len(sizes) * self.gap
        self.roomy_length = self.least_length * (1 if sizes.nunique() == 1 else 1.6)
        self.longest_name = max(map(style.text_width, self.names))

    def depth(self, length: float) -> float:
        return self.longest_name + self._leader(length) + PAD / 2

    def label_rows(self, sheet: Sheet, left: float, top: float, length: float) -> None:
        end = left - self._leader(length)
        for name, centre, place in zip(self.names, *self._positions(top, length), strict=True):
            sheet.stroke([left, left - 0.03, end + 0.03], [centre, centre, place])
            sheet.text(end, place, name, ha="right", va="center")

    def label_columns(self, sheet: Sheet, left: float, bottom: float, length: float) -> None:
        end = bottom + self._leader(length)
        for name, centre, place in zip(self.names, *self._positions(left, length), strict=True):
            sheet.stroke([centre, centre, place], [bottom, bottom + 0.03, end - 0.03])
            sheet.text(place, end, name, ha="center", va="top", rotation=90)

    def _leader(self, length: float) -> float:
        """Deep enough that the lines to displaced labels can be told apart."""
        centres, places = self._positions(0, length)
        return float(np.clip(0.4 * np.abs(centres - places).max(), _SHORTEST_LEADER, 0.5))

    def _positions(self, start: float, length: float) -> tuple[Floats, Floats]:
        """The groups' centres, and the nearest places that are a line apart."""
        centres = (self.edges[:-1] + self.edges[1:]) / 2 / self.edges[-1] * length
        steps = (np.arange(len(centres)) + 0.5) * self.gap
        slack = isotonic_regression(centres - steps).x.clip(0, max(length - self.least_length, 0))
        return start + centres, start + slack + steps


def shortened(name: str, most: int) -> str:
    """The middle goes, since morpho-taxa differ at both ends."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-(most - 1) // 2 :]}"
