"""A network with every taxon named, over as many pages as that takes."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from spipollnet.config.catalogue import title_of
from spipollnet.figures.grouped import shortened
from spipollnet.figures.scales import arranged, model_networks, model_scales, side_by_side
from spipollnet.figures.sheet import PAD, Scale, Sheet, colour_bar_height
from spipollnet.figures.style import Style
from spipollnet.survey.names import parse_name

CAPTION = (
    "The network with every taxon named: insects in rows and plants in columns. An order "
    "or family is named where it starts, and the colour bar says what the numbers mean."
)

_PAGE_HEIGHT = 9.7
_LEAST_WIDTH = 7.2
_LONGEST_INSECT, _LONGEST_PLANT = 90, 30
_ABOVE_GENUS = r"[A-Z][a-z]+(?:idae|inae|ini|oidea|ptera|aceae)\b"
_NOT_EPITHET = r"(?:spp?|et|and|ou|autres|agg|cf|des?|du)\b"
_SCIENTIFIC = re.compile(
    rf"(?!{_ABOVE_GENUS})([A-Z][a-z]+\b(?: (?!{_NOT_EPITHET})[a-z-]{{3,}}\b)*)"
)


def styled_runs(name: str) -> list[tuple[str, bool]]:
    """The parts of a name, each with whether it is a genus or species and so set in italics."""
    common, bracket, label = name.rpartition("(") if name.endswith(")") else ("", "", name)
    if not bracket and re.match(r"(Les?|La) |L'", name):
        return [(name, False)]
    parts = _SCIENTIFIC.split(label)
    parts[0] = common + bracket + parts[0]
    return [(part, k % 2 == 1) for k, part in enumerate(parts) if part]


def save_named_heatmap(
    style: Style, model: str, cells: pd.DataFrame, taxa: pd.DataFrame, path: str
) -> pd.DataFrame:
    """Writes a PDF, and returns its source table."""
    networks = model_networks(cells)
    scale = model_scales(networks, style)[model]
    with PdfPages(path, metadata={"CreationDate": None}) as document:
        for page in named_pages(style, model, networks[model], scale, taxa):
            document.savefig(page)
    plants, insects = arranged(taxa, "plant", style), arranged(taxa, "insect", style)
    return side_by_side({model: networks[model]}, plants, insects)


def named_pages(
    style: Style, model: str, network: pd.DataFrame, scale: Scale, taxa: pd.DataFrame
) -> Iterator[Figure]:
    """Insects run down the page, as their names are long."""
    plants, insects = arranged(taxa, "plant", style), arranged(taxa, "insect", style)
    labels = {name: styled_runs(shortened(name, _LONGEST_INSECT)) for name in insects.index}
    left = PAD + max(
        sum(style.text_width(t, italic=i) for t, i in runs) for runs in labels.values()
    )
    right = max(style.text_width(group) for group in insects["group"].unique()) + 2 * PAD
    width = max(style.width, _LEAST_WIDTH, left + right + 2.5)
    above = max(
        style.text_width(shortened(name, _LONGEST_PLANT), italic=True) for name in plants.index
    )
    top = above + 3 * PAD + 2 * style.line
    under = max(style.text_width(group) for group in plants["group"].unique()) + 2 * PAD
    bottom = under + colour_bar_height(scale, width - 2 * PAD, style)
    row_pages = _pages(insects, (_PAGE_HEIGHT - top - bottom) / style.line)
    column_pages = _pages(plants, (width - left - right - PAD) / style.line)
    for number, (rows, columns) in enumerate(
        ((r, c) for r in row_pages for c in column_pages), start=1
    ):
        sheet = Sheet(width, top + len(rows) * style.line + bottom, style)
        title = f"{title_of(model)}, page {number} of {len(row_pages) * len(column_pages)}"
        sheet.text(width - PAD, PAD, title, ha="right", va="top", weight="bold")
        _draw_page(
            sheet,
            network.loc[columns.index, rows.index].T,
            scale,
            rows,
            columns,
            (left + PAD, top),
            labels,
        )
        sheet.colour_bar(PAD, top + len(rows) * style.line + under, width - 2 * PAD, scale)
        yield sheet.figure


def _pages(taxa: pd.DataFrame, room: float) -> list[pd.DataFrame]:
    count = -(-len(taxa) // max(int(room), 1))
    return [taxa.iloc[part] for part in np.array_split(np.arange(len(taxa)), count)]


def _draw_page(
    sheet: Sheet,
    cells: pd.DataFrame,
    scale: Scale,
    insects: pd.DataFrame,
    plants: pd.DataFrame,
    corner: tuple[float, float],
    labels: dict[str, list[tuple[str, bool]]],
) -> None:
    (left, top), style = corner, sheet.style
    width, height = len(plants) * style.line, len(insects) * style.line
    axes = sheet.heatmap((left, top, width, height), cells, scale)
    for k, (name, opens) in enumerate((~insects["group"].duplicated()).items()):
        x, baseline = left - PAD / 2, top + (k + 0.78) * style.line
        for text, italic in reversed(labels[name]):
            x -= style.text_width(text, italic=italic)
            sheet.text(x, baseline, text, style="italic" if italic else "normal")
        if opens:
            axes.axhline(k - 0.5, color="white", linewidth=0.8)
            sheet.text(left + width + PAD / 2, baseline, insects.at[name, "group"])
    for k, (name, opens) in enumerate((~plants["group"].duplicated()).items()):
        x, upright = left + (k + 0.5) * style.line, {"rotation": 90, "ha": "center"}
        sheet.text(
            x,
            top - PAD / 2,
            shortened(name, _LONGEST_PLANT),
            va="bottom",
            style="italic" if parse_name(name, "plant").genus else "normal",
            **upright,
        )
        if opens:
            axes.axvline(k - 0.5, color="white", linewidth=0.8)
            sheet.text(x, top + height + PAD / 2, plants.at[name, "group"], va="top", **upright)
