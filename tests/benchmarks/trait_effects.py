"""The figures in docs/traits.md: python tests/benchmarks/trait_effects.py NAME [SEED...]"""

import argparse
from dataclasses import replace

import numpy as np
import pandas as pd
from community_real import held_observers, unseen_scores
from community_running import announce, show, timed_fit
from community_surveys import SHARED, SIZE, read_real
from scipy.special import logit

from spipollnet.arrays import interval_of, standardise
from spipollnet.config.inputs import DemoSettings
from spipollnet.ecology.traits.compute import NAMES, trait_effects
from spipollnet.ecology.trends.compute import trend_taxa
from spipollnet.ecology.trends.curves import Curves
from spipollnet.ecology.trends.statuses import trend_table
from spipollnet.fits.contract import DRAWS
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network, with_traits
from spipollnet.network.traits import read_traits
from spipollnet.simulation.traits import IDLE, INFORMATIVE, simulate_traits, true_effects

JUDGING_SEEDS = range(301, 306)
LOOKALIKES = {"insect": ("size", "loose"), "plant": ("depth", "height")}


def surveys(options):
    for seed in options.seeds:
        size = dict(zip(("sessions", "plants", "insects"), SIZE, strict=True))
        simulated = simulate_traits(DemoSettings(**size, seed=seed), options.scenario)
        survey = simulated.survey
        network = build_network(
            survey.sessions, survey.visits, climate=["tg"], categorical=["habitat"]
        )
        yield seed, simulated, network


def with_lookalike(traits, real, idle, generator):
    """An idle trait is correlated 0.6 with a real one, of which 70% is blank."""
    values = traits[real].to_numpy()
    lookalike = 0.6 * standardise(values) + 0.8 * traits[idle]
    gappy = np.where(generator.random(len(values)) < 0.7, np.nan, values)
    return traits.assign(**{real: gappy, idle: lookalike})


def effects(options):
    """Coverage of the effects, and calls of idle traits. With --gaps, that share is blank."""
    tables = []
    for seed, simulated, network in surveys(options):
        traits, generator = simulated.insect_traits, np.random.default_rng(seed)
        blank = generator.random(traits.shape) < options.gaps * (traits.columns != "family")
        given = {"insect": traits.mask(blank), "plant": simulated.plant_traits}
        if side := options.lookalike:
            given[side] = with_lookalike(given[side], *LOOKALIKES[side], generator)
        for side, each in given.items():
            network = with_traits(network, each, side)
        fit, _ = timed_fit(Graph.of(network, "community"), seed)
        table = trait_effects(fit, network).table
        tables.append(table.assign(true=true_effects(table, simulated, network), seed=seed))
    table = pd.concat(tables).dropna(subset="effect")
    table["covered"] = table["true"].between(table["low"], table["high"])
    table["z"] = (table["effect"] - table["true"]) / (table["high"] - table["low"]) * 3.92
    table["real"], table["idle"] = table["true"] != 0, table["trait"].isin(IDLE)
    summary = {"effects": ("z", "size"), "covered": ("covered", "mean"), "sd_of_z": ("z", "std")}
    summary |= {"called": ("clear", "mean"), "foreseen": ("foreseen", "sum")}
    table["foreseen"] = table["chance_wrong"] * table["clear"]
    for keys in (np.zeros(len(table)), ["idle", "real"], ["real", "kind"]):
        show(table.groupby(keys).agg(**summary))
    show(table[~table["real"] & (table["kind"] == "links")].groupby("trait").agg(**summary))
    show(table[table["idle"]].groupby("trait").agg(**summary))
    show(table[table["response"] == "height"].groupby("response").agg(**summary))
    show(table[table["real"]].groupby(NAMES)[["true", "effect", "covered", "clear"]].mean())


