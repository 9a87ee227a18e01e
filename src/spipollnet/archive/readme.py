"""The README, which explains each file and each column to someone without the software."""

import textwrap
from collections.abc import Sequence

from spipollnet import __version__
from spipollnet.archive.contents import Member
from spipollnet.config import Config
from spipollnet.ecology.questions import questions_of

CHECKSUMS = "SHA256SUMS"
_WIDTH = 100
_SIMULATED = "THE DATA ARE SIMULATED, and no result describes real insects."
_OPENING = (
    "A session is one observer's watch of one plant, and a record is an insect found in it. "
    "Results describe the chance of a record, and not abundance. Experience is the number of "
    "sessions that an observer has made so far. The reference observer is an average one, at the "
    "level of experience that methods.txt gives. Log odds are the scale of effects: 0.7 more "
    "doubles the odds of a record. A draw is one plausible version of a fitted model.",
    "Tables are CSV in UTF-8. An empty cell is a value that the data cannot give, or that is "
    "withheld because the model failed a check. Shares and chances run from 0 to 1. Text that "
    "starts with =, +, - or @ has an apostrophe before it, so that no spreadsheet runs it.",
    "The figures are given as .pdf, .svg and .png, each with its caption as .txt. To check that "
    f"every file is intact, run: sha256sum -c {CHECKSUMS}",
    "The archive holds no table of sessions, and no observer, exact position, name of an input "
    "file or weather data. Positions are the middles of coarse cells. To repeat the analysis you "
    "need the original survey.",
)


def write_readme(members: Sequence[Member], config: Config) -> str:
    notes = {question.title: question.note for question in questions_of(config)}
    title = f"Plant-insect networks, analysed with spipollnet {__version__}"
    opening = [_SIMULATED] * (not config.survey.files) + [*_OPENING]
    parts = [_heading(title, "="), *map(_wrapped, opening)]
    for topic in dict.fromkeys(member.topic for member in members if member.topic):
        parts.append(_heading(topic, "-"))
        parts += [_wrapped(note) for note in notes.get(topic, "").split("\n\n") if note]
        parts += [_described(member) for member in members if member.topic == topic]
    return "\n\n".join(parts) + "\n"


def _described(member: Member) -> str:
    lines = [member.name, _wrapped(member.about, "  ", "  ")]
    lines += [_wrapped(f"{name}: {text}", "  - ", "    ") for name, text in member.columns.items()]
    return "\n".join(lines)


def _heading(text: str, rule: str) -> str:
    return f"{text}\n{rule * len(text)}"


def _wrapped(text: str, first: str = "", later: str = "") -> str:
    return textwrap.fill(
        text, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
