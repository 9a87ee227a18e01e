"""Which insects novices miss, and what correcting for that changes."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from spipollnet.config.catalogue import MODELS, title_of
from spipollnet.drawing.captions import in_prose
from spipollnet.drawing.changes import change_maps
from spipollnet.drawing.choice import arranged, rank_of, top_of
from spipollnet.drawing.lettering import text_of
from spipollnet.drawing.names import clipped, name_taxa
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.sheet import wrapped
from spipollnet.drawing.style import (
    COLOURS,
    GREY,
    PAGE_HEIGHT,
    Style,
    letter_panels,
    log_scale,
)
from spipollnet.evaluation.advice import Advice
from spipollnet.prose import counted

_USUALLY_NAMED, _ALL_NAMED_UP_TO, _MOST_CONTRARY, _MOST_GROUPS = 20, 40, 3, 10
_ROW, _BAND, _MARGINS = 1.0, 1.8, 14
"""In lines: for a named insect, for a group, and for all that is not data."""
_KINDS = {
    "Missed by novices": ("o", COLOURS[1]),
    "Recorded more by novices": ("s", COLOURS[0]),
    "No clear difference": ("D", "#888888"),
}


def experience(style: Style, responses: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    """Those missed most are named. If that is not all of them, a second panel has the rest."""
    if responses.empty:
        why = "Too few observers, or no spread of experience, to measure its effect."
        return nothing_to_draw(style, why, responses)
    insects = arranged(taxa, "insect", style)
    responses = responses[responses["insect"].isin(insects.index)]
    rows = responses.assign(
        group=responses["insect"].map(insects["group"]),
        kind=np.select([~responses["clear"], responses["odds_ratio"] > 1], [2, 0], 1),
    )
    groups = list(insects["group"].unique()[:_MOST_GROUPS])
    room = int((PAGE_HEIGHT / style.line - _MARGINS - _BAND * len(groups)) / _ROW) - _MOST_CONTRARY
    usual = len(rows) if len(rows) <= min(_ALL_NAMED_UP_TO, room) else _USUALLY_NAMED
    # By the low end, or rare insects with wild estimates would lead.
    ranked = rows.assign(missed=rows["kind"] == 0).sort_values(["missed", "low"], ascending=False)
    missed = rows.loc[ranked.index[: min(top_of("insect", style) or usual, room)]]
    contrary = rows.drop(missed.index).query("kind == 1").nsmallest(_MOST_CONTRARY, "high")
    named = pd.concat([missed, contrary]).sort_values("odds_ratio", ascending=False)
    heights = [_ROW * len(named), _BAND * len(groups)][: 1 + (len(named) < len(rows))]
    figure = style.figure((sum(heights) + 3 + 3.5 * len(heights)) * style.line)
    axes = list(figure.subplots(len(heights), height_ratios=heights, squeeze=False)[:, 0])
    _named(axes[0], named, style)
    if len(axes) > 1:
        _by_group(axes[1], rows, groups, style)
    for panel in axes:
        panel.axvline(1, color="black", linewidth=0.5, zorder=1)
        panel.set_xlim(min(rows["odds_ratio"].min(), 1) / 1.5, max(rows["odds_ratio"].max(), 1) * 2)
        log_scale(panel, "x")
    title = wrapped("Odds ratio per tenfold experience", style, 0.45 * style.width)
    axes[-1].set_xlabel("\n".join(map(text_of, title)))
    letter_panels(axes)
    for kind, (label, (marker, colour)) in enumerate(_KINDS.items()):
        if kind in rows["kind"].to_numpy():
            axes[0].plot([], [], marker, color=colour, label=label)
    style.legend(figure, axes[0])
    return Plate(
        figure, responses, _caption(rows, named, len(contrary), groups, rank_of(insects), axes[0])
    )


def _named(axes: Axes, rows: pd.DataFrame, style: Style) -> None:
    rows = rows.assign(y=np.arange(len(rows)))
    colours = np.array([colour for _, colour in _KINDS.values()])[rows["kind"]]
    axes.hlines(rows["y"], rows["low"], rows["high"], list(colours), linewidth=0.8)
    _points(axes, rows, 2.8)
    width = min(0.52 * style.width, 30 * style.em)
    name_taxa(axes, list(rows["insect"]), "insect", style, width=width)


def _by_group(axes: Axes, rows: pd.DataFrame, groups: list[str], style: Style) -> None:
    """Each group's taxa climb through its band, so that none hides another."""
    rows = rows[rows["group"].isin(groups)]
    ratios = rows.groupby("group")["odds_ratio"]
    within = (ratios.rank(method="first") - 0.5) / ratios.transform("size") - 0.5
    size = 1.6 if len(rows) > 150 else 2.2
    _points(axes, rows.assign(y=rows["group"].map(groups.index) - 0.8 * within), size)
    for edge in range(1, len(groups)):
        axes.axhline(edge - 0.5, color=GREY, linewidth=0.4)
    axes.set_yticks(range(len(groups)), [text_of(clipped(g, style, 14 * style.em)) for g in groups])
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(groups) - 0.5, -0.5)


