import xml.etree.ElementTree as ET

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from figure_tables import tables
from invented import HOSTILE
from legibility import faults_of, lines_of
from PIL import Image

from spipollnet import InputError
from spipollnet.config.figures import FigureSettings
from spipollnet.drawing.saving import save_figure
from spipollnet.drawing.scales import ink, matrices
from spipollnet.drawing.style import Style
from spipollnet.ecology.comparisons.draw import periods
from spipollnet.ecology.experience.draw import difference
from spipollnet.ecology.networks.side_by_side import heatmap, observed
from spipollnet.ecology.sampling.summaries import list_taxa, observed_cells


def styled(**settings):
    return Style(FigureSettings(**settings))


@pytest.mark.parametrize("settings", [{}, {"width": "single"}, {"font_size": 10}])
@pytest.mark.parametrize("size", [(1, 1, 1, 1), (83, 20, 306, 9), (260, 39, 700, 20)])
def test_labels_are_legible_and_fit_a_page_at_any_size(monkeypatch, size, settings):
    style = Style(FigureSettings(**settings), simulated=True)
    with style.applied():
        figure = heatmap(style, *tables(*size)).figure
        assert not faults_of(figure, monkeypatch)
    assert 25.4 * figure.get_figwidth() == pytest.approx(89 if "width" in settings else 183)


def test_cells_are_drawn_where_the_table_says_and_scores_share_a_scale():
    cells, taxa = tables(12, 4, 20, 4)
    plate = heatmap(styled(ordering="alphabetical", insects=["=1+1"]), cells, taxa)
    shown = plate.table.query("model == 'fair_bvgae'").set_index("plant").drop(columns="model")
    assert shown.equals(matrices(cells)["fair_bvgae"].loc[shown.index, shown.columns])
    # Its own scores stop at 0.5, and those of the first panel at 1.
    expected = 255 * mpl.colormaps["viridis"](shown.to_numpy())[..., :3]
    assert np.abs(plate.figure.axes[0].images[1].get_array() - expected).max() < 1
    plants = taxa.query("side == 'plant'").sort_values(["order", "taxon"])
    assert shown.index.tolist() == plants["taxon"].tolist()
    assert set(shown.columns) == set(taxa.query("side == 'insect' and order == '=1+1'")["taxon"])


def test_taxa_are_named_once_they_fit():
    cells, taxa = tables(83, 20, 306, 9)
    commonest = set(taxa.query("side == 'plant'").nlargest(12, "sessions")["taxon"])
    assert not commonest - set(HOSTILE) & set(lines_of(heatmap(styled(), cells, taxa).figure))
    plate = heatmap(styled(top_plants=12), cells, taxa)
    assert set(plate.table["plant"]) == commonest <= set(lines_of(plate.figure))
    assert "the 12 most sampled of the 83 plants" in plate.caption


@pytest.mark.parametrize("size", [(83, 20, 306, 9), (120, 24, 180, 5)])
def test_names_under_a_panel_never_fall_on_the_row_below(size):
    lines = lines_of(heatmap(styled(width="single"), *tables(*size)).figure)
    assert lines.count("Sessions") == 1


def test_the_settings_choose_the_panels_and_their_order():
    cells, taxa = tables(12, 4, 20, 4)
    plate = heatmap(styled(heatmap_panels=["adjusted_bvgae", "bvgae"]), cells, taxa)
    assert list(plate.table["model"].unique()) == ["adjusted_bvgae", "bvgae"]
    assert {"a  Adjusted BVGAE", "b  BVGAE"} <= set(lines_of(plate.figure))
    with pytest.raises(InputError, match="'community' is not under `models`"):
        heatmap(styled(heatmap_panels=["community"]), cells, taxa)


