"""The results of a study, of which only the current ones can be read."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from spipollnet.errors import InputError

RUN_AGAIN = (
    "Run snakemake until it succeeds, and then archive again. If you run it with --config or "
    "--configfile, give the same here."
)


@dataclass(frozen=True)
class CurrentResults:
    folder: Path
    digests: Mapping[str, str]
    """Of each result that belongs to today's data, settings and code, by its path."""

    def read(self, name: str) -> bytes:
        """The very bytes that are given are checked, so no run can swap them in between."""
        path = self.folder / name
        content = path.read_bytes() if path.is_file() else b""
        if hashlib.sha256(content).hexdigest() != self.digests.get(path.as_posix()):
            raise InputError(
                f"{path} is missing or not current, so nothing was written. {RUN_AGAIN}"
            )
        return content
