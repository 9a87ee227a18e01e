"""The shifts, and the seasons behind the surest of them."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from spipollnet.drawing.colours import group_colours
from spipollnet.drawing.lettering import text_of
from spipollnet.drawing.names import fitted, name_taxa
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.style import GREY, PAGE_HEIGHT, Style, letter_panels
from spipollnet.ecology.shifts.question import SHIFTED

_MOST_GROUPS, _FEWEST_INSECTS, _MOST_INSECTS, _MOST_SEASONS = 8, 6, 24, 3
_SEASON_LINES, _SEASON_WIDTH_IN_EMS = 11, 22
_MONTHS = pd.date_range("2000-01-01", periods=36, freq="MS")
"""With a year on either side of 2001, for seasons that cross New Year."""


def shifts_and_seasons(
    style: Style, shifts: pd.DataFrame, curves: pd.DataFrame, taxa: pd.DataFrame
) -> Plate:
    assessed = shifts.dropna(subset="days_per_decade")
    if assessed.empty:
        return nothing_to_draw(style, "No insect's records can bear a shift of season.", assessed)
    assessed = assessed.assign(called=assessed["status"].isin(SHIFTED))
    groups = assessed[assessed["rank"] != "insect"].nlargest(_MOST_GROUPS, "records")
    # A lone order would repeat the row of all insects.
    groups = groups.head(1) if len(groups) == 2 and groups["insects"].nunique() == 1 else groups
    insects = assessed[assessed["rank"] == "insect"]
    room = min(_MOST_INSECTS, int(PAGE_HEIGHT / style.line) - len(groups) - _SEASON_LINES - 12)
    # How far the interval stays from zero, so that a vague shift does not lead.
    surest = insects.assign(sureness=np.maximum(insects["low"], -insects["high"]))
    surest = surest.sort_values(["called", "sureness"], ascending=False, kind="stable")
    surest = surest.head(min(max(insects["called"].sum(), _FEWEST_INSECTS), room))
    columns = min(_MOST_SEASONS, max(int(style.width / (_SEASON_WIDTH_IN_EMS * style.em)), 1))
    examples = surest[surest["called"]].head(columns)
    rows = pd.concat([groups, surest.sort_values("days_per_decade")])

    lines = [len(rows) + 6] + [_SEASON_LINES] * (not examples.empty)
    figure = style.figure((sum(lines) + 2) * style.line)
    parts = figure.subfigures(len(lines), squeeze=False, height_ratios=lines)[:, 0]
    colours = group_colours(taxa)
    axes = [parts[0].subplots()]
    _draw_shifts(axes[0], style, rows, len(groups), colours)
    if not examples.empty:
        axes += list(parts[1].subplots(1, len(examples), squeeze=False)[0])
        titles = fitted(examples["taxon"], "insect", style, 0.65 * style.width / len(examples))
        for panel, row in zip(axes[1:], examples.itertuples(), strict=True):
            _draw_season(panel, curves[curves["insect"] == row.taxon], colours.get(row.order, GREY))
            panel.set_title(text_of(titles[row.taxon]))
        axes[1].set_ylabel("Share of the season\nin one week (%)")
    letter_panels(axes)
    caption = _caption(insects, surest, len(groups), len(examples))
    return Plate(figure, rows.drop(columns=["called", "sureness"]), caption)


def _draw_shifts(
    panel: Axes, style: Style, rows: pd.DataFrame, groups: int, colours: dict[str, str]
) -> None:
    y = np.arange(len(rows))
    edges = list(rows["order"].map(colours).fillna(GREY).mask(rows["rank"] == "all", "black"))
    panel.axvline(0, color=GREY, linewidth=0.6, zorder=0)
    if groups:
        panel.axhline(groups - 0.5, color=GREY, linewidth=0.4)
    panel.hlines(y, rows["low"], rows["high"], edges, linewidth=0.8)
    faces = np.where(rows[["called"]], to_rgba_array(edges), 1.0)
    panel.scatter(rows["days_per_decade"], y, 12, facecolors=faces, edgecolors=edges, zorder=3)
    name_taxa(panel, list(rows["taxon"]), "insect", style, bold=range(groups))
    panel.locator_params(axis="x", nbins=6)
    panel.set_xlabel("Days a decade\n(negative is earlier)")


def _draw_season(panel: Axes, curves: pd.DataFrame, colour: str) -> None:
    for (year, curve), dashes in zip(curves.groupby("year"), ("--", "-"), strict=True):
        day, percent = curve["day"], 100 * curve["share"]
        middle = np.average(day, weights=percent)
        panel.plot(day, percent, dashes, color=colour, label=str(year))
        top = np.interp(middle, day, percent)
        panel.plot([middle, middle], [0, top], dashes, color=colour, linewidth=0.6)
    starts = (_MONTHS - pd.Timestamp("2000-12-31")).days
    inside = np.flatnonzero((starts >= day.min()) & (starts <= day.max()))
    inside = inside[:: max(-(-len(inside) // 5), 1)]
    panel.set_xticks(starts[inside], [name[:3] for name in _MONTHS[inside].month_name()])
    panel.set_ylim(0, 135 * curves["share"].max())
    panel.locator_params(axis="y", nbins=4)
    panel.legend(ncols=2, loc="upper center", borderaxespad=0)


def _caption(insects: pd.DataFrame, drawn: pd.DataFrame, groups: int, examples: int) -> str:
    called, shown = insects["called"].sum(), drawn["called"].sum()
    sentences = [
        f"{'(a) ' * bool(examples)}The shift in the mean day of the flight season, with 95% "
        "intervals, on the same days, plants and places in every year.",
        "A group's, in bold, is the mean of its insects'." * bool(groups),
        "Colours are orders, and filled marks are clear shifts.",
        f"Of the insects assessed ({len(insects)}), {called or 'none'} clearly shifted"
        + f", and the {shown} surest are drawn" * int(shown < called)
        + ".",
        "Those with open marks came nearest." * int(shown < len(drawn)),
        "Below are the fitted seasons behind the surest, in the first year and the last, each with "
        "a line at its mean day." * bool(examples),
    ]
    return " ".join(filter(None, sentences))
