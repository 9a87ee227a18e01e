"""What drives the records: the division of variance, the effects and the response curves."""

import re
import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from spipollnet.config.covariates import STUDIED
from spipollnet.drawing.choice import arranged, rank_of
from spipollnet.drawing.colours import group_colours
from spipollnet.drawing.lettering import text_of
from spipollnet.drawing.names import clipped, name_taxa
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.style import (
    COLOURS,
    GREY,
    PAGE_HEIGHT,
    Style,
    letter_panels,
    name_rows,
    panel_letter,
)
from spipollnet.ecology.drivers.affected import TOWNS, most_affected, with_percents
from spipollnet.prose import signed

NO_COVARIATE = "The survey has no weather, land cover or further covariate that varies."
_MOST_COVARIATES, _MOST_GROUPS, _MOST_INSECTS = 8, 8, 28
_RATIOS = np.array([1.01, 1.02, 1.05, 1.1, 1.25, 1.5, 2, 4, 10, 100])
"""Of odds. Each is a round change in percent, and so is its inverse, or nearly."""
_RESPONSES = {"insects_per_session": "Insect taxa per session", "connectance": "Connectance"}


def importance(style: Style, groups: pd.DataFrame, covariates: pd.DataFrame) -> Plate:
    studied = covariates[covariates["group"].isin(STUDIED)]
    parts = [groups, *[studied.head(_MOST_COVARIATES)] * (len(studied) > 1)]
    figure, axes = style.panels(len(parts), 1 + (style.width > 55 * style.em), 2.6)
    for panel, rows in zip(axes, parts, strict=True):
        y, colours = np.arange(len(rows)), np.where(rows["group"].isin(STUDIED), COLOURS[5], GREY)
        panel.barh(y, 100 * rows["share"], color=colours)
        panel.hlines(y, 100 * rows["low"], 100 * rows["high"], "black", linewidth=0.7)
        name_rows(panel, [_folded(label, style, 15 * style.em, 2) for label in rows["label"]])
        panel.set(xlabel="Share of variance (%)", ylim=(max(len(rows), 5) - 0.5, -0.5))
        panel.locator_params(axis="x", nbins=4)
    letter_panels(axes)
    caption = (
        "What decides whether an insect is recorded, according to the community model: each "
        "source's share of the variance in the log odds, on average over insects, with 95% "
        "intervals. The luck of the session is what makes one session rich in all insects at once."
    )
    if not studied.empty:
        caption += " Blue marks the covariates whose effects are estimated."
    if len(parts) > 1:
        which = "each covariate" if len(studied) <= _MOST_COVARIATES else "the largest covariates"
        caption += f" (a) All sources. (b) The blue shares again, for {which}."
    table = pd.concat([rows.assign(panel=name) for name, rows in zip("ab", parts, strict=False)])
    return Plate(figure, table[["panel", "label", "share", "low", "high"]], caption)


