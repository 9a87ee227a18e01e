"""The figures in docs/change.md: python tests/benchmarks/change.py NAME [SEED...]

The names are those of BENCHMARKS. BENCHMARK_CACHE names a folder that keeps the fits between runs.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from community_surveys import FIELD_JUDGING_SEEDS, FIELD_SCENARIOS, network_of, read_real
from community_surveys import simulated as simulated_scenario
from monitoring import PERIODS, YEARS, simulate_monitoring
from scipy.special import expit, logit, ndtr

from spipollnet.arrays import Z_95
from spipollnet.config import Config
from spipollnet.config.inputs import DemoSettings, SurveySettings
from spipollnet.ecology.common.identification import dated
from spipollnet.ecology.comparisons.comparing import Comparer
from spipollnet.ecology.comparisons.groupings import by_column, by_period
from spipollnet.ecology.seasons.flight import flight_seasons
from spipollnet.ecology.trends.compute import estimate_trends
from spipollnet.fits.checkpoints import load_fit, save_fit
from spipollnet.fits.contract import DRAWS
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network
from spipollnet.seeds import generator_for
from spipollnet.simulation.changing import OWN_YEARS
from spipollnet.survey.reading import read_survey

JUDGING_SEEDS = (101, 102, 103, 104, 105)
"""Not for tuning."""
SCENARIOS = ("turnover", "specialists")
FOR_TRENDS = {"sessions": 8000, "plants": 30, "insects": 150}
FOR_COMPARISONS = {"sessions": 6000, "plants": 25, "insects": 60}
CHANGES = ("increasing", "declining")
STRONG, COMMON = 0.04, 200
"""Log odds a year, and records."""
COMMONEST = 80
"""Of EuPPollNet's insects, as a fit of all takes minutes."""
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


def ceiling(network, truth):
    """The share of strong trends that a 5% test could find if all other effects were known.

    Each record then gives at most (year − mean)² of information, and good and bad years remain.
    """
    year = network.sessions["date"].dt.year.to_numpy()
    information = network.links.T @ (year - year.mean()) ** 2
    error = np.sqrt(1 / information + OWN_YEARS**2 / (len(YEARS) * np.var(YEARS)))
    return ndtr(truth.abs() / error - Z_95)[truth.abs() >= STRONG].mean()


def scored(table, truth, records):
    call = table["status"].map({"increasing": 1, "declining": -1}).fillna(0)
    strong, given = truth.abs() >= STRONG, table["low"].notna()
    return {
        "false": (call[truth == 0] != 0).mean(),
        "found": (call == np.sign(truth))[strong].mean(),
        "found_if_common": (call == np.sign(truth))[strong & (records >= COMMON)].mean(),
        "covered": truth.between(table["low"], table["high"])[given].mean(),
        "right_calls": (call * truth > 0).sum(),
        "wrong_calls": ((call != 0) & (call * truth <= 0)).sum(),
        "shared": table["status"].str.startswith("shared").sum(),
        "strong_called_stable": (table["status"][strong] == "stable").mean(),
    }


def insect_trends(fit, network, visits):
    trends = estimate_trends(fit, network, visits.assign(validations=3, fate="kept"))["trends"]
    return trends[trends["rank"] == "insect"].set_index("taxon")


def calls(seeds):
    """Right and wrong calls in each scenario that has years, summed over the seeds."""
    rows, signs = [], []
    for scenario in (*SCENARIOS, *FIELD_SCENARIOS):
        is_judged = scenario in FIELD_SCENARIOS and seeds == JUDGING_SEEDS
        for seed in FIELD_JUDGING_SEEDS if is_judged else seeds:
            survey = simulated_scenario(scenario, seed)
            network = network_of(survey)
            table = insect_trends(fitted(network, f"{scenario}_{seed}"), network, survey.visits)
            truth = survey.effects["trend"][table.index]
            row = scored(table, truth, table["records"])
            signs.append(table[["chance_wrong"]].assign(right=table["slope"] * truth > 0))
            foreseen = table["chance_wrong"][table["status"].isin(CHANGES)].sum()
            rows.append(row | {"scenario": scenario, "foreseen_wrong": foreseen})
    columns = ["right_calls", "wrong_calls", "foreseen_wrong", "shared"]
    sums = pd.DataFrame(rows).groupby("scenario", sort=False)[columns].sum()
    print(pd.concat([sums, sums.sum().to_frame("all").T]).round(1).to_string())
    right = pd.concat(signs).dropna().sort_values("chance_wrong")["right"].cumsum().to_numpy()
    best = right[right >= 0.9 * np.arange(1, len(right) + 1)].max()
    print(f"With hindsight, a cut on chance_wrong alone finds {best} with at most 10% wrong.")


def trend_scores(scenario, situation, seed):
    survey, network, fit = simulated(FOR_TRENDS, scenario, situation, seed)
    table = insect_trends(fit, network, survey.visits)
    truth, plain = survey.effects["trend"][table.index], regression_on_year(network)
    records = table["records"]
    return (
        scored(table, truth, records)
        | {f"plain_{name}": value for name, value in scored(plain, truth, records).items()}
        | {"foreseen_wrong": table["chance_wrong"][table["status"].isin(CHANGES)].sum()}
        | {"ceiling": ceiling(network, truth)}
        | {"assessed": table["low"].notna().sum(), "median_records": table["records"].median()}
    )


