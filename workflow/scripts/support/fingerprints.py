"""Digests of the three things that decide a result: files, settings and code."""

import hashlib
import json
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import requires, version
from pathlib import Path
from typing import Any

import spipollnet
from spipollnet.config.catalogue import MODELS

_SOURCE = Path(spipollnet.__file__).parents[1]
_SCRIPTS = Path(__file__).parents[1]
_IMPORT = re.compile(
    r"^( *)(?:from|import) ((?:spipollnet|support)[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE
)
_FINDS_MODELS = "spipollnet.fits.contract"  # by their names in the catalogue, with no import
_REMEMBERED = Path(".snakemake", "digests")
_REMEMBERED_FROM_BYTES = 10**6
_CLOCK_TICK_SECONDS = 2

_CODE_OF_DIGEST: dict[str, tuple[Path, tuple[str, ...]]] = {}


def file_digest(path: str | Path) -> str | None:
    """SHA-256 of the content, or None if there is no such file.

    A large file is read again only if its status has changed. That includes the time of change
    that the system keeps, which no copy and no `touch` can set back.
    """
    try:
        status = Path(path).stat()
        marks = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        memory = _REMEMBERED / settings_digest([str(path), *marks])
        if memory.exists() and (known := memory.read_text()):
            return known
        at_rest = time.time() - status.st_ctime > _CLOCK_TICK_SECONDS
        with Path(path).open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
    if at_rest and status.st_size >= _REMEMBERED_FROM_BYTES:
        with suppress(OSError):  # a full disk only costs another reading
            _REMEMBERED.mkdir(parents=True, exist_ok=True)
            memory.write_text(digest)
    return digest


def settings_digest(settings: Any) -> str:
    """The order of keys counts, as that of `ecology.periods` does in a result."""
    return hashlib.sha256(json.dumps(settings).encode()).hexdigest()


@cache
def code_digest(script: str, *modules: str) -> str:
    """Over a script, all that it or `modules` import however indirectly, and the libraries."""
    entry = _SCRIPTS / f"{script}.py"
    paths = {entry, *map(_path, _reached(entry, modules, late=True))}
    folders = {path.parent / name for path in paths for name in ("tables", "templates")}
    digest = _digest(paths | {file for folder in folders for file in folder.glob("*.*")})
    _CODE_OF_DIGEST[digest] = entry, modules
    return digest


@cache
def modules_of(digest: str, *, late: bool) -> set[str]:
    """The package's modules behind a `code_digest`. `late` adds those imported inside functions."""
    found = _reached(*_CODE_OF_DIGEST[digest], late=late) if digest in _CODE_OF_DIGEST else set()
    return {module for module in found if module.startswith("spipollnet")}


def _reached(entry: Path, modules: Iterable[str], *, late: bool) -> set[str]:
    pending, found = [*_imports(entry, late), *modules], set()
    while pending:
        module = pending.pop()
        if module not in found and _path(module).is_file():
            found.add(module)
            pending += _imports(_path(module), late)
            if module == _FINDS_MODELS:
                pending += [kind.fit.partition(":")[0] for kind in MODELS.values()]
    return found


def package_digest() -> str:
    package = _SOURCE / "spipollnet"
    patterns = ("*.py", "tables/*.*", "templates/*.*")
    return _digest({path for pattern in patterns for path in package.rglob(pattern)})


def _digest(paths: Iterable[Path]) -> str:
    """Where the code is installed does not count."""
    return settings_digest([sorted(map(_source_digest, paths)), _library_versions()])


@cache
def _source_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def _library_versions() -> list[str]:
    needed = [line for line in requires("spipollnet") or [] if "extra ==" not in line]
    return [version(re.split(r"[^\w.-]", line)[0]) for line in needed]


@cache
def _path(module: str) -> Path:
    path = (_SCRIPTS if module.startswith("support") else _SOURCE).joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _imports(path: Path, late: bool) -> list[str]:
    """The name after `import` may be a module, so it is also given."""
    found = _IMPORT.findall(path.read_text("utf-8"))
    statements = [(module, names) for indent, module, names in found if late or not indent]
    members = [f"{module}.{n}" for module, names in statements for n in re.findall(r"\w+", names)]
    return [*(module for module, _ in statements), *members]
