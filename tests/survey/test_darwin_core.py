import zipfile

import pytest
from invented import read

from spipollnet import InputError
from spipollnet.config import Config
from spipollnet.evaluation.advice import Advice
from spipollnet.network.building import build_network
from spipollnet.report.methods import write_methods

HEADER = "gbifID kingdom order family scientificName locality occurrenceStatus individualCount"
HEADER += " decimalLatitude decimalLongitude eventDate recordedBy associatedTaxa"
OUTING = ["41.4", "2.1", "2020-04-05T11:20", "Puig, M."]
ROWS = [
    [
        "1",
        "Animalia",
        "Hymenoptera",
        "Apidae",
        "Novapis alba Smith, 1854",
        '"Can Bou',
        "PRESENT",
        "",
    ],
    ["2", "Animalia", "Diptera", "Syrphidae", "Eristalis Latreille, 1804", 'Font"', "PRESENT", "2"],
    ["3", "Animalia", "", "", "Osmia cornuta (Latreille, 1805)", "", "ABSENT", "0"],
    ["4", "Plantae", "Malvales", "Cistaceae", "Cistus albidus L.", "", "PRESENT", ""],
]
PARTNERS = ['"visitor of":"Cistus albidus"', "Cistus albidus L.", "host: Cistus albidus", "Apis"]
LINES = [HEADER.split(), *([*r, *OUTING, p] for r, p in zip(ROWS, PARTNERS, strict=True))]


def tabbed(lines):
    return "".join("\t".join(line) + "\n" for line in lines)


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize(
    "members",
    [None, ["0012345-240101.csv"], ["occurrence.txt", "verbatim.txt", "rights.txt", "meta.xml"]],
)
def test_occurrences_need_no_mapping(tmp_path, members):
    path = tmp_path / "occurrence.txt"
    path.write_text(tabbed(LINES))
    if members:
        path = zipped(
            tmp_path / "gbif.zip", dict.fromkeys(members, "") | {members[0]: tabbed(LINES)}
        )
    survey = read(path)
    assert survey.sessions["plant"].tolist() == ["Cistus"]
    assert survey.visits.iloc[:, 1:].to_numpy().tolist() == [
        ["Eristalis", "Diptera", "Syrphidae"],
        ["Novapis alba", "Hymenoptera", "Apidae"],
    ]
    assert survey.excluded["line"].tolist() == [4, 5]


def test_records_of_plants_are_read_the_other_way_round_on_request(tmp_path):
    (tmp_path / "o.txt").write_text(tabbed([LINES[0], LINES[4]]))
    survey = read(
        tmp_path / "o.txt", columns={"plant": "scientificName", "insect": "associatedTaxa"}
    )
    assert survey.visits.iloc[0, 1:].tolist() == ["Apis", "Hymenoptera", "Apidae"]


def test_a_download_without_plants_and_a_zip_of_several_tables_get_advice(tmp_path):
    simple = zipped(tmp_path / "a.zip", {"1.csv": tabbed(line[:-1] for line in LINES)})
    with pytest.raises(InputError, match=r"'associatedTaxa'.*Darwin Core Archive"):
        read(simple)
    with pytest.raises(InputError, match="holds 2 text tables"):
        read(zipped(tmp_path / "b.zip", {"1.csv": "", "2.csv": ""}))


def test_the_methods_credit_gbif_and_name_the_ranks(tmp_path):
    (tmp_path / "o.txt").write_text(tabbed(LINES))
    ranks = {"plant_rank": "species", "insect_rank": "family"}
    survey = read(tmp_path / "o.txt", **ranks)
    paragraphs = write_methods(
        Config(survey={"files": ["o.txt"], **ranks}),
        build_network(survey.sessions, survey.visits),
        [],
        {"files": survey.files.to_dict("records"), "reasons": {}},
        {"columns": [], "files": [], "left_out": {}},
        Advice("observed", {"observed": ""}),
    )
    assert "2 insect families on 1 plant species," in paragraphs[0]
    assert any(text.startswith("Credit") and "GBIF.org" in text for text in paragraphs)
    assert "Spipoll" not in "".join(paragraphs)
