import numpy as np
import pandas as pd
import pytest
from invented import read, write_table

from spipollnet import InputError
from spipollnet.config.inputs import NetworkSettings
from spipollnet.network.building import build_network
from spipollnet.network.incidence import averaging, plant_links
from spipollnet.network.storage import load_network, save_network
from spipollnet.network.traits import protected_traits, read_traits


def test_the_matrices_follow_their_definitions(simulated, network):
    sessions, visits = simulated.sessions, simulated.visits
    b = (
        pd.crosstab(visits["session"], visits["insect"])
        .reindex(sessions["session"], fill_value=0)[network.insects.index]
        .to_numpy()
    )
    p = pd.get_dummies(sessions["plant"])[network.plants.index].to_numpy(float)
    assert (b.sum(axis=1) == 0).any()
    assert np.array_equal(network.links.toarray(), b)
    assert np.array_equal(
        plant_links(network.links, network.plant_of_session).toarray(), p.T @ b > 0
    )
    assert np.allclose(averaging(network.plant_of_session).toarray(), p / p.sum(axis=0))
    tg, s = (
        (x - x.mean()) / x.std() for x in sessions[["tg", "log10_participations"]].to_numpy().T
    )
    assert np.allclose(network.features.matrix.toarray(), np.column_stack([p, tg]))
    assert np.allclose(network.protected[:, 0], s)


def test_a_saved_network_comes_back_whole(simulated, tmp_path):
    settings = NetworkSettings(
        protected=["expertise", "plant_order", "tg"], insect_protected=["insect_order"]
    )
    network = build_network(
        simulated.sessions, simulated.visits, settings, numeric=["tg"], categorical=["plant_order"]
    )
    assert network.protected.shape[1] == 2 + network.plants.nunique()
    save_network(network, tmp_path / "m.npz", tmp_path / "s.parquet")
    again = load_network(tmp_path / "m.npz", tmp_path / "s.parquet")
    pd.testing.assert_frame_equal(again.labelled(again.counts), network.labelled(network.counts))
    assert (again.extended_features.matrix != network.extended_features.matrix).nnz == 0
    assert {"tg^2", "season_sin_1", "place_1", "plant_order=Asterales"} <= set(
        again.extended_features.names
    )
    assert np.array_equal(again.insect_protected, network.insect_protected)


def test_insect_traits_can_be_protected(simulated, network, tmp_path):
    path, settings = tmp_path / "traits.csv", NetworkSettings(insect_protected=["Body size"])
    sizes = np.arange(len(network.insects)) + 0.5
    pd.DataFrame({"insect": network.insects.index, "Body size": sizes})[::-1].to_csv(
        path, sep=";", decimal=","
    )
    traits = read_traits(path, "insect", settings.insect_protected).table
    protected = build_network(
        simulated.sessions, simulated.visits, settings, insect_traits=traits
    ).insect_protected
    assert np.allclose(protected[:, 0], (sizes - sizes.mean()) / sizes.std())
    with pytest.raises(InputError, match="'Body size' for none of the survey's insects"):
        build_network(simulated.sessions, simulated.visits, settings, insect_traits=traits[:0])


def test_traits_are_matched_however_they_are_spelt_and_gaps_are_filled_and_named(tmp_path):
    (tmp_path / "t.csv").write_text(
        "insect,size,nest\n"
        "OSMIA CORNUTA,12,hole\n"
        'Andrena_fulva,10,soil\n"Andrena fulva (Müller, 1766)",10,soil\n'
        "Apis mellifera L.,14,\n"
        "Eucera sp.,-9999,soil\n" + "".join(f"Hylaeus sp. {k},,\n" for k in range(9)),
        "utf-8",
    )
    insects = ["Andrena fulva", "L'Abeille (Apis mellifera)", "Osmia cornuta", "Eucera", "Nomada"]
    table = read_traits(tmp_path / "t.csv", "insect").table
    traits, notes = protected_traits(pd.Index(insects), table)
    assert traits["size"].tolist() == [10, 14, 12, 12, 12]
    assert traits["nest"].tolist() == ["soil", "not recorded", "hole", "soil", "not recorded"]
    assert notes[0].endswith("the mean of the others: Eucera and Nomada.")
    (tmp_path / "t.csv").write_text("insect,size\nOsmia cornuta,12\nosmia_cornuta,9\n")
    with pytest.raises(InputError, match=r"line 3.*listed twice"):
        read_traits(tmp_path / "t.csv", "insect")


def test_an_unknown_protected_column_is_named(simulated):
    with pytest.raises(InputError, match=r"network.protected names 'age'"):
        build_network(simulated.sessions, simulated.visits, NetworkSettings(protected=["age"]))


def test_a_users_own_expertise_is_kept(simulated):
    own = simulated.sessions.assign(expertise=np.resize(["a", "b", "c"], len(simulated.sessions)))
    settings = NetworkSettings(protected=["expertise"], expert_from=5)
    network = build_network(own, simulated.visits, settings, categorical=["expertise"])
    assert network.sessions["expertise"].tolist() == own["expertise"].tolist()
    assert network.protected.shape[1] == 3


def test_a_table_of_labels_changes_no_byte_of_what_is_fitted(tmp_path):
    pairs = {"Salvia": "Apis", "Hedera": "Eristalis", "Gilia": "Novus", "Daucus": "Bombus"}
    path = write_table(tmp_path / "t.csv", *({"plant": p, "insect": i} for p, i in pairs.items()))
    (tmp_path / "own.csv").write_text("name,order,family\nGilia,Aales,Aaceae\nApis,Aptera,Aidae\n")
    own = dict.fromkeys(["plant_orders", "insect_orders"], str(tmp_path / "own.csv"))
    files, saved = [tmp_path / "m.npz", tmp_path / "s.parquet"], []
    for survey in (read(path), read(path, **own)):
        network = build_network(survey.sessions, survey.visits)
        assert network.plants.index.tolist() == ["Daucus", "Hedera", "Salvia", "Gilia"]
        assert network.insects.index.tolist() == ["Eristalis", "Apis", "Bombus", "Novus"]
        save_network(network.without_labels(), *files)
        saved.append([file.read_bytes() for file in files])
    assert saved[0] == saved[1]
    save_network(network, *files)
    again = load_network(*files)
    assert (again.plants["Gilia"], again.families("insect")["Apis"]) == ("Aales", "Aidae")
