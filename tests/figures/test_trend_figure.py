import numpy as np
import pandas as pd
from figure_tables import tables

from spipollnet.config.figures import FigureSettings
from spipollnet.drawing.style import Style
from spipollnet.ecology.trends.draw import trajectories

TAXA = pd.DataFrame({"taxon": ["All insects", "Flies", "Bees"], "rank": ["all", "order", "order"]})
YEARLY = TAXA.merge(pd.DataFrame({"year": range(2011, 2016)}), how="cross").assign(
    value=2.0, low=1.0, high=3.0, line=2.0
)


def drawn(*slopes):
    status = np.where(np.isnan(slopes), "not assessable", "uncertain")
    trends = TAXA.assign(slope=slopes, status=status, percent_a_year=1.0, records=[9, 5, 4])
    trends["reason"] = "Its names changed."
    return trajectories(Style(FigureSettings()), trends, YEARLY, tables(1, 1, 2, 1)[1])


def test_a_taxon_whose_trend_cannot_be_assessed_gets_no_curve():
    some = drawn(0.01, np.nan, 0.01)
    assert [axes.get_title("left") for axes in some.figure.axes] == ["a  All insects", "b  Bees"]
    assert "Flies" not in set(some.table["taxon"])
    assert "Not drawn, as their trend cannot be assessed: Flies." in some.caption
    none = drawn(np.nan, np.nan, np.nan)
    assert none.table.empty
    assert none.caption.endswith("cannot be assessed. Its names changed.")