def _points(axes: Axes, rows: pd.DataFrame, size: float) -> None:
    for kind, (marker, colour) in enumerate(_KINDS.values()):
        some = rows[rows["kind"] == kind]
        axes.plot(some["odds_ratio"], some["y"], marker, color=colour, markersize=size, mew=0)


def _caption(
    rows: pd.DataFrame, named: pd.DataFrame, contrary: int, groups: list[str], rank: str, axes: Axes
) -> str:
    model, (left, right) = rows["model"].iloc[0], axes.get_xlim()
    is_cut = (named["low"] < left).any() or (named["high"] > right).any()
    lines = "Lines are 95% intervals" + ", cut at the frame" * bool(is_cut) + "."
    if len(named) < len(rows):
        every = (
            f"All {len(rows):,} insects, by {rank}"
            if rows["group"].isin(groups).all()
            else f"The insects of {len(groups)} of the {rows['group'].nunique()} groups"
        )
        others = f", and {contrary} that novices clearly record more" * bool(contrary)
        lines = (
            f"(a) The {counted(len(named) - contrary, 'insect')} with the strongest sign of being "
            f"missed, as their intervals start highest{others}. {lines} (b) {every}."
        )
    return (
        f"Which insects novices miss, according to {in_prose(model)}. The odds ratio is the factor "
        "by which an insect's odds of being recorded change when the observer has done ten times "
        f"as many sessions, on the same plant and in the same conditions. {lines} A difference "
        "is clear if it stands without any one observer, project or year, and is unlikely to be "
        "chance among so many insects."
    )


def difference(
    style: Style, changes: pd.DataFrame, taxa: pd.DataFrame, verdict: pd.DataFrame
) -> Plate:
    """The advised model comes first."""
    if changes.empty:
        return nothing_to_draw(
            style, "No corrected model is listed beside an uncorrected one.", changes
        )
    kinds = {
        name: MODELS[name] for name in Advice.of(verdict).ranked(changes["comparison"].unique())
    }
    changes = pd.concat(changes[changes["comparison"] == name] for name in kinds)
    titles = {
        name: f"{kind.title} minus {title_of(kind.corrects)}" if kind.corrects else kind.title
        for name, kind in kinds.items()
    }
    sentences = {
        "probability": "A change in the chance of a record is the model's chance for the reference "
        "observer, less its chance for those who really made the sessions.",
        "percentile": "Models of scores share no scale, so their change is in a pair's percentile "
        "among all pairs.",
    }
    caption = " ".join(
        [
            "What correcting for the observers' experience changes in the plant-insect network.",
            *(sentences[unit] for unit in changes["scale"].unique()),
        ]
    )
    noise = {"probability": "the luck of sampling", "percentile": "refitting alone"}
    # A correction is what a model does and no finding, so its small changes are drawn too.
    return change_maps(style, changes, taxa, titles, caption, noise, only_clear=False)