def comparison_scores(scenario, situation, seed, small=False):
    size = FOR_COMPARISONS if small else FOR_TRENDS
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
        row[f"{by}_indices_differ"] = indices["changed"].mean()
        row[f"{by}_links_changed"] = links["changed"].mean()
        row[f"{by}_insects_changed"] = insects["changed"].mean()
        chances = [each.turnover["chance_rewired"].iloc[0] for each in comparisons]
        row[f"{by}_chance_rewired"] = np.mean(chances)
        row[f"{by}_rewiring_found"] = np.mean(np.array(chances) >= 0.95)
        row[f"{by}_links_rewired"] = links["rewired"].sum()
    if situation == "trends":
        (town,) = (c for c in comparisons if (c.first, c.second) == ("farmland", "town"))
        called = town.insects[town.insects["changed"]].set_index("insect")["ratio"]
        right = np.sign(np.log(called)) == np.sign(survey.effects["town"][called.index])
        connectance = town.indices.set_index("index").loc["connectance"]
        row |= {"town_insects": len(called), "town_right_sign": right.mean()}
        row["town_connectance_lower"] = float(connectance["changed"] and connectance["high"] < 0)
    if situation == "rewired":
        called = links[links["rewired"].fillna(False)].set_index(["plant", "insect"])
        truth = survey.rewiring.stack()[called.index]
        row["rewired_rightly"] = (np.sign(np.log(called["rewiring_ratio"])) == np.sign(truth)).sum()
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
    """The second row shows what the guard prevents, by hiding the records that wait at genus."""
    settings = SurveySettings(min_sessions_per_plant=20, min_sessions_per_insect=20)
    survey = read_survey([OREGON], settings)
    network = build_network(survey.sessions, survey.visits)
    fit, sightings = fitted(network, "oregon"), survey.sightings
    of_species = sightings["insect"].str.contains(" ")
    blind = pd.concat([sightings[of_species], sightings[~of_species].drop_duplicates("insect")])
    records = dated(sightings.assign(of_species=of_species), network)
    named = records.groupby([records["insect"].str.split().str[0], "year"])["of_species"].mean()
    for name, known in (("As it runs", sightings), ("Without the guard", blind)):
        table = estimate_trends(fit, network, known)["trends"].query("rank == 'insect'")
        print(name, table["status"].value_counts().to_dict())
        for row in table.query("status == 'declining'").itertuples():
            shares = named[row.taxon.split()[0]].round(2).tolist()
            print(f"  {row.taxon}: {row.slope:.2f}; its genus named to species, by year: {shares}")


def real_surveys():
    """Each with the column whose values are dealt whole."""
    for name, source in (("oregon", "observer"), ("euppollnet", "project")):
        survey = read_real(name)
        sessions, visits = survey.sessions, survey.visits
        if name == "euppollnet":
            visits = visits[
                visits["insect"].isin(visits["insect"].value_counts().index[:COMMONEST])
            ]
            sessions = sessions[sessions["session"].isin(visits["session"])]
        yield name, source, sessions, visits, survey.sightings


def dealt(seeds):
    """Insects that differ between two groups to which whole sources were dealt at random."""
    for name, source, sessions, visits, _ in real_surveys():
        codes, names = pd.factorize(sessions[source])
        for seed in seeds:
            generator = generator_for(seed, "dealing")
            hands = np.array(["a", "b"])[generator.permutation(len(names)) % 2]
            network = build_network(
                sessions.assign(hand=hands[codes]), visits, categorical=["hand"]
            )
            fit = fitted(network, f"{name}_dealt_{seed}")
            comparer = Comparer(fit, network, Config().ecology, generator)
            (found,), _ = comparer.compare(by_column(network, "hand"))
            parts = {
                part: getattr(found, part)["changed"] for part in ("insects", "indices", "links")
            }
            counts = (f"{each.sum()} of {len(each)} {part}" for part, each in parts.items())
            print(
                name, seed, *counts, f"{found.links['rewired'].sum()} rewired", sep="; ", flush=True
            )


def real(_):
    """Whether seasons hold their records, and trends have the sign of their curves."""
    for name, _, sessions, visits, sightings in real_surveys():
        network = build_network(sessions, visits)
        fit = fitted(network, name)
        inside = flight_seasons(fit.joint_draws(network, DRAWS))["records_inside"]
        print(name, f"seasons: {inside.count()} of {len(inside)}, holding", end=" ")
        print(f"{inside.min():.0%} at least, and a median of {inside.median():.0%}")
        answer = estimate_trends(fit, network, sightings)
        trends = answer["trends"].set_index(["taxon", "rank"]).dropna(subset="slope")
        curves = answer["yearly"].pivot(index="year", columns=["taxon", "rank"], values="value")
        agree = np.polyfit(curves.index, curves[trends.index], 1)[0] * trends["slope"] > 0
        print(agree.groupby(trends["status"]).agg(trends="size", with_the_curves_sign="sum"))


BIASES = ("falling_effort", "growing_skill", "richer_places")
BENCHMARKS = {
    "trends": lambda seeds: tabulate(trend_scores, ["trends"], seeds),
    "biases": lambda seeds: tabulate(trend_scores, BIASES, seeds),
    "comparisons": lambda seeds: tabulate(comparison_scores, ["rewired", "trends"], seeds),
    "small": lambda seeds: tabulate(
        partial(comparison_scores, small=True), ["still", "rewired"], seeds
    ),
    "calls": calls,
    "dealt": dealt,
    "real": real,
    "oregon": oregon,
}

if __name__ == "__main__":
    BENCHMARKS[sys.argv[1]](tuple(map(int, sys.argv[2:])) or JUDGING_SEEDS)
