"""The report in a browser, made from small invented tables."""

import io
import re
import shutil
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from invented import HOSTILE
from page_faults import BROKEN_WORDS, CLIPPED
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support.fingerprints import code_digest

from spipollnet.config import Config
from spipollnet.ecology.links.question import LINKS, MISSING_LINKS
from spipollnet.ecology.question import Answer, Figure, Question, Table, leading
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.bearing import NOT_CONVERGED
from spipollnet.evaluation.withholding import withhold
from spipollnet.files.spreadsheets import read_csv
from spipollnet.report import listing, lookup
from spipollnet.report.page import Picture, render_report
from spipollnet.report.reading import account_of_survey
from spipollnet.report.sections import gather_sections
from spipollnet.survey import reasons

MARKUP = '<img src=x onerror="throw 1"> &amp; "co", </script>'
PLANTS = ["Hedera", "Pieris", "Salix", "Salix caprea", *HOSTILE, "Lavandula", "Rosalia", "Rosa"]
PLANTS += [f"Rosa {k}" for k in range(1, 11)]
FAMILIES = {"Lavandula": "Lamiaceae", "Andrena 3": "Andrenidae", "Andrena 30": "Andrenidae"}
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
    note="Months are those of the calendar.",
)
TRENDS = Question(
    "Trends",
    tables=(
        Table(
            "trends",
            "Trends",
            {"percent_a_year": "Change a year (%)", "chance_wrong": "Chance that it is wrong"},
            columns=leading("taxon", "status", "percent_a_year"),
        ),
    ),
    answer=Answer("unused", needs=("draws",)),
    findings=lambda _: ["Three insects changed: see tables/trends.csv, not <b>/tables/x.csv</b>."],
    keeps={"trends": ("records", "taxon")},
)
SHIFTS = Question(
    "Shifts",
    (Figure("shifts", "", {"shifts": "tables/shifts.csv"}),),
    (Table("shifts", "Shifts"),),
    findings=lambda tables: [tables["shifts"]["reason"][0]],
    note="A long note.",
)


