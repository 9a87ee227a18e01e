"""What each plant adds, and how the chosen plants cover the season."""

import calendar

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from spipollnet.drawing.names import name_taxa
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.style import COLOURS, GREY, PAGE_HEIGHT, Style, letter_panels

_ROW = 1.3
"""In lines."""


def planting(style: Style, steps: pd.DataFrame, season: pd.DataFrame) -> Plate:
    if steps.empty:
        return nothing_to_draw(style, "No plant was watched enough in the chosen months.", steps)
    steps = steps.head(int((PAGE_HEIGHT / style.line - 20) / _ROW))
    season = season[season["step"] <= len(steps)]
    heights = [max(_ROW * len(steps), 5), 6]
    figure = style.figure((sum(heights) + 13) * style.line)
    grid = figure.add_gridspec(2, 2, height_ratios=heights, width_ratios=[1, 1.25])
    gain, flowering, cover = (figure.add_subplot(grid[at]) for at in ((0, 0), (0, 1), (1, 1)))

    y = np.arange(len(steps))
    gain.plot(steps["most_recorded"], y, "--", color="#777777", label="Most recorded plants")
    gain.hlines(y, steps["low"], steps["high"], COLOURS[0])
    gain.plot(steps["insects"], y, "o", color=COLOURS[0], label="Chosen plants")
    name_taxa(gain, list(steps["plant"]), "plant", style, width=0.25 * style.width)
    gain.set_xlabel("Insect taxa so far")
    gain.locator_params(axis="x", nbins=3)

    months = range(1, 13)
    cells = season.pivot(index="step", columns="month", values="insects_per_session")
    cells = cells.reindex(columns=months).to_numpy(float)
    top = np.nanmax(cells, initial=0) or 1
    mesh = flowering.pcolormesh(months, y, cells, cmap=style.colour_map, vmin=0, vmax=top)
    flowering.set(yticks=[], ylim=gain.get_ylim())
    whole = season[season["step"] == len(steps)]
    cover.bar(whole["month"], whole["insects"], color=GREY)
    cover.vlines(whole["month"], whole["low"], whole["high"], "black", linewidth=0.7)
    cover.set(ylabel="Insect taxa", ylim=(0, None))
    cover.locator_params(axis="y", nbins=3)
    for panel in (flowering, cover):
        _name_months(panel, style)

    key = figure.add_subplot(grid[1, 0])
    key.set_axis_off()
    key.legend(*gain.get_legend_handles_labels(), loc="upper right", borderaxespad=0)
    bar = figure.colorbar(mesh, ax=flowering, location="bottom", aspect=25, fraction=0.1, pad=0.02)
    bar.set_label("Insect taxa per session")
    bar.ax.locator_params(nbins=4)
    letter_panels([gain, flowering, cover])
    caption = (
        "What to plant in one garden, in order, according to the community model. The list is for "
        "the whole survey's area, and not for any one place. (a) The insect "
        "taxa expected on all plants so far, of the "
        f"{steps['taxa'].iloc[0]} that are modelled and counted, in {steps['effort'].iloc[0]} "
        "sessions on each. The dashed line is for as many of the plants with most records. (b) The "
        "taxa expected in one session in each month. A month is blank if the plant was hardly "
        "watched then, so is presumably not in flower. (c) The taxa expected in each month on the "
        "plants in flower, at the same effort on each. Lines are 95% intervals, which span poor "
        "and rich gardens among the survey's sites. Visits do not show that a plant feeds or "
        "houses an insect."
    )
    return Plate(
        figure, steps.merge(season, on=["step", "plant"], suffixes=("", "_in_month")), caption
    )


def _name_months(panel: Axes, style: Style) -> None:
    letters = 3 if style.width > 70 * style.em else 1
    months = range(1, 13, 1 if style.width > 34 * style.em else 2)
    panel.set_xticks(months, [calendar.month_name[month][:letters] for month in months])
    panel.set_xlim(0.5, 12.5)
