"""Responses of the insects to season and temperature."""

import pandas as pd
from matplotlib.axes import Axes

from spipollnet.drawing.captions import in_prose, observer_of
from spipollnet.drawing.choice import arranged, rank_of
from spipollnet.drawing.colours import group_colours
from spipollnet.drawing.lettering import text_of
from spipollnet.drawing.names import clipped
from spipollnet.drawing.plate import Plate
from spipollnet.drawing.style import MARKERS, Style, letter_panels, log_scale

_MOST_GROUPS = 10


def phenology(style: Style, responses: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    insects, colours = arranged(taxa, "insect", style), group_colours(taxa)
    rank, sizes = rank_of(insects), insects.groupby("group")["sessions"].sum()
    groups = sizes.nlargest(_MOST_GROUPS).index
    responses = responses[(responses["insect_family"] == "") == (rank == "order")]
    responses = responses[responses[f"insect_{rank}"].isin(groups)]
    covariates = responses.groupby("covariate", sort=False)
    figure, axes = style.panels(covariates.ngroups, 2, 2.4, sharey=True)
    for panel, (covariate, rows) in zip(axes, covariates, strict=True):
        for k, group in enumerate(groups):
            curve, colour = rows[rows[f"insect_{rank}"] == group], colours[group]
            if (curve["low"] < curve["high"]).any():
                panel.fill_between(
                    curve["at"], curve["low"], curve["high"], color=colour, alpha=0.2, linewidth=0
                )
            panel.plot(
                curve["at"],
                curve["insects_per_session"],
                color=colour,
                marker=MARKERS[k % len(MARKERS)],
                markersize=2,
                label=text_of(clipped(group, style, 13 * style.em)),
            )
        panel.locator_params(axis="x", nbins=4)
        panel.set_xlabel(rows["label"].iloc[0])
        if covariate == "day_of_year":
            _mark_months(panel, int(style.width / len(axes) / (4.2 * style.em)))
    figure.supylabel("Insect taxa per session")
    log_scale(axes[0], "y")
    letter_panels(axes)
    style.legend(figure, axes[0])
    return Plate(figure, responses, _on_phenology(responses, rank, len(sizes)))


def _mark_months(axes: Axes, most: int) -> None:
    """Unless the survey is too short to cross two of them."""
    first, last = axes.get_xlim()
    months = pd.date_range("2001-01-01", periods=12, freq="MS")
    months = months[(months.day_of_year >= first) & (months.day_of_year <= last)]
    if len(months) > 1:
        months = months[:: -(-len(months) // max(most, 2))]
        axes.set_xticks(months.day_of_year, [name[:3] for name in months.month_name()])
        axes.set_xlabel("Season")


def _on_phenology(responses: pd.DataFrame, rank: str, groups: int) -> str:
    """It speaks only of what is drawn."""
    model, temperatures = responses["model"].iloc[0], responses["covariate"].nunique() - 1
    varied = "(b) With temperature" if temperatures == 1 else "From (b) on, with one temperature"
    posterior = (responses["interval"] == "posterior").all()
    sentences = [
        f"The insect taxa of each {rank} that {observer_of(model)} is expected to record in one "
        f"session, according to {in_prose(model)} (log scale).",
        f"(a) Through the season, with its usual weather. {varied} alone varied, and plant, place "
        "and season held."
        if temperatures
        else "Plants and places are held through the season.",
        "Curves span the middle 95% of the sessions.",
    ]
    if (responses["low"] < responses["high"]).any():
        sentences.append(
            "Bands are 95% intervals."
            if posterior
            else "Bands show how repeated fits of the model differ, and are not 95% intervals."
        )
    if groups > _MOST_GROUPS:
        sentences.append(f"The {_MOST_GROUPS} most recorded of the {groups} groups are drawn.")
    return " ".join(sentences)
