"""The advised network: as a named heatmap, as a web, and whole."""

from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from figure_tables import advised_tables
from legibility import faults_of, lines_of

from spipollnet.config.figures import FigureSettings
from spipollnet.drawing.lettering import Lettering, text_of
from spipollnet.drawing.style import Style
from spipollnet.ecology.networks.compute import advised_links
from spipollnet.ecology.networks.crossings import untangled
from spipollnet.ecology.networks.draw import network as named_network
from spipollnet.ecology.networks.supplement import advised_supplement
from spipollnet.ecology.networks.web import web
from spipollnet.evaluation.advice import Advice

STYLE = Style(FigureSettings())


def places_of_names(figure):
    return {text_of(line.runs): (line.x, line.y) for line in figure.findobj(Lettering)[0].lines}


def short_names(pairs, taxa):
    """So that none is cut, and no insect is called as a plant or an order is."""
    for side in ("plant", "insect"):
        rows = taxa["side"] == side
        names = {name: f"{side} {k}" for k, name in enumerate(taxa.loc[rows, "taxon"])}
        pairs[side], taxa.loc[rows, "taxon"] = pairs[side].map(names), list(names.values())
    return pairs, taxa


def test_the_table_holds_the_advised_model_or_else_the_shares_observed(network):
    cells = np.random.default_rng(0).random((2, *network.counts.shape))
    predicted = {
        model: xr.Dataset(
            {"cells": (("fit", "plant", "insect"), [each])}, {}, {"participations": 9}
        )
        for model, each in zip(("community", "adjusted_bvgae"), cells, strict=True)
    }
    links = pd.DataFrame(network.links.toarray(), columns=network.insects.index)
    shares = links.groupby(network.sessions["plant"].to_numpy()).mean()
    for advised, expected in {
        "adjusted_bvgae": network.labelled(cells[1]),
        "observed": shares,
    }.items():
        table = advised_links(network, Advice(advised, {}), predicted)
        values = table.pivot(index="plant", columns="insect", values="value")
        assert values.loc[expected.index, expected.columns].to_numpy() == pytest.approx(expected)
        assert set(table["network"]) == {advised}


@pytest.mark.parametrize("settings", [{}, {"width": "single"}, {"width": 89, "font_size": 12}])
@pytest.mark.parametrize("size", [(1, 1, 1, 1), (83, 20, 306, 9)])
@pytest.mark.parametrize("draw", [named_network, web])
def test_it_is_legible_on_one_page(monkeypatch, draw, size, settings):
    style = Style(FigureSettings(**settings), simulated=True)
    with style.applied():
        assert not faults_of(draw(style, *advised_tables(*size)).figure, monkeypatch)


@pytest.mark.parametrize("advised", ["community", "observed"])
def test_each_mark_stands_at_its_names_and_shows_its_support_and_value(advised):
    pairs, taxa = short_names(*advised_tables(8, 3, 12, 3, network=advised))
    plate = named_network(STYLE, pairs, taxa)
    places, marks = places_of_names(plate.figure), {}
    for patch in plate.figure.axes[0].patches:
        for corners in patch.get_path().vertices.reshape(-1, 5, 2)[:, :4]:
            size = np.ptp(corners, axis=0).prod()
            marks[tuple(corners.mean(axis=0).round(4))] = size, sum(patch.get_facecolor()[:3])
    drawn = pairs[pairs["observers"] > 0] if advised == "observed" else pairs
    assert len(marks) == len(drawn)
    size, lightness = np.transpose(
        [
            marks[tuple(np.round([places[pair.plant][0], places[pair.insect][1]], 4))]
            for pair in drawn.itertuples()
        ]
    )
    weak = drawn["observers"].to_numpy() < 3
    assert size[weak].max() < 0.5 * size[~weak].min()
    assert drawn["value"].corr(pd.Series(lightness, drawn.index), "spearman") > 0.9
    assert ("not corrected" in plate.caption) == (advised == "observed")


def test_the_commonest_taxa_are_drawn_and_all_of_them_named():
    pairs, taxa = short_names(*advised_tables(83, 20, 306, 9))
    plate = named_network(Style(FigureSettings(top_insects=10)), pairs, taxa)
    plants, insects = set(plate.table["plant"]), set(plate.table["insect"])
    assert plants | insects <= set(lines_of(plate.figure))
    sessions = taxa.query("side == 'plant'").set_index("taxon")["sessions"]
    assert len(plants) > 30
    assert sessions[list(plants)].min() >= sessions.drop(list(plants)).max()
    records = pairs[pairs["plant"].isin(plants)].groupby("insect")["records"].sum()
    assert insects == set(records.nlargest(10).index)


def test_a_ribbon_joins_its_taxa_and_is_as_wide_as_its_value():
    pairs, taxa = short_names(*advised_tables(8, 3, 12, 3))
    plate = web(Style(FigureSettings(web_links=25)), pairs, taxa)
    assert len(plate.table) == 25
    assert (plate.table["records"] > 0).all()
    places = places_of_names(plate.figure)
    ribbons, *bars = (
        np.array([path.vertices[:4, 0] for path in shapes.get_paths()])
        for shapes in plate.figure.axes[0].collections[:3]
    )

    def taxon_at(x, side, bars):
        (bar,) = bars[(bars.min(axis=1) < x) & (x < bars.max(axis=1))]
        return next(n for n in plate.table[side] if np.isclose(places[n][0], bar.mean()))

    widths = {
        (taxon_at((a + b) / 2, "plant", bars[0]), taxon_at((c + d) / 2, "insect", bars[1])): b - a
        for a, b, c, d in ribbons
    }
    ratios = [widths[link.plant, link.insect] / link.value for link in plate.table.itertuples()]
    assert ratios == pytest.approx([ratios[0]] * 25)


def crossings(weights):
    return sum(
        weights[i, b] * weights[j, a]
        for i, j in combinations(range(len(weights)), 2)
        for a, b in combinations(range(weights.shape[1]), 2)
    )


@pytest.mark.parametrize("seed", range(3))
def test_ribbons_cross_nearly_as_little_as_in_the_best_of_all_orders(seed):
    weights = np.random.default_rng(seed).random((4, 5)) ** 4
    best = min(
        crossings(weights[np.ix_(rows, columns)])
        for rows in permutations(range(4))
        for columns in permutations(range(5))
    )
    assert crossings(weights[np.ix_(*untangled(weights))]) <= 1.1 * best


def test_a_shuffled_chain_is_drawn_with_no_crossing():
    random = np.random.default_rng(0)
    chain = (np.eye(12, 13) + np.eye(12, 13, 1))[random.permutation(12)][:, random.permutation(13)]
    assert crossings(chain[np.ix_(*untangled(chain))]) == 0 < crossings(chain)


def test_the_supplement_names_every_taxon_in_full(monkeypatch):
    pairs, taxa = advised_tables(130, 6, 60, 4)
    with STYLE.applied():
        pages = list(advised_supplement(STYLE, pairs, taxa).pages)
        assert not [fault for page in pages for fault in faults_of(page, monkeypatch)]
    assert len(pages) == 4
    assert set(taxa["taxon"]) <= {line for page in pages for line in lines_of(page)}
