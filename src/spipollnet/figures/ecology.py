"""Responses of the insects, and indices of the network."""

from typing import Any

import numpy as np
import pandas as pd

from spipollnet.config.catalogue import title_of
from spipollnet.figures.grouped import LONGEST_ORDER, shortened
from spipollnet.figures.plate import Plate, nothing_to_draw
from spipollnet.figures.scales import arranged, rank_of
from spipollnet.figures.style import COLOURS, GREY, MARKERS, Style, log_scale, name_rows

INDEX_NAMES = {
    "connectance": "Connectance",
    "nodf": "NODF",
    "weighted_nodf": "Weighted NODF",
    "h2": "H2′",
    "modularity": "Modularity",
}
_MOST_ORDERS = 14


def experience(style: Style, responses: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    if responses.empty:
        return nothing_to_draw(
            style,
            "Too few observers, or no spread of experience, to measure its effect.",
            responses,
        )
    insects = arranged(taxa, "insect", style)
    responses = responses[responses["insect"].isin(insects.index)]
    # Each group gets a band as tall as its taxa need, and never less than its label.
    group = responses["insect"].map(insects["group"])
    bands = {g: responses[group == g].sort_values("odds_ratio") for g in insects["group"].unique()}
    heights = np.array(
        [
            max(4.5 * len(band) / max(len(responses), 150), 1.6 * style.line)
            for band in bands.values()
        ]
    )
    edges = np.concatenate([[0], heights.cumsum()])
    figure, (axes,) = style.panels(1, 1, edges[-1] + 0.8)
    places = [
        top + height * (np.arange(len(band)) + 1) / (len(band) + 1)
        for band, top, height in zip(bands.values(), edges, heights, strict=False)
    ]
    rows = pd.concat(bands.values()).assign(y=np.concatenate(places))
    kinds = {
        "Missed by novices": (rows["low"] > 1, COLOURS[1]),
        "Recorded more by novices": (rows["high"] < 1, COLOURS[0]),
        "Interval includes 1": ((rows["low"] <= 1) & (rows["high"] >= 1), "#888888"),
    }
    for marker, (label, (chosen, colour)) in zip(MARKERS, kinds.items(), strict=False):
        some = rows[chosen]
        axes.hlines(some["y"], some["low"], some["high"], colour, linewidth=0.35, alpha=0.7)
        axes.plot(some["odds_ratio"], some["y"], marker, color=colour, markersize=1.3, label=label)
    limits = min(rows["odds_ratio"].min() / 1.6, 0.45), max(rows["odds_ratio"].max() * 1.6, 2.2)
    axes.hlines(edges[1:-1], *limits, GREY, linewidth=0.4)
    axes.axvline(1, color="black", linewidth=0.5)
    axes.set_yticks(
        (edges[:-1] + edges[1:]) / 2, [shortened(order, LONGEST_ORDER) for order in bands]
    )
    axes.set(ylim=(edges[-1], 0), xlim=limits, xlabel="Odds ratio per tenfold experience")
    log_scale(axes, "x")
    style.legend(figure, axes)
    caption = (
        "Which insects novices miss. Each line is a taxon: the factor by which its odds of being "
        "recorded change with ten times the participations, given the covariates, with a 95% "
        "interval that allows for clustering by observer. Intervals are cut at the frame, and "
        "not corrected for their number."
    )
    return Plate(figure, responses, caption)


def phenology(style: Style, responses: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    insects = arranged(taxa, "insect", style)
    orders, rank = (
        insects.groupby("group")["sessions"].sum().nlargest(_MOST_ORDERS).index,
        rank_of(insects),
    )
    covariates = responses.groupby("covariate")
    figure, axes = style.panels(covariates.ngroups, 2, 2.6)
    for panel, (_, rows) in zip(axes, covariates, strict=True):
        for k, order in enumerate(orders):
            curve, colour = rows[rows[f"insect_{rank}"] == order], COLOURS[k % len(COLOURS)]
            line: dict[str, Any] = {
                "linestyle": "-" if k < len(COLOURS) else "--",
                "marker": MARKERS[k % len(MARKERS)],
            }
            panel.fill_between(
                curve["at"], curve["low"], curve["high"], color=colour, alpha=0.25, linewidth=0
            )
            panel.plot(
                curve["at"],
                curve["insects_per_session"],
                color=colour,
                markersize=2,
                label=shortened(order, LONGEST_ORDER),
                **line,
            )
        panel.set(xlabel=rows["label"].iloc[0], ylabel="Insects per session")
        panel.locator_params(axis="x", nbins=5)
        log_scale(panel, "y")
    style.legend(figure, axes[0])
    posterior = (responses["interval"] == "posterior").all()
    bands = (
        "Bands are 95% intervals."
        if posterior
        else "Bands span the seeds, and are not sampling error."
    )
    caption = (
        f"Insects of each {rank} predicted per session at the reference experience, over the "
        "central 95% of the observed range. The season brings its usual weather; temperature "
        "varies with plant, place and season held. "
        f"{bands} At most {_MOST_ORDERS} are drawn."
    )
    return Plate(figure, responses, caption)


def indices(style: Style, values: pd.DataFrame) -> Plate:
    figure, axes = style.panels(len(INDEX_NAMES), 3, 1.0)
    for panel, (index, name) in zip(axes, INDEX_NAMES.items(), strict=True):
        rows = values[values["index"] == index]
        y = np.arange(len(rows))
        panel.hlines(y - 0.15, rows["low"], rows["high"], COLOURS[0])
        panel.plot(rows["value"], y - 0.15, "o", color=COLOURS[0], label="Network")
        panel.hlines(y + 0.15, rows["null_low"], rows["null_high"], "#888888")
        panel.plot(rows["null_mean"], y + 0.15, "s", color="#888888", label="Null model")
        name_rows(panel, [title_of(network).split()[0] for network in rows["network"]])
        panel.locator_params(axis="x", nbins=3)
        panel.set_title(name)
    style.legend(figure, axes[0])
    intervals = "; ".join(
        f"{title_of(n)}, {i}"
        for n, i in values[["network", "interval"]].drop_duplicates().to_numpy()
    )
    caption = (
        f"Network indices with 95% intervals ({intervals}), and under a null model that keeps "
        "each taxon's total."
    )
    return Plate(figure, values, caption)
