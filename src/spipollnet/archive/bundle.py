"""The zip itself. The same results always give the same bytes."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from spipollnet.archive.contents import Member, config_of, members_of
from spipollnet.archive.readme import CHECKSUMS, write_readme
from spipollnet.archive.results import CurrentResults
from spipollnet.config import Config
from spipollnet.errors import InputError
from spipollnet.prose import listed

_MARK = b"Made by spipollnet archive"
_DENSE = (".png", ".pdf", ".nc")
_READ_BY_ALL = 0o100644 << 16


def check_target(target: Path) -> None:
    """Only an earlier archive is replaced. Any other zip may be a survey's only export."""
    if target.suffix.lower() != ".zip":
        raise InputError(f"The archive is a zip, so its name must end in .zip. Yours is {target}.")
    if not target.parent.is_dir():
        raise InputError(f"There is no folder {target.parent} to write the archive in.")
    if target.exists() and not _is_ours(target):
        raise InputError(f"{target} exists, and is no earlier archive. Choose another name.")


def write_archive(results: CurrentResults, target: Path) -> list[str]:
    """Whole or not at all. Returns what the user should know before they publish it."""
    check_target(target)
    config, members, checksums = config_of(results), [], []
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".archive") as folder:
            with ZipFile(draft := Path(folder, "draft"), "w") as archive:
                for member in members_of(results, config):
                    if member.goes_in:
                        checksums.append(_add(archive, member.name, member.content))
                    members.append(replace(member, content=b""))
                described = [each for each in members if each.goes_in]
                checksums.append(
                    _add(archive, "README.txt", write_readme(described, config).encode())
                )
                _add(archive, CHECKSUMS, "".join(checksums).encode())
                archive.comment = _MARK
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from error
    return [*_on_columns(members), *_on_own_words(config)]


def _add(archive: ZipFile, name: str, content: bytes) -> str:
    """With no date and no owner. Returns its line of the checksums."""
    entry = ZipInfo(name)
    entry.external_attr = _READ_BY_ALL
    archive.writestr(entry, content, ZIP_STORED if name.endswith(_DENSE) else ZIP_DEFLATED)
    return f"{hashlib.sha256(content).hexdigest()}  {name}\n"


def _is_ours(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.comment == _MARK
    except (OSError, BadZipFile):
        return False


def _on_columns(members: Sequence[Member]) -> list[str]:
    return [
        f"Left out of {member.name}, as no columns.yaml explains them: {listed(member.left_out)}."
        for member in members
        if member.left_out
    ]


def _on_own_words(config: Config) -> list[str]:
    words = [f"the name of the place {name}" for name in config.places]
    words += [f"the values of {column}" for column in config.survey_to_read.categorical_columns]
    words += ["the names and levels of the traits"] * bool(config.network.insect_traits)
    check = f"It shows {listed(words)}. Check that none of these names a person or a home."
    return [check] * bool(words)
