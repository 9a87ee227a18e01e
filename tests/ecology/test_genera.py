"""Records that stop at the genus, against the simulated survey in which all have their species."""

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from known_draws import KnownDraws, plain_sessions
from monitored import fitted, monitored_network
from scipy.sparse import csr_array
from scipy.special import logit

from spipollnet.config.inputs import DemoSettings, SurveySettings
from spipollnet.config.outputs import EcologySettings
from spipollnet.config.planting import PlantingSettings
from spipollnet.ecology.common.genera import Genera
from spipollnet.ecology.comparisons.comparing import Comparer
from spipollnet.ecology.comparisons.groupings import by_period
from spipollnet.ecology.drivers.contrasts import studied_covariates
from spipollnet.ecology.drivers.curves import response_curves
from spipollnet.ecology.planting.compute import planting_table, season_table
from spipollnet.ecology.sampling.compute import completeness_table
from spipollnet.ecology.sampling.summaries import describe_sampling
from spipollnet.ecology.seasons.compute import group_responses
from spipollnet.ecology.structure.compute import compute_indices
from spipollnet.network.building import build_network
from spipollnet.report.reading import size_of
from spipollnet.simulation.surveys import simulate_survey
from spipollnet.survey.reading import read_survey

GENERA = ["Andrena", "Osmia", "Bombus", "Megachile", "Hylaeus", "Colletes", "Nomada", "Eucera"]


def network_from(visits, sessions=None):
    sessions = plain_sessions() if sessions is None else sessions
    table = pd.DataFrame(visits, columns=["session", "insect"]).astype(str).drop_duplicates()
    return build_network(sessions, table.assign(insect_order="Hymenoptera"), climate=["tg"])


@pytest.fixture(scope="module")
def surveys():
    """As it was, and with a third of the records named only to genus."""
    survey = simulate_survey(DemoSettings(sessions=2000, plants=40, insects=80, seed=1))
    number = pd.factorize(survey.visits["insect"], sort=True)[0]
    genus = pd.Series(np.array(GENERA)[number % len(GENERA)], survey.visits.index)
    species = genus + " sp. " + number.astype(str)
    blurred = species.mask(np.random.default_rng(0).random(len(species)) < 1 / 3, genus)
    return [
        network_from(survey.visits.assign(insect=names), survey.sessions)
        for names in (species, blurred)
    ]


@pytest.fixture(scope="module")
def models():
    """Known chances, and those that follow if a third of the visitors go unnamed."""
    names = pd.Index([f"{genus} sp. {k}" for genus in GENERA[:3] for k in range(4)])
    rates = pd.DataFrame(np.random.default_rng(0).lognormal(-3, 1, (6, 12)), columns=names)
    of_genera = rates.T.groupby(names.str.split().str[0]).sum().T
    draws = []
    for table in (rates, (2 / 3 * rates).join(of_genera / 3)):
        network = network_from(list(enumerate(table.columns)))
        chances = -np.expm1(-table[network.insects.index].to_numpy())
        draws.append(KnownDraws.of(network, logit(chances)[network.plant_of_session]))
    return draws


def test_only_a_bare_genus_beside_its_own_species_is_no_taxon():
    taxa = [
        *("Andrena fulva", "Andrena sp. 1", "Nomada", "Osmia cornuta", "Syrphidae"),
        *("Les Andrènes (autres) (Andrena)", "Bombus terrestris", "Bombus (Psithyrus)"),
    ]
    network = network_from(list(enumerate([*taxa, "Andrena", "Osmia sp."])))
    assert set(network.insects.index[Genera.of(network).is_taxon]) == set(taxa)


def test_sharing_keeps_each_genus_records_on_each_plant(surveys):
    network = surveys[1]
    genera, genus = Genera.of(network), network.insects.index.str.split().str[0]
    ample = np.full(len(network.plants), 10**6)
    shared = genera.shared_records(network.counts, ample, np.random.default_rng(0))
    assert not shared[:, network.insects.index.isin(GENERA)].any()
    before, after = (pd.DataFrame(web.T).groupby(genus).sum() for web in (network.counts, shared))
    assert before.equals(after)


