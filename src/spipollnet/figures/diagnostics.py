"""How the fits went."""

from itertools import combinations

import pandas as pd
from matplotlib.colors import Normalize

from spipollnet.config.catalogue import title_of
from spipollnet.figures.plate import Plate, nothing_to_draw
from spipollnet.figures.style import COLOURS, GREY, MARKERS, Style, log_scale


def latent(style: Style, positions: pd.DataFrame) -> Plate:
    """The paper's Figures 10 and 11."""
    if positions.empty:
        return nothing_to_draw(style, "No listed model has a latent space.", positions)
    models = list(positions["model"].unique())
    pairs = list(combinations((1, 2, 3), 2))
    figure, axes = style.panels(len(models) * len(pairs), len(pairs), 1.75)
    norm = Normalize(
        positions["log10_participations"].min(), positions["log10_participations"].max()
    )
    for panel, (model, (x, y)) in zip(
        axes, ((m, pair) for m in models for pair in pairs), strict=True
    ):
        sessions, insects = (
            positions[(positions["model"] == model) & (positions["side"] == side)]
            for side in ("session", "insect")
        )
        dots = panel.scatter(
            sessions[f"z{x}"],
            sessions[f"z{y}"],
            2,
            sessions["log10_participations"],
            cmap=style.colour_map,
            norm=norm,
            linewidths=0,
            rasterized=True,
        )
        panel.plot(
            insects[f"z{x}"],
            insects[f"z{y}"],
            "+",
            color="#777777",
            zorder=0,
            markersize=2,
            markeredgewidth=0.3,
        )
        panel.set(title=title_of(model), xlabel=f"Dimension {x}", ylabel=f"Dimension {y}")
        panel.locator_params(nbins=3)
    figure.colorbar(
        dots, ax=axes, location="bottom", shrink=0.5, aspect=30, label="log10 participations"
    )
    caption = (
        "Latent means of up to 4,000 sessions, coloured by experience, and of the insects "
        "(crosses), in the three dimensions over which sessions spread most. A dimension that a "
        "model lacks is drawn at 0."
    )
    return Plate(figure, positions, caption)


def training(style: Style, losses: pd.DataFrame) -> Plate:
    if losses.empty:
        return nothing_to_draw(style, "No listed model is trained by steps.", losses)
    models = losses.groupby("model", sort=False)
    figure, axes = style.panels(models.ngroups, 3, 1.9)
    terms = list(losses["term"].unique())
    for panel, (model, of_model) in zip(axes, models, strict=True):
        for (term, _), curve in of_model[of_model["value"] > 0].groupby(["term", "fit"]):
            panel.plot(
                curve["step"], curve["value"], color=COLOURS[terms.index(term)], linewidth=0.6
            )
        panel.set(title=title_of(model), xlabel="Step", ylabel="Loss")
        panel.locator_params(axis="x", nbins=3)
        log_scale(panel, "y")
    names = {
        "reconstruction": "Reconstruction",
        "adversary": "Adversary",
        "insect_hsic": "HSIC, insects",
    }
    for term, colour in zip(terms, COLOURS, strict=False):
        axes[0].plot([], [], color=colour, label=names.get(term, term.upper()))
    style.legend(figure, axes[0])
    return Plate(
        figure, losses, "Each term of the loss during training, for every fit on all links."
    )


def reliability(style: Style, bins: pd.DataFrame) -> Plate:
    shown = bins[(bins["links"] > 0) & (bins["predicted"] > 0)].sort_values("bin")
    if shown.empty:
        return nothing_to_draw(style, "No test link was scored.", bins)
    figure, (axes,) = style.panels(1, 1, 3.2)
    least = min(shown["predicted"].min(), shown["observed"].min()) / 1.5
    axes.plot([least, 1], [least, 1], color=GREY, zorder=0)
    for k, model in enumerate(bins["model"].unique()):
        curve = shown[shown["model"] == model]
        axes.plot(
            curve["predicted"],
            curve["observed"],
            marker=MARKERS[k % len(MARKERS)],
            color=COLOURS[k % len(COLOURS)],
            linestyle="-" if k < len(COLOURS) else "--",
            label=title_of(model),
        )
    axes.set(xlabel="Prediction", ylabel="Share of cells that are links")
    axes.set_box_aspect(1)
    log_scale(axes, "x")
    log_scale(axes, "y")
    style.legend(figure, axes)
    caption = (
        "Reliability on held-out cells at their true prevalence, pooled over trials. A "
        "calibrated model follows the grey diagonal. Bins that hold no link are not drawn. "
        "Probabilities are scaled up for the links hidden in training, and published scores are "
        "not."
    )
    return Plate(figure, bins, caption)
