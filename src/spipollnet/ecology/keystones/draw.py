"""The key plants, and the insects that are left as plants are lost."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from spipollnet.drawing.names import name_taxa
from spipollnet.drawing.plate import Plate
from spipollnet.drawing.style import COLOURS, Style, letter_panels
from spipollnet.prose import counted

_MOST_PLANTS = 12
_LINES = ("-", "--", ":")


def key_plants(style: Style, plants: pd.DataFrame, curves: pd.DataFrame) -> Plate:
    """With no plant that an insect might depend on, there are only the curves."""
    named = plants[plants["high"] >= 1].head(_MOST_PLANTS)
    figure, axes = style.panels(1 + (len(named) > 0), 2 if style.width > 50 * style.em else 1, 2.3)
    on_curves = (
        "The insect taxa that still have a plant as plants are lost in three orders, in surveys of "
        f"{counted(curves['effort'].iloc[0], 'session')} on every plant."
    )
    _curves(axes[-1], curves)
    style.legend(figure, axes[-1])
    if len(named):
        _losses(axes[0], named, style)
        on_curves = (
            "(a) The insect taxa that would lose over half of their visits without each plant, if "
            "all plants were watched equally. A point is filled where at least one clearly would, "
            f"even without any one observer, project or year. (b) {on_curves}"
        )
    letter_panels(axes)
    caption = (
        f"What the loss of plants would cost, according to the community model. {on_curves} "
        "Each estimate has its 95% interval. Insects are assumed not to switch to other plants."
    )
    table = pd.concat({"plants": named, "curves": curves}, names=["panel"]).reset_index(0)
    return Plate(figure, table, caption)


def _losses(panel: Axes, plants: pd.DataFrame, style: Style) -> None:
    y, fills = np.arange(len(plants)), np.where(plants["clear"].eq(True), COLOURS[0], "white")
    panel.hlines(y, plants["low"], plants["high"], COLOURS[0])
    panel.scatter(plants["insects_lost"], y, 14, fills, edgecolors=COLOURS[0], zorder=3)
    name_taxa(panel, list(plants["plant"]), "plant", style, width=0.25 * style.width)
    most = plants["high"].max()
    panel.set(xlabel="Dependent insect taxa", xlim=(-0.05 * most, 1.05 * most))
    panel.xaxis.set_major_locator(MaxNLocator(5, integer=True))


def _curves(panel: Axes, curves: pd.DataFrame) -> None:
    by_removal = curves.groupby("removal", sort=False)
    for (removal, steps), colour, line in zip(by_removal, COLOURS[1:], _LINES, strict=False):
        lost, left, low, high = 100 * steps[["plants_lost", "insects_left", "low", "high"]].T.values
        panel.fill_between(lost, low, high, color=colour, alpha=0.2, linewidth=0)
        panel.plot(lost, left, line, color=colour, label=removal.capitalize())
    panel.set(xlabel="Plants lost (%)", ylabel="Insect taxa left (%)", xlim=(0, 100), ylim=(0, 102))
