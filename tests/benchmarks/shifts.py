"""The figures in docs/shifts.md: python tests/benchmarks/shifts.py NAME [SEED...]

The names are those of BENCHMARKS. BENCHMARK_CACHE names a folder that keeps the fits between runs.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

import sys
import time
from unittest.mock import patch

import numpy as np
import pandas as pd
from change import FEWEST_RECORDS, fitted, insect_trends, scored
from community_surveys import network_of, read_real, simulated
from scipy.stats import linregress

from spipollnet.config.inputs import DemoSettings
from spipollnet.ecology.common.mix import evenly_spread
from spipollnet.ecology.shifts.compute import estimate_shifts
from spipollnet.ecology.shifts.question import SHIFTS
from spipollnet.ecology.trends.compute import estimate_trends
from spipollnet.fits.community.terms.shifts import SeasonByYear
from spipollnet.fits.contract import DRAWS
from spipollnet.network.building import build_network
from spipollnet.simulation.shifting import simulate_shifts

JUDGING_SEEDS = (301, 302, 303, 304, 305)
"""Not for tuning."""
SIZE = {"sessions": 6000, "plants": 25, "insects": 60}
LARGE = {"sessions": 20_000, "plants": 20, "insects": 40}
BOTH = {"insects_shift": True, "observers_shift": True}
SITUATIONS = {
    "shifts": BOTH,
    "large": BOTH,
    "short": BOTH,
    "calendar": {"insects_shift": False, "observers_shift": True},
    "hard": {
        "insects_shift": False,
        "observers_shift": True,
        "late_ones_decline": True,
        "empty_share": 0.25,
    },
}
SHORT = 5
"""Years."""
STRONG, COMMON = 10, 200
"""Days a decade, and records."""
SIGNS = {"earlier": -1, "later": 1}


def sightings_of(visits):
    return visits.assign(validations=3, fate="kept")


def shifting(situation, seed):
    """Rare insects are left out, as in a run."""
    size = LARGE if situation == "large" else SIZE
    survey = simulate_shifts(DemoSettings(**size, seed=seed), **SITUATIONS[situation])
    sessions, year = survey.sessions, survey.sessions["date"].dt.year
    sessions = sessions[year > year.max() - SHORT] if situation == "short" else sessions
    visits = survey.visits[survey.visits["session"].isin(sessions["session"])]
    visits = visits[visits.groupby("insect")["insect"].transform("size") >= FEWEST_RECORDS]
    return survey, build_network(sessions, visits, categorical=["habitat"])


def dates_on_years(network):
    """Each insect's least-squares slope of its records' days on their years, and its error."""
    day, year = network.sessions["date"].dt.day_of_year.to_numpy(), network.year_of_session
    lines = {
        insect: linregress(year[seen] / 10, day[seen])
        for insect, seen in zip(network.insects.index, network.links.T.toarray() > 0, strict=True)
        if np.ptp(year[seen])
    }
    rows = [(line.slope, line.stderr) for line in lines.values()]
    return pd.DataFrame(rows, list(lines), ["plain", "plain_error"])


def judged_shifts(situation, seed):
    survey, network = shifting(situation, seed)
    draws = fitted(network, f"{situation}_{seed}").joint_draws(network, DRAWS)
    table = estimate_shifts(draws, sightings_of(survey.visits))["season_shifts"]
    table = table.join(survey.truth["days_per_decade"].rename("truth"), on="taxon")
    given = table[table["rank"].eq("insect") & table["low"].notna()]
    of_groups = given.groupby("order")["truth"].mean().to_dict() | {"": given["truth"].mean()}
    table["truth"] = table["truth"].fillna(table["order"].map(of_groups))
    return table.join(dates_on_years(network), on="taxon")


def shift_scores(table):
    given = table.dropna(subset="low")
    truth, call = given["truth"], given["status"].map(SIGNS).fillna(0)
    found, strong = call * truth > 0, truth.abs() >= STRONG
    common = strong & (given["records"] >= COMMON)
    plain_call = given["plain"].abs() > 1.96 * given["plain_error"]
    return {
        "assessed": f"{len(given)} of {len(table)}",
        "covered": f"{truth.between(given['low'], given['high']).mean():.1%}",
        "median_margin": f"{((given['high'] - given['low']) / 2).median():.1f}",
        "still_but_called": f"{(call[truth == 0] != 0).sum()} of {(truth == 0).sum()}",
        "by_plain_regression": plain_call[truth == 0].sum(),
        "found": f"{found.sum()} of {(truth != 0).sum()}",
        "strong_found": f"{found[strong].sum()} of {strong.sum()}",
        "strong_and_common_found": f"{found[common].sum()} of {common.sum()}",
        "wrong_sign": (call * truth < 0).sum(),
        "mean": f"{given['days_per_decade'].mean():.1f} for {truth.mean():.1f}",
    }


def shifts(seeds):
    for situation in SITUATIONS:
        table = pd.concat([judged_shifts(situation, seed) for seed in seeds], ignore_index=True)
        scores = {rank: shift_scores(rows) for rank, rows in table.groupby("rank")}
        print(situation, pd.DataFrame(scores).to_string(), sep="\n", flush=True)


def trends(seeds):
    """What the term costs the trends and the fit: the same surveys with it and without."""
    rows = {}
    for seed in seeds:
        still, (moving, of_moving) = simulated("turnover", seed), shifting("shifts", seed)
        for name, network, visits, truth in (
            ("turnover", network_of(still), still.visits, still.effects["trend"]),
            ("shifts", of_moving, moving.visits, moving.truth["trend"]),
        ):
            for suffix, learn in (("", SeasonByYear.learn), ("_without", lambda _: [])):
                with patch.object(SeasonByYear, "learn", learn):
                    fit = fitted(network, f"{name}_{seed}{suffix}")
                table = insect_trends(fit, network, visits)
                rows[name + suffix, seed] = scored(table, truth[table.index], table["records"]) | {
                    "error": np.sqrt(((table["slope"] - truth) ** 2).mean()),
                    "rounds": len(fit.posterior.history),
                    "columns": fit.posterior.layout.width,
                }
    print(pd.DataFrame(rows).T.groupby(level=0).mean().T.round(4).to_string())


def indicator(seeds):
    """The truth moves other sessions than the model's to each year."""
    tables = []
    for seed in seeds:
        survey = simulated("ranges_one_trend", seed)
        network = network_of(survey)
        fit = fitted(network, f"ranges_one_trend_{seed}")
        answer = estimate_trends(fit, network, sightings_of(survey.visits))
        mix = network.sessions.iloc[evenly_spread(network, np.arange(len(network.sessions)), 1000)]
        day = pd.to_timedelta(mix["date"].dt.day_of_year - 1, "D")
        yearly = pd.DataFrame(
            {
                year: survey.world.chances(
                    mix.drop(columns="log10_participations").assign(
                        date=pd.Timestamp(year, 1, 1) + day
                    )
                ).mean()
                for year in answer["indicator"]["year"].unique()
            }
        )
        insects = answer["trends"].query("rank == 'insect' and slope.notna()").set_index("taxon")
        logs = np.log(yearly.div(yearly.iloc[:, 0], axis=0)).loc[insects.index]
        truth = logs.groupby(insects["order"]).mean().T.assign(**{"All insects": logs.mean()})
        truth = (100 * np.exp(truth)).iloc[1:].stack().rename("truth")
        tables.append(answer["indicator"].join(truth, on=["year", "taxon"], how="inner"))
    table = pd.concat(tables).dropna(subset="low")
    table["covered"] = table["truth"].between(table["low"], table["high"])
    table["error"] = np.log(table["indicator"] / table["truth"]).abs()
    table["margin"] = np.log(table["high"] / table["low"]) / 2
    print(table.groupby("rank")[["covered", "error", "margin"]].agg(["mean", "size"]).round(3))


