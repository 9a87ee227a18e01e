"""Which taxa a figure draws, and in what order."""

from difflib import get_close_matches

import pandas as pd

from spipollnet.drawing.names import scientific_names
from spipollnet.drawing.ordering import by_group
from spipollnet.drawing.style import Style
from spipollnet.errors import InputError
from spipollnet.files.text import fold
from spipollnet.survey.checklist import Side


def arranged(taxa: pd.DataFrame, side: Side, style: Style) -> pd.DataFrame:
    """The chosen taxa of one side, indexed by name, in drawing order, with `group` and `rank`."""
    table = taxa[taxa["side"] == side]
    if wanted := getattr(style.settings, f"{side}s"):
        table = table[_named(table, side, wanted)]
    return by_group(table, style.settings.ordering == "frequency").set_index("taxon")


def shown(taxa: pd.DataFrame, side: Side, style: Style) -> pd.DataFrame:
    """As `arranged`, but no more than the settings' top number."""
    table = arranged(taxa, side, style)
    return commonest(table, table["sessions"], top_of(side, style) or len(table))


def top_of(side: Side, style: Style) -> int | None:
    return getattr(style.settings, f"top_{side}s")


def commonest(taxa: pd.DataFrame, sizes: pd.Series, count: int) -> pd.DataFrame:
    """They keep their order. Ties go by name, so that the ordering does not change the choice."""
    ranked = sizes[taxa.index].sort_index().sort_values(ascending=False, kind="stable")
    return taxa[taxa.index.isin(ranked.index[:count])]


def rank_of(taxa: pd.DataFrame) -> str:
    """`order` or `family`, for what `arranged` gives."""
    return taxa["rank"].iloc[0]


def in_words(drawn: pd.DataFrame, taxa: pd.DataFrame, side: Side, style: Style) -> str:
    """As in "the 20 most sampled of the 83 plants", for a caption."""
    count, total = len(drawn), (taxa["side"] == side).sum()
    if count == total:
        return f"all {count:,} {side}s" if count > 1 else f"the one {side}"
    chosen = len(arranged(taxa, side, style))
    if count == chosen:
        return f"{count:,} chosen from the {total:,} {side}s"
    most = "most sampled" if side == "plant" else "most recorded"
    among = f"the {total:,}" if chosen == total else f"{chosen:,} chosen"
    return f"the {f'{count:,} ' * (count > 1)}{most} of {among} {side}s"


def _named(table: pd.DataFrame, side: Side, wanted: list[str]) -> list[bool]:
    """Each name may be a taxon's own, or its species', genus', family's or order's."""
    rows = table.filter(["taxon", "order", "family", "group"]).to_numpy().tolist()
    names = [[*row, *scientific_names(row[0], side)] for row in rows]
    known = {fold(name): name for row in names for name in row}
    for name in wanted:
        if fold(name) not in known:
            close = get_close_matches(fold(name), known, n=1, cutoff=0.7)
            hint = (
                f"Did you mean '{known[close[0]]}'?"
                if close
                else f"It may have fewer sessions than survey.min_sessions_per_{side}."
            )
            raise InputError(
                f"figures.{side}s: '{name}' is no {side}, genus, family or order of this "
                f"network. {hint}"
            )
    keys = set(map(fold, wanted))
    return [not keys.isdisjoint(map(fold, row)) for row in names]
