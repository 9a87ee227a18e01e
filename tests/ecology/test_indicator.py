import numpy as np
import pytest
from legibility import faults_of
from monitored import fitted, monitored_network, sightings_of
from scipy.special import expit
from scipy.stats import gmean

from spipollnet.config.figures import FigureSettings
from spipollnet.drawing.style import Style
from spipollnet.ecology.indicator.draw import lines
from spipollnet.ecology.indicator.question import INDICATOR
from spipollnet.ecology.sampling.summaries import list_taxa
from spipollnet.ecology.trends.compute import estimate_trends


def changes(sessions):
    """Bees fall by 0.1 a year. The name of one bee and of four flies ends in 2016."""
    year = sessions[["year"]].to_numpy()
    renamed = np.isin(np.arange(12), [5, 8, 9, 10, 11])
    return -0.1 * (year - 2015) * (np.arange(12) < 5) + np.where(year > 2016, -30, 1) * renamed


@pytest.fixture(scope="module")
def network():
    return monitored_network(changes)


@pytest.fixture(scope="module")
def answer(network):
    return estimate_trends(fitted(network), network, sightings_of(network))


def test_it_is_the_geometric_mean_of_the_yearly_values_that_have_a_trend(answer):
    yearly = answer["yearly"].pivot(index="year", columns="taxon", values="value")
    indicator = answer["indicator"].pivot(index="year", columns="taxon", values="indicator")
    for group, insects in (("All insects", "0123467"), ("Hymenoptera", "01234")):
        own = yearly[[f"i{k}" for k in insects]]
        plain = gmean(100 * own / own.iloc[0], axis=1)
        assert indicator[group].to_numpy() == pytest.approx(plain, rel=1e-4)


def test_its_interval_starts_at_100_and_holds_the_truth(answer):
    bees = answer["indicator"].query("taxon == 'Hymenoptera'")
    assert bees[["indicator", "low", "high"]].iloc[0].tolist() == [100] * 3
    truth = expit(-1.5 - 0.1 * (bees["year"] - 2015))
    assert (100 * truth / truth.iloc[0]).between(bees["low"], bees["high"]).sum() >= 10
    assert bees["high"].iloc[-1] < 70


def test_a_group_without_a_trend_has_no_indicator(answer):
    flies = answer["indicator"].query("taxon == 'Diptera'")
    trend = answer["trends"].set_index("taxon").loc["Diptera"]
    assert trend["status"] == "not assessable"
    assert flies[["indicator", "low", "high"]].isna().all(axis=None)
    assert set(flies["reason"]) == {trend["reason"]}


def test_its_words_repeat_the_trend_and_explain_a_difference(answer):
    table = answer["indicator"]
    (words,) = INDICATOR.findings(answer)
    assert words.endswith(f"together is {answer['trends']['status'][0]}.")
    assert "of 7 insects" in words
    assert "more weight" in INDICATOR.findings({"indicator": table.assign(trend="increasing")})[0]
    (line,) = INDICATOR.findings({"indicator": table.query("insects == 0").assign(rank="all")})
    assert line.startswith("There is no indicator")


@pytest.mark.parametrize("width", ["single", "double"])
def test_the_figure_is_legible(network, answer, width, monkeypatch):
    style = Style(FigureSettings(width=width), simulated=True)
    with style.applied():
        plate = lines(style, answer["indicator"], list_taxa(network))
        assert not faults_of(plate.figure, monkeypatch)
    assert set(plate.table["taxon"]) == {"All insects", "Hymenoptera"}
