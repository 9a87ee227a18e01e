"""Observers, sessions and sites."""

import numpy as np
import pytest
from invented import read, write_table

from spipollnet.climate.grids import great_circle_km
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
    own = read(path, categorical_columns=["site"]).sessions
    assert own["site"].tolist()[2:4] == ["Marais", "not recorded"]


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
