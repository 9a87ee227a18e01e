"""Whatever a user has done, each result that looks current is what a fresh run would give."""

import os
import random
import shutil
import signal

import pytest
from study import Study

TARGETS = ["survey/visits.parquet", "networks/observed.csv", "tables/completeness.csv"]
FITTED = ["networks/bvgae.csv", "holdout/observers_summary.csv"]
EDITS = [
    {},
    {"survey": {"years": [2019, 2020]}},
    {"climate": {"max_distance_km": 200}},
    {"network": {"protected": ["expertise"]}},
    {"training": {"epochs": 7}},
]
REFUSED = [{"survey": {"min_validations": 4}}, {"network": {"protected": ["age"]}}]
KINDS = ["edit", "refusal", "kill", "copy", "new export", "tampering"]


class History:
    def __init__(self, folder, seed, targets):
        self.folder, self.random, self.targets = folder, random.Random(seed), targets
        self.study, self.told, self.seen = Study.create(folder / "0"), [], {}
        self.configure({})

    def configure(self, changes):
        self.study.configure(models=["bvgae"], **changes)

    def take(self, kind):
        """One thing that users do, and then a run."""
        self.told.append(kind)
        study, export = self.study, self.study.folder / "data/relevés 2020.csv"
        if kind in ("edit", "refusal"):
            self.configure(self.random.choice(EDITS if kind == "edit" else REFUSED))
        elif kind == "copy":
            self.study = study.copy(self.folder / str(len(self.told)))
            self.configure(self.random.choice(EDITS))
        elif kind in ("new export", "kill"):  # of the same size and date
            status, text = export.stat(), export.read_text()
            old = f"Abeille{self.random.choice(' -')}"
            new = text.replace(old, "Abeille_", 9).replace("Abeille_", "Abeille-")
            export.write_text(new if new != text else text.replace("Abeille-", "Abeille "))
            os.utime(export, ns=(status.st_atime_ns, status.st_mtime_ns))
        elif names := sorted(study.standing()):
            (study.results / self.random.choice(names)).write_text("edited by hand")
        if kind == "kill":
            self.configure({"survey": {"years": [2000 + len(self.told) % 17, 2020]}})
            run, job = study.start_until("read_survey.log", start_new_session=True)
            self.random.choice([lambda: os.killpg(run.pid, signal.SIGKILL), job.kill])()
            run.communicate()
        else:
            self.ask(self.random.choice(self.targets))
        self.note()

    def ask(self, *targets):
        run = self.study.start(*(f"results/{target}" for target in targets))
        console = run.communicate()[0]
        assert (run.returncode == 0) == (set(targets) <= set(self.study.standing())), console

    def note(self):
        inputs = {"config.yaml": (self.study.folder / "config.yaml").read_bytes()}
        inputs |= {f"data/{p.name}": data for p, data in self.study.contents("data").items()}
        self.seen.setdefault(tuple(sorted(inputs.items())), []).append(self.study.standing())

    def compare_with_fresh_runs(self):
        """Returns how many files were compared."""
        compared = 0
        for inputs, folders in self.seen.items():
            names = {name for files in folders for name in files} - {"work/kernels.txt"}
            if not names:
                continue
            fresh = Study(self.folder / "fresh")
            shutil.rmtree(fresh.folder, ignore_errors=True)
            (fresh.folder / "data").mkdir(parents=True)
            shutil.copy(self.study.folder / "Snakefile", fresh.folder)
            for name, content in inputs:
                (fresh.folder / name).write_bytes(content)
            fresh.run(*(f"results/{name}" for name in names))
            expected = fresh.standing()
            for files in folders:
                stale = [name for name in names & set(files) if files[name] != expected[name]]
                assert not stale, self.told
                compared += len(files)
        return compared


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "rounds", "targets"), [(0, 1, TARGETS), (1, 2, TARGETS + FITTED)])
def test_no_history_leaves_a_stale_result_in_place(tmp_path, seed, rounds, targets):
    history = History(tmp_path, seed, targets)
    history.ask(*targets)
    for kind in history.random.sample(KINDS * rounds, rounds * len(KINDS)):
        history.take(kind)
    assert history.compare_with_fresh_runs() > 20
