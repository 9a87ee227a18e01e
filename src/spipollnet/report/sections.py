"""Each question with what this run gave it, and what the verdict makes of that."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from spipollnet.config import Config
from spipollnet.ecology.question import Question
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.withholding import reasons_in
from spipollnet.report.listing import Listing


@dataclass(frozen=True)
class Section:
    question: Question
    listings: Sequence[Listing]
    findings: Sequence[str]
    cautions: Sequence[str]
    withheld: str
    """Why its estimates, or those of one of its models, are withheld, if they are."""
    is_answered: bool
    """If not, it has only its counts to show."""

    @property
    def shown(self) -> list[Listing]:
        """Of a question that is not answered, only the tables that keep some counts."""
        kept = self.question.keeps
        return [
            listing
            for listing in self.listings
            if self.is_answered or listing.table.name in kept or listing.table.from_records
        ]

    @property
    def is_quiet(self) -> bool:
        """It has no table or figure worth showing, so the page gives it one line."""
        if not self.is_answered:
            return not any(listing.table.shown for listing in self.shown)
        files = {listing.file for listing in self.listings}
        return (
            bool(self.listings)
            and all(listing.says_nothing for listing in self.listings)
            and all(files & {*figure.tables.values()} for figure in self.question.figures)
        )

    @property
    def anchor(self) -> str:
        """From its title, so that a link to it holds from one run to the next."""
        return re.sub(r"\W+", "-", self.question.title.lower())


def gather_sections(
    config: Config,
    questions: Sequence[Question],
    advice: Advice,
    tables: Mapping[str, pd.DataFrame],
    cautions: Mapping[str, Sequence[str]],
) -> list[Section]:
    """`tables` and `cautions` are keyed by the names that the questions declare."""

    def section(question: Question) -> Section:
        own = {table.name: tables[table.name] for table in question.tables}
        of_model = advice.why_withheld(question.model(config), question.kinds)
        reasons = [of_model, *(why for table in own.values() for why in reasons_in(table))]
        return Section(
            question,
            [Listing.of(table, own[table.name], advice) for table in question.tables],
            [] if of_model else question.findings(own),
            cautions[question.notes] if question.notes else [],
            " ".join(filter(None, dict.fromkeys(reasons))),
            is_answered=not of_model,
        )

    return [section(question) for question in questions]
