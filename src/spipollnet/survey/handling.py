"""What reading did to this survey, so that the methods state that and no other rule."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from spipollnet.survey import reasons
from spipollnet.survey.ledger import Ledger

# Not the unknown or the unscientific, which are free text and may name a person or a garden.
_OF_TAXA = {
    reasons.RARE_PLANT,
    reasons.RARE_INSECT,
    *(
        reason.format(side)
        for reason in (
            reasons.ABOVE_GENUS,
            reasons.ABOVE_SPECIES,
            reasons.SEVERAL_GENERA,
            reasons.NO_FAMILY,
        )
        for side in ("plant", "insect")
    ),
}


@dataclass(frozen=True)
class Handling:
    """Each is a number of sessions."""

    sessions: int = 0
    grouped: int = 0
    """Made from rows that named no session."""
    timed: int = 0
    """Among the grouped, those with a time of day."""
    at_named_sites: int = 0
    with_stated_experience: int = 0
    by_teams: int = 0

    @classmethod
    def of(
        cls, ledger: Ledger, sessions: Collection[str], members: Mapping[str, Sequence[str]]
    ) -> "Handling":
        """`sessions` are those that were kept, and `members` the people of each observer."""
        rows = ledger.rows[ledger.rows["session"].isin(sessions)]
        teams = [name for name, people in members.items() if len(people) > 1]
        kinds = {
            "grouped": rows["is_derived"],
            "timed": rows["is_derived"] & rows["start_time"].notna(),
            "at_named_sites": rows["site"] != "",
            "with_stated_experience": rows["states_participations"],
            "by_teams": rows["observer"].isin(teams),
        }
        counts = {kind: rows.loc[chosen, "session"].nunique() for kind, chosen in kinds.items()}
        return cls(len(sessions), **counts)


def taxa_left_out(excluded: pd.DataFrame) -> dict[str, dict[str, int]]:
    """For each reason that drops a whole taxon: the rows of each, the most first."""
    named = excluded[excluded["reason"].isin(_OF_TAXA) & (excluded["value"] != "")]
    return {
        reason: names.value_counts()
        .sort_index()
        .sort_values(ascending=False, kind="stable")
        .to_dict()
        for reason, names in named.groupby("reason")["value"]
    }
