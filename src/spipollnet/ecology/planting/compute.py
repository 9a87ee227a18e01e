"""The plants that together hold most insect taxa in one garden, at equal effort."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from spipollnet.arrays import Floats, Integers, interval_of
from spipollnet.config.places import FEWEST_ON_PLANT
from spipollnet.config.planting import PlantingSettings
from spipollnet.ecology.common.gardens import GARDENS, Gardens, Imagined
from spipollnet.ecology.common.genera import Genera
from spipollnet.ecology.planting.candidates import is_candidate, notes_on_candidates
from spipollnet.errors import InputError
from spipollnet.fits.contract import JointDraws
from spipollnet.network.matrices import Network

USUAL_EFFORT = 10
"""Sessions on each plant. With a hundred, any ten plants would show nearly every insect."""
FEWEST_IN_FLOWER = 5
"""Sessions that show a plant to be in flower. One or two may be slips of the date."""
COLUMNS = [
    *("step", "plant", "insects", "low", "high", "gain", "gain_low", "gain_high"),
    *("sessions", "observers", "most_recorded", "effort", "taxa", "sessions_near"),
]
SEASON_COLUMNS = [
    *("month", "step", "plant", "sessions", "insects_per_session", "insects", "low", "high"),
]
_DATES_IN_A_SEASON, _DATES_IN_A_MONTH = 6, 2
"""For each plant in each garden."""
_GARDENS_FOR_CHOOSING, _FEWEST_DRAWS, _MOST_CHANCES = 16, 40, 40_000_000
"""All plants are held in memory to choose among them, so a large network uses fewer draws."""
_CHANCES_AT_ONCE = 5_000_000
_FEW_OBSERVERS = 3


def choose_plants(draws: JointDraws, **planting: Any) -> dict[str, Any]:
    settings = PlantingSettings(**planting)
    steps = planting_table(draws, settings).drop(columns="sessions_near")
    return {
        "planting": steps,
        "planting_season": season_table(draws, steps, settings),
        "notes_on_planting": notes_on_planting(steps, draws.network, settings),
    }


def counted_insects(network: Network, orders: Sequence[str]) -> Integers:
    """Those of these orders or families, in any case of letters; all, if none is named."""
    groups = pd.concat([network.insects, network.families("insect")], axis=1)
    folded, wanted = groups.map(str.casefold), [name.strip().casefold() for name in orders]
    for name, key in zip(orders, wanted, strict=True):
        if not (folded == key).any(axis=None):
            raise InputError(
                f"planting.orders names '{name}', which is no order or family of the insects that "
                f"were kept. Their orders are {', '.join(sorted(network.insects.unique()))}."
            )
    return np.flatnonzero(folded.isin(wanted).any(axis=1) | (not wanted))


def sessions_in(network: Network, months: Sequence[int]) -> Integers:
    """Those of these months, on plants that are in flower then; all, if none is named."""
    if not months:
        return np.arange(len(network.sessions))
    rows = np.flatnonzero(network.sessions["date"].dt.month.isin(months))
    plant = network.plant_of_session[rows]
    return rows[np.bincount(plant)[plant] >= FEWEST_IN_FLOWER]


def best_plants(seen: Floats, count: int, well_known: NDArray[np.bool_]) -> list[int]:
    """`seen` is the chance of meeting each insect, as draws × gardens × plants × insects.

    Each step takes the plant whose gain has the highest lower limit. The mean would do on average,
    but it would now and then put a little-known plant first for a few lucky sessions. Plants that
    are not `well_known` come after all that are.
    """
    missing, chosen, left = np.ones_like(seen[:, :, 0]), list[int](), np.ones_like(well_known)
    for _ in range(min(count, len(left))):
        gains = (seen @ missing[..., None])[..., 0].mean(axis=1)
        # The error that all plants share would hide how much less is known of some.
        surest = interval_of(gains / gains.mean(axis=1, keepdims=True).clip(min=1e-30))[0]
        candidates = left & well_known if (left & well_known).any() else left
        chosen.append(int(np.where(candidates, surest, -np.inf).argmax()))
        missing, left[chosen[-1]] = missing * (1 - seen[:, :, chosen[-1]]), False
    return chosen


def planting_table(
    draws: JointDraws, settings: PlantingSettings, gardens: Gardens | None = None
) -> pd.DataFrame:
    """For one garden, which is any of `gardens`, or else at any of the survey's sites.

    `most_recorded` is what as many of the plants with most records there would hold.
    """
    network, genera = draws.network, Genera.of(draws.network)
    insects, rows = counted_insects(network, settings.orders), sessions_in(network, settings.months)
    gardens = gardens or Gardens.of_survey(network)
    watched, near = network.take(rows), network.take(rows[gardens.is_near[rows]])
    is_offered = is_candidate(network.plants.index, settings.candidates)
    if not (settings.candidates or gardens.is_near.all()):
        is_offered &= near.sessions_per_plant >= FEWEST_ON_PLANT
    plants = np.flatnonzero(is_offered & (watched.sessions_per_plant > 0))
    if not len(plants):
        return pd.DataFrame(columns=COLUMNS)
    effort, taxa = settings.sessions_per_plant or USUAL_EFFORT, insects[genera.is_taxon[insects]]

    def seen(some: Integers, count: int = GARDENS, draws: JointDraws = draws) -> Floats:
        imagined = gardens.on_plants(some, rows, _DATES_IN_A_SEASON)
        return _seen(_chances(draws, imagined, genera, taxa, count), effort)

    kept = max(_MOST_CHANCES // (_GARDENS_FOR_CHOOSING * len(plants) * len(taxa)), _FEWEST_DRAWS)
    well_known = watched.sessions_per_plant[plants] >= settings.min_sessions
    few = draws.first(kept) if kept < draws.count else draws
    best = best_plants(seen(plants, _GARDENS_FOR_CHOOSING, few), settings.plants, well_known)
    records = near.counts[plants][:, insects].sum(axis=1)
    chosen, popular = plants[best], plants[np.argsort(-records, kind="stable")[: len(best)]]

    held = _held(seen(chosen))
    gains = np.diff(held, axis=1, prepend=0)
    observers = watched.sessions["observer"].groupby(watched.plant_of_session).nunique()
    values = [
        np.arange(len(chosen)) + 1,
        network.plants.index[chosen],
        *(held.mean(axis=0), *interval_of(held)),
        *(gains.mean(axis=0), *interval_of(gains)),
        watched.sessions_per_plant[chosen],
        observers.loc[chosen].to_numpy(),
        _held(seen(popular)).mean(axis=0),
        effort,
        len(taxa),
        near.sessions_per_plant[chosen],
    ]
    return pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))


def season_table(
    draws: JointDraws,
    planting: pd.DataFrame,
    settings: PlantingSettings,
) -> pd.DataFrame:
    """For each month, the taxa expected so far on those of the chosen plants that are in flower."""
    if planting.empty:
        return pd.DataFrame(columns=SEASON_COLUMNS)
    network, genera = draws.network, Genera.of(draws.network)
    gardens, insects = Gardens.of_survey(network), counted_insects(network, settings.orders)
    step = pd.Index(planting["plant"]).get_indexer(network.sessions["plant"])
    months, tables = network.sessions["date"].dt.month.to_numpy(), []
    for month in np.unique(months):
        of_steps = [np.flatnonzero((months == month) & (step == k)) for k in range(len(planting))]
        sessions = np.array([len(each) for each in of_steps])
        flowering = np.flatnonzero(sessions >= FEWEST_IN_FLOWER)
        per_session, held = np.full(len(planting), np.nan), np.zeros((1, len(planting)))
        if len(flowering):
            imagined = gardens.like([of_steps[k] for k in flowering], _DATES_IN_A_MONTH)
            chances = _chances(draws, imagined, genera, insects)
            per_session[flowering] = chances.sum(axis=3).mean(axis=(0, 1))
            held = np.pad(_held(_seen(chances, planting["effort"].iloc[0])), ((0, 0), (1, 0)))
            held = held[:, np.cumsum(sessions >= FEWEST_IN_FLOWER)]
        values = [month, planting["step"], planting["plant"], sessions, per_session]
        values += [held.mean(axis=0), *interval_of(held)]
        tables.append(pd.DataFrame(dict(zip(SEASON_COLUMNS, values, strict=True))))
    return pd.concat(tables, ignore_index=True)


def notes_on_planting(
    planting: pd.DataFrame, network: Network, settings: PlantingSettings
) -> list[str]:
    if planting.empty:
        none = "None of planting.candidates" if settings.candidates else "No plant"
        return [f"{none} has {FEWEST_IN_FLOWER} sessions in planting.months, so none is chosen."]
    notes = notes_on_candidates(network.plants.index, settings.candidates)
    fewest = settings.min_sessions
    if len(planting) < settings.plants:
        notes.append(
            f"planting.plants asks for {settings.plants} plants, and the survey offers only "
            f"{len(planting)}{' of planting.candidates' * bool(settings.candidates)}."
        )
    sessions = network.sessions["plant"].iloc[sessions_in(network, settings.months)].value_counts()
    sessions = sessions[is_candidate(sessions.index.astype(str), settings.candidates)]
    little_known = sessions.between(1, fewest - 1).sum()
    if 0 < little_known < (sessions > 0).sum():
        notes.append(
            f"Plants with under {fewest} sessions ({little_known} of {(sessions > 0).sum()}) are "
            "chosen only after all others, however rich they seem. See planting.min_sessions."
        )
    thin = (planting["observers"] < _FEW_OBSERVERS) | (planting["sessions"] < fewest)
    if thin.any():
        notes.append(
            f"These chosen plants rest on under {fewest} sessions or {_FEW_OBSERVERS} observers, "
            "so their worth may be luck or that of one garden: "
            f"{', '.join(planting.loc[thin, 'plant'])}."
        )
    return notes


def _chances(
    draws: JointDraws,
    imagined: Imagined,
    genera: Genera,
    insects: Integers,
    gardens: int = GARDENS,
) -> Floats:
    """Draws × gardens × plants × insects, in one session. A garden's plants share its luck."""
    sessions, plant, garden = imagined
    count, plants = draws.count, int(plant.max()) + 1
    chances = np.empty((count, gardens, plants, len(insects)), np.float32)
    at_once = max(_CHANCES_AT_ONCE // (draws.count * plants * len(draws.network.insects)), 1)
    for first in range(0, gardens, at_once):
        rows = (first <= garden) & (garden < min(first + at_once, gardens))
        group = ((garden - first) * plants + plant)[rows]
        some = genera.shared_chances(draws.chances(sessions[rows], group, "one site"))
        some = some if len(insects) == some.shape[-1] else some.take(insects, axis=-1)
        chances[:, first : first + at_once] = some.reshape(count, -1, *chances.shape[2:])
    return chances


def _seen(chances: Floats, effort: int) -> Floats:
    """In place, as it may be large: the chance of a record in any of `effort` sessions."""
    np.power(np.subtract(1, chances, out=chances), int(effort), out=chances)
    return np.subtract(1, chances, out=chances)


def _held(seen: Floats) -> Floats:
    """(Draws and gardens) × steps: the taxa expected on the plants so far."""
    missing, held = np.ones_like(seen[:, :, 0]), []
    for on_plant in np.moveaxis(seen, 2, 0):
        found = missing * on_plant
        missing -= found
        held.append(found.sum(axis=2).ravel())
    return np.cumsum(held, axis=0, dtype=float).T
