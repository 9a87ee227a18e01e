"""Observers, sessions and sites."""

import numpy as np
import pytest
from invented import read, write_table

from spipollnet.globe import great_circle_km
from spipollnet.survey.sites import cluster_sites


def on_days(column, values):
    return [{"date": f"2021-06-{k + 10}", column: value} for k, value in enumerate(values)]


def test_spellings_of_a_person_are_merged_across_files_and_never_printed(tmp_path):
    rows = on_days(
        "observer", ["Zoé O'Neil", "ZOE O NEIL", "zoe.oneil", "Zoe Neil", "1-12", "11-2"]
    )
    survey = read(
        write_table(tmp_path / "a.csv", *rows[:2]), write_table(tmp_path / "b.csv", *rows[2:])
    )
    assert survey.sessions["participations"].tolist() == [1, 2, 3, 1, 1, 1]
    assert "2 spellings of observers" in survey.notes[0]
    assert "neil" not in "".join(survey.notes).lower()


def test_spellings_do_not_split_a_session_but_species_do(tmp_path):
    rows = [
        {"observer": "Ann | Bob", "plant": "Salvia pratensis L."},
        {"observer": "bob|ann", "plant": "salvia pratensis", "insect": "Osmia"},
        {"observer": "Ann | Bob", "plant": "Salvia verbenaca"},
    ]
    visits = read(write_table(tmp_path / "t.csv", *rows)).visits
    assert sorted(visits["session"].value_counts()) == [1, 2]


def test_unknown_is_nobody(tmp_path):
    names = ["Ann", "Unknown", "anon.", "Anonyme", "[not recorded]", "?", "Desconocido", "Anona"]
    survey = read(write_table(tmp_path / "t.csv", *on_days("observer", names)))
    assert survey.excluded["reason"].tolist() == ["no observer"] * 6


@pytest.mark.parametrize(
    ("column", "reason"), [("observer", "no observer"), ("date", "missing or impossible date")]
)
def test_rows_with_no_observer_or_date_do_not_differ_between_exports(tmp_path, column, reason):
    paths = [
        write_table(tmp_path / f"{k}.csv", {"date": f"202{k}-06-13"}, {column: "", "insect": name})
        for k, name in enumerate(["Osmia", "Andrena"], start=2)
    ]
    survey = read(*paths)
    assert survey.excluded["reason"].tolist() == [reason] * 2
    assert not any("newer" in note for note in survey.notes)


def test_sites_come_from_their_column_or_else_from_the_distance(tmp_path):
    rows = on_days("site", ["3 Rue Haute", "3, rue haute", "Marais", "", "", ""])
    for row, north in zip(rows, [48, 49, 48, 48.5, 48.502, 48.51], strict=True):
        row["latitude"] = north
    path = write_table(tmp_path / "t.csv", *rows)

    def sites(**settings):
        return [int(name.removeprefix("site_")) for name in read(path, **settings).sessions["site"]]

    assert sites() == [1, 1, 2, 3, 3, 4]
    assert sites(site_radius_m=200) == [1, 1, 2, 3, 4, 5]
    assert sites(columns={"site": None}) == [1, 2, 1, 3, 3, 4]


@pytest.mark.parametrize(
    ("column", "columns"), [("site", {}), ("Jardin", {"site": "Jardin"}), ("Address", {})]
)
def test_a_covariate_that_names_places_has_pseudonyms(tmp_path, column, columns):
    rows = on_days(column, ["3 Rue Haute", "3, rue haute", "Marais", ""])
    path = write_table(tmp_path / "t.csv", *rows)
    survey = read(path, columns=columns, categorical_columns=[column])
    first, second = f"{column}_0001", f"{column}_0002"
    assert survey.sessions[column].tolist() == [first, first, second, "not recorded"]
    assert survey.pseudonyms.iloc[-1].tolist() == [column, second, "Marais"]


