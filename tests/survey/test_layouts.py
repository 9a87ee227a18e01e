"""Every layout gives the same survey."""

import datetime
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import BEE, HOVERFLY, SECRET, as_rows, as_text, read, record, write_export

from spipollnet import InputError
from spipollnet.climate.joining import join_climate

PLANTS = {
    "Daucus carota L.": "Daucus",
    "Rubus_sp": "Rubus",
    "L'Actée en épi (Actaea spicata L.)": "Actaea",
}
INSECTS = [
    BEE,
    HOVERFLY,
    ("Les Bourdons à bande(s) jaune(s)", "Bombus"),
    ("Les Bourdons roux", "Bombus"),
    ("Les Osmies", ""),
]
OUTINGS = st.tuples(
    st.integers(1, 3),
    st.dates(datetime.date(2018, 6, 1), datetime.date(2018, 6, 14)).map(str),
    st.sampled_from(["09:30:00", "14:00:00"]),
    st.sampled_from([(48.8566, 2.3522), (47.4836, -3.1196)]),
    st.sampled_from(list(PLANTS)),
    st.sets(st.sampled_from(INSECTS)),
)


@pytest.mark.parametrize("layout", ["A", "B", "C", "D", "table"])
@settings(max_examples=12)
@given(
    st.dictionaries(st.integers(1, 99_999), OUTINGS, min_size=1, max_size=8).filter(
        lambda s: any(o[-1] for o in s.values())
    )
)
def test_generated_surveys_round_trip(tmp_path, layout, outings):
    records = [
        record(key, *outing[:-1], insect)
        for key, outing in outings.items()
        for insect in sorted(outing[-1]) or [None]
    ]
    survey = read(write_export(tmp_path / "export.txt", records, layout))

    done, expected = Counter(), []
    for key in sorted(outings, key=lambda key: (*outings[key][1:3], key)):
        observer, date, _, place, plant, _ = outings[key]
        done[observer] += 1
        expected.append([str(key), pd.Timestamp(date), *place, PLANTS[plant], done[observer]])
    columns = ["session", "date", "latitude", "longitude", "plant", "participations"]
    assert survey.sessions[columns].to_numpy().tolist() == expected
    visits = {
        (str(k), f"{name} ({label})" if label else name)
        for k, o in outings.items()
        for name, label in o[-1]
    }
    assert set(zip(survey.visits["session"], survey.visits["insect"], strict=True)) == visits
    assert survey.files["layout"].tolist() == [layout]
    assert survey.excluded.empty


@pytest.mark.parametrize("names", ["a-*", "b-*", "c-*", "d-*", "[abcd]-*"])
def test_reference_exports_give_the_expected_sessions_visits_and_temperatures(shared, names):
    folder = shared / "exports"
    survey = read(*sorted(folder.glob(names)), years=(2017, 2020))
    climate = join_climate(survey.sessions, sorted((shared / "eobs/france-june-2018").glob("*.nc")))
    expected = pd.read_csv(folder / "expected_sessions.csv", dtype={"session": str}).set_index(
        "session"
    )
    found = survey.sessions.merge(climate.covariates).astype({"date": str}).set_index("session")
    found = found.round({"distance_km": 1, "log10_participations": 4}).sort_index()
    pd.testing.assert_frame_equal(
        found[expected.columns], expected, check_dtype=False, rtol=0, atol=1e-4
    )
    visits = pd.read_csv(folder / "expected_visits.csv", dtype=str)
    assert sorted(survey.visits[visits.columns].to_numpy().tolist()) == sorted(
        visits.to_numpy().tolist()
    )


def test_any_long_table_is_read_through_its_roles(tmp_path):
    (tmp_path / "t.csv").write_text(
        "Who,Day,Lat,Lon,Flower,Visitor,Done\n"
        "ann,2019-05-01,45.5,-122.25,Rubus ursinus,Bombus mixtus,100\n"
        "ann,2019-05-01,45.5,-122.25,Rubus ursinus,Apis mellifera,100\n"
        "ann,2019-05-01,45.5,-122.25,Rubus parviflorus,Apis mellifera,1000\n"
    )
    roles = ["observer", "date", "latitude", "longitude", "plant", "insect", "participations"]
    columns = dict(
        zip(roles, ["Who", "Day", "Lat", "Lon", "Flower", "Visitor", "Done"], strict=True)
    )
    sessions = read(tmp_path / "t.csv", columns=columns).sessions
    assert sorted(sessions["log10_participations"]) == [2, 3]
    assert "ann" not in sessions.to_csv()


def test_a_renamed_column_is_named_and_can_be_mended(tmp_path):
    rows = as_rows([record(), record(2, long=1)], "A")
    rows[0][rows[0].index("user_id")] = "volunteer"
    (tmp_path / "a.csv").write_text(as_text(rows, ";"))
    with pytest.raises(InputError, match=r"a.csv has no column 'user_id'.*survey.columns"):
        read(tmp_path / "a.csv")
    intact = write_export(tmp_path / "b.csv", [record(3)], "B")
    survey = read(tmp_path / "a.csv", intact, columns={"observer": "volunteer"})
    assert survey.sessions["participations"].tolist() == [1, 3]


def test_a_users_own_columns_come_along(tmp_path):
    header, *rows = as_rows([record(1), record(2), record(3)], "A")
    extra = [["12,5", "jardin"], ["300", "NA"], ["high", "forêt"]]
    (tmp_path / "a.csv").write_text(
        as_text(
            [[*header, "Altitude", "habitat"], *(r + e for r, e in zip(rows, extra, strict=True))],
            ";",
        )
    )
    survey = read(tmp_path / "a.csv", numeric_columns=["Altitude"], categorical_columns=["habitat"])
    assert survey.sessions[["Altitude", "habitat"]].to_numpy().tolist() == [
        [12.5, "jardin"],
        [300, "not recorded"],
    ]
    assert survey.excluded["reason"].tolist() == ["missing or unreadable Altitude"]


def test_personal_fields_are_dropped(tmp_path):
    survey = read(
        write_export(tmp_path / "a.csv", [record(observer=987654), record(2, 987654, long=1)])
    )
    everything = "".join(
        table.to_csv() for table in (survey.sessions, survey.visits, survey.excluded)
    )
    assert SECRET not in everything
    assert "987654" not in everything
    assert np.array_equal(survey.sessions["observer"], ["observer_0001"])
