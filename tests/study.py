"""A small study folder, and Snakemake run in it as a user would."""

import re
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import yaml
from invented import HOSTILE, SECRET

from spipollnet.cli.study import create_study
from spipollnet.config.inputs import DemoSettings
from spipollnet.simulation.export import write_export
from spipollnet.simulation.surveys import simulate_survey
from spipollnet.simulation.weather import simulate_temperature, write_eobs

OBSERVER = "Quenneville "
"""With a number after it, each observer's name."""
SETTINGS = {
    "survey": {
        "files": ["data/relevés *.csv"],
        "min_sessions_per_plant": 3,
        "min_sessions_per_insect": 3,
    },
    "climate": {"files": ["data/*.nc"]},
    "training": {"trials": 1, "restarts": 1, "epochs": 20},
    "ecology": {"draws": 3, "periods": {"early": [2017, 2019], "late": [2020, 2020]}},
}


class Study:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"

    @classmethod
    def create(cls, folder):
        """Two exports, whose taxa include the hostile names and whose rows hold a private field."""
        create_study(folder)
        survey = simulate_survey(DemoSettings(sessions=500, plants=6, insects=12))
        sessions, visits = (
            table.replace({side: dict(zip(table[side].unique(), HOSTILE, strict=False))})
            for side, table in (("plant", survey.sessions), ("insect", survey.visits))
        )
        sessions["observer"] = OBSERVER + sessions["observer"].astype(str)
        for name, rows in sessions.groupby(sessions["date"].dt.year > 2018):
            path = folder / "data" / f"relevés {2020 if name else 2018}.csv"
            write_export(replace(survey, sessions=rows, visits=visits), path)
            text = (
                path.read_text().replace("session_name", "user_email").replace("simulated", SECRET)
            )
            path.write_text(text.replace(" sp.", ""))
        write_eobs(simulate_temperature(0), folder / "data" / "tg.nc")
        study = cls(folder)
        study.configure()
        return study

    def copy(self, folder):
        """As an archive would give it back: with new dates, and no hidden folder."""
        hidden = shutil.ignore_patterns(".snakemake")
        shutil.copytree(self.folder, folder, ignore=hidden, copy_function=shutil.copyfile)
        return Study(folder)

    def configure(self, **changes):
        sections = {
            key: SETTINGS.get(key, {}) | value if isinstance(value, dict) else value
            for key, value in changes.items()
        }
        (self.folder / "config.yaml").write_text(yaml.safe_dump(SETTINGS | sections))

    def add_rules(self, text):
        with (self.folder / "Snakefile").open("a") as snakefile:
            snakefile.write(text)

    def start(self, *arguments, cores=2, **options):
        command = [sys.executable, "-m", "snakemake", *arguments, "--cores", str(cores)]
        return subprocess.Popen(
            command,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *arguments, succeeds=True, **options):
        process = self.start(*arguments, **options)
        console = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, console
        return console

    def start_until(self, log, *arguments, **options):
        """Returns the run, and the process of the job that writes `log`, which is frozen."""
        path = self.folder / "logs" / log
        path.unlink(missing_ok=True)
        run = self.start(*arguments, **options)
        while not path.exists():
            assert run.poll() is None, run.communicate()[0]
            time.sleep(0.002)
        family = psutil.Process(run.pid).children(recursive=True)
        job = next(p for p in family if any(f.path == str(path) for f in p.open_files()))
        job.suspend()
        return run, job

    def standing(self):
        """The results that look current, by name."""
        return {
            name: content
            for path, content in self.contents().items()
            if not re.match(
                "outdated/|work/(records|drafts|history)/|INCOMPLETE",
                name := path.relative_to(self.results).as_posix(),
            )
        }

    def planned(self, *arguments):
        return set(
            re.findall(r"^(?:local)?rule (\w+):", self.run(*arguments, "--dry-run"), re.MULTILINE)
        )

    def holds(self, content):
        """Whether any file of the results, current or not, has this content."""
        return content in self.contents().values()

    def contents(self, part="results"):
        return {
            path: path.read_bytes() for path in (self.folder / part).rglob("*") if path.is_file()
        }
