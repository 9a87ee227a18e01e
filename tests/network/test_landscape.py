import numpy as np
import pytest

from spipollnet.config.covariates import Covariate
from spipollnet.config.inputs import SurveySettings
from spipollnet.network.building import build_network
from spipollnet.network.landscape import land_cover_radii, notes_on_land_cover, with_land_cover
from spipollnet.network.storage import load_network, save_network

COVERS = ["town", "farm", "wood", "marsh", "ice"]
MEANS = {1000: [2, 5, 3], 250: [6, 2, 1]}


@pytest.fixture(scope="module")
def landscaped(simulated):
    sessions, generator = simulated.sessions.assign(mown="no"), np.random.default_rng(1)
    shares = []
    for radius, means in MEANS.items():
        values = np.zeros((len(sessions), len(COVERS)))
        values[:, :3] = generator.dirichlet(means, len(sessions))
        values[0] = [0.3, 0.3, 0.3, 0.1, 0]
        found = [Covariate.share(f"{cover}_{radius}m", cover, radius) for cover in COVERS]
        sessions[[share.name for share in found]] = values
        shares += found
    return build_network(
        sessions, simulated.visits, climate=["tg"], categorical=["mown"], land_cover=shares
    )


def fitted(network):
    features = network.extended_features
    return [(c.name, c.against) for c in features.of_column if c.role == "land_cover"]


def test_the_models_see_the_first_radius_against_its_commonest_class(landscaped):
    assert fitted(landscaped) == [("town_1000m", "farm"), ("wood_1000m", "farm")]
    features, town = landscaped.extended_features, landscaped.sessions["town_1000m"].to_numpy()
    column = features.matrix.toarray()[:, features.names.index("town_1000m")]
    assert np.allclose(column, (town - town.mean()) / town.std())
    assert "land_cover" not in {covariate.role for covariate in landscaped.features.covariates}
    assert notes_on_land_cover(landscaped) == [
        "Within 1 km, the share of marsh hardly varies between sessions, so the models count it "
        "with farm."
    ]


def test_a_stored_network_can_take_another_radius_or_none(landscaped, simulated, tmp_path):
    save_network(landscaped.without_labels(), tmp_path / "m.npz", tmp_path / "s.parquet")
    stored = load_network(tmp_path / "m.npz", tmp_path / "s.parquet")
    assert land_cover_radii(stored) == [1000, 250]
    near = with_land_cover(stored, 250)
    assert fitted(near) == [("farm_250m", "town"), ("wood_250m", "town")]
    plain = build_network(stored.sessions.assign(plant_order=""), simulated.visits, climate=["tg"])
    assert with_land_cover(near, None).extended_features.names[-2:] == ["tg^2", "mown=no"]
    back = with_land_cover(near, 1000).extended_features
    assert back.of_column == landscaped.extended_features.of_column
    assert (back.matrix != landscaped.extended_features.matrix).nnz == 0
    with pytest.raises(ValueError, match="no land cover within 1000 m"):
        with_land_cover(plain, 1000)


def test_one_landscape_for_all_sessions_is_left_out_with_a_reason(simulated):
    shares = [Covariate.share(f"{cover}_500m", cover, 500) for cover in COVERS[:2]]
    sessions = simulated.sessions.assign(town_500m=0.3, farm_500m=0.7)
    network = build_network(sessions, simulated.visits, land_cover=shares)
    assert fitted(network) == []
    assert "within 500 m is nearly the same" in notes_on_land_cover(network)[0]


def test_a_compared_column_is_read_once_and_as_a_category():
    survey = SurveySettings(numeric_columns=["height", "mown"], categorical_columns=["soil"])
    grouped = survey.with_groups(["habitat", "soil", "mown"])
    assert grouped.categorical_columns == ["soil", "habitat", "mown"]
    assert grouped.numeric_columns == ["height"]