def links(options):
    """The error of the rarest third's links, as root mean squares, with each table of traits."""
    rows = {}
    for seed, simulated, network in surveys(options):
        rare = np.argsort(network.links.sum(axis=0), kind="stable")[: len(network.insects) // 3]
        traits = simulated.insect_traits
        tables = {
            "none": None,
            "family": traits[["family"]],
            "idle": traits[["family", *IDLE]],
            "informative": traits[["family", *INFORMATIVE]],
        }
        for name, table in tables.items():
            graph = Graph.of(with_traits(network, table, "insect"), "community")
            fit, seconds = timed_fit(graph, seed)
            truth = simulated.survey.truth_at(fit.reference_experience(graph))
            truth = truth.loc[network.plants.index, network.insects.index].to_numpy()[:, rare]
            found = fit.network(graph)[:, rare]
            low, high = interval_of(fit.network_draws(graph, 200)[:, :, rare])
            row = {
                "log_odds": np.sqrt(np.mean((logit(found) - logit(truth)) ** 2)),
                "chances": np.sqrt(np.mean((found - truth) ** 2)),
                "covered": np.mean((low <= truth) & (truth <= high)),
                "seconds": seconds,
            }
            rows[name, seed] = announce(row, name, seed)
    means = pd.DataFrame(rows).T.groupby(level=0, sort=False).mean()
    show(means.join((means / means.loc["none"]).add_suffix("_over_none")))
    show(means / means.loc["family"])


def families(options):
    """Families' trends against their insects' true ones, weighted by records."""
    tables = []
    for seed, simulated, network in surveys(options):
        family = simulated.insect_traits["family"][network.insects.index]
        network = replace(network, insect_families=family)
        network = with_traits(network, family.to_frame() if options.table else None, "insect")
        fit, _ = timed_fit(Graph.of(network, "community"), seed)
        taxa, members = trend_taxa(network, np.full(len(family), ""))
        table = trend_table(taxa, Curves.of(fit.joint_draws(network, DRAWS), members))
        weights = members.T * network.links.sum(axis=0)
        true = weights @ simulated.survey.effects["trend"][family.index] / weights.sum(axis=1)
        tables.append(table.assign(true=true).dropna(subset="slope"))
    table = pd.concat(tables)
    table["covered"] = table["true"].between(table["low"], table["high"])
    table["called"] = table["status"].isin(["increasing", "declining"])
    table["wrong_sign"] = table["called"] & (table["true"] * table["slope"] < 0)
    show(table.groupby("rank")[["covered", "called", "wrong_sign"]].agg(["sum", "size"]))


def oregon(options):
    """What the bees' traits go with, and the log loss on a fifth of the observers."""
    survey = read_real("oregon")
    table = read_traits(SHARED / "traits/oregon_bees.csv", "insect").table
    plain = build_network(survey.sessions, survey.visits)
    network = with_traits(plain, table, "insect")
    fit, seconds = timed_fit(Graph.of(network, "community"), 0)
    print(*network.insect_traits.notes, f"{seconds:.0f} s", sep="\n")
    show(trait_effects(fit, network, survey.sightings).table)
    networks = {"none": plain, "traits": network}
    rows = {}
    for split in range(3):
        held = held_observers(plain, options.seeds[0], split)
        for name, each in networks.items():
            rows[name, split] = announce(unseen_scores(each, held, "community", 0), name, split)
    means = pd.DataFrame(rows).T.groupby(level=0, sort=False).mean()
    show(means.join((means / means.loc["none"]).add_suffix("_over_none")))


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (effects, links, families, oregon)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=benchmarks)
    parser.add_argument("seeds", type=int, nargs="*", default=JUDGING_SEEDS)
    parser.add_argument("--scenario", choices=["turnover", "specialists"], default="turnover")
    parser.add_argument("--gaps", type=float, default=0.0)
    parser.add_argument("--lookalike", choices=LOOKALIKES)
    parser.add_argument("--table", action="store_true", help="for families: give a table of them")
    arguments = parser.parse_args()
    benchmarks[arguments.name](arguments)
