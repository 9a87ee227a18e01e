"""The survey itself: when, where, by whom, and how completely."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.ticker import MaxNLocator

from spipollnet.drawing.choice import in_words, shown
from spipollnet.drawing.names import name_taxa
from spipollnet.drawing.plate import Plate
from spipollnet.drawing.style import COLOURS, PAGE_HEIGHT, Style, letter_panels, log_scale

_MOST_NAMED = 40
_SHARES = {"completeness": "Share of visitor taxa seen", "coverage": "Sample coverage"}


def sampling(style: Style, panels: pd.DataFrame) -> Plate:
    is_wide = style.width > 50 * style.em
    figure, (when, where, who, learning) = style.panels(
        4, 2 if is_wide else 1, 2.1 if is_wide else 1.6
    )
    calendar, squares, sites, totals, levels = (
        panels[panels["panel"] == name]
        for name in ("calendar", "map", "sites", "participation", "learning")
    )
    _counts(when, calendar, 1, style)
    when.set_xticks(range(1, 13), "JFMAMJJASOND")
    when.yaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    when.set(title="When", xlim=(0.5, 12.5))

    if len(squares):
        step = squares["step"].iloc[0]
        _counts(where, squares, step, style)
        where.set_aspect(1 / np.cos(np.radians(squares["y"].mean())), adjustable="datalim")
        where.locator_params(nbins=5)
        where.set(title="Where", xlabel="Longitude (°)", ylabel="Latitude (°)")
        on_places = f"Sessions in squares of {step:g}°. White means none."
    else:
        _doublings(where, sites)
        where.set_xlim(0.9, 2.2 * sites["x"].max())  # or sites of one size would fill the panel
        where.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        where.set(title="Where", xlabel="Sessions per site", ylabel="Sites")
        on_places = "Sites, by their number of sessions. The survey has no coordinates to map."

    _doublings(who, totals)
    who.set(title="By whom", xlabel="Sessions per observer", ylabel="Observers")

    learning.fill_between(
        levels["x"], levels["low"], levels["high"], color=COLOURS[0], alpha=0.2, linewidth=0
    )
    learning.plot(levels["x"], levels["y"], "o-", color=COLOURS[0])
    learning.set(
        title="Experience",
        xlabel="Observer's sessions so far",
        ylabel="Insect taxa per session",
        ylim=(0, None),
    )
    log_scale(learning, "x")
    letter_panels([when, where, who, learning])
    caption = (
        f"When, where and by whom the survey was made. (a) Sessions in each month of "
        f"each year. (b) {on_places} (c) Observers, by "
        "the number of sessions that each has done. (d) The insect taxa recorded in a session, "
        "against the observer's experience: the mean, and a band that holds the middle half of "
        "the sessions."
    )
    return Plate(figure, panels, caption)


def completeness(style: Style, plants: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    """Every plant is a point against its effort, and as many as fit are named above that."""
    chosen = shown(taxa, "plant", style)
    plants = plants[plants["plant"].isin(chosen.index)]
    room = min(int(PAGE_HEIGHT / style.line) - 32, _MOST_NAMED)
    named = plants.nlargest(room if len(plants) <= room else room // 2, "sessions")
    heights = [len(named) + 1, 12][: 1 + (len(named) < len(plants))]
    figure = style.figure((sum(heights) + 3 + 3.5 * len(heights)) * style.line)
    axes = list(figure.subplots(len(heights), height_ratios=heights, squeeze=False)[:, 0])
    for (column, label), colour, marker in zip(_SHARES.items(), COLOURS, "os", strict=False):
        look = {"color": colour, "markeredgewidth": 0, "clip_on": False}
        axes[0].plot(100 * named[column], np.arange(len(named)), marker, label=label, **look)
        for panel in axes[1:]:
            panel.plot(100 * plants[column], plants["sessions"], marker, alpha=0.6, **look)
    axes[0].hlines(np.arange(len(named)), 0, 100, "#e6e6e6", linewidth=0.5, zorder=0)
    name_taxa(axes[0], list(named["plant"]), "plant", style)
    for panel in axes:
        panel.set_xlim(0, 100)
    for panel in axes[1:]:
        panel.set_ylabel("Sessions on the plant")
        log_scale(panel, "y")
    axes[-1].set_xlabel("Completeness (%)")
    letter_panels(axes)
    style.legend(figure, axes[0])
    which = in_words(chosen, taxa, "plant", style)
    drawn = (
        f"(a) The {len(named)} most sampled plants. (b) {which.capitalize()}, against their "
        "numbers of sessions."
        if len(axes) > 1
        else f"Rows are {which}, the most sampled first."
    )
    caption = (
        "How completely each plant's visitors were sampled. Circles are the taxa seen, as a share "
        "of those that the Chao2 estimator expects. Squares are the sample coverage: the estimated "
        f"share of records that are of taxa already seen. {drawn}"
    )
    return Plate(figure, plants, caption)


def _doublings(axes: Axes, bins: pd.DataFrame) -> None:
    """Bars from each `x` to twice that."""
    x, count = bins["x"], bins["count"]
    axes.bar(x, count, x, align="edge", color=COLOURS[0], edgecolor="white", linewidth=0.3)
    log_scale(axes, "x")


def _counts(axes: Axes, cells: pd.DataFrame, step: float, style: Style) -> None:
    column, row = (((cells[axis] - cells[axis].min()) / step).round().astype(int) for axis in "xy")
    grid = np.full((row.max() + 1, column.max() + 1), np.nan)
    grid[row, column] = cells["count"]
    xs, ys = (
        cells[a].min() + step * (np.arange(n + 1) - 0.5)
        for a, n in zip("xy", grid.shape[::-1], strict=True)
    )
    mesh = axes.pcolormesh(xs, ys, grid, cmap=style.colour_map, norm=PowerNorm(0.5, 0))
    axes.figure.colorbar(mesh, ax=axes, label="Sessions", ticks=MaxNLocator(3, integer=True))
