"""The figures in docs/maps.md: python tests/benchmarks/maps.py NAME... [--tuning]

maps     the maps against the truth of the scenario `ranges`
ceiling  the same for the best maps that any method could draw from those records
plans    500 sessions placed by next_sessions.csv, against 500 placed as the survey's were
trees    boosted trees on the held-out blocks of `community.py blocks`
"""

import os

os.environ.update({f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")})

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd
from community_real import held_blocks, prediction_scores
from community_running import announce, show, timed_fit
from community_surveys import JUDGING_SEEDS, TUNING_SEEDS, network_of, real_network, simulated
from maps_ceiling import best_maps
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier

from spipollnet.ecology.maps.compute import estimate_cells
from spipollnet.ecology.maps.grid import grid_of
from spipollnet.ecology.maps.surroundings import moved_sessions
from spipollnet.ecology.next_sessions.aims import choose_aims
from spipollnet.ecology.next_sessions.candidates import candidate_sessions
from spipollnet.ecology.next_sessions.compute import plan_sessions
from spipollnet.ecology.trends.compute import estimate_trends
from spipollnet.fits.contract import DRAWS
from spipollnet.fits.graph import Graph
from spipollnet.fits.reference import shared_reference
from spipollnet.network.building import build_network
from spipollnet.seeds import generator_for
from spipollnet.simulation.weather import LAST_YEAR, temperature_of

SEEDS = range(301, 306)
DRAWS_OF_VARIANCE = 1000
ABSENCES_KEPT, TREES = 0.1, 600


def fitted(network, seed):
    graph = Graph.of(network, "community")
    return graph, timed_fit(graph, seed)[0]


def mapped_survey(seed, options):
    """With the sessions of the map, and the truth as cells × insects."""
    survey = simulated("ranges", seed, (options.sessions, 40, 80))
    network = network_of(survey)
    sessions = moved_sessions(network, grid_of(network))
    sessions["tg"] = temperature_of(sessions, survey.world.weather)
    reference = shared_reference(network.experience, network.sessions["observer"].to_numpy())
    truth = survey.world.chances(sessions.assign(log10_participations=reference))
    truth = truth[network.insects.index].groupby(sessions["map_cell"]).mean()
    return survey, network, sessions, truth


def score_maps(seed, options):
    _, network, sessions, truth = mapped_survey(seed, options)
    mean, low, high = estimate_cells(fitted(network, seed)[1].joint_draws(network, DRAWS), sessions)
    truth = np.c_[truth, truth.sum(axis=1)]
    correlations = pd.DataFrame(mean).corrwith(pd.DataFrame(truth)).to_numpy()
    covered, records = (low <= truth) & (truth <= high), network.links.sum(axis=0)
    commoner = np.flatnonzero(records >= np.median(records))
    marked = np.divide(*np.quantile(truth[:, commoner], [0.95, 0.05], axis=0)) > 5
    pooled = np.corrcoef(mean[:, commoner].ravel(), truth[:, commoner].ravel())[0, 1]
    return {
        "cells": len(mean),
        "mean correlation": correlations[commoner].mean(),
        "median correlation": np.median(correlations[commoner]),
        "pooled correlation": pooled,
        "share with a marked pattern": marked.mean(),
        "correlation of those": correlations[commoner][marked].mean(),
        "correlation of the others": correlations[commoner][~marked].mean(),
        "covered": covered[:, :-1].mean(),
        "covered, commoner half": covered[:, commoner].mean(),
        "correlation of the sum": correlations[-1],
        "covered, the sum": covered[:, -1].mean(),
    }


def score_ceiling(seed, options):
    survey, network, sessions, truth = mapped_survey(seed, options)
    records = pd.DataFrame(network.links.toarray(), network.sessions["session"], truth.columns)
    records = records.loc[:, records.sum() >= records.sum().median()]
    best = best_maps(survey, records, sessions, generator_for(seed, "ceiling"))
    correlations = pd.DataFrame(best, columns=records.columns).corrwith(truth[records.columns])
    return {
        "mean correlation": correlations.mean(),
        "as its posterior expects": best.std(axis=0).mean(),
        "median correlation": correlations.median(),
    }


def score_plans(seed, options):
    """The simulator's last year is kept back, and is the next year of both kinds of session."""
    survey, generator = simulated("ranges", seed), generator_for(seed, "next sessions")
    past = survey.sessions[survey.sessions["date"].dt.year < LAST_YEAR]
    network = build_network(past, survey.visits, climate=["tg"], categorical=["habitat"])
    graph, fit = fitted(network, seed)
    draws, links = fit.joint_draws(network, DRAWS), fit.network_draws(graph, DRAWS)
    trends = estimate_trends(fit, network, survey.visits.assign(validations=3, fate="kept"))[
        "trends"
    ]
    steps = plan_sessions(draws, links, trends)["next_sessions"]
    aims = choose_aims(network, links, trends, candidate_sessions(network, LAST_YEAR)["plant"])
    is_link = aims.plant >= 0

    def variances(network, graph, fit):
        """The links are those of the first survey's sessions, whatever was added."""
        drawn = replace(fit.joint_draws(network, DRAWS_OF_VARIANCE), experience=draws.experience)
        chances = drawn.chances(past, draws.network.plant_of_session)
        of_links = logit(chances[:, aims.plant, aims.insect]).var(axis=0)
        of_trends = fit.trend_draws(graph, DRAWS_OF_VARIANCE).var(axis=0)[aims.insect]
        return np.where(is_link, of_links, of_trends)

    planned = steps.loc[steps.index.repeat(steps["sessions"])].reset_index(drop=True)
    for axis, limits in past[["latitude", "longitude"]].agg(["min", "max"]).items():
        within = planned["degrees"] * generator.uniform(-0.5, 0.5, len(planned))
        planned[axis] = (planned[axis] + within).clip(*limits)
    usual = past.sample(len(planned), random_state=generator).reset_index(drop=True)
    usual["month"] = usual["date"].dt.month
    before, row = variances(network, graph, fit), {"promised": steps["gain"].sum()}
    for name, placed in {"planned": planned, "usual": usual}.items():
        new = by_newcomers(placed, past, draws.experience, survey.world, generator)
        session, insect = np.nonzero(survey.world.records(new, generator)[network.insects.index])
        visits = (
            network.insects.iloc[insect].reset_index().assign(session=new["session"][session].array)
        )
        both = pd.concat([past, new]), pd.concat([survey.visits, visits])
        grown = build_network(*both, climate=["tg"], categorical=["habitat"])
        # An insect that is first recorded in the last year would shift the columns.
        assert grown.insects.index.equals(network.insects.index)
        fall = 1 - variances(grown, *fitted(grown, seed)) / before
        row |= {name: fall @ aims.weight}
        row |= {f"{name} links": fall[is_link].mean(), f"{name} trends": fall[~is_link].mean()}
    return row


def by_newcomers(placed, past, experience, world, generator):
    """Each by a new observer at a new site, on any day of its month."""
    count, day = len(placed), generator.integers(1, 29, len(placed))
    new = placed[["plant", "latitude", "longitude"]].assign(
        session=[f"new {k}" for k in range(count)],
        date=pd.to_datetime({"year": LAST_YEAR, "month": placed["month"], "day": day}),
        observer=past["observer"].max() + 1 + np.arange(count),
        site=past["site"].max() + 1 + np.arange(count),
        habitat=generator.choice(past["habitat"], count),
        participations=round(10**experience),
        log10_participations=experience,
    )
    new = new.join(past.groupby("plant")["plant_order"].first(), on="plant")
    return new.assign(tg=temperature_of(new, world.weather))


def score_trees(split, options):
    """One model of all cells, with the insect as a category.

    It sees every record and a tenth of the absences, which its log odds then allow for. The plant
    enters as the pair's rate in other blocks: as a further category it made the trees worse.
    """
    network = real_network("oregon")
    held = held_blocks(network, (TUNING_SEEDS if options.tuning else JUDGING_SEEDS)[0], split)
    sessions, links, plant = network.sessions, network.links.toarray(), network.plant_of_session
    dates, generator = sessions["date"].dt, generator_for(split, "trees")
    own = [sessions["latitude"], sessions["longitude"], dates.day_of_year, dates.year]
    own = np.column_stack([*own, network.experience])
    # Rates come from other blocks, as they must for the held-out ones.
    fold = np.where(held, 5, network.squares(0.5) % 5)
    rates, overall = np.empty(links.shape, np.float32), links[~held].mean(axis=0)
    for k in range(6):
        others = network.take(np.flatnonzero(~held & (fold != k)))
        shrunk = (others.counts + 30 * overall) / (others.sessions_per_plant[:, None] + 30)
        rates[fold == k] = shrunk[plant[fold == k]]

    def cells(session, insect):
        return np.c_[insect, own[session], overall[insect], rates[session, insect]]

    sampled = (links > 0) | (generator.random(links.shape) < ABSENCES_KEPT)
    training = np.nonzero(sampled & ~held[:, None])
    start = time.process_time()
    trees = HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=TREES,
        max_leaf_nodes=63,
        min_samples_leaf=50,
        l2_regularization=10,
        max_features=0.5,
        categorical_features=[0],
        early_stopping=False,
        random_state=0,
    )
    trees.fit(cells(*training), links[training])
    unseen = cells(*np.nonzero(np.broadcast_to(held[:, None], links.shape)))
    losses = {}
    for count, odds in enumerate(trees.staged_decision_function(unseen), start=1):
        if count % 100 == 0:
            chances = expit(odds + np.log(ABSENCES_KEPT)).reshape(held.sum(), -1)
            losses[f"{count} trees"] = prediction_scores(chances, network.links[held])["log_loss"]
    return losses | {"seconds": time.process_time() - start}


BENCHMARKS = {
    "maps": score_maps,
    "ceiling": score_ceiling,
    "plans": score_plans,
    "trees": score_trees,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="+", choices=BENCHMARKS, metavar="NAME")
    parser.add_argument("--tuning", action="store_true", help="use the seeds that do not judge")
    parser.add_argument("--seeds", nargs="+", type=int, help="or splits, in place of the usual")
    parser.add_argument("--sessions", type=int, default=4000, help="for maps and ceiling")
    options = parser.parse_args()
    for name in options.names:
        seeds = range(2) if name == "trees" else TUNING_SEEDS if options.tuning else SEEDS
        rows = {s: announce(BENCHMARKS[name](s, options), name, s) for s in options.seeds or seeds}
        table = pd.DataFrame(rows)
        table["mean"] = table.mean(axis=1)
        if name == "plans":
            table.loc["ratio"] = table.loc["planned"] / table.loc["usual"]
        show(table)
