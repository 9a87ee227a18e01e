"""Digests of the three things that decide a result: files, settings and code."""

import hashlib
import json
import re
import sys
import time
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from uuid import uuid4

import spipollnet
from spipollnet.config.catalogue import MODELS

SCRIPTS = Path(__file__).resolve().parents[1]
_SOURCE = Path(spipollnet.__file__).parents[1]
_IMPORT = re.compile(r"^( *)(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
_ONLY_FOR_TYPES = re.compile(r"^if TYPE_CHECKING:.*\n( +.*\n)+", re.MULTILINE)
_OURS = r"spipollnet\b|support\.(?!job)"
_FINDS_MODELS = "spipollnet.fits.contract"  # by their names in the catalogue, with no import
_NAMED = re.compile(r'"(spipollnet[\w.]+):\w+"')  # in a list of terms or questions, say
_SAVES = "spipollnet.files.by_suffix"  # the one part of support.job that shapes a result
# The packages behind an import, where they are not just its namesake.
_PACKAGES = {
    "PIL": ["pillow"],
    "bs4": ["beautifulsoup4"],
    "dwca": ["python-dwca-reader"],
    "matplotlib": ["matplotlib", "pillow", "fonttools"],
    "numba": ["numba", "llvmlite"],
    "pandas": ["pandas", "numpy", "pyarrow"],
    "rasterio": ["rasterio", "affine"],
    "sklearn": ["scikit-learn", "scipy"],
    "xarray": ["xarray", "netCDF4"],
    "yaml": ["pyyaml"],
} | dict.fromkeys([*sys.stdlib_module_names, "spipollnet", "support"], ())
_REMEMBERED_FROM_BYTES = 10**6
_CLOCK_TICK_SECONDS = 2


def write_whole(path: Path, text: str) -> None:
    """Through a draft that no other process shares, on this machine or another."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}")
    draft.write_text(text, "utf-8")
    draft.replace(path)


def file_digest(path: str | Path) -> str | None:
    """SHA-256 of the content, or None if there is no such file.

    A file is read again only if its status has changed. That includes the time of change
    that the system keeps, which no copy and no `touch` can set back.
    """
    try:
        status = Path(path).stat()
        marks = str(path), status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        at_rest = time.time() - status.st_ctime > _CLOCK_TICK_SECONDS
        return _remembered_digest(marks) if at_rest else _read_digest(path)
    except OSError:
        return None


@cache
def _remembered_digest(marks: tuple) -> str:
    memory = Path(".snakemake", "digests", settings_digest(marks))
    digest = (memory.exists() and memory.read_text()) or _read_digest(marks[0])
    if marks[2] >= _REMEMBERED_FROM_BYTES and not memory.exists():
        with suppress(OSError):  # a full disk only costs another reading
            write_whole(memory, digest)
    return digest


def _read_digest(path: str | Path) -> str:
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def settings_digest(settings: Any) -> str:
    """The order of keys counts, as that of `ecology.periods` does in a result."""
    return hashlib.sha256(json.dumps(settings).encode()).hexdigest()


@cache
def code_digest(script: str, *modules: str, model: str | None = None) -> str:
    """Over a script and all that it or `modules` import, however indirectly, libraries included.

    A script that meets only one `model` does not depend on the code of the others.
    """
    entry = SCRIPTS / f"{script}.py"
    paths = {entry, *map(_path, imported_by(entry, *modules, model=model))}
    folders = {path.parent / name for path in paths for name in ("tables", "templates")}
    return _digest(paths | {file for folder in folders for file in folder.glob("*.*")})


@cache
def package_digest() -> str:
    patterns = ("*.py", "tables/*.*", "templates/*.*")
    return _digest({path for p in patterns for path in (_SOURCE / "spipollnet").rglob(p)})


def imported_by(script: Path, *modules: str, model: str | None = None, late: bool = True) -> set:
    """The project's own modules. `late` adds those that are imported inside functions."""
    saves = [_SAVES] * ("job.save(" in script.read_text("utf-8"))
    fits = [kind.fit.partition(":")[0] for name, kind in MODELS.items() if model in (name, None)]
    named = [name.partition(":")[0] for name in modules]
    pending, found = [*_ours(script, late), *filter(_is_ours, [*named, *saves])], set()
    while pending:
        if (module := pending.pop()) not in found:
            found.add(module)
            pending += [*_ours(_path(module), late), *(fits if module == _FINDS_MODELS else [])]
    return found


@cache
def _ours(path: Path, late: bool) -> set[str]:
    return set(filter(_is_ours, _imports(path, late)))


@cache
def _is_ours(module: str) -> bool:
    return bool(re.match(_OURS, module)) and _path(module).is_file()


def _digest(paths: set[Path]) -> str:
    """Where the code is installed does not count."""
    tops = {m.partition(".")[0] for path in paths if path.suffix == ".py" for m in _imports(path)}
    packages = sorted({package for top in tops for package in _PACKAGES.get(top, [top])})
    return settings_digest([sorted(map(_source_digest, paths)), [*map(_version, packages)]])


_source_digest, _version = cache(_read_digest), cache(version)


@cache
def _path(module: str) -> Path:
    path = (SCRIPTS if module.startswith("support") else _SOURCE).joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _imports(path: Path, late: bool = True) -> list[str]:
    """The name after `import` may be a module, so it is also given."""
    text = _ONLY_FOR_TYPES.sub("", path.read_text("utf-8"))
    found, named = _IMPORT.findall(text), [] if path.stem == "catalogue" else _NAMED.findall(text)
    statements = [(a or b, names) for indent, a, names, b in found if late or not indent]
    members = [f"{module}.{n}" for module, names in statements for n in re.findall(r"\w+", names)]
    return [*(module for module, _ in statements), *members, *named]
