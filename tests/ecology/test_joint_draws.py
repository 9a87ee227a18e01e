"""draws.nc holds the very draws behind the tables."""

import io
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from monitored import fitted, monitored_network, sightings_of

from spipollnet.ecology.drivers.compute import find_drivers
from spipollnet.ecology.drivers.effects import effect_draws
from spipollnet.ecology.joint_draws import gather_draws
from spipollnet.ecology.trends.compute import estimate_trends
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.bearing import FAILURES, NOT_CONVERGED
from spipollnet.fits.contract import DRAWS
from spipollnet.fits.ensemble import predict_networks


@pytest.fixture(scope="module")
def answers():
    """The last insect is never recorded before 2016, so its trend cannot be assessed."""
    network = monitored_network(lambda s: np.outer(s["year"] < 2016, [0] * 11 + [-20]), count=1200)
    fit, sightings = fitted(network), sightings_of(network)
    links, draws = predict_networks([fit], network), fit.joint_draws(network, DRAWS)
    return {
        "network": network,
        "links": links[["draws"]].rename(draws="links"),
        "no effects": effect_draws(draws, []),
        **estimate_trends(fit, network, sightings),
        **find_drivers(draws, links["draws"].to_numpy(), sightings, None),
    }


def saved(answers, folder, *failures, effects="effect_draws"):
    names = {"links": "links", "trends": "trend_draws", "effects": effects}
    gather_draws(
        answers["network"],
        {kind: answers[name] for kind, name in names.items()},
        {kind: [kind] for kind in names},
        Advice("observed", {"observed": ""}, {"community": failures}),
        model="community",
        simulated=True,
    ).to_netcdf(folder / "draws.nc")
    return xr.load_dataset(folder / "draws.nc")


def normal_interval(draws):
    mean, sd = draws.mean("draw"), draws.std("draw")
    return np.column_stack([mean, mean - 1.96 * sd, mean + 1.96 * sd])


@pytest.mark.filterwarnings("ignore:Degrees of freedom")
def test_the_trends_and_their_intervals_can_be_worked_out_again(answers, tmp_path):
    draws, table = saved(answers, tmp_path), answers["trends"].set_index("taxon")
    assert draws["trends"].dims == ("draw", "insect")
    assert 0 < table["slope"].isna().sum() < 4
    for variable, side in (("trends", "insect"), ("group_trends", "group")):
        stated = table.loc[draws[side], ["slope", "low", "high"]]
        np.testing.assert_allclose(normal_interval(draws[variable]), stated, atol=1e-6)
    yearly = answers["yearly"].query("rank == 'insect'").set_index(["year", "taxon"])
    low = draws["yearly"].quantile(0.025, "draw", method="weibull").to_series()
    np.testing.assert_allclose(low[yearly.index], yearly["low"], rtol=1e-5)


def test_so_can_the_effects_on_each_insect_and_order(answers, tmp_path):
    drawn = saved(answers, tmp_path)["effects"].sel(contrast=answers["effects"]["label"][0])
    table = answers["effects"].set_index("taxon")[["effect", "low", "high"]]
    orders = drawn.groupby("insect_order").mean().transpose("draw", ...)
    for each, names in ((drawn, drawn["insect"]), (orders, orders["insect_order"])):
        np.testing.assert_allclose(normal_interval(each), table.loc[names], atol=1e-5)


def test_draw_k_is_one_version_of_the_model_in_every_variable(answers, tmp_path):
    draws = saved(answers, tmp_path)
    together = xr.corr(draws["links"].mean("plant"), draws["yearly"].mean("year"), "draw")
    assert together.min() > 0.9


@pytest.mark.parametrize(
    ("failure", "lost"),
    [
        (NOT_CONVERGED, {"links", "trends", "group_trends", "yearly", "effects"}),
        (FAILURES["taxa per observer"], {"trends", "group_trends", "yearly"}),
        (FAILURES["insects per session"], {"links"}),
    ],
)
def test_what_is_withheld_is_missing_and_says_why(answers, tmp_path, failure, lost):
    draws = saved(answers, tmp_path, failure)
    assert {name for name in draws if draws[name].isnull().all()} == lost
    assert {
        name for name in draws if failure.fault in draws[name].attrs.get("withheld", "")
    } == lost


def test_the_guides_r_lines_give_the_trend_of_each_plants_visitors(answers, tmp_path):
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(ncdf4)"]).returncode
    ):
        pytest.skip("needs R with ncdf4")
    (tmp_path / "results").mkdir()
    draws = saved(answers, tmp_path / "results").dropna("insect")
    guide = (Path(__file__).parents[2] / "docs/guide.md").read_text("utf-8")
    lines = re.search(r"```r\n(library\(ncdf4.*?)```", guide, re.DOTALL)[1]
    printed = subprocess.check_output(["Rscript", "-"], input=lines, cwd=tmp_path, text=True)
    percent = 100 * np.expm1(draws["trends"].weighted(draws["links"]).mean("insect"))
    expected = percent.quantile([0.5, 0.025, 0.975], "draw", method="weibull").T
    found = np.loadtxt(io.StringIO(printed), skiprows=1, usecols=(1, 2, 3))
    np.testing.assert_allclose(found, expected, atol=1e-3)


def test_a_survey_with_no_covariate_has_no_effects(answers, tmp_path):
    assert "effects" not in saved(answers, tmp_path, effects="no effects")
