"""The console of a run: progress by stage, then the workflow's own messages.

Snakemake finds this logger by the package's name. All else that it says is in .snakemake/log/.
A dry run, `--verbose` and commands that run no job keep Snakemake's own words.
"""

import logging
import sys
from collections import Counter

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

_BAR_WIDTH = 24
_CLEAR_LINE = "\r\033[K"
_BAD_CONFIG = (
    "Error: --config takes a section and its keys in braces, as in "
    '--config "training={epochs: 31}".'
)


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = False
    has_filter = False
    has_formatter = False
    needs_rulegraph = False

    def __post_init__(self) -> None:
        self._stream = sys.stdout if self.common_settings.stdout else sys.stderr
        self._brief = False
        self._stage_of_rule: dict[str, str] = {}
        self._stage_of_job: dict[int, str | None] = {}
        self._total: Counter[str] = Counter()
        self._done: Counter[str] = Counter()
        self._unexplained: list[str] = []

    def filter(self, record: logging.LogRecord) -> bool:
        """`--quiet` never hides why a run failed."""
        return record.levelno >= logging.ERROR or bool(super().filter(record))

    def emit(self, record: logging.LogRecord) -> None:
        event, fields, settings = getattr(record, "event", None), vars(record), self.common_settings
        if event == LogEvent.WORKFLOW_STARTED:
            self._brief = not (settings.dryrun or settings.verbose)
        if "for_reader" in fields:
            self._unexplained.clear()
            self._total.clear()
            self._say(record.getMessage())
        elif event == LogEvent.ERROR and "Invalid config definition" in record.getMessage():
            self._say(_BAD_CONFIG)
        elif not self._brief:
            if (text := self.format(record)) not in ("", "None") and "Assuming unre" not in text:
                self._say(text)
        elif "stages" in fields:
            for rule, (stage, jobs) in fields["stages"].items():
                self._stage_of_rule[rule] = stage
                self._total[stage] += jobs
        elif event == LogEvent.JOB_INFO:
            self._stage_of_job[fields["jobid"]] = self._stage_of_rule.get(fields["rule_name"])
            self._draw_bar()
        elif event == LogEvent.JOB_FINISHED:
            self._count(self._stage_of_job.pop(fields["job_id"], None))
        elif record.levelno >= logging.ERROR and "At least one job" not in record.getMessage():
            self._unexplained.append(self.format(record))

    def close(self) -> None:
        """The workflow explains a failed job. Any other error is told in Snakemake's words."""
        self._total.clear()
        while self._unexplained:
            self._say(self._unexplained.pop(0))
        super().close()

    def _count(self, stage: str | None) -> None:
        if stage:
            self._done[stage] += 1
            done, total = self._done[stage], self._total[stage]
            if done == total:
                self._say(f"{stage}: done")
            elif not self._stream.isatty() and total >= 8 and done == total // 2:
                self._say(f"{stage}: {done} of {total}")
        self._draw_bar()

    def _say(self, text: str) -> None:
        print((_CLEAR_LINE if self._stream.isatty() else "") + text, file=self._stream, flush=True)

    def _draw_bar(self) -> None:
        running = [stage for stage in self._total if stage in self._stage_of_job.values()]
        if self._stream.isatty() and running:
            stage, filled = running[0], _BAR_WIDTH * self._done.total() // self._total.total()
            bar = f"[{'#' * filled:-<{_BAR_WIDTH}}]"
            line = f"{bar} {stage}: {self._done[stage]} of {self._total[stage]}"
            print(_CLEAR_LINE + line, end="", file=self._stream, flush=True)