def test_a_stated_session_at_two_sites_is_left_out(tmp_path):
    sites = [(1, "North"), (1, "South"), (2, "north"), (2, "NORTH"), (2, "")]
    rows = [{"session": k, "site": site} for k, site in sites]
    survey = read(write_table(tmp_path / "t.csv", *rows))
    assert survey.sessions["session"].tolist() == ["2"]
    assert survey.excluded["reason"][0] == "session with more than one site"


@pytest.mark.parametrize(
    ("alone", "teams"),
    [
        ("ann", ["ann; bob", "bob | ann", "Bob & Ann", "ann and bob", "bob/ann"]),
        ("Lee, A.", ["Lee, A.; Roy, B.", "Roy, B., Lee, A.", "Lee, A. & Roy, B. et al."]),
        ("A. Lee", ["A. Lee, B. Roy", "B. Roy et A. Lee"]),
    ],
)
def test_a_team_has_the_experience_of_its_most_experienced_member(tmp_path, alone, teams):
    rows = on_days("observer", [alone, alone, *teams, alone])
    sessions = read(write_table(tmp_path / "t.csv", *rows)).sessions
    assert sessions["participations"].tolist() == list(range(1, len(rows) + 1))
    assert sessions["observer"].nunique() == 2


def test_one_name_or_code_is_no_team_and_a_teams_sessions_count_for_each_member(tmp_path):
    names = ["Lee, A.", "Lee, B.", "Roy, A.", "Lee, Ann", "Roy, Ann", "obs/1", "obs/2"]
    names += ["Kim et al.", "Ito et al.", "Kim & Eve", "Eve"]
    sessions = read(write_table(tmp_path / "t.csv", *on_days("observer", names))).sessions
    assert sessions["participations"].tolist() == [1] * 9 + [2, 2]


def test_a_record_with_a_project_and_no_observer_stays_and_makes_no_expert(tmp_path):
    people = [("ann", "Atlas")] * 3 + [("", "Atlas")] * 4 + [("Unknown", "atlas"), ("", "Dunes")]
    rows = [
        {"date": f"2021-06-{k + 10}", "observer": observer, "Study": project}
        for k, (observer, project) in enumerate([*people, ("", "")])
    ]
    survey = read(write_table(tmp_path / "t.csv", *rows), columns={"project": "Study"})
    sessions = survey.sessions
    assert sessions["project"].tolist() == ["Atlas"] * 8 + ["Dunes"]
    assert sessions["observer"].value_counts(sort=False).tolist() == [3, 5, 1]
    assert sessions["participations"].tolist() == [1, 2, 3] + [2] * 6
    assert sessions["observer_named"].sum() == 3
    assert survey.excluded["reason"].tolist() == ["no observer"]


def test_projects_stand_in_for_a_missing_column_of_observers(tmp_path):
    path = write_table(tmp_path / "t.csv", *on_days("project", "aab"), without=["observer"])
    survey = read(path)
    assert survey.sessions["participations"].tolist() == [1, 2, 1]
    assert "No session names its observer" in survey.notes[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_site_has_a_centre_whatever_the_order_of_its_sessions(seed):
    random = np.random.default_rng(seed)
    north, east = 60 + random.integers(30, size=400) / 1000, random.integers(30, size=400) / 500
    site = cluster_sites(north, east, 250)
    near = great_circle_km(north[:, None], east[:, None], north, east) <= 0.25
    together = site[:, None] == site
    is_centre = (near | ~together).all(axis=1)
    assert set(site[is_centre]) == set(site)
    assert 20 < site.max() < 150
    order = random.permutation(400)
    assert np.array_equal(cluster_sites(north[order], east[order], 250), site[order])


def test_sites_do_not_chain_along_a_road():
    north = 48 + np.arange(100) * 0.0009  # every 100 m
    assert np.bincount(cluster_sites(north, np.full(100, 2.0), 250)).max() <= 5
