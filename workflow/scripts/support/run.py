"""A run from start to end. Only this file and warm.py reach into Snakemake's objects."""

import logging
import os
import re
import sys
from collections import Counter
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from filelock import Timeout
from snakemake.exceptions import InputFunctionException, WorkflowError
from snakemake.iocontainers import Wildcards
from snakemake.logging import logger
from snakemake.settings.enums import StrictDagEvaluation
from snakemake.utils import available_cpu_count
from snakemake_interface_logger_plugins.common import LogEvent

from spipollnet.errors import InputError
from support import messages
from support.fingerprints import modules_of
from support.history import History
from support.records import Record, Task
from support.results import Results
from support.warm import start_warm

_UNFINISHED = (
    "A run is under way, or did not finish, so some results are missing.\n"
    "Those of earlier data or settings are in outdated/. This note goes when a run succeeds.\n"
)
# A refusal of the data need not wait for torch.
_COLD_STAGES = {"survey", "climate", "land_cover", "network"}


def refuse(error: Exception | str) -> NoReturn:
    print(f"\nError: {error}\n", file=sys.stderr, flush=True)
    os._exit(1)  # Snakemake would wrap SystemExit in a traceback. No job has started yet.


def _stage_of(rule: Any) -> str:
    return Path(str(rule.snakefile)).stem


def _trains(task: Task) -> bool:
    """Only a job that waits for the auto-encoders' kernels needs torch."""
    return any(path.endswith("/work/kernels.txt") for path in task.inputs)


class WorkflowRules:
    """Answers from the rules themselves, so that no dependency is written twice."""

    def __init__(self, workflow: Any, optional: str) -> None:
        self._optional = re.compile(optional)
        self._rules = {rule.name: rule for rule in workflow.rules}
        self.task = cache(self._task)

    def today(self, task: Task) -> Task | None:
        rule = self._rules.get(task.rule)
        if rule is None or rule.wildcard_names != set(task.wildcards):
            return None
        if not rule.is_producer(task.outputs[0]):
            return None
        return self.task(task.rule, **task.wildcards)

    def makes(self, path: str) -> bool:
        return any(output.match(path) for rule in self._rules.values() for output in rule.output)

    def could_make(self, path: str) -> bool:
        return self.makes(path) or bool(self._optional.fullmatch(path))

    def _task(self, name: str, /, **wildcards: str) -> Task | None:
        rule, values = self._rules[name], Wildcards(fromdict=wildcards)
        try:
            inputs, outputs = rule.expand_input(values)[0], rule.expand_output(values)[0]
            params = rule.expand_params(values, inputs, outputs, None)[0]
        except InputFunctionException:  # a file that the settings name is missing
            return None
        return Task.of(name, wildcards, params, inputs, outputs)


