import datetime
import math

import pandas as pd
import pytest
from invented import read, write_table

from spipollnet.survey.dates import parse_date, parse_time
from spipollnet.survey.doubts import notes_on_placeholders


@pytest.mark.parametrize(
    "text",
    [
        "2021-06-13T10:00/2021-06-13T12:00",
        "2021-06-13/2021-06-13",
        "2021-06-13T10:00/12:00",
        "2021-06-13T10:00:00.123-05:00",
        "13/06/2021 10:00-12:00",
        "13/06/2021 10:00 - 13/06/2021 12:00",
        "2021-06-13 14:00:00 CEST",
        "13th June 2021",
        "13.vi.2021",
        "13 de junio de 2021",
    ],
)
def test_one_day(text):
    assert parse_date(text, day_first=True) == datetime.date(2021, 6, 13)


@pytest.mark.parametrize(
    "text",
    [
        "2021-05-01T00:00/2021-08-31T23:59",
        "2021-05-01T00:00Z/2021-08-31",
        "2021-05-01 00:00:00 to 2021-08-31 00:00:00",
        "2021-05-01T08:00/03T17:00",
        "2021-05-01T08:00/05-03",
        "01/05/2021 10:00 - 31/08/2021 12:00",
        "1 May 2021 10:00 - 3 May 2021 12:00",
        "2021-05-01/2021-08-31",
        "2021-05-01/03",
        "2021-05",
        "2021",
    ],
)
def test_more_than_a_day_is_no_date(text):
    assert parse_date(text, day_first=True) is None


def test_times():
    times = {"1430": 14.5, "0915": 9.25, "915": 9.25, "143000": 14.5, "14.30": 14.5, "14.3": 14.5}
    times |= {"14h30": 14.5, "2:30 PM": 14.5, "2pm": 14, "9": 9, "0.5": 12, "44360.25": 6}
    assert {text: parse_time(text) / 3600 for text in times} == times
    assert all(math.isnan(parse_time(text)) for text in ("2575", "44360", "20210613", "noon"))


@pytest.mark.parametrize(
    ("names", "columns"),
    [("year month day", {}), ("Année Mois Jour", {}), ("y m d", {"date": ["y", "m", "d"]})],
)
def test_dates_in_three_columns(tmp_path, names, columns):
    parts = [(2021, 6, 7), ("2021.0", "juin", "07"), (2021, 6, ""), (21, 6, 7), (2021, 2, 30)]
    path = write_table(
        tmp_path / "t.csv", *(dict(zip(names.split(), p, strict=True)) for p in parts)
    )
    pd.read_csv(path, dtype=str).drop(columns="date").to_csv(path, index=False)
    survey = read(path, columns=columns)
    assert survey.sessions["date"].tolist() == [pd.Timestamp("2021-06-07")]
    assert survey.excluded["reason"].tolist().count("missing or impossible date") == 3


@pytest.mark.parametrize(
    ("stamp", "longitude", "warns"),
    [
        ("2021-06-12T22:00:00Z", 2.5, True),
        ("2021-06-12 23:00:00+00:00", -3, True),
        ("2021-06-12T22:00:00.000Z", -8.5, True),
        ("2021-06-12T22:00:00", 2.5, True),
        ("2021-06-12T22:00:00+02:00", 2.5, False),
        ("2021-06-12T22:17:00Z", 2.5, False),
        ("2021-06-12T22:00:00Z", -122, False),
        ("2021-06-12T00:00:00Z", 2.5, False),
    ],
)
def test_local_midnight_in_utc_is_pointed_out(tmp_path, stamp, longitude, warns):
    notes = read(write_table(tmp_path / "t.csv", {"date": stamp, "longitude": longitude})).notes
    assert any("local midnight" in note and stamp in note for note in notes) == warns


SUMMERS = [day for day in pd.date_range("2018", "2021") if 4 < day.month < 9]


@pytest.mark.parametrize("odd", ["1900-01-01", "1970-01-01", "2019-01-01", "1999-09-09"])
def test_a_placeholder_is_named(odd):
    (note,) = notes_on_placeholders(pd.Series([*SUMMERS, pd.Timestamp(odd)]))
    assert f"such as {odd} stand" in note


def test_months_written_as_their_first_day_are_named_and_ordinary_days_are_not():
    assert notes_on_placeholders(pd.Series(pd.date_range("2020-04", "2020-09", freq="MS")))
    assert not notes_on_placeholders(pd.Series(SUMMERS))
    assert not notes_on_placeholders(pd.Series(pd.date_range("2018", "2021")))
