"""The figures in docs/change.md: python tests/benchmarks/change.py NAME [SEED...]

The names are those of BENCHMARKS. BENCHMARK_CACHE names a folder that keeps the fits between runs.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from spipollnet.arrays import Z_95
from spipollnet.config import Config
from spipollnet.config.inputs import DemoSettings, SurveySettings
from spipollnet.ecology.comparisons import Comparer
from spipollnet.ecology.groupings import by_column, by_period
from spipollnet.ecology.trends import estimate_trends
from spipollnet.fits.checkpoints import load_fit, save_fit
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network
from spipollnet.seeds import generator_for
from spipollnet.simulation.monitoring import PERIODS, simulate_monitoring
from spipollnet.survey.reading import read_survey

JUDGING_SEEDS = (101, 102, 103, 104, 105)
"""Not for tuning."""
SCENARIOS = ("turnover", "specialists")
FOR_TRENDS = {"sessions": 8000, "plants": 30, "insects": 150}
FOR_COMPARISONS = {"sessions": 6000, "plants": 25, "insects": 60}
FEWEST_RECORDS = SurveySettings().min_sessions_per_insect
OREGON = Path(__file__).parents[3] / "shared" / "data" / "oregon" / "visits.csv.gz"


def fitted(network, name):
    path = "BENCHMARK_CACHE" in os.environ and Path(os.environ["BENCHMARK_CACHE"], f"{name}.npz")
    if path and path.exists():
        return load_fit(path, network)
    fit = fit_model(Graph.of(network, "community"), Config().recipe("community"), 0)
    if path:
        save_fit(fit, network, path)
    return fit


def simulated(size, scenario, situation, seed):
    """Rare insects are left out, as in a run."""
    survey = simulate_monitoring(DemoSettings(**size, seed=seed), scenario, situation)
    visits = survey.visits[
        survey.visits.groupby("insect")["insect"].transform("size") >= FEWEST_RECORDS
    ]
    network = build_network(survey.sessions, visits, climate=["tg"], categorical=["habitat"])
    return survey, network, fitted(network, f"{size['insects']}_{scenario}_{situation}_{seed}")


def regression_on_year(network):
    """Each insect's slope and interval, by a logistic regression on the year and nothing else."""
    year = network.sessions["date"].dt.year
    design = np.column_stack([np.ones(len(year)), year - year.mean()])
    rows = []
    for seen in network.links.T.toarray():
        coefficients = np.array([logit(seen.mean()), 0])
        for _ in range(12):
            chance = expit(design @ coefficients)
            covariance = np.linalg.inv(design.T * (chance * (1 - chance)) @ design)
            coefficients += covariance @ design.T @ (seen - chance)
        rows.append(coefficients[1] + Z_95 * np.sqrt(covariance[1, 1]) * np.array([-1, 1]))
    table = pd.DataFrame(rows, network.insects.index, ["low", "high"])
    calls = [table["low"] > 0, table["high"] < 0]
    return table.assign(status=np.select(calls, ["increasing", "declining"], "uncertain"))


def scored(table, truth):
    call = table["status"].map({"increasing": 1, "declining": -1}).fillna(0)
    strong, given = truth.abs() >= 0.04, table["low"].notna()
    return {
        "false": (call[truth == 0] != 0).mean(),
        "found": (call == np.sign(truth))[strong].mean(),
        "covered": truth.between(table["low"], table["high"])[given].mean(),
        "false_calls": (call[truth == 0] != 0).sum(),
        "strong_called_stable": (table["status"][strong] == "stable").mean(),
    }


def trend_scores(scenario, situation, seed):
    survey, network, fit = simulated(FOR_TRENDS, scenario, situation, seed)
    slopes = estimate_trends(fit, network, survey.visits.assign(validations=3, fate="kept")).slopes
    table = slopes[slopes["rank"] == "insect"].set_index("taxon")
    truth, plain = survey.effects["trend"][table.index], regression_on_year(network)
    return (
        scored(table, truth)
        | {f"plain_{name}": value for name, value in scored(plain, truth).items()}
        | {"assessed": table["low"].notna().sum(), "median_records": table["records"].median()}
    )


