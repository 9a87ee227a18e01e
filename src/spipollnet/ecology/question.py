"""What a question declares. The rules read this, so it loads nothing heavy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from spipollnet.config import Config
from spipollnet.config.catalogue import giving_intervals
from spipollnet.evaluation.bearing import FINDINGS, Finding

if TYPE_CHECKING:
    import pandas as pd

    from spipollnet.network.matrices import Network

Tables = Mapping[str, "pd.DataFrame"]
"""A question's own tables, by name, as they were saved."""
Passage = str | Callable[["Network", Tables], list[str]]
"""A sentence, or what gives those that depend on the survey or on the answer."""
TAXA = {"taxa": "work/taxa.parquet"}
VERDICT = {"verdict": "work/advice.parquet"}
_OF_INTERVALS = {"fit", "draws", "halves", "radius_losses"}
INDEX_TITLES = {
    "connectance": "Connectance",
    "nodf": "Nestedness (NODF)",
    "weighted_nodf": "Weighted nestedness (weighted NODF)",
    "h2": "Specialisation (H2′)",
    "modularity": "Modularity",
    "degree": "Partners (degree)",
    "strength": "Strength",
    "d_prime": "Specialisation (d′)",
}


@dataclass(frozen=True)
class Table:
    name: str
    """It is `tables/NAME.csv`."""
    heading: str
    labels: Mapping[str, str] = field(default_factory=dict)
    """For columns whose names do not explain themselves."""
    latex: bool = False
    arranged_by: str | None = None
    """A function that sets it for reading, as `module:function`."""
    shown: bool = True
    """If not, the report only says where it is."""
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By column, what to show for cells that are codes. Models and indices need none."""
    columns: Callable[["pd.DataFrame"], Iterable[str]] = list
    """Those that the page offers, in order. report/columns.py picks the few that it opens with."""
    from_records: bool = False
    """Whether it owes nothing to a model, so that it is never withheld."""


@dataclass(frozen=True)
class Figure:
    name: str
    """It is `figures/NAME.pdf`, and so on."""
    function: str
    """Under `spipollnet.ecology`. It returns the caption with the figure, as that depends on it."""
    tables: Mapping[str, str]
    """The function's arguments, and their files among the results."""
    from_records: bool = False
    """Whether it shows no model. Any other waits for the verdict, which may withhold it."""
    uses_palette: bool = False
    """Only then is it given `figures.palette`, and drawn again when that changes."""


@dataclass(frozen=True)
class Answer:
    """The job that answers a question. Its rule has the function's name."""

    function: str
    """Under `spipollnet.ecology`. It returns the tables and the notes, each by its name."""
    needs: tuple[str, ...]
    """Its arguments, from among the `MATERIALS` of workflow/rules/questions.smk."""
    settings: Callable[[Config], dict[str, Any]] = lambda _: {}
    """Its further arguments, as plain values. It is run again when one of them changes."""
    files: Mapping[str, str] = field(default_factory=dict)
    """What else it returns, and the file of each among the results."""
    priority: int = 0

    @property
    def name(self) -> str:
        return self.function.rpartition(".")[2]


@dataclass(frozen=True)
class Question:
    """One section of the report. Questions may share an `answer`."""

    title: str
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    answer: Answer | None = None
    note: str = ""
    only_if: Callable[[Config], object] = lambda _: True
    """It is also left out if its answer needs the model with intervals, and none is listed."""
    findings: Callable[[Tables], list[str]] = lambda _: []
    """Its answer in a few plain sentences, for the opening. One that starts `- ` is a list item."""
    methods: Callable[[Config], Sequence[Passage]] = lambda _: []
    """Its sentences of the methods text."""
    references: tuple[str, ...] = ()
    notes: str | None = None
    """The name under which its answer returns its warnings, if it has any."""
    draws: str | None = None
    """Which of its answer's `files` has the draws behind its tables, for draws.nc."""
    judges_models: bool = False
    """If so, it is never withheld."""
    kind: Finding | None = None
    """What its findings are. They are withheld if their model fails a check that bears on that."""
    keeps: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By table, the names and plain counts that stay when it is withheld, and that order its rows.

    A table that is not here keeps no row.
    """

    @property
    def needs_intervals(self) -> bool:
        return bool(self.answer and _OF_INTERVALS & {*self.answer.needs})

    @property
    def kinds(self) -> tuple[Finding, ...]:
        """One that asks the model with intervals, and declares no `kind`, needs every check."""
        if self.judges_models:
            return ()
        return (self.kind,) if self.kind else FINDINGS * self.needs_intervals

    @property
    def gated(self) -> list[Table]:
        """Those that wait for the verdict."""
        return [table for table in self.tables if self.kinds and not table.from_records]

    def model(self, config: Config) -> str | None:
        """The one behind all its tables. Without one, a table's rows may each name their own."""
        return next(iter(giving_intervals(config.models)), None) if self.needs_intervals else None

    def gate(self, config: Config) -> dict[str, Any]:
        """What `withholding.withhold` must know of it, as plain values."""
        return {
            "model": self.model(config),
            "kinds": list(self.kinds),
            "keeps": {table.name: list(self.keeps.get(table.name, ())) for table in self.gated},
            "notes": self.notes,
        }

    def applies(self, config: Config) -> bool:
        return bool(self.only_if(config) and (self.model(config) or not self.needs_intervals))

    @property
    def notes_file(self) -> str:
        return f"work/notes/{self.notes}.json"

    @property
    def saves(self) -> dict[str, str]:
        """What it takes from its answer, and the file of each."""
        tables = {table.name: f"tables/{table.name}.csv" for table in self.tables}
        return tables | ({self.notes: self.notes_file} if self.notes else {})


@dataclass(frozen=True)
class Leading:
    names: tuple[str, ...]

    def __call__(self, table: "pd.DataFrame") -> Iterable[str]:
        return dict.fromkeys([*self.names, *table])


def leading(*names: str) -> Leading:
    """For `Table.columns`: these come first and are always in view, and the rest follow."""
    return Leading(names)
