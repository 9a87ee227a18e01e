"""Each insect's flight season: its peak and its length."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.ndimage import convolve1d

from spipollnet.arrays import Floats, Integers, interval_of
from spipollnet.ecology.common.mix import evenly_spread
from spipollnet.ecology.common.sources import sources_of
from spipollnet.fits.contract import JointDraws
from spipollnet.network.calendar import DAYS, days_after
from spipollnet.network.matrices import Network

CUT, UNCLEAR = "runs past the days surveyed", "no clear peak"
GAP = "has a gap between its first and last days"
ALL_ALONG = "recorded on all the days surveyed"
MISSED = "not given: it peaks on days with few sessions, which hold under a third of its records"
HANGS = "not given: it hangs on one {}, without which it holds under a third of its records"
COLUMNS = [
    *("insect", "insect_order", "peak", "peak_low", "peak_high", "length", "length_low"),
    *("length_high", "first", "last", "sessions", "caution", "records_inside"),
]
FEWEST_DAYS = 60
_WINDOW, _FEWEST_IN_WINDOW, _LEAST_SHARE_IN_WINDOW = 15, 5, 0.01
_WIDEST_PEAK = 90
WEEK, SMOOTHING_DAYS = 7, 7
_SESSIONS_A_WEEK = 800
_LEAST_INSIDE = 1 / 3


def find_flight_seasons(draws: JointDraws) -> dict[str, Any]:
    table = flight_seasons(draws)
    short = f"The survey covers under {FEWEST_DAYS} days of the year: too few for flight seasons."
    return {"flight_seasons": table, "notes_on_flight": [short] * table.empty}


def surveyed_days(network: Network) -> np.ndarray:
    """For each day of the year, whether enough sessions lie within a week of it."""
    day = _days(network)
    nearby = convolve1d(np.bincount(day, minlength=DAYS), np.ones(_WINDOW, int), mode="wrap")
    return nearby >= max(_FEWEST_IN_WINDOW, _LEAST_SHARE_IN_WINDOW * len(day))


def flight_seasons(draws: JointDraws) -> pd.DataFrame:
    """In days of the year, on the plants and at the places that are watched on each day.

    The season is the surveyed days on which the chance of a record in one session is at least half
    that at the peak. The year is a circle, so a range of days may end before it starts.
    """
    network = draws.network
    surveyed = surveyed_days(network)
    if surveyed.sum() < FEWEST_DAYS:
        return pd.DataFrame(columns=COLUMNS)
    weekly, to_days = _weekly_chances(draws)
    sessions, links = pd.DataFrame(sources_of(network) | {"day": _days(network)}), network.links
    seasons = [
        _season(weekly[:, :, j] @ to_days * surveyed, surveyed, sessions.iloc[rows])
        for j, rows in enumerate(links.T.tolil().rows)
    ]
    table = pd.DataFrame(seasons, columns=COLUMNS).astype(dict.fromkeys(COLUMNS[2:10], "Int64"))
    return table.assign(
        insect=network.insects.index,
        insect_order=network.insects.to_numpy(),
        sessions=links.sum(axis=0).astype(int),
    )


def _season(curves: Floats, surveyed: np.ndarray, records: pd.DataFrame) -> dict[str, Any]:
    """From one insect's draws × days, and the `day` and the sources of each of its records."""
    curve = curves.mean(axis=0)
    peak, flying = curve.argmax(), curve >= curve.max() / 2
    # The season starts after the longest run of days without it.
    days = np.flatnonzero(flying)
    start = np.diff(days, prepend=days[-1] - DAYS).argmax()
    is_inside = flying[records["day"]]
    inside = is_inside.sum() / max(len(records), 1)
    if inside < _LEAST_INSIDE:
        return {"caution": MISSED}
    for kind, source in records.drop(columns="day").items():
        left = (len(records) - np.bincount(source)).clip(min=1)
        if ((is_inside.sum() - np.bincount(source, is_inside)) / left).min() < _LEAST_INSIDE:
            return {"caution": HANGS.format(kind)}
    offsets = days_after(peak, curves.argmax(axis=1)).astype(float)
    early, late = np.round(interval_of(offsets))
    lengths = (curves >= curves.max(axis=1, keepdims=True) / 2).sum(axis=1)
    shortest, longest = interval_of(lengths)
    cut = (flying & ~(np.roll(surveyed, 1) & np.roll(surveyed, -1))).any()
    cautions = [UNCLEAR] * int(late - early > _WIDEST_PEAK) + [CUT] * int(cut)
    cautions = [ALL_ALONG] if flying[surveyed].all() else cautions
    cautions += [GAP] * int((days[start - 1] - days[start]) % DAYS + 1 > len(days))
    ends = {"peak": 0, "peak_low": min(early, 0), "peak_high": max(late, 0)}
    return {name: int(peak + offset) % DAYS + 1 for name, offset in ends.items()} | {
        "length": len(days),
        "length_low": min(round(shortest), len(days)),
        "length_high": max(round(longest), len(days)),
        "first": days[start] + 1,
        "last": days[start - 1] + 1,
        "caution": "; ".join(cautions),
        "records_inside": inside,
    }


def _weekly_chances(draws: JointDraws) -> tuple[Floats, Floats]:
    """Draws × weeks × insects over each week's own sessions, and weeks × days to smooth them."""
    network, day = draws.network, _days(draws.network)
    _, week, sessions = np.unique(day // WEEK, return_inverse=True, return_counts=True)
    weeks = [np.flatnonzero(week == k) for k in range(len(sessions))]
    rows = np.concatenate([evenly_spread(network, each, _SESSIONS_A_WEEK) for each in weeks])
    middles = np.bincount(week, day) / sessions
    gaps = (np.arange(DAYS) - middles[:, None] + DAYS / 2) % DAYS - DAYS / 2
    weights = sessions[:, None] * np.exp(-((gaps / SMOOTHING_DAYS) ** 2) / 2) + 1e-300
    return draws.chances(network.sessions.iloc[rows], week[rows]), weights / weights.sum(axis=0)


def _days(network: Network) -> Integers:
    """Of the sessions, from 0."""
    return network.sessions["date"].dt.day_of_year.clip(upper=DAYS).to_numpy() - 1
