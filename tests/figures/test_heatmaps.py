import xml.etree.ElementTree as ET
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from invented import HOSTILE
from legibility import faults_of
from PIL import Image

from spipollnet import InputError
from spipollnet.config.figures import FigureSettings
from spipollnet.ecology.summaries import long_cells
from spipollnet.figures.heatmaps import heatmap
from spipollnet.figures.named import named_pages, styled_runs
from spipollnet.figures.scales import model_networks, model_scales
from spipollnet.figures.style import Style


def tables(plants, plant_orders, insects, insect_orders):
    """A few orders hold most taxa, as in real surveys."""
    random, sides = np.random.default_rng(0), []
    for side, count, orders in (
        ("plant", plants, plant_orders),
        ("insect", insects, insect_orders),
    ):
        numbers = np.concatenate([np.arange(orders), random.zipf(1.8, count - orders) % orders])
        names = [
            *HOSTILE,
            *(
                f"Les Bourdons noirs à bande(s) jaune(s) {k} (Bombus)"
                if side == "insect"
                else f"Genus{k}"
                for k in range(count)
            ),
        ][:count]
        order_names = [
            [*HOSTILE, *(f"Caryophyllales{k}" for k in range(orders))][k] for k in numbers
        ]
        sides.append(
            pd.DataFrame(
                {
                    "side": side,
                    "taxon": names,
                    "order": order_names,
                    "sessions": random.integers(9, 719, count),
                }
            )
        )
    scales = {"bvgae": 1, "adjusted_bvgae": 0.2, "fair_bvgae": 0.5}
    cells = {
        m: pd.DataFrame(
            top * random.random((plants, insects)), sides[0]["taxon"], sides[1]["taxon"]
        )
        for m, top in scales.items()
    }
    return long_cells(cells), pd.concat(sides, ignore_index=True)


@pytest.mark.parametrize("settings", [{}, {"width": "single"}, {"font_size": 10}])
@pytest.mark.parametrize("size", [(1, 1, 1, 1), (83, 20, 306, 9), (260, 39, 700, 20)])
def test_labels_are_legible_at_any_size(monkeypatch, size, settings):
    style = Style(FigureSettings(**settings), simulated=True)
    with style.applied():
        assert not faults_of(heatmap(style, *tables(*size)).figure, monkeypatch)


@pytest.mark.parametrize("size", [(83, 20, 306, 9), (264, 27, 695, 7), (40, 6, 900, 7)])
def test_a_large_network_fits_a_journal_page(size):
    style = Style(FigureSettings())
    with style.applied():
        width, height = heatmap(style, *tables(*size)).figure.get_size_inches() * 25.4
    assert width == pytest.approx(183)
    assert height <= 247


def test_cells_are_drawn_where_the_table_says_on_one_scale():
    cells, taxa = tables(12, 4, 20, 4)
    style = Style(FigureSettings(ordering="alphabetical", insects=["=1+1"]))
    plate = heatmap(style, cells, taxa)
    plain, fair, adjusted = (axes.images[0] for axes in plate.figure.axes if axes.images)
    assert plain.norm is fair.norm is not adjusted.norm
    shown = (
        plate.table[plate.table["model"] == "fair_bvgae"].set_index("plant").drop(columns="model")
    )
    assert np.array_equal(
        fair.get_array(), model_networks(cells)["fair_bvgae"].loc[shown.index, shown.columns]
    )
    assert (
        shown.index.tolist()
        == taxa.query("side == 'plant'").sort_values(["order", "taxon"])["taxon"].tolist()
    )
    assert set(shown.columns) == set(taxa.query("side == 'insect' and order == '=1+1'")["taxon"])
    with pytest.raises(InputError, match=r"figures.plants: 'Nemo'"):
        heatmap(Style(FigureSettings(plants=["Nemo"])), cells, taxa)


def test_files_have_the_journals_size_and_editable_text(tmp_path):
    style = Style(FigureSettings(width="single"), simulated=True)
    with style.applied():
        heatmap(style, *tables(12, 4, 20, 4)).save_images(
            {form: tmp_path / f"h.{form}" for form in ("png", "svg", "pdf")}
        )
    assert Image.open(tmp_path / "h.png").width == pytest.approx(89 / 25.4 * 300, abs=1)
    assert {*HOSTILE, "Simulated data"} <= {
        node.text for node in ET.parse(tmp_path / "h.svg").iter()
    }
    assert b"/Type3" not in (tmp_path / "h.pdf").read_bytes()


@contextmanager
def supplement(cells, taxa):
    style, networks = Style(FigureSettings()), model_networks(cells)
    scale = model_scales(networks, style)["bvgae"]
    with style.applied():
        yield named_pages(style, "bvgae", networks["bvgae"], scale, taxa)


def test_the_supplement_names_every_taxon(monkeypatch):
    cells, taxa = tables(40, 6, 70, 4)
    written = ""
    with supplement(cells, taxa) as pages:
        for page in pages:
            assert not faults_of(page, monkeypatch)
            written += "".join(text.get_text() for text in reversed(page.texts))
    assert all(name in written for name in taxa["taxon"])


def test_a_supplement_page_rasterises_nothing_as_the_pdf_would_hold_each_canvas():
    with supplement(*tables(12, 4, 20, 4)) as (page,):
        assert not page.findobj(lambda artist: artist.get_rasterized())


@pytest.mark.parametrize(
    ("name", "italics"),
    [
        ("L'Abeille mellifère (Apis mellifera)", ["Apis mellifera"]),
        ("Les Chrysomèles (Oreina et autres)", ["Oreina"]),
        ("Les Coréides (Coreidae)", []),
        ("Les Osmies", []),
        ("Bombus sp.", ["Bombus"]),
    ],
)
def test_only_genera_and_species_are_italic(name, italics):
    assert [text for text, italic in styled_runs(name) if italic] == italics
    assert "".join(text for text, _ in styled_runs(name)) == name
