"""Export files to a `Survey`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from spipollnet.config.inputs import SurveySettings
from spipollnet.config.names import UNASSIGNED
from spipollnet.errors import InputError
from spipollnet.files.records import MOST_ROWS
from spipollnet.survey import reasons
from spipollnet.survey.checklist import SIDES
from spipollnet.survey.doubts import notes_on_empty_sessions, notes_on_firsts
from spipollnet.survey.empties import judge_empties
from spipollnet.survey.exports import Export, read_export
from spipollnet.survey.filters import (
    exclude_nameless,
    exclude_other_records,
    exclude_records,
    exclude_sessions,
    exclude_uncountable,
)
from spipollnet.survey.handling import Handling, taxa_left_out
from spipollnet.survey.history import count_participations, late_start_note
from spipollnet.survey.ledger import Ledger
from spipollnet.survey.observers import merge_observers
from spipollnet.survey.orders import UserTable, label_taxa, read_user_table
from spipollnet.survey.overlaps import resolve_overlaps
from spipollnet.survey.places import NO_POSITIONS, has_positions
from spipollnet.survey.sessions import identify_sessions
from spipollnet.survey.sightings import list_sightings
from spipollnet.survey.spellings import merge_taxon_spellings, note_doubtful_plants
from spipollnet.survey.summarising import summarise_sessions, with_pseudonyms
from spipollnet.survey.taxa import identify

MOST_TAXA = {"plant": 3000, "insect": 5000}


@dataclass(frozen=True)
class Survey:
    """Rows read = visits + rows that stand for an empty session + rows excluded."""

    sessions: pd.DataFrame
    visits: pd.DataFrame
    excluded: pd.DataFrame
    files: pd.DataFrame
    """For each file: layout, rows, visits, empty_sessions, excluded."""
    notes: list[str]
    misspellings: dict[str, str] = field(default_factory=dict)
    """Plant → the genus that was probably meant."""
    sightings: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The visits, with those of insects that were too rare, unconfirmed or unnamed to be kept."""
    pseudonyms: pd.DataFrame = field(default_factory=pd.DataFrame)
    """What the levels of a private covariate stand for. It is never written to the results."""
    kind: str = ""
    """A sentence, and no warning: whether its empty sessions were written down."""
    handling: Handling = field(default_factory=Handling)

    @property
    def taxa_left_out(self) -> dict[str, dict[str, int]]:
        return taxa_left_out(self.excluded)

    @property
    def unassigned(self) -> pd.DataFrame:
        """The taxa with no known order, each with what was probably meant if it is misspelt."""
        found = []
        for side, table in (("plant", self.sessions), ("insect", self.visits)):
            counts = (
                table.loc[table[f"{side}_order"] == UNASSIGNED, side].value_counts().sort_index()
            )
            meant = self.misspellings if side == "plant" else {}
            found += [(side, name, count, meant.get(name, "")) for name, count in counts.items()]
        return pd.DataFrame(found, columns=["side", "taxon", "sessions", "suggestion"])


def read_survey(paths: Sequence[str | Path], settings: SurveySettings | None = None) -> Survey:
    """Read, merge and filter exports. Raises `InputError` if nothing is left."""
    settings = settings or SurveySettings()
    user = {side: read_user_table(getattr(settings, f"{side}_orders"), side) for side in SIDES}
    exports = _read_exports(paths, settings)
    ledger = Ledger(_stack(exports))
    ledger.notes += [note for export in exports for note in export.notes]
    _note_malformed(ledger)
    for side in SIDES:
        rank, renames = getattr(settings, f"{side}_rank"), getattr(settings, f"rename_{side}s")
        ledger.rows = ledger.rows.assign(**identify(ledger.rows, side, rank, renames, user[side]))
    exclude_other_records(ledger)
    members = merge_observers(ledger)
    identify_sessions(ledger, settings)
    exclude_nameless(ledger)
    merge_taxon_spellings(ledger)
    resolve_overlaps(ledger)
    exclude_uncountable(ledger, settings)
    _stop_if_empty(ledger, "session")

    history = count_participations(ledger, members)
    if not (settings.complete_history or ledger.rows["states_participations"].all()):
        ledger.notes += late_start_note(history, spipoll=bool(ledger.rows["spipoll"].all()))
    ledger.notes += notes_on_firsts(history["date"])
    ledger.notes += notes_on_empty_sessions(ledger.kept("file_name", "session", "insect_text"))
    misspellings = note_doubtful_plants(ledger)
    exclude_sessions(ledger, settings)
    _stop_if_empty(ledger, "session")
    _check_taxa(ledger.kept("plant")["plant"], "plant")
    layouts = [export.layout for export in exports]
    roles = {role for layout in layouts for role in layout.columns}
    empties_recorded, kind = judge_empties(ledger, settings.empty_sessions_recorded)
    sessions = summarise_sessions(ledger, history, settings, user["plant"], roles)
    sessions["empties_recorded"] = sessions["session"].map(empties_recorded)
    sessions, pseudonyms = with_pseudonyms(sessions, settings, layouts)
    exclude_records(ledger, settings)
    visits = _visits(ledger, sessions, user["insect"])

    accounts, sightings = _accounts(exports, ledger), list_sightings(ledger)
    excluded = ledger.excluded()
    notes = [NO_POSITIONS] * (not has_positions(ledger.rows)) + ledger.notes
    handling = Handling.of(ledger, sessions["session"], members)
    survey = Survey(
        sessions,
        visits,
        excluded,
        accounts,
        notes,
        misspellings,
        sightings,
        pseudonyms,
        kind,
        handling,
    )
    if unassigned := len(survey.unassigned):
        survey.notes.append(
            f"{unassigned} taxa have no known order and are drawn under {UNASSIGNED}. They are "
            "listed in unassigned.csv; survey.plant_orders and survey.insect_orders can place them."
        )
    return survey