def oregon(_):
    """Beside plain regressions of the dates of records on their years."""
    survey = read_real("oregon")
    network = build_network(survey.sessions, survey.visits)
    draws, start = fitted(network, "oregon").joint_draws(network, DRAWS), time.process_time()
    answer = estimate_shifts(draws, survey.sightings)
    print(f"{time.process_time() - start:.1f} s", *SHIFTS.findings(answer), sep="\n")
    day = network.sessions["date"].dt.day_of_year
    print(day.groupby(network.year_of_session).agg(["size", "mean"]).round())
    table = answer["season_shifts"].join(dates_on_years(network), on="taxon")
    print(table["reason"].str[:40].value_counts())
    given = table[table["rank"].eq("insect") & table["low"].notna()]
    given = given.join(dates_within_effort(network), on="taxon")
    for name in ("plain", "at_equal_effort"):
        agreement = given["days_per_decade"].corr(given[name], "spearman")
        print(f"{name}: median {given[name].median():.1f}, rank correlation {agreement:.2f}")
    print((given["plain"].abs() > 1.96 * given["plain_error"]).sum(), "called by plain regression")
    shown = given[given["status"].isin(SIGNS) | given["hangs_on"].ne("")]
    print(given["days_per_decade"].describe(), shown.drop(columns="reason").round(1).to_string())


def dates_within_effort(network):
    """With no model: each year's mean day of the share of a fortnight's sessions with a record."""
    year, fortnight = network.year_of_session, network.sessions["date"].dt.day_of_year // 14
    cells = pd.DataFrame(network.links.toarray(), columns=network.insects.index)
    cells = cells.groupby([year, fortnight.to_numpy()])
    shares = cells.mean()[cells.size() >= 30]
    middles = shares.mul(14 * shares.index.get_level_values(1), axis=0).groupby(level=0).sum()
    middles /= shares.groupby(level=0).sum()
    records = cells.sum().groupby(level=0).sum().loc[middles.index]
    slopes = {
        insect: np.polyfit(own.index / 10, own, 1, w=records[insect][own.index] ** 0.5)[0]
        for insect in middles
        if len(own := middles[insect].dropna()) > 2
    }
    return pd.Series(slopes, name="at_equal_effort")


BENCHMARKS = {"shifts": shifts, "trends": trends, "indicator": indicator, "oregon": oregon}

if __name__ == "__main__":
    BENCHMARKS[sys.argv[1]](tuple(map(int, sys.argv[2:])) or JUDGING_SEEDS)
