"""The figures of effects and of planting can be printed, whatever the covariates are called."""

import numpy as np
import pandas as pd
import pytest
from figure_tables import tables
from known_draws import COVERS, KnownDraws, network_of, plain_sessions
from legibility import faults_of

from spipollnet.config.covariates import Covariate
from spipollnet.config.figures import FigureSettings
from spipollnet.config.planting import PlantingSettings
from spipollnet.drawing.style import PAGE_HEIGHT, Style
from spipollnet.ecology.drivers import draw as drivers
from spipollnet.ecology.drivers.contrasts import all_contrasts
from spipollnet.ecology.drivers.curves import leading_covariates, response_curves
from spipollnet.ecology.drivers.effects import effect_table
from spipollnet.ecology.drivers.entanglement import entanglements
from spipollnet.ecology.drivers.importance import importance_tables
from spipollnet.ecology.planting import draw as planting
from spipollnet.ecology.planting.compute import planting_table, season_table
from spipollnet.ecology.sampling.summaries import list_taxa

LONG = "distance_to_the_nearest_$hedge$_or_woodland_edge"
CROWDED = {
    "climate": ["tg", "rr"],
    "numeric": [LONG, "a", "b"],
    "categorical": ["habitat"],
    "land_cover": [Covariate.share(c, f"{c} and semi-natural land", 2500) for c in COVERS],
}


@pytest.mark.parametrize(
    ("covariates", "width"), [(CROWDED, "single"), (CROWDED, "double"), ({"climate": []}, "single")]
)
def test_they_are_legible(covariates, width, monkeypatch):
    random, sessions = np.random.default_rng(0), plain_sessions(500)
    sessions[[LONG, "a", "b"]] = random.exponential(1000, (500, 3))
    sessions["habitat"] = random.choice(
        [f"A habitat with a long name, {k}" for k in range(15)], 500
    )
    network = network_of(sessions, **covariates)
    draws = KnownDraws.of(network, random.normal(-2, 2, (500, 4)), 0.1)
    links, settings = draws.links(network), PlantingSettings()
    shares, groups = importance_tables(draws)
    effects = effect_table(draws, entanglements(network, all_contrasts(network)))
    curves = response_curves(draws, links, leading_covariates(network, shares), 9)
    steps = planting_table(draws, settings)
    style = Style(FigureSettings(width=width), simulated=True)
    with style.applied():
        for plate in (
            drivers.importance(style, groups, shares),
            drivers.effects(style, effects, list_taxa(network)),
            drivers.curves(style, curves),
            planting.planting(style, steps, season_table(draws, steps, settings)),
        ):
            assert faults_of(plate.figure, monkeypatch) == [], plate.caption
            assert plate.figure.get_figheight() <= PAGE_HEIGHT


def test_the_most_affected_insects_are_drawn_both_ways_however_rare_on_a_scale_both_ways():
    _, taxa = tables(1, 1, 80, 3)
    insects = taxa[taxa["side"] == "insect"].sort_values("sessions")
    effect = np.r_[-0.2, 1.0, -0.15, 0.9, np.linspace(0.1, 0.5, 76)]
    rows = [
        insects.assign(rank="insect", effect=effect),
        pd.DataFrame({"taxon": insects["order"].unique(), "rank": "order", "effect": 0.3}),
        pd.DataFrame({"taxon": ["All insects"], "rank": "all", "effect": 0.3}),
    ]
    effects = pd.concat(rows, ignore_index=True).eval("low = effect - 0.01\nhigh = effect + 0.01")
    effects = effects.assign(covariate="tg", level="", label="Warmth", contrast="", caution="")
    plate = drivers.effects(Style(FigureSettings()), effects.assign(clear=True), taxa)
    assert set(insects["taxon"][:4]) <= set(plate.table["taxon"])
    assert plate.table["percent"].max() == pytest.approx(100 * (np.e - 1))
    for panel in plate.figure.axes:
        labels = [label.get_text().replace("−", "-") for label in panel.get_xticklabels()]
        percents = np.array(labels, float)
        assert percents.min() < 0 < percents.max()
        assert np.exp(panel.get_xticks()) == pytest.approx(1 + percents / 100)
