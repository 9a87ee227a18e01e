"""What is no visit."""

import pytest
from invented import as_rows, as_text, read, record, write_table

from spipollnet import InputError
from spipollnet.survey import reasons

CELLS = {
    "": ["1", "12", "0,5", "1 200", "2-5", ">10", "10+", "x", "Yes", "oui", "PRESENT", "présente"],
    reasons.ZERO_COUNT: ["0", "0.0", "0,00"],
    reasons.ABSENT: ["ABSENT", "absente", "No", "non", "FALSE", "faux", "not seen", "non observé"],
    reasons.BLANK_COUNT: ["", "NA", "na", "-", "–", ".", "#N/A"],
    reasons.BAD_COUNT: ["?", "-9999", "0-5", "O", "maybe", "2021-05-02"],
}


@pytest.mark.parametrize("column", ["count", "occurrenceStatus"])
def test_only_what_says_present_is_a_visit(tmp_path, column):
    expected = {
        f"Taxon {k}{j}": why for k, (why, c) in enumerate(CELLS.items()) for j in range(len(c))
    }
    cells = [cell for some in CELLS.values() for cell in some]
    rows = [{"insect": name, column: cell} for name, cell in zip(expected, cells, strict=True)]
    survey = read(write_table(tmp_path / "t.csv", *rows))
    assert set(survey.visits["insect"]) == {name for name, why in expected.items() if not why}
    assert survey.excluded["reason"].tolist() == [why for why in expected.values() if why]
    assert survey.excluded["value"].tolist()[-6:] == CELLS[reasons.BAD_COUNT]
    assert sum("rows left out" in note for note in survey.notes) == 4


def test_a_status_decides_but_makes_no_visit_of_a_zero(tmp_path):
    pairs = [("present", ""), ("present", "lots"), ("present", 0), ("absent", 3), ("", 3)]
    rows = [{"insect": f"T {k}", "presence": s, "count": c} for k, (s, c) in enumerate(pairs)]
    assert read(write_table(tmp_path / "t.csv", *rows)).visits["insect"].tolist() == ["T 0", "T 1"]


def test_a_column_that_is_no_count_can_be_ignored(tmp_path):
    path = write_table(tmp_path / "t.csv", {"n": 2}, {"insect": "Osmia", "n": ""})
    assert "to null in survey.columns" in read(path).notes[0]
    assert len(read(path, columns={"count": None}).visits) == 2


def test_a_word_for_nothing_is_an_empty_session_and_many_of_those_are_pointed_out(tmp_path):
    names = ["Osmia", "Apis", "none", "Aucun insecte", ""]
    rows = [{"date": f"2021-06-1{k}", "insect": name} for k, name in enumerate(names)]
    survey = read(write_table(tmp_path / "t.csv", *rows))
    assert (len(survey.sessions), len(survey.visits)) == (5, 2)
    assert "3 of 5 sessions name no insect" in survey.notes[0]
    assert not read(write_table(tmp_path / "t.csv", *rows[:3])).notes


def test_insects_off_the_flower_are_counted_and_can_be_left_out(tmp_path):
    header, *rows = as_rows([record(k) for k in range(1, 5)], "B")
    path = tmp_path / "b.csv"
    path.write_text(as_text([header, *rows]))
    with pytest.raises(InputError, match="no column insecte_vu_sur_fleur"):
        read(path, keep_off_flower=False)
    seen = [[*row, flag] for row, flag in zip(rows, ["1", "0", "false", ""], strict=True)]
    path.write_text(as_text([[*header, "insecte_vu_sur_fleur"], *seen]))
    kept, strict = read(path), read(path, keep_off_flower=False)
    assert len(kept.visits) == len(strict.sessions) == 4
    assert "2 of 4 records are of insects that were not seen on the flower" in kept.notes[0]
    assert strict.visits["session"].tolist() == ["1", "4"]
