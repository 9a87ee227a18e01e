"""The folder of results, in which every file belongs to today's data, settings and code.

A record is current if its task is what the workflow would ask today, its outputs are intact, and
each of its inputs is unchanged: a user's file, or the output of a current record. The outputs of
current records stand in the folder, and every other result in outdated/. Dates play no part.
"""

import json
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, Protocol

from filelock import FileLock

from spipollnet.errors import InputError
from support.fingerprints import file_digest
from support.records import Record, Task

_RECORDS_PER_JOB = 3
_NOT_RESULTS = {"outdated", "studies"}


class Rules(Protocol):
    def today(self, task: Task) -> Task | None:
        """What the same job would be asked now; None if there is no such job any more."""

    def makes(self, path: str) -> bool: ...

    def could_make(self, path: str) -> bool:
        """Under these settings or any others."""


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.outdated = folder / "outdated"
        self._records = folder / "work" / "records"
        self._drafts = folder / "work" / "drafts"
        self._plan = self._records / "plan"
        self.moving = FileLock(self._records / "moving.lock")
        """Held while files come and go."""
        self.running = FileLock(self._records / "running.lock", blocking=False)
        """Held for a whole run. The system lets go of it if the run is killed."""

    def current(self, rules: Rules) -> list[Record]:
        """Each after those whose outputs it read."""
        digest_of, makes = cache(file_digest), cache(rules.makes)
        made: dict[str, str | None] = {}
        found: dict[str, Record] = {}

        def holds(record: Record) -> bool:
            return all(
                digest == (made.get(path) if makes(path) else digest_of(path))
                for path, digest in record.read.items()
            ) and all(self._copy_of(*output, digest_of) for output in record.written.items())

        records = [record for record in self._all() if rules.today(record.task) == record.task]
        while record := next((r for r in records if r.task.name not in found and holds(r)), None):
            found[record.task.name] = record
            made |= record.written
        return list(found.values())

    def misplaced(self, current: Iterable[Record], rules: Rules) -> list[str]:
        """The results in the folder that are not current. A user's own files are no results."""
        made = {path: digest for record in current for path, digest in record.written.items()}
        recorded = {path for record in self._all() for path in record.written}
        return [
            path
            for path in self._files()
            if (path in recorded or rules.could_make(path)) and file_digest(path) != made.get(path)
        ]

    def keep_edited(self, misplaced: Iterable[str]) -> list[Path]:
        """Copy each result that a user has edited to a name that no later result can take."""
        written = {output for record in self._all() for output in record.written.items()}
        recorded, copies = {path for path, _ in written}, []
        for path in recorded.intersection(misplaced):
            if (path, digest := file_digest(path)) not in written:
                aside = self._aside(path)
                aside.parent.mkdir(parents=True, exist_ok=True)
                copies.append(
                    shutil.copy2(path, aside.with_stem(f"{aside.stem}_edited_{digest:.6}"))
                )
        return sorted(copies)

    def settle(self, current: list[Record], misplaced: list[str]) -> None:
        """Move `misplaced` to outdated/, and bring back from there what is current again."""
        shutil.rmtree(self._drafts, ignore_errors=True)
        leaving, passage = set(misplaced), self.new_drafts()
        absent = [p for r in current for p in r.written if p in leaving or not Path(p).exists()]
        for number, path in enumerate(absent):  # the two versions of a file may change places
            _move(self._aside(path), passage / str(number))
        for path in misplaced:
            _move(Path(path), self._aside(path))
        for number, path in enumerate(absent):
            _move(passage / str(number), Path(path))
        shutil.rmtree(self._drafts, ignore_errors=True)
        for record in current:
            _date_after_inputs(record.task)

    def causes(self, misplaced: Iterable[str], rules: Rules) -> list[str]:
        """What has changed since these files were made."""
        digests, causes = {path: file_digest(path) for path in misplaced}, set()
        for record in self._all():
            if not record.written.items().isdisjoint(digests.items()):
                then, now = record.task, rules.today(record.task)
                if now is None:
                    causes.add("the settings or the files that they name")
                    continue
                if now.settings != then.settings or now.outputs != then.outputs:
                    causes.add("the settings")
                if now.code != then.code:
                    causes.add("the software")
                causes |= {
                    path
                    for path in {*now.inputs, *then.inputs}
                    if not rules.makes(path)
                    and (path not in now.inputs or file_digest(path) != record.read.get(path))
                }
        return sorted(causes)

    def plan(self, tasks: Iterable[Task]) -> None:
        """From now on only these may publish. A job that outlives a killed run is thus harmless."""
        self._write(self._plan, [asdict(task) for task in tasks])

    def check_planned(self, task: Task) -> None:
        if asdict(task) not in json.loads(self._plan.read_text()):
            raise InputError("The settings changed during the run. Run it again.")

    def new_drafts(self) -> Path:
        self._drafts.mkdir(parents=True, exist_ok=True)
        return Path(mkdtemp(dir=self._drafts))

    def reuse(self, task: Task, read: Mapping[str, str | None]) -> bool:
        """Bring back a task's outputs, if earlier jobs have remade its inputs just as they were."""
        for record in self._of(task.name):
            if (record.task, record.read) == (task, read):
                copies = {path: self._copy_of(path, d) for path, d in record.written.items()}
                if all(copies.values()):
                    self.publish(record, copies)
                    return True
        return False

    def publish(self, record: Record, drafts: Mapping[str, Any]) -> None:
        """Give whole drafts their names, unless the world has moved on since the job began."""
        with self.moving:
            self.check_planned(record.task)
            for path, digest in record.read.items():
                if file_digest(path) != digest:
                    raise InputError(f"{path} changed while it was being read. Run again.")
            name = record.task.name
            others = [r for r in self._of(name) if (r.task, r.read) != (record.task, record.read)]
            kept = [record, *others][:_RECORDS_PER_JOB]
            self._write(self._records / f"{name}.json", [asdict(record) for record in kept])
            for path, draft in drafts.items():
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                draft.replace(path)

    def _of(self, name: str) -> list[Record]:
        """A record that is missing or damaged proves nothing, and its results are remade."""
        try:
            entries = json.loads((self._records / f"{name}.json").read_text())
            return [Record(**entry | {"task": Task(**entry["task"])}) for entry in entries]
        except (OSError, ValueError, TypeError, KeyError):
            return []

    def _all(self) -> list[Record]:
        names = sorted(path.stem for path in self._records.glob("*.json"))
        return [record for name in names for record in self._of(name)]

    def _files(self) -> list[str]:
        tops = [path for path in self.folder.glob("*") if path.name not in _NOT_RESULTS]
        paths = [path for top in tops for path in (top, *top.rglob("*"))]
        return sorted(path.as_posix() for path in paths if path.is_file())

    def _aside(self, path: str) -> Path:
        return self.outdated / Path(path).relative_to(self.folder)

    def _copy_of(
        self, path: str, digest: str | None, digest_of: Callable[[Path], str | None] = file_digest
    ) -> Path | None:
        return next((p for p in (Path(path), self._aside(path)) if digest_of(p) == digest), None)

    def _write(self, path: Path, content: Any) -> None:
        draft = path.with_name("draft")
        draft.write_text(json.dumps(content))
        draft.replace(path)


def _move(source: Path, target: Path) -> None:
    """An emptied folder goes too: holdout/ would otherwise seem to be there."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)
    with suppress(OSError):
        os.removedirs(source.parent)


def _date_after_inputs(task: Task) -> None:
    """Snakemake remakes a file that is older than its inputs, as any may be in a copied study."""
    newest = max((Path(path).stat().st_mtime_ns for path in task.inputs), default=0)
    for path in task.outputs:
        if Path(path).stat().st_mtime_ns < newest:
            os.utime(path, ns=(newest, newest))
