"""The tables, figures and wording of the planting list."""

import calendar
from functools import partial
from typing import TYPE_CHECKING, Any

from spipollnet.config import Config
from spipollnet.ecology.question import Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import counted, interval, listed

if TYPE_CHECKING:
    import pandas as pd

    from spipollnet.network.matrices import Network

_MOST_NAMED = 3
LEADING = ("step", "plant", "insects", "low", "high")
LABELS = {
    "insects": "Insect taxa, with the plants above",
    "gain": "Taxa that it adds",
    "most_recorded": "Taxa on as many of the most recorded plants",
    "effort": "Sessions on each plant",
    "taxa": "Taxa that count",
}


def promise(steps: "pd.DataFrame") -> str:
    """What a list would show. Each total follows the plants that it counts."""
    last, names = steps.iloc[-1], list(steps["plant"])
    named = steps.iloc[:_MOST_NAMED].iloc[-1]

    def ends(step: "pd.Series") -> str:
        return interval(step["low"], step["high"], "{:.0f}".format)

    text = (
        f"{listed(names[:_MOST_NAMED])} would show about {named['insects']:.0f} of "
        f"{last['taxa']} insect taxa ({ends(named)}), in {counted(last['effort'], 'session')} on "
        "each plant."
    )
    if rest := names[_MOST_NAMED:]:
        text += (
            f" With {listed(rest, _MOST_NAMED)}, all {len(names)} plants would show "
            f"{last['insects']:.0f} ({ends(last)})."
        )
    plants = f"{len(names)} plants" if len(names) > 1 else "plant"
    return f"{text} The {plants} with most records would show {last['most_recorded']:.0f}."


def _planting_findings(tables: Tables) -> list[str]:
    steps = tables["planting"]
    caution = "Check that a plant grows where you are, and is not invasive there."
    return (
        []
        if steps.empty
        else [f"In one garden, on average over the survey's sites, {promise(steps)} {caution}"]
    )


def _planting_methods(config: Config, network: "Network", _: Tables) -> list[str]:
    settings = config.planting
    sentences = [
        f"Up to {settings.plants} plants were chosen one at a time, each for the highest low end "
        "of the 95% interval of the number of modelled insect taxa that it was expected to add, "
        "relative to the average plant, at equal effort and with every session by the reference "
        "observer.",
        "All plants stood at one new site, whose effects they shared, and results were averaged "
        "over the positions and surroundings of the survey's sites.",
    ]
    if settings.months or (network.sessions_per_plant < settings.min_sessions).any():
        sentences.append(
            f"Plants with under {settings.min_sessions} sessions came after all others."
        )
    if settings.candidates:
        sentences.append("Only the plants of a given list of candidates were ranked.")
    if settings.orders:
        sentences.append(f"Only {listed(settings.orders)} were counted.")
    if settings.months:
        named = listed([calendar.month_name[month] for month in sorted(set(settings.months))])
        sentences.append(f"Only sessions of {named} were used, on plants with five or more.")
    return sentences


def planting_settings(config: Config) -> dict[str, Any]:
    effort = config.planting.sessions_per_plant or config.ecology.sessions_per_plant
    return config.planting.model_dump(mode="json") | {"sessions_per_plant": effort}


PLANTING = Question(
    "What to plant",
    (
        Figure(
            "planting",
            "planting.draw.planting",
            {"steps": "tables/planting.csv", "season": "tables/planting_season.csv"},
            uses_palette=True,
        ),
    ),
    (
        Table(
            "planting",
            "The plants that add most insect taxa, in order",
            LABELS,
            columns=leading(*LEADING),
        ),
        Table("planting_season", "The chosen plants, month by month", shown=False),
    ),
    answer=Answer("planting.compute.choose_plants", ("draws",), planting_settings),
    note=(
        "All plants stand in one garden, each in its own season. The 95% intervals span poor and "
        "rich gardens. This list is for the whole survey, and each town named in `places` gets its "
        "own. The list knows nothing of whether a "
        "plant is native or invasive, will grow at your site, or feeds larvae. Plants of nearly "
        "equal worth may swap places. The taxa that count are the modelled insects of the chosen "
        "orders, less any genus that is listed beside its own species."
    ),
    findings=_planting_findings,
    methods=lambda config: [partial(_planting_methods, config)],
    notes="notes_on_planting",
    kind="planting",
)
