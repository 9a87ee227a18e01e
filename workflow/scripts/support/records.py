"""What a job is asked to do, and the record that it leaves of what it did."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from support.fingerprints import settings_digest


@dataclass(frozen=True)
class Task:
    rule: str
    wildcards: dict[str, str]
    settings: str
    code: str
    inputs: list[str]
    outputs: list[str]

    @classmethod
    def of(
        cls,
        rule: str,
        wildcards: Mapping[str, str],
        params: Mapping[str, Any],
        inputs: Iterable[str],
        outputs: Iterable[str],
    ) -> "Task":
        """A rule's params are its settings, and `code`, the digest of its script."""
        settings = dict(params.items())
        code = settings.pop("code", "")
        paths = ([str(path) for path in side] for side in (inputs, outputs))
        return cls(rule, dict(wildcards.items()), settings_digest(settings), code, *paths)

    @property
    def name(self) -> str:
        values = (value for _, value in sorted(self.wildcards.items()))
        return "-".join([self.rule, *values]).replace("/", "-")


@dataclass(frozen=True)
class Record:
    task: Task
    read: dict[str, str | None]
    """The digest of each input."""
    written: dict[str, str | None]
    """The digest of each output."""
    warnings: list[str]
