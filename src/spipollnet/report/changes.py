"""What differs from the last finished run, in words."""

import json
import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from spipollnet.config.catalogue import title_of
from spipollnet.prose import counted, listed
from spipollnet.report.outline import Outline

FIRST_RUN = "There is no earlier finished run to compare with."
_FILES, _SETTINGS = "Files:", "Settings:"
_MAY_BE_PRIVATE = re.compile(r'"|\[-?\d+\.')
_MOST_NAMES, _MOST_MOVES = 30, 10
_LEAST_LINK_MOVE, _LEAST_TREND_MOVE = 0.001, 0.1


def describe_changes(before: Outline | None, now: Outline) -> str:
    """Paragraphs, some with a list whose items start with a dash."""
    if before is None:
        return FIRST_RUN + "\n"
    parts = (_files, _settings, _software, _sessions, _taxa, _verdict, _trends, _links)
    opening = (
        "What differs from the last finished run. A result that moved between two runs has been "
        "estimated anew, which does not show that the insects changed."
    )
    paragraphs = [opening, *(part(before, now) for part in parts)]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def without_names(changes: str) -> str:
    """For the report: files are only counted, and a setting's value hidden if it may be private.

    Text may be a file's name, and a list of decimals the corners of a garden.
    """

    def paragraph(text: str) -> str:
        heading, *items = text.split("\n- ")
        if heading == _FILES:
            kinds = Counter(item.partition(":")[0] for item in items)
            items = [f"{kind}: {counted(count, 'file')}" for kind, count in kinds.items()]
        elif heading == _SETTINGS:
            items = [
                f"{item.partition(' ')[0]} changed" if _MAY_BE_PRIVATE.search(item) else item
                for item in items
            ]
        return "\n- ".join([heading, *items])

    return "\n\n".join(map(paragraph, changes.split("\n\n")))


def _itemised(heading: str, items: Sequence[str], otherwise: str) -> str:
    return "\n".join([heading, *(f"- {item}" for item in items)]) if items else otherwise


def _files(before: Outline, now: Outline) -> str:
    old, new = before.files, now.files
    items = [f"New: {name}" for name in new if name not in old]
    items += [f"Changed: {name}" for name in new if old.get(name, new[name]) != new[name]]
    items += [f"No longer used: {name}" for name in old if name not in new]
    return _itemised(_FILES, items, "The files are the same.")


def _settings(before: Outline, now: Outline) -> str:
    # As text, since the order of the periods counts.
    old, new = (
        {key: json.dumps(value, ensure_ascii=False) for key, value in run.settings.items()}
        for run in (before, now)
    )
    items = [
        f"{key} was {old[key]}, and is now {new[key]}"
        for key in new
        if old.get(key, new[key]) != new[key]
    ]
    return _itemised(_SETTINGS, items, "The settings are the same.")


def _software(before: Outline, now: Outline) -> str:
    if before.version != now.version:
        return f"spipollnet went from version {before.version} to {now.version}."
    return "The code of spipollnet, or one of its libraries, changed." * (before.code != now.code)


def _sessions(before: Outline, now: Outline) -> str:
    old, new = before.sessions, now.sessions
    items = [
        f"{year}: from {old.get(year, 0):,} to {new.get(year, 0):,}"
        for year in sorted({*old, *new})
        if old.get(year) != new.get(year)
    ]
    total = sum(new.values())
    return _itemised(
        f"The sessions that are kept went from {sum(old.values()):,} to {total:,}:",
        items,
        f"Each year has as many sessions as before, {total:,} in all.",
    )


def _taxa(before: Outline, now: Outline) -> str:
    items = []
    for side, old, new in (
        ("plant", before.plants, now.plants),
        ("insect", before.insects, now.insects),
    ):
        for verb, names in (("gained", {*new} - {*old}), ("lost", {*old} - {*new})):
            if names:
                shown = listed(sorted(names), _MOST_NAMES)
                items.append(f"{counted(len(names), side)} {verb}: {shown}")
    return _itemised("Taxa of the network:", items, "The network has the same plants and insects.")


def _verdict(before: Outline, now: Outline) -> str:
    if before.advised == now.advised:
        return f"The verdict advises the same network: {title_of(now.advised)}."
    return (
        f"The verdict changed. The network to publish was {title_of(before.advised)}, and is now "
        f"{title_of(now.advised)}."
    )


def _trends(before: Outline, now: Outline) -> str:
    if not (before.trends and now.trends):
        return "Only one of the two runs has trends." * bool(before.trends or now.trends)
    old, new = (
        pd.DataFrame(run.trends, columns=["rank", "taxon", "status", "rate"]).astype(
            {"rate": float}
        )
        for run in (before, now)
    )
    both = new.merge(old, on=["rank", "taxon"], suffixes=("", "_before"))
    calls = ["increasing", "declining"]
    both["recalled"] = both["status"] != both["status_before"]
    both["of_a_call"] = both["recalled"] & both[["status", "status_before"]].isin(calls).any(axis=1)
    both["move"] = (both["rate"] - both["rate_before"]).abs()
    moved = both[both["recalled"] | (both["move"] >= _LEAST_TREND_MOVE)]
    moved = moved.sort_values(["of_a_call", "move"], ascending=False, kind="stable")

    def state(status: str, rate: float) -> str:
        return status if pd.isna(rate) else f"{status} ({rate:+.1f}% a year)"

    items = [
        f"{row.taxon} was {state(row.status_before, row.rate_before)}, and is now "
        f"{state(row.status, row.rate)}"
        for row in moved.head(_MOST_MOVES).itertuples()
    ]
    heading = (
        f"{both['recalled'].sum():,} of {len(both):,} trends have a new status. Those that moved "
        "most, starting with any that became or ceased to be a clear change:"
    )
    return _itemised(heading, items, "No trend moved.")


def _links(before: Outline, now: Outline) -> str:
    if before.link_source != now.link_source:
        return "Links are not compared, as the two runs estimated them in different ways."
    old, new = (cells.stack() for cells in before.network.align(now.network, join="inner"))
    move = (new - old).abs()
    items = [
        f"{insect} on {plant}: from {old[plant, insect]:.1%} to {new[plant, insect]:.1%}"
        for plant, insect in move[move >= _LEAST_LINK_MOVE].nlargest(_MOST_MOVES).index
    ]
    measure = (
        "share of sessions with a record"
        if now.link_source == "observed"
        else "chance of a record in one session"
    )
    return _itemised(f"The links that moved most, by their {measure}:", items, "No link moved.")
