"""report.html: one file that needs no network."""

import base64
import gzip
import json
import re
import struct
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import groupby
from typing import Any

import jinja2
from markupsafe import Markup, escape

from spipollnet import __version__
from spipollnet.config.catalogue import MODELS
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.verdict import CAUTION
from spipollnet.report.headings import naming_intervals, network_titles
from spipollnet.report.listing import MOST_ROWS, ROWS_OF_EXCERPT
from spipollnet.report.reading import Account
from spipollnet.report.sections import Section

_ITEM = "- "
_RESULT_FILE = re.compile(
    r"(?<![\w/.-])(?:(?:tables|figures|networks?|maps|supplement|survey|climate|land_cover)/\w+"
    r"\.(?:csv|tex|nc|pdf|svg|png|json|txt)|(?:verdict|methods|changes)\.txt|provenance\.json"
    r"|draws\.nc)\b"
)


@dataclass(frozen=True)
class Picture:
    png: bytes
    caption: str

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels, from the PNG's header."""
        return struct.unpack(">II", self.png[16:24])


def render_report(
    *,
    simulated: bool,
    size: str,
    advice: Advice,
    verdict: str,
    changes: str,
    sections: Sequence[Section],
    pictures: Mapping[str, Picture],
    notes_on_data: Sequence[str],
    notes_on_models: Sequence[str],
    reading: Sequence[Account],
    methods: Sequence[str],
    lookup: Mapping[str, Any],
) -> str:
    """`verdict` and `changes` are as in their files. `pictures` is keyed by the figures' names."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("spipollnet.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"base64": _base64, "blocks": _blocks, "grouped": "{:,}".format}
    environment.filters |= {"linked": _linked, "naming_intervals": naming_intervals}
    environment.globals |= {"verbatim": _verbatim, "most_rows": MOST_ROWS}
    environment.globals["rows_of_excerpt"] = ROWS_OF_EXCERPT
    summary, *grounds = verdict.strip().split("\n\n")
    sentences = re.split(r"(?<=\.) ", summary)
    doubts = [text.removeprefix(CAUTION) for text in grounds if text.startswith(CAUTION)]
    cautions = {
        "About the findings": [
            *(doubt[0].upper() + doubt[1:] for doubt in doubts),
            *(caution for section in sections for caution in section.cautions),
        ],
        "About the data": notes_on_data,
        "About the models": notes_on_models,
    }
    listings = [each for section in sections if not section.is_quiet for each in section.shown]
    listings += [each for account in reading for each in account.listings]
    data = {"tables": {each.table.name: each.packed() for each in listings if each.table.shown}}
    return environment.get_template("report.html").render(
        version=__version__,
        simulated=simulated,
        size=size,
        advice=advice,
        kinds=MODELS,
        titles=network_titles(advice),
        summary=sorted(sentences, key=lambda sentence: not sentence.startswith("Publish")),
        grounds=[text for text in grounds if not text.startswith(CAUTION)],
        cautions={topic: list(dict.fromkeys(texts)) for topic, texts in cautions.items() if texts},
        changes=changes,
        sections=sections,
        pictures=pictures,
        reading=reading,
        methods=methods,
        lookup=lookup,
        data=gzip.compress(
            json.dumps(data | {"lookup": lookup}, separators=(",", ":")).encode(), 3, mtime=0
        ),
    )


def _blocks(texts: Iterable[str]) -> list[str | list[str]]:
    """Paragraphs, parted by blank lines, and lists of the lines that start with a dash."""
    blocks: list[str | list[str]] = []
    parts = re.split(rf"\n\s*\n|\n(?={_ITEM})", "\n\n".join(texts))
    lines = [part.strip() for part in parts if part.strip()]
    for is_item, run in groupby(lines, lambda line: line.startswith(_ITEM)):
        members = [line.removeprefix(_ITEM) for line in run]
        blocks += [members] if is_item else members
    return blocks


def _linked(text: str) -> Markup:
    """The text, escaped, in which each file of the results is a link to that file."""
    return Markup(_RESULT_FILE.sub(r'<a href="\g<0>">\g<0></a>', str(escape(text))))


def _verbatim(name: str) -> Markup:
    """A style sheet or a script, which is no template."""
    return Markup(files("spipollnet.report").joinpath("templates", name).read_text("utf-8"))


def _base64(content: bytes) -> Markup:
    return Markup(base64.b64encode(content).decode())
