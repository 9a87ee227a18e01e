import datetime
import gzip
from unittest import mock

import openpyxl
import pandas as pd
import pytest
from invented import read
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from spipollnet import InputError
from spipollnet.files import records
from spipollnet.files.tables import read_columns

HEADER = ["observer", "date", "latitude", "longitude", "plant", "insect"]


def workbook(path, rows, merged=(), epoch=None):
    book = openpyxl.Workbook()
    book.epoch = epoch or book.epoch
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def test_a_merged_cell_holds_for_its_rows_and_no_others(tmp_path):
    rows = [["Title"], ["x", "y"], [], ["a", 1], [None, 2], [None, 3], ["b", 4], ["c"]]
    path = workbook(tmp_path / "t.xlsx", rows, ["A1:B1", "A2:A3", "B2:B3", "A4:A5", "B7:B8"])
    assert read_columns(path, ["x", "y"]).sum(axis=1).tolist() == ["a1", "a2", "3", "b4", "c4"]


@pytest.mark.parametrize(("epoch", "serial"), [(None, 44360), (CALENDAR_MAC_1904, 42898)])
def test_bare_serials_count_from_the_workbooks_own_epoch(tmp_path, epoch, serial):
    days = {"Salvia": serial, "Rubus": datetime.date(2021, 6, 13)}
    rows = [HEADER, *(["ann", day, 48.5, 2.5, plant, "Apis"] for plant, day in days.items())]
    dates = read(workbook(tmp_path / "t.xlsx", rows, epoch=epoch)).sessions["date"]
    assert dates.tolist() == [pd.Timestamp("2021-06-13")] * 2


@pytest.mark.parametrize(
    ("body", "cells"),
    [
        ('1\t"Old Mill\n2\tPond"\n', ['"Old Mill', 'Pond"']),
        ('1\t"Le Mas" farm\n2\t"a ""b"""\n', ['"Le Mas" farm', 'a "b"']),
        ('1\t"two\nlines"\n2\t"a\ttab"\n', ["two lines", "a tab"]),
    ],
)
def test_quotes_in_a_tab_file_are_text_unless_they_are_needed(tmp_path, body, cells):
    (tmp_path / "t.tsv").write_text(f"x\ty\n{body}")
    assert read_columns(tmp_path / "t.tsv", ["x", "y"])["y"].tolist() == cells


@pytest.mark.parametrize("first", ["", '"stray\n'])
@pytest.mark.parametrize("name", ["t.csv", "t.csv.gz"])
def test_too_many_rows_are_refused_before_the_file_is_held(tmp_path, monkeypatch, name, first):
    monkeypatch.setattr(records, "MOST_ROWS", 100)
    monkeypatch.setattr(records, "_BLOCK_BYTES", 64)
    with (gzip.open if name.endswith("gz") else open)(tmp_path / name, "wt") as file:
        file.write("x,y\n" + first + "1,2\n" * 400)
    never = mock.patch.object(records, "decode", side_effect=AssertionError)
    with never, pytest.raises(InputError, match="limit of 100 rows"):
        read_columns(tmp_path / name, ["x"])


def test_line_breaks_within_cells_are_no_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MOST_ROWS", 100)
    (tmp_path / "t.csv").write_text("x,y\n" + '1,"a\nb"\n' * 100)
    assert len(read_columns(tmp_path / "t.csv", ["x"])) == 100
