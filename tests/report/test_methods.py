import ast
import re
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from spipollnet.config import Config, parse_config
from spipollnet.ecology.links.question import MISSING_LINKS
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.bearing import NOT_CONVERGED
from spipollnet.files import tables
from spipollnet.network.building import build_network
from spipollnet.report.exclusions import why_excluded
from spipollnet.report.methods import write_methods
from spipollnet.report.reading import account_of_survey, size_of
from spipollnet.report.sections import gather_sections
from spipollnet.survey import reasons
from spipollnet.survey.reading import read_survey

ROOT = Path(__file__).parents[2]
SURVEY = {
    "files": [{"layout": "A", "rows": 9000, "excluded": 12}],
    "reasons": {reasons.RARE_PLANT: 9, reasons.CONFLICT.format("place"): 3},
}
CLIMATE = {"columns": ["tg"], "files": [{"version": "31.0e"}], "left_out": {"outside_grid": 1}}
ADJUSTED = Advice("adjusted_bvgae", {"observed": "", "adjusted_bvgae": ""})


@pytest.fixture
def methods(network, fits):
    def of(models, advice=ADJUSTED, climate=CLIMATE, **more):
        config = parse_config({"survey": {"files": "a.csv"}, "models": models})
        listed = [fits[model] for model in models]
        return "\n".join(write_methods(config, network, listed, SURVEY, climate, advice, **more))

    return of


def sections(question, advice, rows):
    tables = {table.name: rows for table in question.tables}
    return gather_sections(Config(), [question], advice, tables, {})


def test_genera_beside_their_species_are_described_and_not_counted(methods):
    assert "only to genus" not in methods(["bvgae"])
    text = methods(["bvgae"], genera=3)
    assert "of 40 insects on" in text
    assert "which leaves 37 insect taxa" in text
    assert "For 3 genera, some records were named to species and others only to genus" in text


def test_the_methods_follow_the_run(methods):
    text = methods(["bvgae"])
    for expected in (
        "2,500 Spipoll",
        "A session is one observer's watch",
        "12 of 9,000 rows",
        "9 because the plant had fewer than 10 sessions; 3 because the rows of one session",
        "600 steps",
        "1 session without weather: 1 because the place was outside",
        "(mean temperature) came from E-OBS version 31.0e",
        "H2′ was the continuous form",
        "The null model shuffled",
        "Chao2 (Chao 1987)",
        "insects recorded in fewer than 10 sessions, which the network leaves out",
        "ECA&D",
        "10.1029/2017JD028200",
        "volunteers",
    ):
        assert expected in text
    assert "Fair-BVGAE" not in text
    assert "E-OBS" not in methods(["bvgae"], climate=CLIMATE | {"columns": [], "files": []})


def described(tmp_path, edit, **settings):
    """The methods and the account of a small sheet, in which Hedera and Vespa crabro are rare."""
    rows = pd.DataFrame(
        {"observer": np.resize([*"ABC"], 30), "plant": ["Rosa"] * 28 + ["Hedera"] * 2}
    )
    rows = rows.assign(date=pd.date_range("2020-05-01", periods=30), latitude=45.5, longitude=4.5)
    rows["insect"] = ["Vespa crabro", *["Apis mellifera"] * 29]
    edit(rows).to_csv(tmp_path / "a.csv", index=False)
    config = parse_config({"survey": {"files": "a.csv", **settings}, "models": ["community"]})
    survey = read_survey([tmp_path / "a.csv"], config.survey)
    summary = {
        "files": survey.files.to_dict("records"),
        "reasons": survey.excluded["reason"].value_counts().to_dict(),
        "handling": asdict(survey.handling),
        "taxa_left_out": survey.taxa_left_out,
    }
    network = build_network(survey.sessions, survey.visits)
    no_weather, advice = {"columns": [], "files": [], "left_out": {}}, Advice("observed", {})
    text = "\n".join(write_methods(config, network, [], summary, no_weather, advice))
    return text, account_of_survey(config, summary, survey.unassigned)


def test_the_methods_say_what_this_survey_needed_and_nothing_that_it_did_not(tmp_path):
    bare, _ = described(tmp_path, lambda rows: rows)
    full, _ = described(
        tmp_path,
        lambda rows: rows.assign(
            session=range(30), site="Garden", participations=5, observer="Ann Lee & Bo Ray"
        ),
    )
    only_bare = [
        "Rows were grouped",
        "A site was the sessions",
        "counted before",
        "bootstrap samples",
    ]
    only_full = ["identified its own", "that the survey named", "survey stated it", "A team had"]
    assert [part for part in only_bare + only_full if part in bare] == only_bare
    assert [part for part in only_bare + only_full if part in full] == only_full
    template = (
        r"Unless|Where the survey|where there were|if there were|where those|With (such )?a model"
    )
    assert not re.findall(rf"{template}|temperature|land cover|a pause|Response curves", bare)
    assert bare.count("local false sign rate") == 1


