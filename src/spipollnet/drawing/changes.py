"""Heatmaps of changes, in which those that are not clear may be grey."""

from collections.abc import Mapping

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.colors import AsinhNorm, Colormap

from spipollnet.drawing.choice import in_words, rank_of, shown
from spipollnet.drawing.grouped import Panel, grouped_heatmaps
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.scales import (
    Scale,
    matrices,
    rounded_up,
)
from spipollnet.drawing.style import GREY, Style
from spipollnet.prose import listed, signed

_NAMED = 3
_UNITS = {
    "probability": ("chance", " (percentage points)", 100),
    "percentile": ("percentile", "", 1),
}
"""For each `scale` of a table: what changes, its unit as drawn, and the factor to that unit."""
_UNTESTED = ", or if too few observers, or a change in how the insect is named, leave it in doubt"


def change_maps(
    style: Style,
    changes: pd.DataFrame,
    taxa: pd.DataFrame,
    titles: Mapping[str, str],
    caption: str,
    noises: Mapping[str, str],
    *,
    only_clear: bool = True,
) -> Plate:
    """`noises` says, for each `scale`, what could give a change that is not clear."""
    plants, insects = shown(taxa, "plant", style), shown(taxa, "insect", style)
    changes = changes[changes["plant"].isin(plants.index) & changes["insect"].isin(insects.index)]
    changes = changes.reset_index(drop=True)
    if changes.empty:
        return nothing_to_draw(style, "None of the chosen taxa is in this comparison.", changes)
    layout = layout_in_words(plants, insects, taxa, style)
    plants = plants[plants.index.isin(changes["plant"].unique())]
    if absent := len(shown(taxa, "plant", style)) - len(plants):
        layout += f" Plants with too few sessions to compare ({absent}) are left out."
    untested = (
        changes["reason"].notna() & changes["reason"].ne("") if "reason" in changes else False
    )
    is_unclear = (changes["change"].abs() <= changes["noise"].astype(float)) | untested
    factor = changes["scale"].map({unit: factor for unit, (*_, factor) in _UNITS.items()})
    drawn = changes.assign(value=(factor * changes["change"]).mask(is_unclear & only_clear))
    colours, panels = mpl.colormaps["RdBu_r"].with_extremes(bad=GREY), []
    for unit, rows in drawn.groupby("scale", sort=False):
        what, written, times = _UNITS[unit]
        largest = rows["value"] if rows["value"].count() else times * rows["change"]
        label = f"Change in {what}{written}"
        if rows["value"].isna().any():
            label += "; grey: not clear"
            caption += f" A change in {what} is grey if it lies within the 95% interval of what "
            caption += f"{noises[unit]} could give{_UNTESTED * bool(np.any(untested))}"
            caption += "." if rows["value"].count() else ": here, that is every one."
        elif rows["noise"].isna().all():
            caption += f" Changes in {what} are not tested, and {noises[unit]} may give them."
        elif not only_clear:
            beyond = (~is_unclear[rows.index]).sum()
            caption += (
                f" Of the {len(rows):,} changes in {what}, {f'{beyond:,}' if beyond else 'none'} "
                f"{'are' if beyond > 1 else 'is'} larger than {noises[unit]} could give, so read "
                "the pattern and not single cells."
            )
        scale = _scale(label, colours, rounded_up(largest.abs().max()))
        panels += [
            Panel(titles.get(name, name), cells.reindex(plants.index, columns=insects.index), scale)
            for name, cells in matrices(rows, "comparison").items()
        ]
    caption += " Red is a rise and blue a fall, on a scale that is stretched near zero."
    caption = " ".join([caption, *_largest(drawn, len(panels) > 1) * only_clear, layout])
    return Plate(grouped_heatmaps(panels, plants, insects, style), changes, caption)


def _scale(label: str, colours: Colormap, top: float) -> Scale:
    """Most changes are a small part of the largest, and would be white on an even scale."""
    ticks = {at: signed(at, "g") if at else "0" for at in top * np.array([-1, -0.1, 0, 0.1, 1])}
    return Scale(label, colours, AsinhNorm(top / 30, -top, top), ticks)


def _largest(drawn: pd.DataFrame, lettered: bool) -> list[str]:
    """The first panel's clearest changes by name, since its columns are seldom named."""
    is_first = drawn["comparison"] == drawn["comparison"].iloc[0]
    first = drawn[is_first].dropna(subset=["value", "noise"])
    pairs = [
        f"{row.insect} on {row.plant} ({signed(row.value, '.1f')})"
        for row in first.sort_values("value", key=abs, ascending=False).itertuples()
    ]
    opening = f"Clear changes{' in (a)' * lettered}, the largest first"
    return [f"{opening}: {listed(pairs, _NAMED)}."] * bool(pairs)


def layout_in_words(
    plants: pd.DataFrame, insects: pd.DataFrame, taxa: pd.DataFrame, style: Style
) -> str:
    return (
        f"Rows are {in_words(plants, taxa, 'plant', style)}, grouped by {rank_of(plants)}, and "
        f"columns are {in_words(insects, taxa, 'insect', style)}, grouped by {rank_of(insects)}. "
        f"Bars on the right give each plant's sessions."
    )
