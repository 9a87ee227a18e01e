"""The archive of invented results. tests/workflow/test_default_run.py makes one of a real run."""

import hashlib
import json
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
import yaml
from unpacked import coordinates_in, found_in, texts_of

from spipollnet.archive.bundle import write_archive
from spipollnet.archive.columns import explained_tables, meanings_of
from spipollnet.archive.results import CurrentResults
from spipollnet.archive.settings import PRIVATE, public_config
from spipollnet.cli.main import main
from spipollnet.config import Config
from spipollnet.config.loading import parse_config
from spipollnet.ecology.places import links, planting, trends
from spipollnet.ecology.questions import QUESTIONS, questions_of
from spipollnet.ecology.radius import compute as radius
from spipollnet.ecology.traits import compute as traits
from spipollnet.errors import InputError

POSITIONS = pd.DataFrame({"latitude": [45.76431, 47.1], "longitude": [4.83566, 2.2]})
SETTINGS = {
    "study": "Quenneville",
    "models": ["bvgae"],
    "survey": {
        "files": ["/home/Quenneville/*.csv"],
        "plant_orders": "Quenneville.csv",
        "insect_orders": "Quenneville.csv",
        "area": [45.76431, 46, 4.83566, 5],
        "years": [2017, 2020],
    },
    "climate": {
        "files": "Quenneville.nc",
        "download": {"version": "31.0", "address": "Quenneville"},
    },
    "land_cover": {"files": "Quenneville.tif", "legend": "Quenneville.csv"},
    "network": {"insect_traits": "Quenneville.csv"},
    "places": {"Lyon": POSITIONS.iloc[0].to_dict()},
}


SESSIONS = pd.concat([POSITIONS] * 3).assign(y=[0, 47.1, *[45.76431, 47.1] * 2], m=3)
"""`y` is the latitude, with one slip."""