def invent():
    """The taxa and their links. Both sides are in the order of the map."""
    random = np.random.default_rng(0)
    taxa = pd.concat(
        pd.DataFrame({"side": side, "taxon": names, "sessions": 200 - np.arange(len(names))})
        .assign(order=lambda t, groups=groups: np.where(t.index < 0.7 * len(t), *groups))
        .assign(family=lambda t: t["taxon"].map(FAMILIES).fillna("Unassigned"))
        .assign(group=lambda t: t["order"], rank="order")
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
SLOPES = pd.DataFrame({"taxon": ["All insects", *INSECTS], "rank": ["all"] + ["insect"] * 60})
SLOPES = SLOPES.assign(slope=-0.036, low=-0.077, high=0.003, status="uncertain", chance_wrong=0.47)
SLOPES = SLOPES.assign(percent_a_year=-3.62, percent_low=-7.41, percent_high=0.33, records=200)
SLOPES = SLOPES.assign(reason="The interval allows both no change and a change that matters.")
SLOPES = SLOPES.assign(**{f"unpronounceable_{k}": "Hymenoptera" for k in range(9)})
SLOPES.loc[[1, 30, 50], "status"] = ["declining", "increasing", "declining"]
SLOPES.loc[[1, 30, 50], "chance_wrong"] = [0.2, 0.036, 6.7e-5]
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
    tables["trends"] = SLOPES
    tables["shifts"] = SLOPES[["taxon"]].assign(days=np.nan, low=np.nan, reason="Too few years.")
    tables["missing_links"] = (
        links.filter(regex="^(?!share)")
        .head(3)
        .assign(shared_months="Jun", season_overlap=False, range_overlap=True)
    )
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
    questions = [SEASON, TRENDS, SHIFTS, LINKS, MISSING_LINKS]
    for question in questions:
        tables |= withhold(tables, advice, **question.gate(Config()))
    return render_report(
        simulated=False,
        size="Some records.",
        advice=advice,
        verdict=verdict,
        changes=changes,
        sections=gather_sections(
            Config(), questions, advice, tables, defaultdict(list, season=cautions)
        ),
        pictures=dict.fromkeys(
            ["season", "shifts"], Picture(png.getvalue(), f"A caption on {MARKUP}.")
        ),
        notes_on_data=[],
        notes_on_models=[],
        reading=[account_of_survey(Config(), survey, pd.DataFrame())],
        methods=["We counted.", "See tables/links.csv."],
        lookup=lookup.pack_lookup(TAXA, cells, tables["links"], advice, {"community": 1.7}, MAPS),
    )


usual_report = cache(report)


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


def rows_of(page, part, section="tbody"):
    """The cells that are in view."""
    cells = """(rows) => rows.filter((row) => row.checkVisibility()).map((row) =>
        [...row.cells].filter((cell) => cell.checkVisibility()).map((cell) => cell.textContent))"""
    return page.locator(f"{part} {section} tr").evaluate_all(cells)


def headings_of(page, part):
    return rows_of(page, part, "thead")[0]


def numbers_in(cells):
    return [float(number) for number in re.findall(r"-?[\d.]+", " ".join(cells))]


def search(page, part, text):
    """The number of rows that a table then holds."""
    page.locator(part).get_by_role("searchbox").fill(text)
    expect(page.locator(f"{part} .excerpt")).to_contain_text(f"“{text}”")
    saver = page.locator(f"{part} button", has_text="CSV")
    return int(re.sub(r"\D", "", saver.inner_text()))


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
    page = visit(usual_report())
    expect(page.locator("#partners")).to_be_hidden()
    page.fill("#name", "hedera")
    best = PAIRS[PAIRS["plant"] == "Hedera"].nlargest(15, "probability")
    rows = rows_of(page, "#partners")
    assert [row[0] for row in rows] == best["insect"].tolist()
    columns = ["probability", "low", "high", "records", "sessions", "observers"]
    assert np.array([numbers_in(row[1:]) for row in rows]) == pytest.approx(
        best[columns].to_numpy() * [100, 100, 100, 1, 1, 1], abs=0.56
    )
    with page.expect_download() as download:
        page.locator("#partners").get_by_text("Save 60 rows").click()
    assert download.value.suggested_filename == "partners_hedera_community_model_advised.csv"
    assert set(read_csv(download.value.path())["Insect"]) == set(INSECTS)

    for text, matches, heading in [
        ("rosa 1", 0, "Insects on Rosa 1"),
        ("rosa", 11, "Insects on Rosa"),
        ('"rosa"', 0, "Insects on Rosa"),
        ("Andrenidae", 2, None),
        ("alix", 2, None),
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
    page = visit(usual_report())
    assert page.locator("#range").is_hidden()
    page.fill("#name", MAPPED.iloc[0])
    reds = page.evaluate(
        """[...document.querySelectorAll("#range canvas")].map((canvas) => [0.3, 0.7].map((down) =>
        canvas.getContext("2d").getImageData(500, down * canvas.height, 1, 1).data[0]))"""
    )
    (north, south), _, highs = reds
    assert south < 100 < 200 < north  # yellow is most, and dark violet least
    assert highs == [north, north]
    page.fill("#name", TAXA.loc[TAXA["side"] == "plant", "taxon"].iloc[0])
    assert page.locator("#range").is_hidden()


def test_a_choice_stays_when_the_mouse_moves(visit):
    page = visit(usual_report())
    page.fill("#name", "Hedera")
    page.click("#map", position=place_of(page, "Salix", "Andrena 40"))
    page.hover("#map", position=place_of(page, "<script>", MARKUP))
    assert page.inner_text("#pointed").startswith(f"{MARKUP} on <script>: ")
    assert chosen_pair(page) == ["Salix", "Andrena 40"]
    assert page.inner_text("#taxon") == "Insects on Hedera"
    link = PAIRS.set_index(["plant", "insect"]).loc[("Salix", "Andrena 40")]
    said = re.search(r"(\S+)% \(95% interval (\S+)% to (\S+)%\)", page.inner_text("#pair"))
    expected = [100 * link.probability, 100 * link.low, 100 * link.high]
    assert numbers_in(said.groups()) == pytest.approx(expected, abs=0.56)
    assert page.locator("#plant-axis span").count() == len(PLANTS)
    ticks = page.locator("#scale-ticks span").all_inner_texts()
    assert [ticks[0], ticks[-1]] == ["0%", "65%"]


def test_after_back_the_menu_and_the_values_are_of_one_network(visit, tmp_path):
    def shown():
        page.wait_for_selector("body[aria-busy=false]")
        return page.input_value("#network"), page.inner_text("#taxon"), rows_of(page, "#partners")

    page = visit(usual_report())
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

    page = visit(usual_report())
    page.focus("#name")
    page.keyboard.type("pier")
    press("Tab", "Tab", "Enter")
    expect(page.locator("#taxon")).to_be_focused()
    assert page.inner_text("#taxon") == "Insects on Pieris"
    press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter")
    expect(page.locator("#partners th").first).to_have_attribute("aria-sort", "ascending")
    page.focus("#map")
    press("ArrowRight")
    assert chosen_pair(page) == ["Pieris", INSECTS[0]]
    press("ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft")
    assert chosen_pair(page) == ["Salix", INSECTS[1]]
    press("End", "ArrowRight", "PageUp")
    assert chosen_pair(page) == ["Hedera", INSECTS[-1]]


def test_a_narrow_screen_holds_the_page_and_answers_taps(visit):
    page = visit(
        usual_report(), viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    )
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


def test_a_table_is_whole_and_can_be_sorted_searched_and_saved(visit):
    page = visit(usual_report())
    odds = page.locator("#table-odds")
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
    assert saved(page, odds.get_by_text("Save 2 rows")).read_bytes() == (
        b"\xef\xbb\xbfInsect,Year,Odds ratio,Clear\r\n"
        b"Taxon 2,2019,0.125,yes\r\nTaxon 0,2019,,yes\r\n"
    )
    assert Image.open(saved(page, page.get_by_text("Save as PNG"))).size == (2161, 3000)
    expect(page.locator("#contents")).to_be_in_viewport(ratio=1)


def test_a_section_leads_with_its_finding_and_one_with_nothing_to_say_takes_a_line(visit):
    page = visit(usual_report())
    assert page.inner_text("#season h2 + *") == "Most fly in June."
    assert page.locator("#shifts > *").all_inner_texts() == ["Shifts", "Too few years."]
    assert page.locator("#shifts").bounding_box()["height"] < 30
    assert page.locator("#findings .quiet").bounding_box()["height"] < 30


def test_a_table_opens_on_its_called_rows_and_a_few_columns(visit):
    page, part = visit(usual_report()), "#table-trends"
    assert headings_of(page, part)[:4] == [
        *("Taxon", "Status", "Change a year (%) (95% interval)"),
        "Slope (95% interval)",
    ]
    rows = rows_of(page, part)
    assert [(row[0], row[1], row[4]) for row in rows[:5]] == [
        ("All insects", "uncertain", "47%"),
        (INSECTS[49], "declining", "<0.01%"),
        (INSECTS[29], "increasing", "3.6%"),
        (INSECTS[0], "declining", "20%"),
        (INSECTS[1], "uncertain", "47%"),
    ]
    assert rows[0][2] == "-3.62 (-7.41 to 0.33)"
    assert len(rows[0]) == 6
    assert page.evaluate(CLIPPED) == 0
    page.locator(part).get_by_text("All columns").click()
    assert len(headings_of(page, part)) == len(SLOPES.columns) - 4
    assert not re.search(r"\de[-+]\d", page.inner_text("main"))


def test_a_saved_table_is_the_one_on_the_screen_and_its_names_stay_text(visit):
    page, part = visit(usual_report()), "#table-trends"
    saver = page.locator(f"{part} button", has_text="CSV")
    table = pd.read_csv(saved(page, saver))
    assert list(table)[:5] == [
        *("Taxon", "Status", "Change a year (%)"),
        *(f"Change a year (%), 95% interval, {end}" for end in ("low", "high")),
    ]
    assert len(table.columns) == len(headings_of(page, part)) + 4
    assert list(table["Taxon"][:15]) == [row[0] for row in rows_of(page, part)]
    assert list(table["Chance that it is wrong (%)"][:3]) == [47, 0.0067, 3.6]
    assert list(table.iloc[0, 2:5]) == [-3.62, -7.41, 0.33]
    page.locator(part).get_by_text("All columns").click()
    assert len(read_csv(saved(page, saver)).columns) == len(SLOPES.columns)

    links = pd.read_csv(saved(page, page.locator("#table-links button", has_text="CSV")))
    assert set(links["Plant"]) == {*PLANTS, "'=1+1"} - {"=1+1"}
    assert set(links["Insect"]) == set(INSECTS)


def test_a_search_finds_one_taxon_or_a_family_and_offers_a_near_name(visit):
    page, part = visit(usual_report()), "#table-links"
    assert search(page, part, "Rosales") == 6 * len(INSECTS)
    assert search(page, part, "Andrenidae") == 2 * len(PLANTS)
    assert search(page, part, "lamiaceae andrenidae") == 2
    assert search(page, part, "Rosal") == len(INSECTS)  # a part of Rosalia
    assert search(page, part, "Rosa") == 11 * len(INSECTS)  # with its species
    page.locator(part).get_by_text("Only Rosa").click()
    expect(page.locator(f"{part} .dt-info")).to_contain_text("of 60 found")
    assert page.input_value(f"{part} input") == '"Rosa"'
    assert search(page, "#table-trends", "Andrenidae") == 2
    for text in ("Lavandula angustifolia", "Lavendula", "lavadnula"):
        assert search(page, part, text) == 0
        assert page.locator(f"{part} .offers button").all_inner_texts() == ["Lavandula"]
        page.fill("#name", text)
        page.locator("#offers button").click()
        assert page.inner_text("#taxon") == "Insects on Lavandula"
    page.locator(f"{part} .offers button").click()
    assert {row[0] for row in rows_of(page, part)} == {"Lavandula"}
    page.fill("#name", "Quercus")
    assert page.locator("#offers button").count() == 0


def test_captions_and_methods_can_be_copied_and_files_are_links(visit):
    page = visit(usual_report(), permissions=["clipboard-read", "clipboard-write"])
    for label, text in [
        ("Copy the caption", f"A caption on {MARKUP}."),
        ("Copy the methods", "We counted.\n\nSee tables/links.csv."),
    ]:
        page.get_by_text(label).click()
        expect(page.locator("#copied")).to_have_text("Copied.")
        assert page.evaluate("navigator.clipboard.readText()") == text
    page.evaluate("void (navigator.clipboard.writeText = () => Promise.reject())")
    page.get_by_text("Copy the caption").click()
    expect(page.locator("#copied")).to_contain_text("selected")
    assert page.evaluate("String(getSelection())").strip() == f"A caption on {MARKUP}."

    def links_in(part):
        found = page.locator(f"{part} a[href]:not([download])")
        return found.evaluate_all("(links) => links.map((link) => link.getAttribute('href'))")

    assert links_in("#figure-season") == [f"figures/season.{end}" for end in ("pdf", "svg", "csv")]
    assert links_in("#trends") == ["tables/trends.csv"] * 2
    assert "survey/excluded.csv" in links_in("#reading")
    assert not page.locator("main b").count()


def test_paging_keeps_the_focus_and_back_keeps_the_sort_and_the_page(visit, tmp_path):
    def shown():
        page.wait_for_selector("body[aria-busy=false]")
        return [(rows_of(page, part), page.inner_text(f"{part} .dt-info")) for part in parts]

    page, parts = visit(usual_report()), ("#partners", "#table-trends")
    page.fill("#name", "Hedera")
    search(page, "#table-trends", "andrena")
    page.locator("#table-trends").get_by_text("All columns").click()
    for part in parts:
        page.locator(f"{part} th").first.click()
        expect(page.locator(f"{part} th").first).to_have_attribute("aria-sort", "ascending")
        following = page.locator(part).get_by_text("Next")
        following.focus()
        for _ in range(3):  # to the last page
            page.keyboard.press("Enter")
            expect(following).to_be_focused()
    before = shown()
    assert all(info.startswith("Rows 46 to") for _, info in before)
    page.locator("#partners td button").first.click()
    assert shown()[0][1].startswith("Rows 1 to")
    page.locator("#table-trends").get_by_text("Previous").click()
    page.go_back()
    assert shown() == before
    page.locator("#contents").get_by_text("Methods").click()
    assert shown() == before
    (tmp_path / "other.html").write_text("Another page")
    page.goto((tmp_path / "other.html").as_uri())
    page.go_back()
    assert shown() == before
    assert page.input_value("#table-trends input") == "andrena"


def test_on_a_phone_a_value_is_beside_its_interval_and_the_chosen_cell_stays_in_sight(visit):
    page = visit(usual_report(), viewport={"width": 360, "height": 480}, has_touch=True)
    page.fill("#name", "Hedera")
    page.locator("#table-links").get_by_text("All columns").tap()
    assert page.evaluate(CLIPPED) == 0
    for part in ("#table-trends", "#table-links", "#partners"):
        row = page.locator(f"{part} tbody tr").first
        row.evaluate("(row) => row.scrollIntoView()")
        for cell in (row.locator("td"), row.locator("td:has(.interval)")):
            expect(cell.first).to_be_in_viewport(ratio=0.99)

    page.locator("#map").evaluate("(map) => map.scrollIntoView({block: 'end'})")
    page.tap("#map", position=place_of(page, PLANTS[-1], "Andrena 20"))
    for key in ("End", "PageUp", "PageUp", "PageDown", "PageDown", "Home"):
        cell, panel, bar = (
            page.locator(part).bounding_box() for part in ("#row", "#chosen", "#navigation")
        )
        assert bar["height"] <= cell["y"] <= panel["y"] - cell["height"], key
        page.keyboard.press(key)


def test_paper_gets_the_findings_the_figures_and_the_leading_rows_in_whole_words(visit):
    page = visit(usual_report(), viewport={"width": 695, "height": 1000})  # A4, less its margins
    page.locator("#table-trends").get_by_text("All columns").click()
    page.locator("#table-odds").get_by_text("Next").click()
    page.emulate_media(media="print")
    assert 1 < len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) <= 4
    text = page.inner_text("main")
    assert text.count("Most fly in June.") == 1
    assert "Rows 1 to 5 of 1,200. All are in tables/links.csv." in text
    assert [row[1] for row in rows_of(page, "#table-trends")].count("uncertain") == 2
    assert len(rows_of(page, "#table-odds")) == 15  # the page that the reader turned to
    assert page.locator("figure").bounding_box()["height"] < 1000
    assert "We counted." not in text
    expect(page.locator("#navigation")).to_be_hidden()
    page.locator("#print-details").evaluate("(box) => box.click()")
    assert "We counted." in page.inner_text("main")
    assert page.evaluate(CLIPPED) == 0
    assert page.evaluate(BROKEN_WORDS) == []
    page.add_style_tag(content="td { max-width: 2em; overflow-wrap: anywhere }")
    assert "uncertain" in page.evaluate(BROKEN_WORDS)


def test_a_rejected_models_findings_give_way_to_the_reason_and_the_counts(visit):
    page = visit(report(FAILED))
    for part in ("#findings", "#trends", "#which-links-are-sure", "#missing-links"):
        assert page.inner_text(part).count(f"{FAULT}. Add records") == 1, part
    assert page.locator("#findings h3").all_inner_texts()[1:] == [
        "Which links are sure",
        "Shifts",
        "Withheld",
    ]
    assert not any(word in page.inner_text("#findings") for word in ("% (", "June", "changed"))
    assert page.locator("#season > *").all_inner_texts() == ["Season", "Withheld: see why."]
    assert FAULT in page.inner_text(page.get_attribute("#season a", "href"))
    for table in ("#table-links", "#table-missing_links"):
        assert "Chance" not in page.text_content(table)
    trends = read_csv(saved(page, page.locator("#table-trends button", has_text="CSV")))
    assert list(trends) == ["Taxon", "Records"]
    assert list(trends["Taxon"]) == sorted(SLOPES["taxon"])  # their order would tell the calls
    links = read_csv(saved(page, page.locator("#table-links button", has_text="CSV")))
    assert links["Records"].sum() == PAIRS["records"].sum()
    titles = ["Observed (advised)", "BVGAE (rejected)"]
    assert page.locator("#network option").all_inner_texts() == titles
    page.fill("#name", "Hedera")
    recorded = PAIRS.query("plant == 'Hedera' and records > 0")
    assert f"of {len(recorded)}" in page.inner_text("#partners .dt-info")
    best = 100 * recorded[["share", "share_low", "share_high"]].max().to_numpy()
    assert numbers_in(rows_of(page, "#partners")[0][1:2]) == pytest.approx(best, abs=0.51)
    assert FAULT not in page.inner_text("#look-up")
    page.select_option("#network", "bvgae")
    assert "it gives scores" in page.inner_text("#partners")
    assert "it gives scores" in page.inner_text("#all-pairs")
    page.emulate_media(media="print")
    assert all(FAULT in page.inner_text(part) for part in ("#findings", "#trends"))
    assert page.evaluate(BROKEN_WORDS) == []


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
        page.set_content(usual_report())
        expect(page.locator("#failure")).to_be_visible()


def test_the_digest_of_the_report_covers_every_file_of_the_page(monkeypatch):
    read = []
    monkeypatch.setattr("support.fingerprints._source_digest", lambda p: read.append(p) or "")
    code_digest.__wrapped__("write_report")
    templates = set((Path(listing.__file__).parent / "templates").rglob("*"))
    assert {".html", ".css", ".js"} < {path.suffix for path in templates}
    assert templates <= set(read)
