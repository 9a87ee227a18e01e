from pathlib import Path

import pytest

from spipollnet import InputError
from spipollnet.config import Config, parse_config, read_config
from spipollnet.config.loading import overridden, read_settings

SHIPPED = Path(__file__).parents[2] / "config.yaml"


def test_the_shipped_config_lists_every_key_at_its_default_but_for_a_smaller_demo():
    shipped, defaults = read_settings(SHIPPED), Config().model_dump(mode="json")
    assert shipped.pop("demo").keys() == defaults.pop("demo").keys()
    assert shipped == defaults


def test_a_partial_config_takes_the_defaults():
    training = parse_config({"training": {"seed": 4}, "survey": None}).training
    assert (training.trials, training.restarts, training.epochs, training.seed) == (3, 2, 1000, 4)


def test_values_that_arrive_as_text_are_converted():
    config = parse_config(
        {"bvgae": {"learning_rate": "5e-3"}, "fair_bvgae": {"penalise_sigma": "false"}}
    )
    assert config.bvgae.learning_rate == 0.005
    assert config.fair_bvgae.penalise_sigma is False


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("training: {epoch: 3}", "unknown key 'training.epoch' .did you mean 'epochs'"),
        ("survey: {years: [2020, 2017]}", "survey.years: the first year comes after the last"),
        ("models: [vae]", "models"),
        ("training:\n\tseed: 1", "line 2"),
        ("models: [bvgae]\nmodels: [fair_bvgae]", "line 2.*'models' is set twice"),
        ("ecology: {periods: {early: [2017, 2018]}}", "two periods"),
        ("training: {epochs: 1000000000000}", "training.epochs: .*1000000"),
        ("training: {epochs: yes}", "training.epochs: .*yes or no"),
        ("bvgae: {hidden: [on, 8]}", "bvgae.hidden: .*yes or no"),
        ("bvgae: {hidden: [48, 100000000]}", "bvgae.hidden"),
        ("ecology: {draws: 1000000000}", "ecology.draws"),
        ("ecology: {periods: {b: [2020, 2022], a: [2017, 2020]}}", "'a' and 'b' overlap in 2020"),
        ("- a", "key: value"),
    ],
)
def test_a_bad_config_names_its_fault(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_config(tmp_path / "config.yaml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_config_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "config.yaml").write_bytes(
        "survey:\r\n  files: données été.csv\r\n".encode(encoding)
    )
    assert read_config(tmp_path / "config.yaml").survey.files == ["données été.csv"]


def test_the_command_line_merges_key_by_key_and_takes_null():
    written = {"training": {"final_fits": 5, "seed": 2}, "ecology": None, "study": "a"}
    typed = {"training": {"final_fits": "null"}, "ecology": {"draws": "7"}, "study": "null"}
    config = parse_config(overridden(written, typed))
    assert (config.training.final_fits, config.training.seed) == (None, 2)
    assert (config.ecology.draws, config.study) == (7, None)


def test_a_recipe_ignores_the_settings_of_other_models():
    changed = parse_config({"fair_bvgae": {"delta": 5}, "figures": {"palette": "magma"}})
    assert changed.recipe("bvgae") == Config().recipe("bvgae")
    assert changed.recipe("fair_bvgae") != Config().recipe("fair_bvgae")


@pytest.mark.parametrize(
    ("training", "expected"),
    [({}, [1, 3, 3]), ({"community_trials": 2}, [2, 3, 3]), ({"community_trials": 9}, [3, 3, 3])],
)
def test_the_community_model_is_scored_in_the_first_of_the_trials(training, expected):
    config = parse_config({"training": training})
    assert [config.trials_of(model) for model in ("community", "bvgae", "logistic")] == expected
