import re

import yaml
from study import Study

PROFILE = ("--profile", "profiles/slurm")


def test_resources_are_set_for_rules_that_exist(tmp_path):
    study = Study.create(tmp_path / "study")
    profile = yaml.safe_load((study.folder / "profiles/slurm/config.yaml").read_text())
    study.configure(survey={"files": []}, climate={"files": []})
    assert set(profile["set-resources"]) <= study.planned("all", "supplement")


def test_memory_and_time_grow_with_the_export(tmp_path):
    study = Study.create(tmp_path / "study")

    def requested():
        plan = study.run(*PROFILE, "--dry-run", "--until", "read_survey")
        return [int(re.search(rf"\b{name}=(\d+)", plan)[1]) for name in ("mem_mb", "runtime")]

    memory, minutes = requested()
    with (study.folder / "data/relevés 2021.csv").open("wb") as export:
        export.truncate(100 * 2**20)
    more_memory, more_minutes = requested()
    assert more_memory - memory > 1000
    assert more_minutes - minutes > 60


def test_only_the_jobs_that_train_ask_for_a_gpu(tmp_path):
    study = Study.create(tmp_path / "study")

    def asking():
        jobs = re.split(r"^(?:local)?rule ", study.run(*PROFILE, "--dry-run"), flags=re.MULTILINE)
        return {job.split(":")[0] for job in jobs if "gpu=1" in job}

    assert not asking()
    study.configure(training={"device": "cuda"})
    assert asking() == {"fit_trial", "fit_all_links", "score_holdout"}
