"""The report in a browser, made from small invented tables."""

import io
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from invented import HOSTILE
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support.fingerprints import code_digest

from spipollnet.config import Config
from spipollnet.ecology.links.question import LINKS, MISSING_LINKS
from spipollnet.ecology.question import Answer, Figure, Question, Table
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.bearing import NOT_CONVERGED
from spipollnet.evaluation.withholding import withhold
from spipollnet.files.spreadsheets import read_csv, write_csv
from spipollnet.report import listing, lookup
from spipollnet.report.page import Picture, render_report
from spipollnet.report.reading import account_of_survey
from spipollnet.report.sections import gather_sections
from spipollnet.survey import reasons

MARKUP = '<img src=x onerror="throw 1"> &amp; "co", </script>'
PLANTS = ["Hedera", "Pieris", "Salix", "Salix caprea", *HOSTILE, *(f"Rosa {k}" for k in range(13))]
INSECTS = ["Abeille mellifère (Apis)", "Pieris", MARKUP, *(f"Andrena {k}" for k in range(57))]
FAULT = "its fit did not converge"
PASSED = Advice("community", {"observed": "", "bvgae": "it gives scores", "community": ""})
FAILED = Advice("observed", {**PASSED.reasons, "community": FAULT}, {"community": [NOT_CONVERGED]})
SEASON = Question(
    "Season",
    (Figure("season", "", {}),),
    (Table("odds", "Odds", {"odds_ratio": "Odds ratio"}), Table("peaks", "Peaks", shown=False)),
    answer=Answer("unused", needs=("draws",)),
    findings=lambda tables: [f"Most fly in {tables['peaks']['month'][0]}."],
    notes="season",
)


def invent():
    """The taxa and their links. Both sides are in the order of the map."""
    random = np.random.default_rng(0)
    taxa = pd.concat(
        pd.DataFrame({"side": side, "taxon": names, "sessions": 200 - np.arange(len(names))})
        .assign(order=lambda t, groups=groups: np.where(t.index < 0.7 * len(t), *groups))
        .assign(family="Unassigned", group=lambda t: t["order"], rank="order")
        for side, names, groups in [
            ("plant", PLANTS, ("Apiales", "Rosales")),
            ("insect", INSECTS, ("Hymenoptera", "Diptera")),
        ]
    )
    links = pd.MultiIndex.from_product([PLANTS, INSECTS], names=["plant", "insect"]).to_frame(False)
    chance = (random.permutation(len(links)) + 100) / 2000
    records = random.integers(30, size=len(links)) * (random.random(len(links)) < 0.5)
    return taxa, links.assign(
        probability=chance,
        low=chance / 2,
        high=chance + 0.125,
        sessions=200 - links["plant"].map(PLANTS.index),
        records=records,
        observers=(records + 1) // 2,
        years=records.clip(0, 4),
        share=lambda table: table["records"] / table["sessions"],
        share_low=lambda table: table["share"] / 2,
        share_high=lambda table: table["share"] + 0.25,
        plant_order="Rosales",
        insect_order="Diptera",
        model="community",
    )


TAXA, PAIRS = invent()
ODDS = pd.DataFrame({"insect": [f"Taxon {k}" for k in range(150)], "year": [2019, 2020] * 75})
ODDS = ODDS.assign(odds_ratio=[np.nan, *np.arange(149) / 8], clear=ODDS.index < 3)
MAPPED = TAXA.loc[TAXA["side"] == "insect", "taxon"]
MAPS = pd.DataFrame({"latitude": [45.5, 46.5], "probability": [0.001, 0.4]}).merge(
    MAPPED.rename("insect"), how="cross"
)
MAPS = MAPS.assign(longitude=2.5, degrees=1.0, low=MAPS["probability"] / 9, high=0.4)


