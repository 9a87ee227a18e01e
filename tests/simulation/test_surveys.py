import numpy as np
import pandas as pd
import pytest
from invented import read
from scipy.stats import spearmanr

from spipollnet.climate.joining import join_climate
from spipollnet.config.inputs import DemoSettings
from spipollnet.land_cover.joining import join_land_cover
from spipollnet.network.building import build_network
from spipollnet.simulation.demo import simulate_demo
from spipollnet.simulation.export import write_export
from spipollnet.simulation.geotiff import write_geotiff
from spipollnet.simulation.surveys import simulate_survey
from spipollnet.simulation.weather import write_eobs


def test_the_demo_comes_back_through_the_real_readers(tmp_path):
    simulated, weather = simulate_demo(DemoSettings(sessions=2500, plants=15, insects=40, seed=1))
    write_export(simulated, tmp_path / "export.csv")
    write_eobs(weather, tmp_path / "tg.nc")
    survey = read(tmp_path / "export.csv")
    columns = ["session", "plant", "plant_order", "participations"]
    pd.testing.assert_frame_equal(survey.sessions[columns], simulated.sessions[columns])
    visits = survey.visits[simulated.visits.columns]
    assert sorted(visits.to_numpy().tolist()) == sorted(simulated.visits.to_numpy().tolist())
    covariates = join_climate(survey.sessions, [tmp_path / "tg.nc"]).covariates
    assert set(covariates["status"]) == {"ok", "nearest_land"}
    on_an_edge = (survey.sessions[["latitude", "longitude"]] % 0.25 == 0).any(axis=1)
    clear = (covariates["status"] == "ok") & ~on_an_edge
    assert np.allclose(covariates["tg"][clear], simulated.sessions["tg"][clear], atol=0.011)
    write_geotiff(simulated.landscape, tmp_path / "map.tif")
    cover = join_land_cover(survey.sessions, [tmp_path / "map.tif"])
    assert cover.files["simulated"].all()
    assert np.allclose(
        cover.covariates[cover.columns], simulated.sessions[cover.columns], atol=0.02
    )


def test_the_demo_has_ten_years_of_bees_and_flies_and_can_be_tiny():
    survey, _ = simulate_demo(DemoSettings(sessions=2000, plants=20, insects=80))
    assert set(survey.sessions["date"].dt.year) == set(range(2011, 2021))
    assert set(survey.visits["insect_order"].value_counts().index[:2]) == {"Hymenoptera", "Diptera"}
    assert survey.effects.columns.is_unique
    tiny, _ = simulate_demo(DemoSettings(sessions=200, plants=2, insects=5))
    assert tiny.truth.shape == (2, 5)
    assert tiny.visits["insect"].value_counts().min() >= 10


@pytest.mark.parametrize("scenario", ["unbiased", "overlooked", "choosy", "guilds"])
def test_records_fall_short_of_the_truth_only_under_bias(scenario):
    survey = simulate_survey(DemoSettings(sessions=4000, plants=12, insects=40), scenario)
    network = build_network(survey.sessions, survey.visits)
    truth = survey.truth.loc[network.plants.index, network.insects.index].to_numpy()
    recorded = network.links.nnz / (network.sessions_per_plant @ truth).sum()
    assert recorded == pytest.approx(1, abs=0.04) if scenario == "unbiased" else recorded < 0.95
    assert (
        spearmanr(
            (network.counts / network.sessions_per_plant[:, None]).ravel(), truth.ravel()
        ).statistic
        > 0.75
    )