def test_the_plants_and_insects_that_were_dropped_are_named(tmp_path):
    text, account = described(tmp_path, lambda rows: rows)
    for said in (text, " ".join(account.sentences)):
        assert "fewer than 10 sessions (1 plant: Hedera)" in said
        assert "fewer than 10 sessions (1 insect: Vespa crabro)" in said
    listed = account.listings[1].rows
    assert dict(zip(listed["taxon"], listed["rows"], strict=True)) == {
        "Hedera": 2,
        "Vespa crabro": 1,
    }


def test_the_header_gives_both_counts_of_insects_and_says_why_they_differ(network):
    assert "of 40 insects on" in size_of(network, 3)
    assert "wherever taxa are counted there are 37" in size_of(network, 3)


def test_each_model_writes_its_sentences_and_shared_ones_stand_once(methods, fits):
    text = methods(list(fits))
    once = ["We fitted a bipartite", "An HSIC penalty, weighted 0.1", "an affinity", "arXiv:2403"]
    assert [text.count(part) for part in once] == [1] * len(once)
    assert "plant, season, place, mean temperature" in text
    assert not re.findall(r"\w+_\w+|\btg\b", text)


def test_the_penalty_on_insects_is_stated_with_its_own_kind_and_weight(network, fits):
    settings = {"network": {"insect_protected": ["insect_order"]}, "fair_bvgae": {"penalty": "mmd"}}
    config = parse_config(settings)
    fit = replace(fits["fair_bvgae"], recipe=config.recipe("fair_bvgae"))
    sentence = fit.methods(config, network).sentences[1]
    sessions, insects = network.links.shape
    assert re.findall(r"\((\w+), δ = (\d+)\)", sentence) == [
        ("MMD", str(sessions)),
        ("HSIC", str(insects)),
    ]


def test_citations_and_references_match(methods, fits):
    text = methods(list(fits))
    cited = re.findall(r"([A-Z][\w-]+)(?: et al\.| and [A-Z]\w+)? \(?((?:19|20)\d\d)[;),]", text)
    listed = re.findall(r"^([\w-]+), [A-Z]\..*?\((\d{4})\)", text, re.MULTILINE)
    assert len(listed) > 8
    assert set(cited) == set(listed)


def test_the_methods_give_the_verdict(methods):
    passed = methods(["adjusted_bvgae"])
    assert "We report the adjusted network" in passed
    assert "rejected" not in passed
    reasons = {"observed": "", "adjusted_bvgae": NOT_CONVERGED.fault}
    advice = Advice("observed", reasons, {"adjusted_bvgae": [NOT_CONVERGED]})
    columns = ["model", "probability", "season_overlap", "range_overlap"]
    missing = pd.DataFrame({"model": ["adjusted_bvgae"]}, columns=columns)
    failed = methods(["adjusted_bvgae"], advice, sections=sections(MISSING_LINKS, advice, missing))
    assert "a record. We withheld these estimates of the adjusted model, as its fit" in failed
    assert "We rejected the adjusted model, as its fit did not converge." in failed
    assert "We therefore report the observed network" in failed


def test_every_reason_for_exclusion_has_its_own_words():
    known = [text for name, text in vars(reasons).items() if name.isupper()]
    known += [tables.TRUNCATED, tables.TOO_LONG, tables.REPEATED_HEADER]
    config = parse_config({"survey": {"years": [2011, 2019]}})
    clauses = [why_excluded(reason.format("{odd}"), config) for reason in known]
    assert len(set(clauses)) == len(known) > 30
    assert not [clause for clause in clauses if re.search(r"^of this|survey\.", clause)]
    assert "(2011 to 2019)" in why_excluded(reasons.OUTSIDE_YEARS, config)


def test_writing_the_report_loads_no_training_library():
    script = (ROOT / "workflow/scripts/write_report.py").read_text()
    lines = [
        ast.unparse(node) for node in ast.parse(script).body if isinstance(node, ast.ImportFrom)
    ]
    lines = [line for line in lines if line.startswith("from spipollnet")]
    lines += ["from spipollnet.fits.contract import class_of", "[*map(class_of, Config().models)]"]
    lines += ["import sys; assert 'torch' not in sys.modules"]
    subprocess.run([sys.executable, "-c", "\n".join(lines)], check=True)