class Run(logging.Handler):
    """Puts the results in order before Snakemake looks at them, and again when it has finished.

    It listens to Snakemake's log to learn which jobs failed.
    """

    def __init__(self, workflow: Any, results: str, logs: str, optional: str) -> None:
        """`optional` matches the results for which only some settings have a rule."""
        super().__init__()
        self.optional = optional
        self.edited: list[Path] = []
        self.workflow, self.logs = workflow, Path(logs)
        self.results = Results(Path(results))
        self.history = History(self.results.folder)
        self.marker = self.results.folder / "INCOMPLETE.txt"
        self.moved: list[str] = []
        self.causes: list[str] = []
        self.failed_logs: list[Path] = []
        if workflow.is_main_process:
            # Snakemake has no hook before it plans, and skips `onstart` if it has nothing to do.
            self._build_dag, workflow._build_dag = workflow._build_dag, self._plan
            logger.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if getattr(record, "event", None) == LogEvent.JOB_ERROR:
            self.failed_logs += map(Path, record.log)

    def succeed(self) -> None:
        current = self._settle()
        needed = {task.name for task in self._tasks(self.workflow.dag.jobs)}
        records = [record for record in current if record.task.name in needed]
        if len(records) < len(needed):
            raise WorkflowError("Not all results are current. Did a file change? Run it again.")
        self.marker.unlink(missing_ok=True)
        warnings: dict[str, list[str]] = {}
        for record in records:
            stage = _stage_of(self.workflow.get_rule(record.task.rule))
            warnings.setdefault(stage, []).extend(record.warnings)
        made = [path for record in records for path in record.written]
        self.history.remember(made)
        self._tell(
            messages.on_warnings(warnings, self.logs / "warnings.txt"),
            self._on_moved(),
            messages.on_outcome(self.results.folder, made),
        )

    def fail(self) -> None:
        self._settle()
        self._tell(messages.on_failure(self.failed_logs), self._on_moved(), level=logging.ERROR)

    def _plan(self) -> None:
        workflow = self.workflow
        self.rules = WorkflowRules(workflow, self.optional)
        # The records replace Snakemake's own, and no output is ever half written.
        workflow.dag_settings.rerun_triggers = frozenset()
        workflow.dag.ignore_incomplete = True
        if workflow.executor_plugin is None or workflow.dryrun:
            current = self.results.current(self.rules)
            workflow.dag.forcefiles.update(self.results.misplaced(current, self.rules))
            self._build_or_refuse()
            return
        try:
            self.results.running.acquire()
        except Timeout:
            refuse(f"Another run is writing to {self.results.folder}/. Let it finish, or stop it.")
        if workflow.local_exec:
            # More jobs than cores would only fight for the caches and memory.
            workflow.global_resources["_cores"] = min(workflow.cores, available_cpu_count())
            # This limit spares a cluster's queue. Each job leaves it waking the scheduler every
            # second until the run ends, which would cost up to a twentieth of the CPU time.
            workflow.scheduling_settings.max_jobs_per_timespan = None
        workflow.persistence.lock = nullcontext  # Snakemake's own lock would outlive a kill
        with self.results.moving:
            self.results.plan([])
            self._settle()
            self._build_or_refuse()
            jobs = list(workflow.dag.needrun_jobs())
            self.results.plan(self._tasks(jobs))
        if not jobs:
            self.succeed()
            return
        self.marker.write_text(_UNFINISHED)
        counts = Counter(job.rule for job in jobs)
        stages = {
            rule.name: (messages.title_of_stage(_stage_of(rule)), counts[rule])
            for rule in workflow.rules
            if rule.script
        }
        logger.info(f"{len(jobs)} jobs to run.", extra={"stages": stages})
        warm = self._tasks(job for job in jobs if _stage_of(job.rule) not in _COLD_STAGES)
        modules = {module for task in warm for module in modules_of(task.code, late=_trains(task))}
        start_warm({task.rule for task in warm}, len(warm), modules)

    def _build_or_refuse(self) -> None:
        # Otherwise Snakemake keeps an input function's error for later, and loses its cause.
        self.workflow.dag_settings.strict_evaluation |= {StrictDagEvaluation.FUNCTIONS}
        try:
            self._build_dag()
        except InputFunctionException as error:
            if not isinstance(error.__context__, InputError):
                raise
            refuse("\n".join([str(error.__context__), *self._on_moved()]))

    def _settle(self) -> list[Record]:
        with self.results.moving:
            current = self.results.current(self.rules)
            misplaced = self.results.misplaced(current, self.rules)
            self.causes = sorted({*self.causes, *self.results.causes(misplaced, self.rules)})
            self.edited += self.results.keep_edited(misplaced)
            self.results.settle(current, misplaced)
        self.moved += misplaced
        return current

    def _tasks(self, jobs: Any) -> list[Task]:
        return [self.rules.task(job.name, **job.wildcards_dict) for job in jobs if job.output]

    def _on_moved(self) -> list[str]:
        gone = [Path(path) for path in dict.fromkeys(self.moved) if not Path(path).exists()]
        moved = messages.on_moved(gone, self.causes, self.results.folder)
        return [*messages.on_edited(self.edited), *moved]

    def _tell(self, *paragraphs: list[str], level: int = logging.INFO) -> None:
        text = "\n\n".join("\n".join(lines) for lines in paragraphs if lines)
        logger.log(level, f"\n{text}", extra={"for_reader": True})
