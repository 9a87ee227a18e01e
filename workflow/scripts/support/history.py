"""The outlines of the last two finished runs, from which changes.txt is written."""

import json
import shutil
from collections.abc import Collection
from pathlib import Path


class History:
    """A run is known by a digest of its files, settings and code.

    What a run is compared with must not change when it finishes, or its report would at once be
    out of date. So it is the last finished run other than itself.
    """

    def __init__(self, results: Path) -> None:
        self._report = (results / "report.html").as_posix()
        self._outline = results / "work" / "outline.json"
        self._folder = results / "work" / "history"
        self._index = self._folder / "finished"

    def before(self, run: str) -> list[str]:
        """The outline to compare `run` with, if there is one."""
        earlier = [self._folder / f"{name}.json" for name in self._finished() if name != run]
        return [path.as_posix() for path in earlier[-1:] if path.exists()]

    def remember(self, made: Collection[str]) -> None:
        """A run has finished if the report is among what it `made`."""
        if self._report not in made or self._outline.as_posix() not in made:
            return
        run = json.loads(self._outline.read_text("utf-8"))["run"]
        kept = [*[name for name in self._finished() if name != run][-1:], run]
        self._folder.mkdir(exist_ok=True)
        draft = self._folder / "draft"
        shutil.copyfile(self._outline, draft).replace(self._folder / f"{run}.json")
        draft.write_text("\n".join(kept))
        draft.replace(self._index)
        for path in self._folder.glob("*.json"):
            if path.stem not in kept:
                path.unlink()

    def _finished(self) -> list[str]:
        return self._index.read_text().split() if self._index.exists() else []