def report(advice=PASSED, *, cautions=(), verdict="Publish it.\n\nIt is good.", changes=""):
    png = io.BytesIO()
    Image.new("RGB", (2161, 3000), "teal").save(png, "png")
    links = PAIRS.assign(verdict=advice.standing("community"))
    tables = {"links": links, "odds": ODDS, "peaks": pd.DataFrame({"month": ["June"]})}
    tables["missing_links"] = links.filter(regex="^(?!share)").head(3)
    cells = pd.concat(
        PAIRS[["plant", "insect"]].assign(model=model, value=values)
        for model, values in [
            ("bvgae", 1 - PAIRS["probability"]),
            ("community", PAIRS["probability"]),
        ]
    )
    survey = {
        "files": [{"file": "/home/ann/export.csv", "layout": "A", "rows": 90, "excluded": 7}],
        "reasons": {reasons.RARE_PLANT: 7},
    }
    questions = [SEASON, LINKS, MISSING_LINKS]
    for question in questions:
        tables |= withhold(tables, advice, **question.gate(Config()))
    return render_report(
        simulated=False,
        size="Some records.",
        advice=advice,
        verdict=verdict,
        changes=changes,
        sections=gather_sections(Config(), questions, advice, tables, {"season": cautions}),
        pictures={"season": Picture(png.getvalue(), "A caption.")},
        notes_on_data=[],
        notes_on_models=[],
        reading=[account_of_survey(Config(), survey, pd.DataFrame())],
        methods=["We counted."],
        lookup=lookup.pack_lookup(TAXA, cells, tables["links"], advice, {"community": 1.7}, MAPS),
    )


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report. Any error in a script fails the test, as does any request."""
    faults = []

    def opened(html, **options):
        (tmp_path / "report.html").write_text(html, "utf-8")
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.is_navigation_request() or faults.append(sent.url))
        page.goto((tmp_path / "report.html").as_uri())
        page.wait_for_selector("body[aria-busy=false]")
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert not faults


def rows_of(page, part):
    cells = "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    return page.locator(f"{part} tbody tr").evaluate_all(cells)


def saved(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path())


def chosen_pair(page):
    return page.locator("#pair button").all_inner_texts()[::-1]


def place_of(page, plant, insect):
    """The middle of a cell, within the map."""
    box = page.locator("#map").bounding_box()
    return {
        "x": (INSECTS.index(insect) + 0.5) / len(INSECTS) * box["width"],
        "y": (PLANTS.index(plant) + 0.5) / len(PLANTS) * box["height"],
    }


def test_findings_come_first_and_cautions_stand_together(visit):
    verdict = "It is the best. Publish it.\n\nIt is good.\n\nCaution: experts stay home."
    changes = "Since May:\n- more\n  plants\n- <b>fewer</b> bees\n\nThat is all."
    page = visit(report(cautions=["Few years."], verdict=verdict, changes=changes))
    headings = page.locator("h2").all_inner_texts()
    assert headings[:3] == ["Findings", "Cautions", "Since the last run"]
    assert headings.index("The verdict in full") > headings.index("Season")
    assert page.inner_text(".advice p") == "Publish it. It is the best."
    assert "by the reference observer, who has 50 sessions of experience" in page.inner_text(
        ".advice"
    )
    assert "Most fly in June." in page.inner_text("#findings")
    assert page.locator("#cautions li").all_inner_texts() == ["Experts stay home.", "Few years."]
    assert page.locator("#changes li").all_inner_texts() == ["more plants", "<b>fewer</b> bees"]
    assert "7 rows were left out because the plant had fewer than 10" in page.inner_text("#reading")
    assert "Permission is hereby granted" in page.content()  # DataTables's licence asks for it
    assert "/home/ann" not in page.content()
    expect(page.locator("#failure")).to_be_hidden()
    assert "None" not in page.inner_text("main")
    assert "Withheld" not in page.inner_text("main")


def test_a_name_gives_its_ranked_partners_and_a_part_of_one_gives_its_matches(visit):
    page = visit(report())
    expect(page.locator("#partners")).to_be_hidden()
    page.fill("#name", "hedera")
    best = PAIRS[PAIRS["plant"] == "Hedera"].nlargest(15, "probability")
    rows = rows_of(page, "#partners")
    assert [row[0] for row in rows] == best["insect"].tolist()
    columns = ["probability", "low", "high", "records", "sessions", "observers", "years"]
    assert np.array(rows)[:, 1:8].astype(float) == pytest.approx(
        best[columns].to_numpy(), rel=0.005
    )
    table = read_csv(saved(page, page.locator("#partners").get_by_text("Save 60 rows")))
    assert set(table["plant"]) == {"Hedera"}
    assert set(table["insect"]) == set(INSECTS)

    for text, matches, heading in [
        ("rosa 1", 4, "Insects on Rosa 1"),
        ("sali", 2, None),
        ("SALIX", 2, "Insects on Salix"),
        ("Pieris", 2, None),
        ("diptera", 18, None),
        ("MELLIFERE", 0, f"Plants of {INSECTS[0]}"),
        ("onerror", 0, f"Plants of {MARKUP}"),
        ("Nemo", 0, None),
        ("", 0, None),
    ]:
        page.fill("#name", text)
        assert page.locator("#matches button").count() == matches, text
        assert (page.inner_text("#taxon") if page.is_visible("#taxon") else None) == heading


def test_an_insect_has_its_map_with_north_at_the_top(visit):
    page = visit(report())
    assert page.locator("#range").is_hidden()
    page.fill("#name", MAPPED.iloc[0])
    reds = page.evaluate(
        """[...document.querySelectorAll("#range canvas")].map((canvas) => [0.3, 0.7].map((down) =>
        canvas.getContext("2d").getImageData(500, down * canvas.height, 1, 1).data[0]))"""
    )
    (north, south), _, highs = reds
    assert north < 100 < 200 < south  # from dark violet to yellow
    assert highs == [north, north]
    page.fill("#name", TAXA.loc[TAXA["side"] == "plant", "taxon"].iloc[0])
    assert page.locator("#range").is_hidden()


def test_a_choice_stays_when_the_mouse_moves(visit):
    page = visit(report())
    page.fill("#name", "Hedera")
    page.click("#map", position=place_of(page, "Salix", "Andrena 40"))
    page.hover("#map", position=place_of(page, "<script>", MARKUP))
    assert page.inner_text("#pointed").startswith(f"{MARKUP} on <script>: ")
    assert chosen_pair(page) == ["Salix", "Andrena 40"]
    assert page.inner_text("#taxon") == "Insects on Hedera"
    link = PAIRS.set_index(["plant", "insect"]).loc[("Salix", "Andrena 40")]
    assert f"(95% interval {link.low:#.3g} to {link.high:#.3g})" in page.inner_text("#pair")
    assert page.locator("#plant-axis span").count() == len(PLANTS)
    ticks = page.locator("#scale-ticks span").all_inner_texts()
    assert [float(ticks[0]), float(ticks[-1])] == pytest.approx([0, 0.6495], abs=0.001)


def test_after_back_the_menu_and_the_values_are_of_one_network(visit, tmp_path):
    def shown():
        page.wait_for_selector("body[aria-busy=false]")
        return page.input_value("#network"), page.inner_text("#taxon"), rows_of(page, "#partners")

    page = visit(report())
    page.fill("#name", "Hedera")
    first = shown()
    page.select_option("#network", "bvgae")
    second = shown()
    assert second[2] != first[2]
    page.locator("#partners td button").first.click()
    assert shown()[1] == f"Plants of {second[2][0][0]}"
    page.go_back()
    assert shown() == second
    (tmp_path / "other.html").write_text("Another page")
    page.goto((tmp_path / "other.html").as_uri())
    page.go_back()
    assert shown() == second
    page.go_back()
    assert shown() == first


def test_the_keyboard_alone_is_enough(visit):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page = visit(report())
    page.focus("#name")
    page.keyboard.type("pier")
    press("Tab", "Tab", "Enter")
    expect(page.locator("#taxon")).to_be_focused()
    assert page.inner_text("#taxon") == "Insects on Pieris"
    press("Tab", "Tab", "Tab", "Tab", "Enter")
    expect(page.locator("#partners th").first).to_have_attribute("aria-sort", "ascending")
    page.focus("#map")
    press("ArrowRight")
    assert chosen_pair(page) == ["Pieris", INSECTS[0]]
    press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert chosen_pair(page) == ["Salix", INSECTS[1]]
    press("End", "ArrowRight", "PageUp")
    assert chosen_pair(page) == ["Hedera", INSECTS[-1]]


def test_a_narrow_screen_holds_the_page_and_answers_taps(visit):
    page = visit(report(), viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.fill("#name", "onerror")
    page.tap("#map", position=place_of(page, "Salix", "Andrena 20"))
    assert chosen_pair(page) == ["Salix", "Andrena 20"]
    expect(page.locator("#pair")).to_be_in_viewport(ratio=1)
    page.get_by_label("Next insect").tap()
    assert chosen_pair(page) == ["Salix", "Andrena 21"]
    assert page.locator("#insect-axis span").all_inner_texts() == ["Hymenoptera", "Diptera"]
    page.get_by_text("Enlarge").tap()
    assert page.locator("figure img").bounding_box()["width"] > 900
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    contents = page.get_by_role("button", name="Contents")
    expect(contents).to_be_in_viewport()
    contents.tap()
    page.locator("#contents").get_by_text("Methods").tap()
    expect(page.locator("#methods h2")).to_be_in_viewport()
    expect(page.locator("#contents")).to_be_hidden()


def test_a_table_is_whole_and_can_be_sorted_searched_and_saved(visit, tmp_path):
    page = visit(report())
    odds, links = page.locator("#table-odds"), page.locator("#table-links")
    assert odds.locator("th").all_inner_texts() == ["Insect", "Year", "Odds ratio", "Clear"]
    odds.get_by_text("Odds ratio").click()
    expect(odds.locator("td").first).to_have_text("Taxon 149")
    odds.get_by_text("Odds ratio").click()
    expect(odds.locator("td").first).to_have_text("Taxon 1")  # the empty cell goes last
    odds.get_by_role("searchbox").fill("2019 YES")
    expect(odds.locator("tbody tr")).to_have_count(2)
    assert rows_of(page, "#table-odds") == [
        ["Taxon 2", "2019", "0.125", "yes"],
        ["Taxon 0", "2019", "–", "yes"],
    ]
    for control, table in [
        (odds.get_by_text("Save 2 rows"), ODDS.iloc[[2, 0]]),
        (links.get_by_text("Save 1,200 rows"), PAIRS.assign(verdict="advised")),
    ]:
        write_csv(table, tmp_path / "expected.csv")
        assert saved(page, control).read_bytes() == (tmp_path / "expected.csv").read_bytes()
    assert Image.open(saved(page, page.get_by_text("Save as PNG"))).size == (2161, 3000)
    expect(page.locator("#contents")).to_be_in_viewport(ratio=1)


def test_the_page_prints_whole(visit):
    page = visit(report(), viewport={"width": 688, "height": 1000})  # A4, less its margins
    page.locator("#table-odds").get_by_text("Next").click()
    on_screen = rows_of(page, "#table-odds")
    page.evaluate(
        """addEventListener("beforeprint", () => {
            window.printed = ["odds", "links"].map((name) =>
                document.querySelectorAll(`#table-${name} tbody tr`).length)})"""
    )
    page.pdf()
    assert page.evaluate("printed") == [150, 40]
    assert rows_of(page, "#table-odds") == on_screen
    page.emulate_media(media="print")
    assert "first 40 of 1,200 rows. All are in tables/links.csv" in page.inner_text("#table-links")
    clipped = """[...document.querySelectorAll("html, .scroller, .picture")].filter((box) =>
        box.scrollWidth > box.clientWidth).length"""
    assert page.evaluate(clipped) == 0
    assert page.locator("figure").bounding_box()["height"] < 1000
    expect(page.locator("#navigation")).to_be_hidden()


def test_a_rejected_models_findings_give_way_to_the_reason_and_the_counts(visit):
    page = visit(report(FAILED))
    for part in ("#findings", "#season", "#which-links-are-sure", "#missing-links"):
        assert page.inner_text(part).count(f"{FAULT}. Add records") == 1, part
    assert page.locator("#findings h3").all_inner_texts()[1:] == [
        "Which links are sure",
        "Withheld",
    ]
    assert not any(word in page.inner_text("#findings") for word in ("% (", "June"))
    assert not page.locator("#season table, #season img").count()
    for table in ("#table-links", "#table-missing_links"):
        assert "Chance" not in page.inner_text(table)
    links = read_csv(saved(page, page.locator("#table-links button", has_text="CSV")))
    assert links["records"].sum() == PAIRS["records"].sum()
    assert not links["probability"].any()
    titles = ["Observed (advised)", "BVGAE (rejected)"]
    assert page.locator("#network option").all_inner_texts() == titles
    page.fill("#name", "Hedera")
    recorded = PAIRS.query("plant == 'Hedera' and records > 0")
    assert f"of {len(recorded)}" in page.inner_text("#partners .dt-info")
    best = recorded[["share", "share_low", "share_high"]].max().tolist()
    assert [*map(float, rows_of(page, "#partners")[0][1:4])] == pytest.approx(best, rel=0.005)
    assert FAULT not in page.inner_text("#look-up")
    page.select_option("#network", "bvgae")
    assert "it gives scores" in page.inner_text("#partners")
    assert "it gives scores" in page.inner_text("#all-pairs")


def test_past_the_limit_the_page_points_to_the_file(visit, monkeypatch):
    for module in (listing, lookup):
        monkeypatch.setattr(module, "MOST_ROWS", 300)
    page = visit(report())
    assert "first 1,000 of 1,200 rows are here" in page.inner_text("#table-links")
    assert "leaves out the 40 rarest taxa" in page.inner_text("#look-up")
    page.fill("#name", "Hedera")
    assert "of 30" in page.inner_text("#partners .dt-info")


def test_a_browser_that_is_too_old_says_so(browser):
    with browser.new_page(offline=True) as page:
        page.evaluate("delete window.DecompressionStream")
        page.set_content(report())
        expect(page.locator("#failure")).to_be_visible()


def test_the_digest_of_the_report_covers_every_file_of_the_page(monkeypatch):
    read = []
    monkeypatch.setattr("support.fingerprints._source_digest", lambda p: read.append(p) or "")
    code_digest.__wrapped__("write_report")
    templates = set((Path(listing.__file__).parent / "templates").rglob("*"))
    assert {".html", ".css", ".js"} < {path.suffix for path in templates}
    assert templates <= set(read)
