"""The networks, and the changes between them."""

from collections.abc import Mapping

import matplotlib as mpl
import pandas as pd
from matplotlib.colors import BoundaryNorm, ListedColormap, Normalize

from spipollnet.config.catalogue import MODELS, cell_meaning, giving_probabilities, title_of
from spipollnet.figures.grouped import Panel, grouped_heatmaps
from spipollnet.figures.plate import Plate, nothing_to_draw
from spipollnet.figures.scales import (
    arranged,
    matrices,
    model_networks,
    model_scales,
    rank_of,
    rounded_up,
    side_by_side,
)
from spipollnet.figures.sheet import Scale
from spipollnet.figures.style import GREY, Style


def heatmap(style: Style, cells: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    """The paper's Figure 3."""
    networks = model_networks(cells)
    caption = (
        "The plant-insect network of each model, P̃ᵀB̂, averaged over fits on all links. "
        f"{_layout(taxa, style)} {_meaning(networks)}"
    )
    return _plate(style, networks, model_scales(networks, style), taxa, caption)


def heatmap_orders(style: Style, order_cells: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    networks = model_networks(order_cells)
    plants, insects = arranged(taxa, "plant", style), arranged(taxa, "insect", style)
    groups = pd.concat([plants, insects]).groupby(["side", "group", "rank"], sort=False)
    whole = Style(style.settings.model_copy(update={"plants": [], "insects": []}), style.simulated)
    caption = (
        f"The mean cell for each plant {rank_of(plants)} (rows) and insect {rank_of(insects)} "
        f"(columns). The margin gives the sessions. {_meaning(networks)}"
    )
    sums = groups["sessions"].sum().reset_index()
    taxa = sums.assign(taxon=sums["group"])
    return _plate(whole, networks, model_scales(networks, style), taxa, caption)


def observed(style: Style, cells: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    """The paper's Figure 9."""
    scale = Scale(
        cell_meaning("observed"),
        ListedColormap(["#e6e6e6", "#222222"]),
        BoundaryNorm([-0.5, 0.5, 1.5], 2),
        [0, 1],
    )
    network = matrices(cells)
    return _plate(
        style,
        network,
        {"observed": scale},
        taxa,
        f"The observed network, B′. {_layout(taxa, style)}",
    )


def difference(style: Style, changes: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    if changes.empty:
        return nothing_to_draw(
            style, "No corrected model is listed beside an uncorrected one.", changes
        )
    kinds = {name: MODELS[name] for name in changes["comparison"].unique()}
    titles = {
        name: f"{kind.title} minus {title_of(kind.corrects)}"
        if kind.corrects
        else f"{kind.adjective.capitalize()} minus as recorded"
        for name, kind in kinds.items()
    }
    sentences = {
        "probability": "Probabilities at the reference experience are compared with the same "
        "model's at each observer's own experience; grey cells change by less than 1.96 standard "
        "errors of a frequency over that plant's sessions, seeds included.",
        "percentile": "Scores are compared in percentile ranks; grey cells change by less than "
        "1.96 standard errors over seeds.",
    }
    caption = " ".join(["What each correction changes.", *changes["scale"].map(sentences).unique()])
    return _changes(style, changes, taxa, titles, caption)


def periods(style: Style, changes: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    caption = (
        "Change between periods in the chance of a record, at equal effort and equal experience. "
        "Each period keeps its own places, dates and weather. Grey cells change by less than 1.96 "
        "standard errors of the two frequencies, with sessions clustered by observer."
    )
    return _changes(style, changes, taxa, {}, caption)


def _layout(taxa: pd.DataFrame, style: Style) -> str:
    plants, insects = (rank_of(arranged(taxa, side, style)) for side in ("plant", "insect"))
    return (
        f"Rows are plants, grouped by {plants}, and columns are insects, grouped by {insects}. The "
        "margin gives the sessions on each plant."
    )


def _meaning(networks: Mapping[str, pd.DataFrame]) -> str:
    chances, sentences = giving_probabilities(networks), []
    if len(chances) < len(networks):
        sentences.append("Scores share one colour scale, and are not probabilities.")
    if chances:
        sentences.append(
            f"A cell of the {' or '.join(MODELS[name].adjective for name in chances)} model is the "
            "chance that an observer at its reference experience records the insect in one session "
            "on the plant (square-root colour scale)."
        )
    return " ".join(sentences)


def _plate(
    style: Style,
    networks: Mapping[str, pd.DataFrame],
    scales: Mapping[str, Scale],
    taxa: pd.DataFrame,
    caption: str,
) -> Plate:
    plants, insects = arranged(taxa, "plant", style), arranged(taxa, "insect", style)
    panels = [Panel(title_of(name), cells, scales[name]) for name, cells in networks.items()]
    table = side_by_side(networks, plants, insects)
    return Plate(grouped_heatmaps(panels, plants, insects, style), table, caption)


def _changes(
    style: Style, changes: pd.DataFrame, taxa: pd.DataFrame, titles: Mapping[str, str], caption: str
) -> Plate:
    plants, insects = arranged(taxa, "plant", style), arranged(taxa, "insect", style)
    plants = plants[plants.index.isin(changes["plant"])]
    if plants.empty:
        return nothing_to_draw(style, "None of figures.plants is in this comparison.", changes)
    changes = changes[changes["plant"].isin(plants.index) & changes["insect"].isin(insects.index)]
    shown = changes.assign(
        value=changes["change"].mask(changes["change"].abs() <= changes["noise"])
    )
    colours = mpl.colormaps["RdBu_r"].with_extremes(bad=GREY)
    panels = []
    for unit, rows in shown.groupby("scale", sort=False):
        top = rounded_up(rows["value"].abs().max())
        noise = "grey: within noise" if rows["noise"].notna().any() else "noise unknown: one fit"
        scale = Scale(f"Change in {unit} ({noise})", colours, Normalize(-top, top), [-top, 0, top])
        panels += [
            Panel(titles.get(name, name), cells, scale)
            for name, cells in matrices(rows, "comparison").items()
        ]
    return Plate(
        grouped_heatmaps(panels, plants, insects, style),
        changes,
        f"{caption} {_layout(taxa, style)}",
    )
