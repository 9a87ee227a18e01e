"""A run from start to end. The pipeline's jobs are judged by their records, and not by dates."""

import errno
import json
import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn
from uuid import uuid4

from filelock import FileLock, Timeout
from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from spipollnet.cli.standing import REPLY_TO
from support import messages
from support.fingerprints import file_digest, write_whole
from support.history import remember_outline
from support.internals import Rules, attach
from support.records import Digests, Record
from support.results import RUN_ID, Results
from support.warm import start_warm


def refuse(error: object) -> NoReturn:
    print(f"\nError: {error}\n", file=sys.stderr, flush=True)
    os._exit(1)  # Snakemake would wrap SystemExit in a traceback. No job is running.


class Run:
    """Puts the results in order before Snakemake looks at them, and again when it has finished."""

    def __init__(self, workflow: Any, results: str, logs: str, optional: str, demo: bool) -> None:
        """`optional` matches the results for which only some settings have a rule."""
        if workflow.is_main_process:
            os.environ[RUN_ID] = uuid4().hex
            attach(workflow, self)
            logger.addFilter(self._listen)
        self.results, self.logs = Results(Path(results)), Path(logs)
        if not (workflow.is_main_process or self.results.drafts.exists()):
            refuse("This job has outlived its run.")  # or Snakemake would now delete its outputs
        self.workflow, self.optional, self.demo = workflow, optional, demo
        self.marker, self.readings = Path(results, "INCOMPLETE.txt"), self.results.records / "users"
        self.writing, self.moved, self.causes, self.failed, self.planned = False, {}, set(), [], []

    @contextmanager
    def executing(self, writing: bool) -> Iterator[None]:
        self.writing = writing
        try:
            yield
        except BaseException:
            if writing and self.planned:
                self._end()
                self._tell(messages.on_failure(self.failed), level=logging.ERROR)
            self._tell(self._on_moved(), level=logging.ERROR)
            raise
        self._succeed() if writing else self._foretell()

    def begin(self) -> None:
        self.rules, self.user_jobs = Rules(self.workflow), []
        if self.demo and self._holds_real_results():
            refuse(messages.DEMO_OVER_REAL.format(self.results.folder))
        if self.writing:
            self._lock()
            self.results.clear_drafts()
            self.results.drafts.mkdir(parents=True)
        self.read = json.loads(self.readings.read_text()) if self.readings.exists() else {}
        self._settle()

    def is_stale(self, job: Any) -> bool:
        """A user's job is left to Snakemake, unless a result that it read is no longer the same."""
        if job.name in self.rules:
            return job.output[0] not in self.made
        return self.read.get(job.output[0], {}) != self._results_read_by(job)

    def make_way(self, jobs: set[Any], forced: set[Any]) -> None:
        """Snakemake deletes what stands where a job will write."""
        reading = [job for job in jobs if job.name not in self.rules and self._results_read_by(job)]
        self.user_jobs += reading
        self._remember({job.output[0]: None for job in reading})  # until each has finished
        self.moved |= self.results.set_aside(self._outputs(jobs))
        for path in self._outputs(jobs & forced):
            self.results.afresh(path).touch()

    def rescue(self, jobs: Iterable[Any]) -> None:
        """From --delete-all-output, what the pipeline did not write."""
        self._lock()
        self._tell(
            messages.on_edited(self.results.set_aside(self._outputs(jobs), only_edited=True))
        )

    def announce(self, jobs: list[Any], planned: list[Any]) -> None:
        self.needed, self.planned = self._outputs(jobs), [j for j in planned if not j.is_norun]
        if self.writing and self.planned:
            self.marker.write_text(messages.UNFINISHED)
            self._tell([messages.DEMO] * self.demo)
            counts = Counter(job.name for job in self.planned)
            titles = {rule: messages.title_of(stage) for rule, stage in self.rules.stage.items()}
            logger.info(f"{counts.total()} jobs to run.", extra={"jobs": counts, "stages": titles})
            start_warm([job for job in self.planned if job.name in self.rules], self.rules)

    def refuse(self, error: str) -> NoReturn:
        refuse("\n".join([error, *self._on_moved()]))

    def _lock(self) -> None:
        """The system lets go of it when the run ends, however it does."""
        self.lock = FileLock(self.results.records / "running.lock", fallback_to_soft=False)
        try:
            self.lock.acquire(blocking=False)
        except Timeout:
            refuse(f"Another run is writing to {self.results.folder}/. Let it finish, or stop it.")
        except OSError as error:
            lacking = error.errno in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)
            cause = messages.NO_LOCKS if lacking else error.strerror
            refuse(f"Cannot write to {self.results.folder}/: {cause}.")

    def _settle(self) -> None:
        self.current = self.results.current(self.rules)
        self.made = {path: d for record in self.current for path, d in record.written.items()}
        if self.writing:
            self.causes.update(*(self._causes_of(r) for r in self.results.recorded() if r.stands))
            self.moved |= self.results.settle(
                self.made, lambda path: self.rules.makes(path) or re.fullmatch(self.optional, path)
            )

    def _causes_of(self, record: Record) -> set[str]:
        """What has changed for this job itself, unless something has for those before it."""
        then, now, makes = record.task, self.rules.today(record.task), self.rules.makes
        if any(self.made.get(p) != digest for p, digest in record.read.items() if makes(p)):
            return set()
        if now is None:
            return {"the settings or the files that they name"}
        files = {path for path in {*now.inputs, *then.inputs} if not makes(path)}
        causes = {p: p not in now.inputs or file_digest(p) != record.read.get(p) for p in files}
        causes |= {
            "the software": now.code != then.code,
            "the settings": now.settings != then.settings,
        }
        return {cause for cause, changed in causes.items() if changed}

    def _outputs(self, jobs: Iterable[Any]) -> set[str]:
        return {str(path) for job in jobs if job.name in self.rules for path in job.output}

    def _results_read_by(self, job: Any) -> Digests:
        paths = (str(path) for path in job.input if not path.is_ancient)
        return {path: self.made.get(path) for path in paths if self.rules.makes(path)}

    def _holds_real_results(self) -> bool:
        readings = [
            record for record in self.results.recorded() if record.task.rule == "read_survey"
        ]
        if readings:
            return any(r.stands and not self.rules.makes(r.task.inputs[0]) for r in readings)
        folder = self.results.folder
        return any(folder.glob("*/sessions.parquet")) and not (folder / "demo").exists()

    def _listen(self, entry: logging.LogRecord) -> bool:
        if getattr(entry, "event", None) == LogEvent.JOB_ERROR:
            self.failed.append((entry.rule_name, entry.rule_name in self.rules and entry.log[0]))
        return True

    def _foretell(self) -> None:
        jobs = [job for job in self.planned if job.name in self.rules]
        coming = {path for job in self.planned for path in job.output}
        waiting = {job.output[0] for job in jobs if not coming.isdisjoint(job.input)}
        unsure = {
            (record.task.rule, record.task.outputs[0])
            for record in self.results.recorded()
            if record.task.outputs[0] in waiting and self.rules.today(record.task) == record.task
        }
        back = sum(file_digest(path) != digest for path, digest in self.made.items())
        self._tell(messages.on_dry_run(len(jobs), unsure, back), [messages.DEMO] * self.demo)
        if reply := os.environ.get(REPLY_TO):
            causes = (self._causes_of(r) for r in self.results.recorded() if r.stands)
            standing = {"jobs": len(jobs), "causes": sorted(set().union(*causes))}
            standing |= {"folder": self.results.folder.as_posix(), "digests": self.made}
            write_whole(Path(reply), json.dumps(standing))

    def _end(self) -> None:
        self.rules = Rules(self.workflow)  # a user's rule may have changed a file that they read
        self.results.clear_drafts()
        self._settle()
        done = (job for job in self.user_jobs if job.dag.finished(job))
        self._remember({job.output[0]: self._results_read_by(job) for job in done})

    def _remember(self, read_by_user_jobs: dict[str, Digests | None]) -> None:
        self.read |= read_by_user_jobs
        write_whole(self.readings, json.dumps(self.read))

    def _succeed(self) -> None:
        self._end()
        if not self.needed <= self.made.keys():
            self.refuse("A file or a setting changed during the run. Run it again.")
        self.marker.unlink(missing_ok=True)
        folder, warnings, remarks = self.results.folder, {}, []
        for record in self.current:
            if record.task.outputs[0] in self.needed:
                warnings.setdefault(self.rules.stage[record.task.rule], []).extend(record.warnings)
                remarks += record.remarks
        if (folder / "report.html").as_posix() in self.needed:
            remember_outline(folder)
        self._tell(
            remarks,
            messages.on_warnings(warnings, self.logs / "warnings.txt"),
            self._on_moved(),
            [messages.DEMO] * self.demo + messages.on_outcome(folder, self.needed),
        )

    def _on_moved(self) -> list[str]:
        gone = [Path(path) for path in self.moved if not Path(path).exists()]
        moved = messages.on_moved(gone, sorted(self.causes), self.results.folder)
        return messages.on_edited(self.moved) + moved

    def _tell(self, *paragraphs: list[str], level: int = logging.INFO) -> None:
        if text := "\n\n".join("\n".join(lines) for lines in paragraphs if lines):
            logger.log(level, f"\n{text}", extra={"for_reader": True})
