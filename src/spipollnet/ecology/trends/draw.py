"""The orders' trajectories, and the insects that gain and lose."""

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from spipollnet.drawing.colours import group_colours
from spipollnet.drawing.lettering import text_of
from spipollnet.drawing.names import clipped, name_taxa
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.style import GREY, PAGE_HEIGHT, Style, letter_panels
from spipollnet.ecology.trends.question import on_whole, yearly_change
from spipollnet.prose import listed

_MOST_PANELS, _MOST_EACH_WAY, _FEWEST_ROWS, _MOST_NAMED = 8, 20, 12, 5
_NOT_ABUNDANCE = "These are trends in records, and not in abundance."


def trajectories(
    style: Style, trends: pd.DataFrame, yearly: pd.DataFrame, taxa: pd.DataFrame
) -> Plate:
    if yearly["year"].nunique() < 2:
        return nothing_to_draw(style, "All sessions are from one year.", yearly.head(0))
    groups = trends[trends["rank"].isin(["all", "order"])].sort_values(
        "records", ascending=False, kind="stable"
    )
    # A lone order would repeat the panel of all insects.
    groups = groups if len(groups) > 2 else groups[groups["rank"] == "all"]
    # Points that cannot bear a trend would still be read as one.
    assessed = groups["slope"].notna()
    drawn = groups[assessed].head(_MOST_PANELS)
    if drawn.empty:
        why = f"No trend is drawn, as the {on_whole(trends.iloc[0])}"
        return nothing_to_draw(style, why, yearly.head(0))
    figure, axes = style.panels(len(drawn), 4, 1.55 if len(drawn) > 1 else 2.4)
    width = style.width * axes[0].get_position().width
    colours, table = group_colours(taxa), drawn[["taxon", "rank"]].merge(yearly)
    for panel, group in zip(axes, drawn.itertuples(), strict=True):
        rows = table[(table["taxon"] == group.taxon) & (table["rank"] == group.rank)]
        colour = "black" if group.rank == "all" else colours.get(group.taxon, GREY)
        panel.fill_between(
            rows["year"], rows["low"], rows["high"], color=colour, alpha=0.2, linewidth=0
        )
        panel.plot(rows["year"], rows["line"], color=colour)
        panel.plot(rows["year"], rows["value"], "o", color=colour)
        rate = f"{yearly_change(group.percent_a_year)} a year\n"
        panel.text(0.04, 0.04, rate + group.status, transform=panel.transAxes)
        panel.set_title(text_of(clipped(group.taxon, style, width, "bold")))
        panel.set_ylim(bottom=0)
        panel.xaxis.set_major_locator(MaxNLocator(3, integer=True))
        panel.locator_params(axis="y", nbins=4)
    figure.supylabel("Insect taxa per session")
    figure.supxlabel("Year")
    letter_panels(axes)
    caption = (
        "The number of insect taxa that the reference observer would record in one session, among "
        "those common enough to be modelled, in the same mix of plants, places and dates every "
        "year. Bands are the years' 95% intervals. The line is the trend through the points, and "
        "the percentage is its yearly change in the odds of a record. A trend leaves out any taxa "
        "whose identification changed over the years."
    )
    if len(drawn) < assessed.sum():
        caption += " Only the commonest orders are drawn."
    if not assessed.all():
        names = listed(groups.loc[~assessed, "taxon"], _MOST_NAMED)
        caption += f" Not drawn, as their trend cannot be assessed: {names}."
    return Plate(figure, table, f"{caption} {_NOT_ABUNDANCE}")


def winners_and_losers(style: Style, trends: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    insects = trends[(trends["rank"] == "insect") & trends["slope"].notna()]
    if insects.empty:
        return nothing_to_draw(style, "No insect's records can bear a trend.", insects)
    room = min(_MOST_EACH_WAY, int(PAGE_HEIGHT / style.line - 14) // 2)
    called = insects["status"].isin(["increasing", "declining"])
    # How far the interval stays from zero, so that a vague slope does not lead.
    sureness = np.maximum(insects["low"], -insects["high"])
    rows = insects.assign(called=called, sureness=sureness)
    rows = rows.sort_values(["called", "sureness"], ascending=False, kind="stable")
    rows = rows.head(max(called.sum(), _FEWEST_ROWS))
    rows = rows.groupby(rows["slope"] > 0).head(room).sort_values("slope", ascending=False)

    figure, (panel,) = style.panels(1, 1, (len(rows) + 7) * 1.3 * 7 / 72)
    of_order = {order: group_colours(taxa).get(order, GREY) for order in rows["order"].unique()}
    y, edges = np.arange(len(rows)), list(rows["order"].map(of_order))
    panel.axvline(0, color=GREY, linewidth=0.6, zorder=0)
    panel.hlines(y, rows["percent_low"], rows["percent_high"], edges, linewidth=0.8)
    faces = np.where(rows[["called"]], to_rgba_array(edges), 1.0)
    panel.scatter(rows["percent_a_year"], y, 12, facecolors=faces, edgecolors=edges, zorder=3)
    name_taxa(panel, list(rows["taxon"]), "insect", style, width=0.45 * style.width)
    panel.set_xlabel("Change in odds a year (%)")
    for order, colour in sorted(of_order.items()):
        label = text_of(clipped(order, style, 14 * style.em))
        panel.add_line(Line2D([], [], color=colour, marker="o", label=label))
    style.legend(figure, panel)

    caption = (
        "The yearly change in the odds of a record in one session, with 95% intervals, at equal "
        f"plants, places, seasons and experience. Of {len(insects)} insects assessed, "
        f"{called.sum() or 'none'} clearly changed"
    )
    if drawn := rows["called"].sum():
        caption += f" (filled marks{f'; the {drawn} surest' if drawn < called.sum() else ''})"
    if drawn < len(rows):
        caption += (
            ". Open marks came nearest. A clear change must also go beyond what all insects "
            "share, stand without any one observer, project or year, and be unlikely to be chance"
        )
    caption += f". {_NOT_ABUNDANCE}"
    return Plate(figure, rows.drop(columns=["called", "sureness"]), caption)
