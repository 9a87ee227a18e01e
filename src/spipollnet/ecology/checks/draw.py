"""How the fits went."""

from typing import Any

import pandas as pd

from spipollnet.config.catalogue import BASELINES, title_of
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.style import COLOURS, GREY, MARKERS, Style, letter_panels, log_scale
from spipollnet.prose import percent

_BASELINE: dict[str, Any] = {"linewidth": 0.5, "markersize": 2, "zorder": 1}
_TERMS = {
    "reconstruction": "Misfit to the records",
    "kl": "Distance from the prior (KL)",
    "hsic": "Dependence on experience (HSIC)",
    "insect_hsic": "Dependence among insects (HSIC)",
    "adversary": "Adversary",
}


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
    for term, colour in zip(terms, COLOURS, strict=False):
        axes[0].plot([], [], color=colour, label=_TERMS.get(term, term))
    style.legend(figure, axes[0])
    letter_panels(axes)
    caption = (
        "How the training of each auto-encoder went: each term of the loss that it minimises, on "
        "a log scale, with a line for every fit. A term that has levelled off has converged."
    )
    return Plate(figure, losses, caption)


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
            **(_BASELINE if model in BASELINES else {}),
        )
    axes.set(xlabel="Predicted chance, or score", ylabel="Share that were records")
    axes.set_box_aspect(1)
    log_scale(axes, "x")
    log_scale(axes, "y")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(lambda share, _: percent(share))
    style.legend(figure, axes)
    caption = (
        "Whether each model's chances can be taken at face value. Some of the survey was hidden "
        "from the models. Its pairs of a session and an insect are sorted into bins by their "
        "prediction, and each point is a bin with at least one record. A model whose chances are "
        "right follows the grey diagonal. Chances are scaled up for the records that were hidden, "
        "and scores are not. Thin lines are simple baselines."
    )
    return Plate(figure, bins, caption)
