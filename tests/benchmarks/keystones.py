"""The figures in docs/keystones.md: python tests/benchmarks/keystones.py [simulated] [oregon]

SEEDS, as in "1 2 3", replaces the seeds that are kept for judging.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import numpy as np
import pandas as pd
from community_surveys import network_of, real_network, simulated
from keyed import insects_lost, with_specialists

from spipollnet.config.models import Recipe
from spipollnet.ecology.keystones.compute import find_key_plants
from spipollnet.ecology.keystones.robustness import insects_left, robustness
from spipollnet.fits.contract import DRAWS
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph

SEEDS = [int(seed) for seed in os.environ.get("SEEDS", "301 302 303 304 305").split()]


def answered(network, seed):
    graph = Graph.of(network, "community")
    fit = fit_model(graph, Recipe(model="community"), seed)
    tables = find_key_plants(fit, network, fit.network_draws(graph, DRAWS), None, seed)
    return tables, fit.reference_experience(graph)


def judged(scenario, has_specialists, seed):
    survey, random = simulated(scenario, seed), np.random.default_rng(seed)
    survey = with_specialists(survey, seed) if has_specialists else survey
    network = network_of(survey)
    tables, experience = answered(network, seed)
    truth = survey.truth_at(experience).loc[network.plants.index, network.insects.index]
    plants, lost = tables["keystones"].set_index("plant"), insects_lost(truth)
    plants["true"], counted = lost, insects_lost(network.labelled(network.counts))
    covered = plants["true"].between(plants["low"], plants["high"])
    areas, surveyed = tables["robustness"], truth.to_numpy()
    true_areas = np.array(
        [
            robustness(insects_left(random.binomial(row.effort, surveyed), row.removal, random))
            for row in areas.itertuples()
            for _ in range(40)
        ]
    ).reshape(len(areas), -1)
    return {
        "rank of the key plant": plants.index.get_loc(lost.idxmax()) + 1 if lost.any() else np.nan,
        "the same, by records": counted.rank(ascending=False)[lost.idxmax()],
        "it truly loses": lost.max(),
        "estimated": plants["insects_lost"][lost.idxmax()],
        "plants with a loss": (lost > 0).sum(),
        "of them, covered": covered[plants["true"] > 0].sum(),
        "of them, clear": plants["clear"][plants["true"] > 0].sum(),
        "plants with none": (lost == 0).sum(),
        "of these, clear": plants["clear"][plants["true"] == 0].sum(),
        "robustness covered": np.mean(
            (areas[["low"]].to_numpy() <= true_areas) & (true_areas <= areas[["high"]].to_numpy())
        ),
        "robustness error": (areas["robustness"] - true_areas.mean(axis=1)).mean(),
    }


def on_simulated():
    cases = [("turnover", True), ("specialists", True), ("turnover", False)]
    rows = {(*case, seed): judged(*case, seed) for case in cases for seed in SEEDS}
    print(pd.DataFrame(rows).T.round(3).to_string())


def on_oregon():
    tables = answered(real_network("oregon"), 0)[0]
    by_records = tables["main_plants"].query("observed_share > 0.5")
    for table in (tables["keystones"].head(10), by_records, tables["robustness"]):
        print(table.round(2).to_string())


if __name__ == "__main__":
    for name in sys.argv[1:] or ["simulated", "oregon"]:
        {"simulated": on_simulated, "oregon": on_oregon}[name]()
