"""The indicator of all insects and each order, year by year."""

import pandas as pd
from matplotlib.ticker import MaxNLocator

from spipollnet.drawing.colours import group_colours
from spipollnet.drawing.lettering import text_of
from spipollnet.drawing.names import clipped
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.style import GREY, Style, letter_panels
from spipollnet.prose import counted

_MOST_PANELS = 8


def lines(style: Style, indicator: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    given = indicator.dropna(subset="indicator")
    if given.empty:
        return nothing_to_draw(style, "No group's records can bear an indicator.", given)
    groups = given.drop_duplicates(["taxon", "rank"])
    # A lone order would repeat the panel of all insects.
    is_lone = len(groups) == 2 and "all" in set(groups["rank"]) and groups["insects"].nunique() == 1
    drawn = groups.nlargest(1 if is_lone else _MOST_PANELS, "insects")
    table = drawn[["taxon", "rank"]].merge(given)
    figure, axes = style.panels(len(drawn), 4, 1.55 if len(drawn) > 1 else 2.4, sharey=True)
    width, colours = style.width * axes[0].get_position().width, group_colours(taxa)
    for panel, group in zip(axes, drawn.itertuples(), strict=True):
        rows = table[(table["taxon"] == group.taxon) & (table["rank"] == group.rank)]
        colour = "black" if group.rank == "all" else colours.get(group.taxon, GREY)
        panel.axhline(100, color=GREY, linewidth=0.6, zorder=0)
        panel.fill_between(
            rows["year"], rows["low"], rows["high"], color=colour, alpha=0.2, linewidth=0
        )
        panel.plot(rows["year"], rows["indicator"], "o-", color=colour)
        words = f"{counted(group.insects, 'insect')}\ntrend: {group.trend}"
        panel.text(0.04, 0.04, words, transform=panel.transAxes)
        panel.set_title(text_of(clipped(group.taxon, style, width, "bold")))
        panel.xaxis.set_major_locator(MaxNLocator(3, integer=True))
        panel.locator_params(axis="y", nbins=4)
    axes[0].set_ylim(bottom=0)
    first = table["year"].min()
    figure.supylabel(f"Indicator ({first} = 100)")
    figure.supxlabel("Year")
    letter_panels(axes)
    caption = (
        f"The geometric mean of the insects' chances of a record in one session, with {first} at "
        "100, at equal plants, places, seasons, weather and experience. It is over the insects "
        "whose trend can be assessed, and is no measure of abundance. Bands are 95% intervals of "
        "each year against the first. The trend of each group rests on all years, and gives common "
        "insects more weight."
    )
    if len(groups) > _MOST_PANELS:
        caption += " The orders with most insects are drawn."
    return Plate(figure, table, caption)