def invented(folder, settings=SETTINGS, **changed):
    config = Config(**settings)
    provenance = dict.fromkeys(["versions", "source_digest", "machine"], "1") | {
        "inputs": [{"file": "Quenneville.csv", "bytes": 1, "sha256": "ab12"}],
        "config": config.model_dump(mode="json"),
        "trial_seeds": [],
        "final_seeds": [],
        "added later": "Quenneville",
    }
    advice = pd.DataFrame({"network": ["observed"], "advised": True, "reason": ""})
    names = ["methods.txt", "verdict.txt", "networks/observed.csv", "networks/observed_counts.csv"]
    names += [f"supplement/network.{form}" for form in ("csv", "pdf", "txt")]
    for question in questions_of(config):
        names += [f"tables/{table.name}.csv" for table in question.tables]
        stems = [f"figures/{figure.name}" for figure in question.figures]
        names += [f"{stem}.{form}" for stem in stems for form in ("pdf", "svg", "png", "txt")]
    files = dict.fromkeys(names, b"plant\nRosa\n") | {
        "provenance.json": json.dumps(provenance).encode(),
        "work/advice.parquet": advice.to_parquet(),
        "network/sessions.parquet": SESSIONS.to_parquet(),
        "networks/bvgae.csv": b"Quenneville",
        **changed,
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    digests = {(folder / n).as_posix(): hashlib.sha256(c).hexdigest() for n, c in files.items()}
    return CurrentResults(folder, digests)


def unzipped(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_no_setting_gives_away_a_file_or_a_position(tmp_path):
    notes = write_archive(invented(tmp_path), tmp_path / "a.zip")
    texts = {name: content.decode() for name, content in unzipped(tmp_path / "a.zip").items()}
    assert not found_in(texts, ["Quenneville", "45.76", "4.83"])
    settings = yaml.safe_load(texts["config.yaml"])
    assert settings["survey"]["years"] == [2017, 2020]
    assert settings["places"]["Lyon"]["radius_km"] == 30
    assert "ab12" in texts["provenance.json"]
    assert "the name of the place Lyon" in notes[-1]
    assert "the names and levels of the traits" in notes[-1]
    with pytest.raises(InputError, match=r"places\.Lyon\.latitude"):
        parse_config(settings)


def test_public_settings_come_back_as_they_were_and_every_key_has_been_decided():
    config = Config(land_cover={"legend": "corine"}, ecology={"compare": ["habitat"]})
    assert parse_config(public_config(config)) == config
    sections = {n: s for n, s in vars(config).items() if n in public_config(config)}
    changed = {
        name: section.model_copy(update=dict.fromkeys(vars(section), "changed"))
        for name, section in sections.items()
        if name not in ("models", "places")
    }
    with pytest.warns(UserWarning, match="serializer"):
        public = public_config(config.model_copy(update=changed))
    private = {key for name in changed for key, value in public[name].items() if value == PRIVATE}
    assert {key for key in private if not key.endswith(("_orders", "_traits"))} == {
        *("files", "area", "download", "legend")
    }


def test_every_declared_table_is_explained():
    for table in (table for question in QUESTIONS for table in question.tables):
        assert table.name in explained_tables(), "add it to its question's columns.yaml"
    # The default run, whose every column is checked, has none of these.
    of_options = {"local_links": links, "local_trends": trends, "local_planting": planting}
    for name, module in (of_options | {"radii": radius, "trait_effects": traits}).items():
        assert list(meanings_of(name, module.COLUMNS)) == module.COLUMNS
    for columns in explained_tables().values():
        assert columns.get("like table", "links") in explained_tables()


def test_a_column_that_nothing_explains_stays_out_and_the_user_is_told(tmp_path):
    table = b'plant,seen_by,records\n"\'=1,\n1",Quenneville,007\n'
    results = invented(tmp_path, **{"tables/links.csv": table, "tables/fits.csv": b"who\nme\n"})
    notes = write_archive(results, tmp_path / "a.zip")
    files = unzipped(tmp_path / "a.zip")
    assert files["tables/links.csv"] == b'plant,records\n"\'=1,\n1",007\n'
    assert "tables/links.csv" in notes[0]
    assert "seen_by" in notes[0]
    assert "tables/fits.csv" not in files
    assert b"tables/fits.csv" not in files["README.txt"]
    assert b"- records: The sessions on the plant in which" in files["README.txt"]


def test_the_checksums_cover_every_file_and_a_second_archive_is_the_same(tmp_path):
    results, target = invented(tmp_path), tmp_path / "a.zip"
    write_archive(results, target)
    first, files = target.read_bytes(), unzipped(target)
    stated = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert stated == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    write_archive(results, target)
    assert target.read_bytes() == first


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("plant\nSalix\n")])
def test_a_result_that_is_missing_or_edited_leaves_the_earlier_archive_alone(tmp_path, spoil):
    results, target = invented(tmp_path / "results"), tmp_path / "a.zip"
    write_archive(results, target)
    before = target.read_bytes()
    spoil(tmp_path / "results/tables/metrics.csv")
    with pytest.raises(InputError, match=r"metrics\.csv is missing or not current"):
        write_archive(results, target)
    assert target.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"results", "a.zip"}


def test_a_coordinate_that_is_a_covariate_is_refused(tmp_path):
    def archive(column):
        settings = {"models": "bvgae", "survey": {"numeric_columns": column}}
        write_archive(invented(tmp_path, settings), tmp_path / "a.zip")

    archive("m")
    with pytest.raises(InputError, match=r"'y' in survey\.numeric_columns is a coordinate"):
        archive("y")


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("export.zip", "is no earlier archive"),
        ("paper.csv", "must end in .zip"),
        ("absent/paper.zip", "no folder absent"),
        ("paper.zip", "no Snakefile here"),
    ],
)
def test_a_slip_of_the_command_harms_nothing(tmp_path, monkeypatch, capsys, target, cause):
    monkeypatch.chdir(tmp_path)
    with ZipFile("export.zip", "w") as export:
        export.writestr("occurrence.txt", "mine")
    assert main(["archive", target]) == 1
    assert cause in capsys.readouterr().err
    assert unzipped("export.zip") == {"occurrence.txt": b"mine"}


def test_the_search_would_find_a_position(tmp_path):
    with ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", "x,y\n4.8356600001,45.7643\n")
    assert coordinates_in(texts_of(tmp_path / "a.zip"), POSITIONS.to_numpy())
