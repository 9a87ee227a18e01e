from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from spipollnet.config.figures import FigureSettings
from spipollnet.ecology.groups import regrouped
from spipollnet.ecology.summaries import by_order, list_taxa, long_cells
from spipollnet.figures.heatmaps import heatmap, heatmap_orders
from spipollnet.figures.style import Style


@pytest.fixture
def bees(network):
    """With one fly, and one bee of no known family."""
    taxa = network.insects.index
    orders = pd.Series(["Diptera", *["Hymenoptera"] * (len(taxa) - 1)], taxa)
    families = ["Syrphidae", "Unassigned", *np.resize(["Apidae", "Halictidae"], len(taxa) - 2)]
    return replace(network, insects=orders, insect_families=pd.Series(families, taxa))


def labels(plate):
    return {text.get_text() for text in plate.figure.texts}


@pytest.mark.parametrize(
    ("wanted", "rank", "groups"),
    [
        ("auto", "family", {"Apidae", "Halictidae", "Syrphidae", "Unplaced Hymenoptera"}),
        ("order", "order", {"Diptera", "Hymenoptera"}),
    ],
)
def test_a_survey_of_bees_is_drawn_by_family_unless_told_otherwise(bees, wanted, rank, groups):
    style, taxa = Style(FigureSettings()), list_taxa(bees, insects=wanted)
    cells = bees.labelled(bees.counts / bees.counts.max())
    means = by_order(cells, regrouped(bees, "auto", wanted))
    assert set(means.columns) == groups
    whole = heatmap(style, long_cells({"bvgae": cells}), taxa)
    assert f"grouped by order, and columns are insects, grouped by {rank}" in whole.caption
    for plate in (whole, heatmap_orders(style, long_cells({"bvgae": means}), taxa)):
        assert groups | {"Asterales"} <= labels(plate)


def test_orders_stay_where_several_are_common_or_no_family_is_known(bees, network):
    mixed = replace(bees, insects=network.insects)
    for survey in (mixed, replace(bees, insect_families=None)):
        assert set(list_taxa(survey)["rank"]) == {"order"}
    assert "Apidae" in set(list_taxa(mixed, insects="family")["group"])