def test_a_model_that_only_counts_is_not_said_to_have_the_reference_observer():
    cells, taxa = tables(12, 4, 20, 4)
    cells = cells.replace({"model": {"bvgae": "shrunk_frequency"}})
    alone, beside = (
        heatmap(styled(heatmap_panels=[*first, "shrunk_frequency"]), cells, taxa).caption
        for first in ([], ["adjusted_bvgae"])
    )
    assert "experienced" not in alone
    assert "that of the reference observer recording" in beside
    assert beside.endswith(
        "For the shrunk frequency model, it is that of an observer of any experience."
    )


def test_insects_are_chosen_by_genus_and_their_records_can_be_counted(network):
    cells, taxa = observed_cells(network), list_taxa(network)
    plate = observed(styled(insects=["andrena"], observed="counts"), cells, taxa)
    drawn = plate.table.set_index("plant").drop(columns="model")
    assert set(drawn) == {name for name in network.insects.index if "(Andrena" in name} != set()
    plant, insect = drawn.stack().idxmax()
    on_plant = (network.sessions["plant"] == plant).to_numpy()
    records = network.links[on_plant].toarray()[:, network.insects.index.get_loc(insect)].sum()
    assert drawn.loc[plant, insect] == records > 1
    with pytest.raises(InputError, match=r"figures.insects: 'Andrina'.*Did you mean 'Andrena'"):
        observed(styled(insects=["Andrina"]), cells, taxa)


def test_only_clear_changes_are_coloured_and_the_largest_are_named():
    cells, taxa = tables(1, 1, 4, 1)
    changes = cells.head(4).assign(comparison="late minus early", scale="probability")
    changes = changes.assign(
        change=[0.1, -0.2, 0.3, 0.4], noise=[0.05, 0.1, 0.35, np.nan], reason=["", "", "", "few"]
    )
    plate = periods(styled(ordering="alphabetical"), changes, taxa)
    (pixels,) = plate.figure.axes[0].images[0].get_array().astype(int)
    red_over_blue = np.sign(pixels[:, 0] - pixels[:, 2])
    assert red_over_blue.tolist() == np.array([1, -1, 0, 0])[changes["insect"].argsort()].tolist()
    assert "first: <script> on =1+1 (−20.0) and =1+1 on =1+1 (+10.0). " in plate.caption


def test_a_correction_is_drawn_even_where_it_is_within_the_noise():
    cells, taxa = tables(1, 1, 4, 1)
    changes = cells.head(4).assign(comparison="community", scale="probability", noise=0.5)
    changes = changes.assign(change=[0.002, -0.002, 0.05, -0.05])
    verdict = pd.DataFrame({"network": ["community"], "reason": "", "advised": True})
    plate = difference(styled(ordering="alphabetical"), changes, taxa, verdict)
    (pixels,) = plate.figure.axes[0].images[0].get_array().astype(int)
    red_over_blue = (pixels[:, 0] - pixels[:, 2])[changes["insect"].argsort().argsort()]
    assert (red_over_blue * np.sign(changes["change"]) > 30).all()
    assert "none is larger than the luck of sampling" in plate.caption


@pytest.mark.parametrize("palette", ["viridis", "cividis", "magma"])
def test_yellow_is_most_in_marks_as_in_heatmaps_and_no_mark_is_white(palette):
    style = styled(palette=palette)
    for colours in (ink(style), style.colour_map):
        least, most = colours([0.0, 1.0])[:, :3]
        assert min(most[:2]) > max(most[2], least.max())
    assert min(ink(style)(1.0)[:3]) < 0.65


def test_files_have_the_journals_size_and_editable_text(tmp_path):
    style = Style(FigureSettings(width="single"), simulated=True)
    with style.applied():
        save_figure(
            heatmap(style, *tables(12, 4, 20, 4)).figure,
            {form: tmp_path / f"h.{form}" for form in ("png", "svg", "pdf")},
        )
    assert Image.open(tmp_path / "h.png").width == pytest.approx(89 / 25.4 * 300, abs=1)
    assert {*HOSTILE, "Simulated data"} <= {
        node.text for node in ET.parse(tmp_path / "h.svg").iter()
    }
    pdf = (tmp_path / "h.pdf").read_bytes()
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
