"""Each analysis with what this run gave it, and what the verdict makes of that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name

import pandas as pd

from spipollnet.config import Config
from spipollnet.config.catalogue import MODELS
from spipollnet.report.analyses.declaration import Analysis, Table


@dataclass(frozen=True)
class Advice:
    """The verdict: the network to publish, and the reason for each that it rejects."""

    advised: str
    reasons: Mapping[str, str]

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Advice":
        rejected = table[table["rejected"]]
        return cls(
            table.loc[table["advised"], "network"].item(),
            dict(zip(rejected["network"], rejected["reason"], strict=True)),
        )

    def warning(self, model: str | None) -> str:
        """To stand by anything that comes from `model`. It is empty if the model passed."""
        if model is None or model not in self.reasons:
            return ""
        return (
            f"This comes from the {MODELS[model].adjective} model, which the verdict rejects: "
            f"{self.reasons[model]}."
        )


@dataclass(frozen=True)
class Section:
    analysis: Analysis
    tables: Mapping[str, pd.DataFrame]
    """As they were saved."""
    findings: Sequence[str]
    cautions: Sequence[str]
    warning: str
    """That it rests on a rejected model, if it does."""

    def arranged(self, table: Table) -> pd.DataFrame:
        rows = self.tables[table.name]
        return resolve_name(table.arranged_by)(rows) if table.arranged_by else rows


def gather_sections(
    config: Config,
    analyses: Sequence[Analysis],
    advice: Advice,
    tables: Mapping[str, pd.DataFrame],
    cautions: Mapping[str, Sequence[str]],
) -> list[Section]:
    """`tables` is keyed by their names, and `cautions` by the files that the analyses declare."""

    def section(analysis: Analysis) -> Section:
        own = {table.name: tables[table.name] for table in analysis.tables}
        return Section(
            analysis,
            own,
            analysis.findings(own),
            cautions[analysis.cautions] if analysis.cautions else [],
            advice.warning(analysis.rests_on(config)),
        )

    return [section(analysis) for analysis in analyses]
