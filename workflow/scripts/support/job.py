"""What every script does around its work."""

import gc
import json
import os
import shutil
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spipollnet.errors import InputError
from support.fingerprints import file_digest
from support.records import Record, Task
from support.results import Results

_SECONDS_BETWEEN_REPORTS = 10

# Scripts import this first. Searching the libraries for garbage, as they load and again at exit,
# would cost each job most of a second.
gc.disable()


class Job:
    """Outputs are written as drafts, and get their names only when all of them are whole."""

    def __init__(self, snakemake: Any) -> None:
        self.outputs = dict(snakemake.output.items())
        self._task = Task.of(
            snakemake.rule, snakemake.wildcards, snakemake.params, snakemake.input, snakemake.output
        )
        parts = Path(snakemake.log[0]).parts
        self._results = Results(Path("results", *(parts[1:3] if parts[1] == "studies" else ())))
        self._read = {path: file_digest(path) for path in self._task.inputs}
        self._drafts = self._results.new_drafts()
        self._warnings: list[str] = []
        self._reported = time.monotonic()

    def draft(self, output: str) -> str:
        return str(self._drafts / f"{output}.part")

    def save(self, **contents: Any) -> None:
        """Each to the output of its name, in the format of that output's suffix."""
        for output, content in contents.items():
            draft, suffix = Path(self.draft(output)), Path(self.outputs[output]).suffix
            if suffix == ".parquet":
                content.to_parquet(draft, index=False)
            elif suffix == ".csv":
                from spipollnet.files.spreadsheets import write_csv  # pandas is slow to import

                write_csv(content, draft)
            elif suffix == ".json":
                draft.write_text(json.dumps(content, indent=1, ensure_ascii=False), "utf-8")
            else:
                draft.write_text(content, "utf-8")

    def warn(self, *notes: str) -> None:
        """They are kept with the result, and told at the end of each run that needs it."""
        self._warnings += notes

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            print(f"Step {done} of {total}", flush=True)
            self._results.check_planned(self._task)

    def reuse(self) -> bool:
        return self._results.reuse(self._task, self._read)

    def publish(self) -> None:
        drafts = {path: Path(self.draft(output)) for output, path in self.outputs.items()}
        written = {path: file_digest(draft) for path, draft in drafts.items()}
        self._results.publish(Record(self._task, self._read, written, self._warnings), drafts)

    def discard_drafts(self) -> None:
        shutil.rmtree(self._drafts, ignore_errors=True)


def load(path: str) -> Any:
    """The inverse of `Job.save`."""
    suffix = Path(path).suffix
    if suffix in (".parquet", ".csv"):
        import pandas as pd

        from spipollnet.files.spreadsheets import read_csv

        return pd.read_parquet(path) if suffix == ".parquet" else read_csv(path)
    text = Path(path).read_text("utf-8")
    return json.loads(text) if suffix == ".json" else text


@contextmanager
def running(snakemake: Any) -> Iterator[Job]:
    """All that a job prints goes to its log. A failure ends it with a line that starts `Error:`."""
    gc.freeze()
    gc.enable()
    path, started, job = snakemake.log[0], time.monotonic(), None
    with Path(path).open("w", buffering=1, encoding="utf-8") as log:
        if snakemake.output:  # a download has none, and shows its progress on the console
            os.dup2(log.fileno(), sys.stdout.fileno())
            os.dup2(log.fileno(), sys.stderr.fileno())
        try:
            job = Job(snakemake)
            if job.outputs and job.reuse():
                print("The earlier result still holds.", file=log)
                sys.exit()
            yield job
            if job.outputs:
                job.publish()
            print(f"Finished in {time.monotonic() - started:.1f} s.", file=log)
        except KeyboardInterrupt:
            print("Error: The run was interrupted. Run it again to go on.", file=log)
            sys.exit(1)
        except Exception as error:
            if job:
                job.discard_drafts()  # makes room for the message, if the disk is full
            message = str(error)
            if not isinstance(error, InputError):
                traceback.print_exc(file=log)
                message = f"{snakemake.rule} failed: {error!r}. See {path}."
            print("Error:", *message.split(), file=log)
            sys.exit(1)