def comparison_scores(scenario, situation, seed):
    size = FOR_TRENDS if situation == "trends" else FOR_COMPARISONS
    survey, network, fit = simulated(size, scenario, situation, seed)
    comparer = Comparer(fit, network, Config().ecology, generator_for(seed, "comparisons"))
    groupings = {"period": by_period(network, PERIODS), "habitat": by_column(network, "habitat")}
    wanted = {"trends": ["habitat"], "rewired": ["period"]}.get(situation, groupings)
    row = {}
    for by in wanted:
        comparisons = comparer.compare(groupings[by])[0]
        indices, links, insects = (
            pd.concat([getattr(each, part) for each in comparisons])
            for part in ("indices", "links", "insects")
        )
        row[f"{by}_indices_differ"] = ((indices["low"] > 0) | (indices["high"] < 0)).mean()
        row[f"{by}_links_changed"] = links["changed"].mean()
        row[f"{by}_insects_changed"] = insects["changed"].mean()
        row[f"{by}_links_rewired"] = links["rewired"].sum()
    if situation == "trends":
        (town,) = (c for c in comparisons if (c.first, c.second) == ("farmland", "town"))
        called = town.insects[town.insects["changed"]].set_index("insect")["ratio"]
        right = np.sign(np.log(called)) == np.sign(survey.effects["town"][called.index])
        connectance = town.indices.set_index("index").loc["connectance"]
        row |= {"town_insects": len(called), "town_right_sign": right.mean()}
        row["town_connectance_lower"] = float(connectance["high"] < 0)
    if situation == "rewired":
        called = links[links["rewired"].fillna(False)].set_index(["plant", "insect"])
        truth = survey.rewiring.stack()[called.index]
        row["rewired_rightly"] = (np.sign(np.log(called["rewiring_ratio"])) == np.sign(truth)).sum()
        row["rewiring_found"] = float(row["rewired_rightly"] > 0)
    return row


def tabulate(scores, situations, seeds):
    rows = {}
    for situation in situations:
        for scenario in SCENARIOS:
            for seed in seeds:
                rows[situation, scenario, seed] = row = scores(scenario, situation, seed)
                print(situation, scenario, seed, *(f"{v:.3g}" for v in row.values()), flush=True)
    means = pd.DataFrame(rows).T.groupby(level=[0, 1], sort=False).mean()
    print(means.T.round(3).to_string())


def oregon(_):
    settings = SurveySettings(min_sessions_per_plant=20, min_sessions_per_insect=20)
    survey = read_survey([OREGON], settings)
    network = build_network(survey.sessions, survey.visits)
    fit = fitted(network, "oregon")
    for name, sightings in (
        ("As it runs", survey.sightings),
        ("Blind to records left at genus", survey.sightings.query("insect.str.contains(' ')")),
    ):
        if name != "As it runs":
            genera = survey.sightings.query("not insect.str.contains(' ')").drop_duplicates(
                "insect"
            )
            sightings = pd.concat([sightings, genera])
        table = estimate_trends(fit, network, sightings).slopes.query("rank == 'insect'")
        print(name, table["status"].value_counts().to_dict())
        print(table.query("status == 'declining'")[["taxon", "slope"]].to_string())


BIASES = ("falling_effort", "growing_skill", "richer_places")
BENCHMARKS = {
    "trends": lambda seeds: tabulate(trend_scores, ["trends"], seeds),
    "biases": lambda seeds: tabulate(trend_scores, BIASES, seeds),
    "comparisons": lambda seeds: tabulate(comparison_scores, ["still", "rewired", "trends"], seeds),
    "oregon": oregon,
}

if __name__ == "__main__":
    BENCHMARKS[sys.argv[1]](tuple(map(int, sys.argv[2:])) or JUDGING_SEEDS)