def _read_exports(paths: Sequence[str | Path], settings: SurveySettings) -> list[Export]:
    exports: list[Export] = []
    for path in paths:
        exports.append(read_export(Path(path), settings))
        if sum(len(export.rows) for export in exports) > MOST_ROWS:
            raise InputError(f"The survey files together pass the limit of {MOST_ROWS:,} rows.")
    by_position = {export.layout.has_positions: export.path for export in exports}
    if len(by_position) > 1:
        raise InputError(
            f"{by_position[False]} has no coordinates, and {by_position[True]} has. Add them, or "
            "do without them in all files by setting latitude to null in survey.columns."
        )
    return exports


def _stack(exports: list[Export]) -> pd.DataFrame:
    """`source` ranks exports by their last date. The parts of layout C are one export."""

    def age(export: Export) -> tuple[pd.Timestamp, str]:
        dates = export.rows["date"]
        last = dates[dates <= pd.Timestamp.today()].max()
        return pd.Timestamp(1, 1, 1) if pd.isna(last) else last, str(export.path)

    ranked = sorted(exports, key=age)
    last_part = max((k for k, export in enumerate(ranked) if export.layout.name == "C"), default=0)
    tables = [
        export.rows.assign(
            file=str(export.path),
            file_name=export.path.name,
            last_date=age(export)[0].as_unit("s"),
            source=last_part if export.layout.name == "C" else rank,
        )
        for rank, export in enumerate(ranked)
    ]
    return pd.concat(tables, ignore_index=True)


def _note_malformed(ledger: Ledger) -> None:
    for (name, fault), lines in ledger.rows[~ledger.is_kept].groupby(["file_name", "reason"])[
        "line"
    ]:
        ledger.notes.append(f"{name}, line {lines.iloc[0]}: {fault}; {len(lines)} rows left out.")


def _stop_if_empty(ledger: Ledger, what: str) -> None:
    if (ledger.kept(what)[what] != "").any():
        return
    excluded = ledger.excluded()
    if excluded.empty:
        raise InputError(f"No row of the survey names an {what}.")
    counts = "; ".join(f"{why}: {n}" for why, n in excluded["reason"].value_counts().items())
    first = excluded[excluded["reason"] == ledger.last_reason].head(1)
    example = "".join(f", as at {r.file}, line {r.line} ('{r.value}')" for r in first.itertuples())
    is_rare = ledger.last_reason in (reasons.RARE_PLANT, reasons.RARE_INSECT)
    raise InputError(
        f"No {what} is left. The last to go were left out for: {ledger.last_reason}{example}. "
        f"Rows left out, by reason: {counts}."
        + (" A small survey needs both minimums lowered in config.yaml." if is_rare else "")
        + (ledger.last_advice and f" {ledger.last_advice}")
    )


def _visits(ledger: Ledger, sessions: pd.DataFrame, user: UserTable) -> pd.DataFrame:
    _stop_if_empty(ledger, "insect")
    rows = ledger.kept("session", "insect", "insect_order", "insect_family").query("insect != ''")
    _check_taxa(rows["insect"], "insect")
    visits = rows.assign(**label_taxa(rows, rows["insect"], "insect", user))
    position = pd.Index(sessions["session"]).get_indexer(visits["session"])
    by_name = pd.factorize(visits["insect"], sort=True)[0]
    return visits.iloc[np.lexsort([by_name, position])].reset_index(drop=True)


def _check_taxa(names: pd.Series, side: str) -> None:
    if (count := names.nunique()) > MOST_TAXA[side]:
        raise InputError(
            f"The survey has {count:,} {side} taxa, and the limit is {MOST_TAXA[side]:,}. "
            f"Raise survey.min_sessions_per_{side}, or check the {side} column."
        )


def _accounts(exports: list[Export], ledger: Ledger) -> pd.DataFrame:
    named = (ledger.rows["insect"] != "").to_numpy()
    fates = {
        "rows": True,
        "visits": ledger.is_kept & named,
        "empty_sessions": ledger.is_kept & ~named,
        "excluded": ~ledger.is_kept,
    }
    counts = pd.DataFrame(fates).groupby(ledger.rows["file"]).sum().reset_index()
    layouts = {str(export.path): export.layout.name for export in exports}
    counts.insert(1, "layout", counts["file"].map(layouts))
    return counts
