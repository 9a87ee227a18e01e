"""The best maps that the records of `ranges` allow, whatever the method.

An oracle is told each session's log odds, with its observer, site and luck, but for the insect's
level and what the place adds. It is also told the rules by which the simulator draws that. Its
posterior gives the map with the highest expected correlation. It is sampled by Metropolis steps,
which for the fields are those of Cotter, Roberts, Stuart and White (2013).
"""

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import zscore

from spipollnet.simulation.changing import NORTHWARD
from spipollnet.simulation.complications.fields import KM_A_DEGREE, smooth_fields
from spipollnet.simulation.complications.ranges import CENTRES_KM, PATCHES, RADII_KM, Ranges
from spipollnet.simulation.surveys import TEN_YEARS

ROUNDS, EVERY, FIELDS_IN_STOCK = 8000, 20, 2000


def best_maps(survey, records, moved, generator):
    """Cells × the columns of `records`. Each one's sd is the correlation that it should reach."""
    world, insects, sessions = survey.world, records.columns, survey.sessions

    def log_odds(some):
        chances = world.community.recorded(*world._completed(some))
        return logit(chances[:, world.community.effects.index.get_indexer(insects)]).T

    def of_place(places):
        """The first session, moved about in the middle two years, whose regional trends cancel."""
        same = sessions.iloc[np.zeros(len(places), int)].assign(
            latitude=places["latitude"].array, longitude=places["longitude"].array
        )
        middle = [pd.Timestamp(year, 7, 1) for year in TEN_YEARS[4:6]]
        return np.mean([log_odds(same.assign(date=date)) for date in middle], axis=0)

    cells = moved.groupby("map_cell")[["latitude", "longitude"]].mean()
    km = pd.concat([sessions[cells.columns], cells]).to_numpy(np.float32) * KM_A_DEGREE
    told = log_odds(sessions) - of_place(sessions)
    in_cells = log_odds(moved.set_axis(np.zeros(len(moved), int))) - of_place(moved)
    in_cells = in_cells.reshape(len(insects), len(cells), -1)
    seen = records.loc[sessions["session"]].to_numpy().T
    draws = posterior_draws(told, seen, km, generator)
    return np.mean([zscore(expit(in_cells + d[:, :, None]).mean(axis=2).T) for d in draws], axis=0)


def posterior_draws(told, seen, km, generator):
    """Insects × cells, of the level and the place. `km` has the sessions, and then the cells."""
    insects, sessions = told.shape
    stocks = [sd * smooth_fields(FIELDS_IN_STOCK, generator)(km / s).T for s, sd in PATCHES.items()]
    north = km[:, 0] / KM_A_DEGREE[0]
    stocks.append(np.outer(generator.normal(0, NORTHWARD, FIELDS_IN_STOCK), north - north.mean()))
    stocks, told = np.array(stocks, np.float32), told.astype(np.float32)
    parts = np.zeros((len(stocks) + 1, insects, len(km)), np.float32)
    shapes, level = Ranges.drawn(insects, generator), np.zeros((insects, 1), np.float32)
    parts[-1], likelihood = shapes.log_odds(km).T, np.full(insects, -np.inf)
    weights, counts = np.exp(told), seen.sum(axis=1, keepdims=True)

    def step(part, proposed):
        """The level's prior is flat, and it moves so as to keep about the number of records."""
        old = parts.sum(axis=0)[:, :sessions]
        new = old + (proposed - parts[part])[:, :sessions]
        was, now = (np.vecdot(weights, np.exp(each))[:, None] for each in (old, new))
        moved = level + np.log(was / now) + generator.normal(0, 0.5 / np.sqrt(counts))
        odds = told + new + moved.astype(np.float32)
        found = (seen * odds - np.log1p(np.exp(odds))).sum(axis=1, dtype=float)
        taken = np.log(generator.random(insects)) < found - likelihood
        parts[part, taken], level[taken], likelihood[taken] = (
            each[taken] for each in (proposed, moved, found)
        )
        return taken

    level += np.log(counts / np.vecdot(weights, np.exp(parts[-1, :, :sessions]))[:, None])
    for number in range(ROUNDS):
        for part, stock in enumerate(stocks):
            turn = generator.uniform(-1, 1, (insects, 1)) ** 3 * np.pi / 2
            turn = turn.astype(np.float32)
            step(part, np.cos(turn) * parts[part] + np.sin(turn) * generator.choice(stock, insects))
        for other in (Ranges.drawn(insects, generator), nudged(shapes, generator)):
            shapes = Ranges(*np.where(step(-1, other.log_odds(km).T), other, shapes))
        if number > ROUNDS / 5 and number % EVERY == 0:
            yield parts.sum(axis=0)[:, sessions:] + level


def nudged(shapes, generator):
    """A small move of each range. One that would leave what the simulator draws is not made."""
    steps = generator.normal(0, [[0], [40], [40], [0.25], [30]], np.shape(shapes))
    moved = Ranges(*(shapes + steps * generator.choice([0.3, 1])))
    centres = np.c_[moved.north, moved.east]
    allowed = ((CENTRES_KM[0] < centres) & (centres < CENTRES_KM[1])).all(axis=1)
    allowed &= (RADII_KM[0] < moved.radius) & (moved.radius < RADII_KM[1])
    return Ranges(*np.where(allowed, moved, shapes))