def test_a_genus_is_certain_to_add_a_taxon_only_where_none_of_its_species_was_seen():
    sessions = plain_sessions(3).assign(plant=list("ABC"))
    network = network_from([(0, "Osmia"), (0, "Osmia cornuta"), (1, "Osmia")], sessions)
    assert Genera.of(network).fewest_taxa(network.links).tolist() == [1, 1, 0]
    table = completeness_table(network)
    assert table["insects_certain"].tolist() == table["insects_observed"].tolist() == [1, 1, 0]
    learning = describe_sampling(network).query("panel == 'learning'")
    assert (learning["y"] * learning["count"]).sum() == 2


def test_observed_indices_come_back(surveys):
    truth, blurred = (compute_indices(network, {}, None, 10, 0) for network in surveys)
    for column in ("value", "null_mean"):
        expected = truth["indices"][column].to_numpy()
        assert blurred["indices"][column].to_numpy() == pytest.approx(expected, rel=0.06)
    assert set(blurred["taxon_indices"]["taxon"]) == set(truth["taxon_indices"]["taxon"])


def test_completeness_comes_back(surveys):
    truth, blurred = (completeness_table(network).mean(numeric_only=True) for network in surveys)
    assert blurred["insects_observed"] == pytest.approx(truth["insects_observed"], rel=0.04)
    assert blurred["coverage"] == pytest.approx(truth["coverage"], rel=0.02)
    assert blurred["chao2"] == pytest.approx(truth["chao2"], rel=0.12)


def test_modelled_indices_come_back(models):
    def indices(draws):
        predicted = xr.Dataset({"cells": (("fit", "plant", "insect"), draws.links(draws.network))})
        table = compute_indices(draws.network, {"model": predicted}, 10, 200, 0)["indices"]
        return table.loc[table["network"] == "model", "value"].to_numpy()

    assert indices(models[1]) == pytest.approx(indices(models[0]), rel=0.05)


def test_planting_promises_the_same_taxa(models):
    settings = PlantingSettings(plants=3)
    truth, blurred = (planting_table(each, settings) for each in models)
    columns = ["plant", "insects", "gain", "taxa"]
    pd.testing.assert_frame_equal(blurred[columns], truth[columns])
    pd.testing.assert_frame_equal(*(season_table(each, truth, settings) for each in models))


def test_response_curves_count_the_same_taxa(models):
    truth, blurred = (
        response_curves(each, each.links(each.network), studied_covariates(each.network), 10)
        for each in models
    )
    pd.testing.assert_frame_equal(blurred, truth)


def test_comparisons_and_seasons_count_a_genus_with_its_only_species():
    """Two names for each of two bees: a web of two columns, with at most two taxa a session."""
    names = ["Apis", "Apis mellifera", "Osmia", "Osmia cornuta"]
    network = monitored_network(lambda _: 3, count=440, names=names)
    fit, generator = fitted(network), np.random.default_rng(0)
    periods = by_period(network, {"early": (2010, 2014), "late": (2015, 2020)})
    comparer = Comparer(fit, network, EcologySettings(draws=20, sessions_per_plant=1), generator)
    connectance = comparer.compare(periods)[0][0].indices.iloc[0]
    of_either_name = 1 - (1 - network.links.mean()) ** 2
    assert connectance["first_value"] == pytest.approx(of_either_name, abs=0.05)
    seasons = group_responses([fit], network, generator).query("insect_family == ''")
    assert seasons["insects_per_session"].to_numpy() == pytest.approx(of_either_name, abs=0.1)


def test_the_report_counts_no_genus_beside_its_species(models):
    size = size_of(models[1].network, 3)
    assert "wherever taxa are counted there are 12." in size
    assert "3 genera" in size


def test_oregons_genera_are_those_that_its_names_show(shared):
    settings = SurveySettings(min_sessions_per_plant=20, min_sessions_per_insect=20)
    survey = read_survey([shared / "oregon/visits.csv.gz"], settings)
    network = build_network(survey.sessions, survey.visits)
    seen = survey.visits.merge(survey.sessions[["session", "plant"]])
    genus = seen["insect"].str.split().str[0]
    is_bare, genera = seen["insect"] == genus, Genera.of(network)
    assert set(network.insects.index[~genera.is_taxon]) == {*genus[is_bare]} & {*genus[~is_bare]}
    distinct = seen[~is_bare | is_bare.groupby([seen["plant"], genus]).transform("all")]
    expected = distinct.groupby("plant")["insect"].nunique()[network.plants.index]
    assert genera.fewest_taxa(csr_array(network.counts)).tolist() == expected.tolist()