def effects(style: Style, effects: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    if effects.empty:
        return nothing_to_draw(style, NO_COVARIATE, effects)
    effects = effects.assign(key=effects.groupby(["covariate", "level"], sort=False).ngroup())
    of_insects = effects[effects["rank"] == "insect"]
    strength = (of_insects["effect"] ** 2).groupby(of_insects["key"]).mean()
    strongest = strength.sort_values(ascending=False, kind="stable").index
    names_width = min(0.42 * style.width, 27 * style.em)
    lines_each = 2 if names_width > 26 * style.em else 4
    lines = int(PAGE_HEIGHT / (1.15 * style.line)) - 16
    overall = effects[effects["rank"] == "all"].set_index("key", drop=False)
    overall = overall.loc[
        strongest[: min(_MOST_COVARIATES, lines // (2 * lines_each))]
    ].sort_index()
    insects = arranged(taxa, "insect", style)
    rank = rank_of(insects) if (effects["rank"] == "family").any() else "order"
    groups = insects["group" if rank == "family" else "order"]
    columns = min(max(int((style.width - names_width) / (9.5 * style.em)), 1), len(strongest))
    column_width = (style.width - names_width) / columns - 1.5 * style.em
    chosen = of_insects[of_insects["taxon"].isin(insects.index)]
    leading = _most_affected([chosen[chosen["key"] == key] for key in strongest[:columns]])
    room = lines - lines_each * len(overall)
    named = _named_rows(leading, groups, insects["sessions"], rank, room)

    heights = [(lines_each + 0.3) * len(overall), len(named)]
    figure = style.figure((1.15 * sum(heights) + 14) * style.line)
    grid = figure.add_gridspec(2, columns, height_ratios=heights)
    top = figure.add_subplot(grid[0, :])
    panels = [figure.add_subplot(grid[1, column]) for column in range(columns)]
    _forest(top, overall, ["black"] * len(overall))
    doubtful = overall["caution"] != ""
    labels = [
        _folded("† " * mark + row.label, style, names_width, lines_each // 2)
        + "\n"
        + _folded(row.contrast.removeprefix(row.level), style, names_width, lines_each // 2)
        for row, mark in zip(overall.itertuples(), doubtful, strict=True)
    ]
    name_rows(top, labels)
    _scale_in_percent([top], overall, 1 + (columns > 2))
    top.set_title(f"{panel_letter(0)}  All insects")
    colours, drawn = named["group"].map(group_colours(taxa)).fillna(GREY), [overall]
    for panel, key in zip(panels, strongest, strict=False):
        rows = named[["taxon", "rank"]].merge(effects[effects["key"] == key])
        _forest(panel, rows, list(colours))
        panel.set(yticks=[], ylim=(len(rows) - 0.5, -0.5))
        title = f"{panel_letter(len(drawn))}  {rows['label'].iloc[0]}"
        panel.set_title(_folded(title, style, column_width / 1.2, 5))
        drawn.append(rows)
    _scale_in_percent(panels, pd.concat(drawn[1:]), 1)
    headings = np.flatnonzero(named["rank"] != "insect").tolist()
    name_taxa(panels[0], list(named["taxon"]), "insect", style, width=names_width, bold=headings)
    figure.supxlabel("Change in the odds of a record (%)")
    some = "" if len(overall) == len(strongest) else f" The {len(overall)} strongest are drawn."
    caption = (
        "How records go with each covariate when the others are held, according to the community "
        "model, with 95% intervals, on a log scale. Filled marks are clear findings. (a) The mean "
        f"over all insects, for the step that is written beside each covariate.{some} From (b) "
        f"on, the strongest covariates for the same steps: the mean of each {rank} (diamonds), and "
        "the insects whose odds rise most and fall most with each (circles), the clear findings "
        "being taken first. These are associations, and need not be causes."
    )
    written = " ".join([*overall["label"], *overall["contrast"]])
    caption += "".join(f" {c.capitalize()} is {what}." for c, what in TOWNS.items() if c in written)
    if doubtful.any():
        caption += " † Hard to tell from another covariate, or from the observers themselves."
    return Plate(figure, with_percents(pd.concat(drawn).drop(columns="key")), caption)


def curves(style: Style, curves: pd.DataFrame) -> Plate:
    if curves.empty:
        return nothing_to_draw(style, NO_COVARIATE, curves)
    names = curves["covariate"].unique()
    columns = min(len(names), max(int(style.width / (14 * style.em)), 1))
    row_height = 21 * style.em
    bands = min(-(-len(names) // columns), int((PAGE_HEIGHT - 3 * style.line) / row_height))
    columns = min(columns, -(-len(names) // bands))
    curves = curves[curves["covariate"].isin(names[: bands * columns])]
    figure = style.figure(bands * row_height + 3 * style.line)
    grid, width = figure.add_gridspec(2 * bands, columns), style.width / columns - 4 * style.em
    limits, tops = curves.groupby("response").agg({"low": "min", "high": "max"}), []
    for k, (_, of_covariate) in enumerate(curves.groupby("covariate", sort=False)):
        band, column = divmod(k, columns)
        for place, (response, title) in enumerate(_RESPONSES.items()):
            panel = figure.add_subplot(grid[2 * band + place, column])
            rows = of_covariate[of_covariate["response"] == response]
            _curve(panel, rows, COLOURS[place], style)
            low, high = limits.loc[response]
            panel.set_ylim(low - 0.05 * (high - low), high + 0.05 * (high - low))
            panel.locator_params(axis="y", nbins=4)
            panel.tick_params(labelleft=not column, labelbottom=bool(place))
            panel.set_ylabel("" if column else title.replace(" per ", " per\n"))
            panel.set_xlabel(_folded(rows["label"].iloc[0], style, width, 3) if place else "")
            tops += [panel] * (not place)
    letter_panels(tops)
    caption = (
        "What the reference observer would record if every session had one value of a "
        "covariate, according to the community model, with 95% intervals. Only insects that are "
        "common enough to be modelled count. Connectance is the share of plant-insect pairs "
        f"seen in {curves['effort'].iloc[0]} sessions on each plant. The covariates that explain "
        "most come first, and a curve spans the middle 95% of the sessions. The other covariates "
        "keep their values, so an end of a "
        "curve may pair conditions that seldom meet. These are associations."
    )
    return Plate(figure, curves, caption)


def _most_affected(covariates: Sequence[pd.DataFrame]) -> list[str]:
    """The first each way for every covariate, then the second, and so on."""
    ranked = [most_affected(rows, sign) for rows in covariates for sign in (-1, 1)]
    places = pd.concat(rows["taxon"].reset_index(drop=True) for rows in ranked)
    return list(places.sort_index(kind="stable").unique())


def _named_rows(
    leading: Sequence[str], groups: pd.Series, sessions: pd.Series, rank: str, room: int
) -> pd.DataFrame:
    """As many of the `leading` insects as fit, under their groups. Common groups fill up."""
    insects = list(leading[:_MOST_INSECTS])
    while len(insects) + groups[insects].nunique() > room:
        insects.pop()
    by_size = sessions.groupby(groups).sum().sort_values(ascending=False, kind="stable").index
    needed = set(groups[insects])
    spare = max(min(_MOST_GROUPS, room - len(insects)) - len(needed), 0)
    others = [group for group in by_size if group not in needed][:spare]
    rows = []
    for group in by_size[by_size.isin([*needed, *others])]:
        rows += [(group, rank, group)]
        rows += [(name, "insect", group) for name in insects if groups[name] == group]
    return pd.DataFrame(rows, columns=["taxon", "rank", "group"])


def _scale_in_percent(panels: Sequence[Axes], rows: pd.DataFrame, ticks_each_way: int) -> None:
    """Positions stay in log odds, with zero in the middle, so a halving is as far as a doubling."""
    reach = 1.05 * max(rows[["low", "high"]].abs().max(axis=None), 0.012)
    within = max(int(np.searchsorted(np.log(_RATIOS), 0.9 * reach)), 1)
    ratios = _RATIOS[:within][-ticks_each_way:]
    changes = sorted(round(100 * ratio - 100) for ratio in [*1 / ratios, 1, *ratios])
    for panel in panels:
        panel.set_xticks(
            np.log1p(np.divide(changes, 100)), [signed(c) if c else "0" for c in changes]
        )
        panel.set_xlim(-reach, reach)


def _forest(panel: Axes, rows: pd.DataFrame, colours: list[str]) -> None:
    y, edges = np.arange(len(rows)), to_rgba_array(colours)
    clear = rows["clear"].eq(True).to_numpy()
    faces, single = np.where(clear[:, None], edges, 1.0), (rows["rank"] == "insect").to_numpy()
    panel.axvline(0, color=GREY, linewidth=0.6, zorder=0)
    panel.hlines(y, rows["low"], rows["high"], colours, linewidth=0.8)
    for some, marker, size in ((single, "o", 9), (~single, "D", 14)):
        x = rows["effect"].to_numpy()[some]
        look = {"facecolors": faces[some], "edgecolors": edges[some], "linewidths": 0.7}
        panel.scatter(x, y[some], size, marker=marker, zorder=3, **look)


def _curve(panel: Axes, rows: pd.DataFrame, colour: str, style: Style) -> None:
    if rows["at"].notna().all():
        panel.fill_between(rows["at"], rows["low"], rows["high"], color=colour, alpha=0.25, lw=0)
        panel.plot(rows["at"], rows["value"], color=colour)
        panel.locator_params(axis="x", nbins=3)
        return
    x = np.arange(len(rows))
    panel.vlines(x, rows["low"], rows["high"], colour)
    panel.plot(x, rows["value"], "o", color=colour)
    levels = [text_of(clipped(level, style, 6 * style.em)) for level in rows["level"]]
    panel.set_xticks(x, levels, rotation=90)
    panel.set_xlim(-0.5, len(rows) - 0.5)


def _folded(text: str, style: Style, width: float, most: int) -> str:
    """On at most so many lines of `width` inches. The last loses its middle if it must."""
    per_line = max(int(len(text) * width / max(style.text_width(text), 1e-9)), 4)
    lines = textwrap.wrap(re.sub(r"(?<=\d) (?=k?m\b)", "\N{NO-BREAK SPACE}", text), per_line)
    lines[most - 1 :] = [" ".join(lines[most - 1 :])]
    return "\n".join(text_of(clipped(line, style, 1.1 * width)) for line in lines if line)
