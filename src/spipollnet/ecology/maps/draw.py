"""Insects per session and how sure that is, above the maps of single insects."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import ListedColormap, LogNorm, Normalize
from matplotlib.ticker import MaxNLocator

from spipollnet.drawing.atlas.panel import MapPanel
from spipollnet.drawing.atlas.view import View
from spipollnet.drawing.choice import commonest, in_words, shown
from spipollnet.drawing.lettering import plain
from spipollnet.drawing.names import fitted
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.scales import Scale, ink
from spipollnet.drawing.sheet import PAD, Sheet, colour_bar_height, top_margin
from spipollnet.drawing.style import PAGE_HEIGHT, Style, panel_letter
from spipollnet.ecology.maps.limits import VAGUE_FROM

_GAP, _TALLEST = 0.1, 3.0
_PANEL_IN_FONT_SIZES = 15
_ROWS, _MOST_COLUMNS = 2, 4
_DOUBT = ListedColormap(colormaps["Purples"](np.linspace(0.15, 1, 64)))


def maps(style: Style, cells: pd.DataFrame, insects: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    if "reason" in cells:
        return nothing_to_draw(style, cells["reason"].iloc[0], cells.head(0))
    view, left = View.of(cells), PAD + style.text_width("00°N") + style.em / 3
    shape, room = view.size[1] / view.size[0], style.width - left - PAD
    scales = (
        _linear("Insect taxa per session", cells["insects_per_session"], style),
        _ratios(cells["high_over_low"]),
    )
    slot = (room - _GAP) / 2
    large = min(slot, _TALLEST / shape)
    bar = max(colour_bar_height(scale, slot, style) for scale in scales)
    head = top_margin(style) + 2.4 * style.line + large * shape + bar + _GAP

    columns = int(np.clip(room // (_PANEL_IN_FONT_SIZES * style.em), 2, _MOST_COLUMNS))
    pitch = (room + _GAP) / columns
    small = min(pitch - _GAP, _TALLEST / shape)
    row_height = 3.2 * style.line + small * shape + 0.08 + PAD + _GAP / 2
    chosen, rows = shown(taxa, "insect", style), int((PAGE_HEIGHT - head) / row_height)
    is_asked = style.settings.insects or style.settings.top_insects
    chosen = commonest(
        chosen, chosen["sessions"], columns * (rows if is_asked else min(rows, _ROWS))
    )
    sheet = Sheet(style.width, head + -(-len(chosen) // columns) * row_height, style)

    top = top_margin(style) + style.line
    titles = {"insects_per_session": "All insects", "high_over_low": "Uncertainty"}
    for k, ((column, title), scale) in enumerate(zip(titles.items(), scales, strict=True)):
        panel = MapPanel(sheet, view, left + k * (slot + _GAP), top, large)
        sheet.write(
            panel.left, top - 0.6 * style.line, plain(f"{panel_letter(k)}  {title}", "bold")
        )
        panel.fill(scale.colours_of(cells[column].to_numpy()))
        panel.graticule(name_parallels=k == 0)
        sheet.colour_bar(panel.left, top + panel.height + 1.4 * style.line, large, scale)
    if large > 22 * style.em:
        panel.scale_bar(panel.left + large, top - 0.6 * style.line)

    drawn = insects[insects["insect"].isin(chosen.index)].astype({"insect": str})
    names = fitted(chosen.index, "insect", style, pitch - _GAP - 2 * style.em)
    for k, name in enumerate(chosen.index):
        own, top = drawn[drawn["insect"] == name], head + k // columns * row_height + style.line
        panel = MapPanel(sheet, view, left + k % columns * pitch, top, small)
        letter = plain(f"{panel_letter(k + 2)}  ", "bold")
        sheet.write(panel.left, top - 0.6 * style.line, letter + names[name])
        scale = _linear("Chance (%)", 100 * own["probability"], style)
        panel.fill(scale.colours_of(100 * own["probability"].to_numpy()))
        panel.dot(own["high_over_low"].to_numpy() > VAGUE_FROM)
        sheet.colour_bar(panel.left, top + panel.height + 0.2 * style.line, small, scale)

    of_insects = (
        f"({'c' if len(chosen) == 1 else f'c–{panel_letter(len(chosen) + 1)}'}) The chance of a "
        f"record in one session, for {in_words(chosen, taxa, 'insect', style)}, each on its own "
        f"scale. Dots mark cells whose 95% interval ends over {VAGUE_FROM} times as high as it "
        "starts. "
    )
    caption = (
        "What the reference observer would record at an average site, on the same plants and days "
        "everywhere. (a) Insect taxa per session, among those common enough to be modelled. (b) "
        "The high end of its 95% interval over the low end: darker is less sure. "
        f"{of_insects * bool(len(chosen))}Cells are {cells['degrees'].iloc[0]:g}° wide. Grey land "
        "has too few sessions nearby, or no weather or land cover. This is "
        "the chance of a record, and not abundance or a range. Lambert azimuthal equal-area "
        "projection; coasts and borders from Natural Earth."
    )
    table = pd.concat([cells, drawn], ignore_index=True)
    return Plate(sheet.figure, table, caption)


def _linear(label: str, values: pd.Series, style: Style) -> Scale:
    """It spans a third of its top or more, lest slight differences look large."""
    least, most = values.min(), max(values.max(), 1e-6)
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(min(least, most * 2 / 3), most)
    return Scale(label, ink(style), Normalize(ticks[0], ticks[-1]), {t: f"{t:.3g}" for t in ticks})


def _ratios(values: pd.Series) -> Scale:
    steps = np.array([1, 1.5, 2, 3, 5, 10, 30, 100])
    ticks = steps[: max(np.searchsorted(steps, values.max()), 1) + 1]
    label = "95% interval: high ÷ low"
    return Scale(label, _DOUBT, LogNorm(1, ticks[-1]), {t: f"{t:g}" for t in ticks})
