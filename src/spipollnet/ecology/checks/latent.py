"""Where each auto-encoder places the sessions and the insects."""

from itertools import combinations

import pandas as pd

from spipollnet.config.catalogue import title_of
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.scales import scale_from_one
from spipollnet.drawing.style import COLOURS, Style, panel_letter

_PLANES = list(combinations((1, 2, 3), 2))
_INSECT = COLOURS[1]


def latent(style: Style, positions: pd.DataFrame) -> Plate:
    """The paper's Figures 10 and 11: a row for each model, and a column for each plane."""
    if positions.empty:
        return nothing_to_draw(style, "No listed model has a latent space.", positions)
    experience = 10 ** positions["log10_participations"]
    scale = scale_from_one("Observer's sessions so far", experience.max(), style.colour_map)
    models = positions.groupby("model", sort=False)
    planes = _PLANES[: max(int(style.width / (16 * style.em)), 1)]
    figure = style.figure(models.ngroups * (1.5 + 4.5 * style.line) + 6 * style.line)
    axes = figure.subplots(models.ngroups, len(planes), squeeze=False)
    for row, (model, nodes) in enumerate(models):
        letter = f"{panel_letter(row)}  " * (models.ngroups > 1)
        axes[row, 0].set_title(letter + title_of(model))
        sessions, insects = (nodes[nodes["side"] == side] for side in ("session", "insect"))
        for panel, (across, up) in zip(axes[row], planes, strict=True):
            x, y, colours = f"z{across}", f"z{up}", 10 ** sessions["log10_participations"]
            look = {"cmap": scale.colours, "norm": scale.norm, "linewidths": 0, "rasterized": True}
            dots = panel.scatter(sessions[x], sessions[y], 1.5, colours, **look)
            panel.plot(insects[x], insects[y], "+", color=_INSECT, markersize=3, mew=0.5)
            panel.set(xlabel=f"Dimension {across}", ylabel=f"Dimension {up}")
            panel.locator_params(nbins=3)
    bar = figure.colorbar(
        dots, ax=axes, location="bottom", shrink=0.6, aspect=35, label=scale.label
    )
    bar.set_ticks(list(scale.ticks), labels=list(scale.ticks.values()))
    bar.minorticks_off()
    caption = (
        "An auto-encoder sums up each session and each insect as a position in a few dimensions, "
        "which have no units or meaning of their own. Sessions are points, coloured by the "
        "observer's experience, and insects are orange crosses. Colours that sort themselves along "
        "a dimension mean that the model still carries experience. At most 4,000 sessions are "
        "drawn, in the dimensions over which they spread most. A dimension that a model lacks is "
        "drawn at 0."
    )
    return Plate(figure, positions, caption)
