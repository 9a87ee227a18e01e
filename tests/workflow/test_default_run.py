"""One whole run, and what follows a change to it."""

import csv
import hashlib
import json
import os
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from invented import HOSTILE, SECRET
from legibility import drawn_figures, faults_of
from page_faults import BROKEN_WORDS, CLIPPED
from playwright.sync_api import sync_playwright
from study import OBSERVER, Study
from unpacked import coordinates_in, found_in, texts_of

import spipollnet
from spipollnet.cli.main import main
from spipollnet.config.figures import FigureSettings
from spipollnet.drawing.style import Style
from spipollnet.evaluation.advice import Advice
from spipollnet.files.spreadsheets import read_csv

ROOT = Path(__file__).parents[2]
FITS = {"fit_trial", "fit_all_links"}
MODELS = ["bvgae", "fair_bvgae", "community"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    study = Study.create(tmp_path_factory.mktemp("run") / "étude de juin")
    study.console = study.run(cores=4)
    return study


@pytest.fixture
def study(finished, tmp_path):
    return finished.copy(tmp_path / "copy")


def test_the_console_gives_stages_warnings_the_verdict_and_the_report(finished):
    lines = finished.console.splitlines()
    assert len(lines) <= 60
    order = ["Reading the survey: done", "Fitting the models: done", "This survey writes down"]
    order += ["Warnings from reading"]
    starts = [finished.console.index(text) for text in [*order, "Verdict: "]]
    assert starts == sorted(starts)
    assert lines[-2].split(". ")[0].removeprefix("Verdict: ") in (
        (finished.results / "verdict.txt").read_text()
    )
    assert lines[-1] == "Report: results/report.html"
    assert "rule fit_trial" in next(finished.folder.glob(".snakemake/log/*")).read_text()


def test_every_model_is_scored_and_has_its_network(finished):
    assert read_csv(finished.results / "tables/metrics.csv")["model"].tolist() == [
        *MODELS,
        "degree_product",
        "shrunk_frequency",
        "logistic",
    ]
    networks = xr.load_dataset(finished.results / "networks/networks.nc")
    for name in ["observed", *MODELS]:
        matrix = read_csv(finished.results / f"networks/{name}.csv").set_index("plant")
        pd.testing.assert_frame_equal(
            matrix.rename_axis(columns="insect"),
            networks[name].to_pandas(),
            check_dtype=False,
            check_index_type=False,
            check_column_type=False,
        )
    assert not (finished.results / "INCOMPLETE.txt").exists()


def test_the_community_model_gives_every_interval(finished):
    def table(name):
        return read_csv(finished.results / f"tables/{name}.csv")

    links = table("links").set_index(["plant", "insect"])
    networks = xr.load_dataset(finished.results / "networks/networks.nc").to_dataframe()
    assert list(links)[:7] == [
        "probability",
        "low",
        "high",
        "sessions",
        "records",
        "observers",
        "years",
    ]
    for column, variable in {"probability": "", "low": "_low", "high": "_high"}.items():
        stored = networks[f"community{variable}"].loc[links.index]
        assert links[column].to_numpy() == pytest.approx(stored.to_numpy(), rel=1e-6)
    assert (links["low"] < links["probability"]).all()
    assert (links["probability"] < links["high"]).all()
    assert set(table("experience_responses")["model"]) == {"community"}
    assert set(table("phenology")["interval"]) == {"posterior"}
    assert table("indices").query("network == 'community'")["interval"].str.contains("error").all()
    assert table("model_checks")["passed"][0]
    assert "Gaussian variational inference" in (finished.results / "methods.txt").read_text()


def test_the_tables_and_the_methods_follow_the_verdict(finished):
    advice = Advice.of(pd.read_parquet(finished.results / "work/advice.parquet"))
    for name in ("links", "missing_links"):
        table = read_csv(finished.results / f"tables/{name}.csv")
        assert table["verdict"].tolist() == table["model"].map(advice.standing).tolist()
    assert advice.advised == "observed" or set(table["model"]) <= {advice.advised}
    assert not re.findall(r"\w+_\w+", (finished.results / "methods.txt").read_text())


def test_the_figures_follow_the_verdict_and_their_captions_stand_alone(finished):
    advice = Advice.of(pd.read_parquet(finished.results / "work/advice.parquet"))
    captions = {path.stem: path.read_text() for path in finished.results.glob("figures/*.txt")}
    for name in ("figures/network", "figures/web", "supplement/network"):
        assert set(read_csv(finished.results / f"{name}.csv")["network"]) == {advice.advised}
        assert "Caution" not in (finished.results / f"{name}.txt").read_text()
    assert "rejected BVGAE (it gives scores" in captions["heatmap"]
    assert set(read_csv(finished.results / "figures/phenology.csv")["model"]) == {advice.advised}
    assert not re.findall(r"\w+_\w+|\.(?:csv|pdf|txt)|ᵀ|B′", " ".join(captions.values()))


def test_the_same_two_halves_are_compared_and_predict_each_other(finished):
    agreement, unseen, checks = (
        read_csv(finished.results / f"tables/{name}.csv")
        for name in ("agreement", "unseen_observers", "model_checks")
    )
    assert list(agreement)[:4] == ["finding", "compared", "disagree", "expected"]
    assert {"links", "trends", "effects"} <= set(agreement["finding"])
    assert checks["statistic"].str.contains("two halves").sum() == agreement["disagree"].count()
    sessions = pd.read_parquet(finished.results / "network/sessions.parquet")
    assert set(unseen.groupby("model")["sessions"].sum()) == {len(sessions)}
    assert not (finished.results / "work/holdout").exists()


@pytest.mark.slow
def test_a_rejected_fits_results_do_not_look_like_any_other(study, tmp_path, monkeypatch):
    shutil.copytree(Path(spipollnet.__file__).parent, tmp_path / "src/spipollnet")
    shutil.copytree(ROOT / "workflow", tmp_path / "workflow")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    with (tmp_path / "src/spipollnet/evaluation/candidates.py").open("a") as file:
        file.write("LOG_LOSS_SLACK = 0.5  # which no model can meet\n")
    assert "all its findings are withheld" in study.run()
    for name, estimate in {
        "trends": "slope",
        "comparisons": "difference",
        "planting": "plant",
        "links": "probability",
        "effects": "effect",
        "phenology": "insects_per_session",
    }.items():
        table = read_csv(study.results / f"tables/{name}.csv")
        assert not table[estimate].any(), name
        assert table["withheld"].str.contains("worse than a baseline").all(), name
    for name in ("trends", "periods", "planting", "phenology"):
        assert (study.results / f"figures/{name}.txt").read_text().startswith("Withheld. ")
    assert "community" not in set(read_csv(study.results / "figures/heatmap.csv")["model"])
    assert "% a year" not in (study.results / "changes.txt").read_text()
    assert "% a year (95%" not in (study.results / "report.html").read_text("utf-8")


def test_provenance_has_the_inputs_checksums(finished):
    inputs = json.loads((finished.results / "provenance.json").read_text())["inputs"]
    assert {entry["sha256"] for entry in inputs} == {
        hashlib.sha256(content).hexdigest()
        for path, content in finished.contents("data").items()
        if path.suffix != ".md"
    }


def test_nothing_private_escapes_and_names_stay_text(finished):
    latitudes = [
        str(x).encode()
        for x in pd.read_parquet(finished.results / "survey/sessions.parquet")["latitude"]
        if len(str(x)) > 7
    ]
    for path, content in (finished.contents() | finished.contents("logs")).items():
        assert SECRET.encode() not in content
        if path.suffix == ".html" or (path.suffix == ".csv" and path.parent.name == "figures"):
            assert not any(latitude in content for latitude in latitudes), path
        if path.suffix == ".csv":
            cells = {cell for row in csv.reader(content.decode().splitlines()) for cell in row}
            assert not cells & {"=1+1", "nan", "NaN", "inf"}, path
    assert set(HOSTILE) <= set(
        read_csv(finished.results / "networks/bvgae.csv").set_index("plant").index
    )


def test_the_draws_are_those_behind_the_links(finished):
    draws = xr.load_dataset(finished.results / "draws.nc")
    links = read_csv(finished.results / "tables/links.csv").set_index(["plant", "insect"])
    for column, share in (("low", 0.025), ("high", 0.975)):
        again = draws["links"].quantile(share, "draw", method="weibull").to_series()
        np.testing.assert_allclose(again[links.index], links[column], rtol=1e-5)
    assert {"trends", "effects"} <= set(draws)


def test_an_archive_explains_every_column_and_holds_nothing_private(study, monkeypatch, capsys):
    monkeypatch.chdir(study.folder)
    (study.results / "tables/mine.csv").write_text(OBSERVER)
    assert main(["archive", "paper.zip"]) == 0
    assert "Left out" not in capsys.readouterr().out  # if it is, add it to a columns.yaml
    texts = texts_of(study.folder / "paper.zip")
    for folder, suffixes in (("tables", ".csv"), ("figures", ".pdf .svg .png .txt")):
        made = {p.name for p in (study.results / folder).iterdir() if p.suffix in suffixes.split()}
        assert {Path(n).name for n in texts if n.startswith(folder)} == made - {"mine.csv"}

    plant = read_csv(study.results / "tables/completeness.csv")["plant"].iloc[-1]
    seen = {Path(name).suffix for name in found_in(texts, [plant])}
    assert seen >= {".csv", ".pdf", ".svg", ".nc"}, "the search must be able to read these"
    exports = [pd.read_csv(p, sep=";", decimal=",") for p in study.folder.glob("data/*.csv")]
    rows = pd.concat(exports)
    assert rows["user_id"].str.startswith(OBSERVER).all()
    private = [OBSERVER.strip(), SECRET, "relevés", "tg.nc", "data/", str(study.folder), "étude de"]
    assert not found_in(texts, private)
    assert not coordinates_in(texts, rows[["latitude", "longitude"]].to_numpy())


def test_an_archive_is_refused_once_an_export_has_changed(study, monkeypatch, capsys):
    monkeypatch.chdir(study.folder)
    export = study.folder / "data/relevés 2020.csv"
    export.write_text(export.read_text().replace("Abeille", "Abeilla"))
    before = study.contents()
    assert main(["archive", "paper.zip"]) == 1
    assert "not current, as data/relevés 2020.csv changed" in capsys.readouterr().err
    assert not Path("paper.zip").exists()
    assert study.contents() == before


@pytest.mark.parametrize("width", ["single", "double"])
def test_every_figure_is_legible(finished, monkeypatch, width):
    """Each is denied the settings that its rule leaves out, so it fails if it reads one."""
    faults = {}
    for declared, draw, tables in drawn_figures(finished.folder):
        settings = FigureSettings(width=width)
        for key in set(vars(settings)) - {"width", "font_size"}:
            if not (declared.uses_palette if key == "palette" else "taxa" in tables):
                del vars(settings)[key]
        style = Style(settings, simulated=True)
        with style.applied():
            faults[declared.name] = faults_of(draw(style, **tables).figure, monkeypatch)
    assert len(faults) == len(list(finished.results.glob("figures/*.png"))) > 15
    assert not any(faults.values()), faults


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_reader_can_find_a_taxon_offline(finished):
    network, events = read_csv(finished.results / "networks/community.csv").set_index("plant"), []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            offline=True
        )
        page.on("pageerror", lambda error: events.append(error))
        page.on(
            "request",
            lambda request: (
                request.url.startswith(("file:", "data:")) or events.append(request.url)
            ),
        )
        page.goto((finished.results / "report.html").as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        assert page.locator("h2").first.inner_text() == "Findings"
        drawn = page.evaluate("[...document.images].filter((image) => image.naturalWidth).length")
        assert drawn == page.locator("figure").count() > 15
        shown = "\n".join(page.locator("th, td").all_inner_texts())
        assert not re.findall(r"\b(?:[a-z0-9]+_[a-z0-9_]+|auc\d|mu|tg)$", shown, re.MULTILINE)
        page.select_option("#network", "community")
        for plant in HOSTILE:
            page.fill("#name", plant)
            page.locator("#matches button", has_text="plant, ").first.click()
            assert page.inner_text("#taxon") == f"Insects on {plant}"
            insect, estimate = page.locator("#partners td").all_inner_texts()[:2]
            chance = float(estimate.partition("%")[0]) / 100
            assert chance == pytest.approx(network.loc[plant].max(), abs=0.0056)
            assert chance == pytest.approx(network.loc[plant, insect], abs=0.0056)
        files = page.evaluate("[...document.links].map((link) => link.getAttribute('href'))")
        files = {file for file in files if not file.startswith(("#", "data:"))}
        assert len(files) > 60
        assert not [file for file in files if not (finished.results / file).exists()]
        page.set_viewport_size({"width": 695, "height": 1000})  # A4, less its margins
        page.emulate_media(media="print")
        assert (page.evaluate(CLIPPED), page.evaluate(BROKEN_WORDS)) == (0, [])
    assert not events


def test_a_second_run_does_nothing_but_repeat_the_verdict(finished, tmp_path):
    study = finished.copy(tmp_path / "copy")
    console = study.run()
    assert ": done" not in console
    assert console.endswith(finished.console[finished.console.index("This survey") :])
    assert study.standing() == finished.standing()


@pytest.mark.slow
def test_redrawing_a_figure_keeps_the_report(finished, study):
    (study.results / "figures/completeness.png").unlink()
    assert "out of date" not in study.run("results/figures/completeness.png")
    assert study.standing() == finished.standing()


@pytest.mark.slow
def test_a_new_figure_setting_says_by_name_what_it_outdates(study):
    (study.results / "figures/my notes.txt").write_text("mine")
    study.configure(figures={"palette": "magma"})
    console = study.run("results/figures/sampling.png")
    assert all(part in console for part in ("report.html", "figures/ (", "the settings changed"))
    assert not (study.results / "report.html").exists()
    assert (study.results / "figures/my notes.txt").exists()
    assert (study.results / "figures/web.png").exists()  # it has no use for the palette


@pytest.mark.slow
def test_the_next_run_says_what_differs_and_goes_on_saying_it(finished, study):
    assert "no earlier finished run" in (study.results / "changes.txt").read_text()
    study.configure(planting={"plants": 2})
    study.run()
    said = "planting.plants was 10, and is now 2"
    assert said in (study.results / "changes.txt").read_text()
    assert said in (study.results / "report.html").read_text()
    assert not study.planned()
    study.configure(planting={"plants": 3})
    assert "The cause: the settings changed." in study.run("results/survey/visits.parquet")


def test_a_new_export_is_the_only_cause_that_is_named(study):
    export = study.folder / "data/relevés 2020.csv"
    export.write_text(export.read_text().replace("Abeille", "Abeilla"))
    assert "The cause: data/relevés 2020.csv changed." in study.run("results/survey/visits.parquet")


def test_a_dry_run_in_a_copy_plans_nothing(finished, tmp_path):
    assert not finished.copy(tmp_path / "copy").planned()


def test_periods_and_trends_come_from_the_community_model(finished):
    trends, yearly, comparisons = (
        read_csv(finished.results / f"tables/{name}.csv")
        for name in ("trends", "yearly", "comparisons")
    )
    assert list(trends)[:7] == ["taxon", "rank", "slope", "low", "high", "status", "reason"]
    assert list(yearly)[:6] == ["taxon", "rank", "year", "value", "low", "high"]
    assert list(comparisons)[:7] == ["by", "first", "second", "index", "difference", "low", "high"]
    assert set(comparisons["by"]) == {"period"}
    assert not (finished.results / "fits/periods").exists()


def test_a_figure_setting_reruns_only_the_drawing_and_the_report(study):
    settings = {"palette": "blue_red", "insect_groups": "family", "observed": "counts"}
    study.configure(figures=settings)
    assert study.planned() == {
        "draw_figure",
        "draw_named_network",
        "record_provenance",
        "describe_changes",
        "write_report",
        "all",
    }


@pytest.mark.slow
def test_a_table_of_labels_and_a_grouping_refit_nothing(study):
    plant = read_csv(study.results / "networks/observed.csv").set_index("plant").index[-1]
    (study.folder / "data/own.txt").write_text(f"name,order,family\n{plant},Aales,Aaceae\n")
    study.configure(survey={"plant_orders": "data/own.txt"}, figures={"insect_groups": "family"})
    study.run("results/work/phenology.parquet")
    assert "still holds" in (study.folder / "logs/fit_all_links/community_1.log").read_text()
    assert "Aaceae" in set(
        pd.read_parquet(study.results / "survey/sessions.parquet")["plant_family"]
    )
    assert "Andrenidae" in set(
        pd.read_parquet(study.results / "work/phenology.parquet")["insect_family"]
    )


def test_an_edit_to_the_models_source_refits_and_does_not_reread(study, tmp_path, monkeypatch):
    shutil.copytree(Path(spipollnet.__file__).parent, tmp_path / "src/spipollnet")
    shutil.copytree(ROOT / "workflow", tmp_path / "workflow")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    assert not study.planned()
    with (tmp_path / "src/spipollnet/fits/autoencoders/decoders.py").open("a") as file:
        file.write("# an edit\n")
    planned = study.planned()
    assert planned >= FITS
    assert "read_survey" not in planned


@pytest.mark.parametrize("change", ["added", "removed", "replaced by an older file"])
def test_a_change_of_data_reruns_what_depends_on_it(study, change):
    old = study.folder / "data/relevés 2018.csv"
    if change == "added":
        shutil.copy2(old, old.with_name("relevés bis.csv"))
    elif change == "removed":
        old.unlink()
    else:
        old.write_text(old.read_text().replace("Abeille", "Abeilla"))
        os.utime(old, (0, 0))
    before = study.contents()
    assert study.planned() >= {"read_survey", "write_report", *FITS}
    assert study.contents() == before


REFUSALS = {
    "no file matches 'data/absent.csv'": {"survey": {"files": ["data/absent.csv"]}},
    "below survey.min_validations": {"survey": {"min_validations": 4}},
    "unreadable.csv has no column": {"survey": {"files": ["data/*.csv"]}},
    "variable 'rr'": {"climate": {"variables": ["rr"]}},
    "network.protected names 'age'": {"network": {"protected": ["age"]}},
}


@pytest.mark.slow
def test_a_refusal_stays_one_and_its_undoing_brings_the_results_back(finished, study):
    (study.folder / "data/unreadable.csv").write_text("a,b\n1,2\n")
    for cause, changes in REFUSALS.items():
        study.configure(**changes)
        for _ in range(2):
            console = study.run(succeeds=False)
            errors = [line for line in console.splitlines() if "rror" in line]
            assert [line.startswith("Error: ") and cause in line for line in errors] == [True]
            assert len(console.splitlines()) < 10
        assert not {"report.html", "methods.txt", "networks/bvgae.csv"} & set(study.standing())
        assert (study.results / "outdated/report.html").exists()
    study.configure()
    assert "Fitting" not in study.run()
    assert study.standing() == finished.standing()


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("training={epochs: 1000000000000}", "training.epochs: "),
        ("training.epochs=31", '--config "training={epochs: 31}"'),
    ],
)
def test_a_bad_setting_is_one_message_before_any_job(study, setting, cause):
    before = study.contents()
    lines = study.run("--config", setting, succeeds=False).split("\n", 1)[1].strip().splitlines()
    assert [cause in line for line in lines] == [True]
    assert study.contents() == before


@pytest.mark.slow
def test_a_named_study_keeps_its_own_results_and_the_cores_do_not_matter(study):
    before = study.contents()
    study.configure(study="again")
    study.run("results/studies/again/networks/bvgae.csv", cores=1)
    after = study.contents()
    assert {path: after[path] for path in before} == before
    assert (
        after[study.results / "studies/again/networks/bvgae.csv"]
        == before[study.results / "networks/bvgae.csv"]
    )
