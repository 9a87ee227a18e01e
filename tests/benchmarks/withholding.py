"""How often findings are withheld: python tests/benchmarks/withholding.py [SURVEY...] [options]

With no survey named, it takes every simulated scenario, in which nothing should be withheld. Each
is judged as a run judges it, but on one trial of hidden records.
"""

import os

os.environ.update({f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")})

import argparse

import pandas as pd
from community_running import announce, show
from community_surveys import REAL, SCENARIOS, SIZE, network_of, read_real, seeds_for, simulated

from spipollnet.config.catalogue import BASELINES
from spipollnet.config.models import Recipe
from spipollnet.ecology.agreement.compute import compare_halves
from spipollnet.evaluation.audit import audit, confounding
from spipollnet.evaluation.candidates import Candidate, Evidence
from spipollnet.evaluation.diagnostics import model_checks, with_agreement
from spipollnet.evaluation.halves import HALVES, fit_half
from spipollnet.evaluation.metrics import evaluate_restarts
from spipollnet.evaluation.trials import Trial
from spipollnet.evaluation.verdict import why_unknowable
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network

MODEL = "community"


def judged(network, seed, halves_only):
    recipes = [Recipe(model=model) for model in [MODEL, *BASELINES * (not halves_only)]]
    halves = [fit_half(network, recipe, seed, half) for recipe in recipes for half in HALVES]
    agreement = compare_halves([fit for fit, _ in halves[:2] if fit], network, seed)["agreement"]
    row = agreement.set_index("finding")["disagree"].to_dict()
    if halves_only:
        show(agreement)
        return row
    fit, trial = fit_model(Graph.of(network, MODEL), recipes[0], seed), Trial.of(network, seed, 1)
    on_trial = [fit_model(trial.training_graph(r.model), r.for_a_check, seed) for r in recipes]
    evidence = Evidence(
        pd.concat(evaluate_restarts(trial, [each]).metrics for each in on_trial),
        pd.DataFrame(scores for _, scores in halves),
        audit({MODEL: fit}, network, seed),
        with_agreement(model_checks([fit], network), agreement, MODEL),
        confounding(network),
    )
    candidate = Candidate.of(MODEL, evidence, why_unknowable(network))
    for failure in candidate.failures:
        print("   ", failure.fault)
    if len(candidate.failed_checks):
        show(candidate.failed_checks)
    ratios = {"unseen": candidate.unseen.loss_ratio, "hidden": candidate.hidden.loss_ratio}
    return row | ratios | {"withheld": float(bool(candidate.failures))}


def network_for(name, seed, options):
    if name not in REAL:
        return network_of(simulated(name, seed, options.size))
    survey = read_real(name)
    commonest = survey.visits["insect"].value_counts().index[: options.insects]
    return build_network(survey.sessions, survey.visits[survey.visits["insect"].isin(commonest)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("surveys", nargs="*", metavar="SURVEY", help=", ".join([*SCENARIOS, *REAL]))
    add("--tuning", action="store_true", help="use the seeds that do not judge")
    add("--seeds", nargs="+", type=int, help="in place of the usual ones")
    add("--halves-only", action="store_true", help="only compare the halves")
    add("--size", nargs=3, type=int, default=SIZE, help="simulated sessions, plants and insects")
    add("--insects", type=int, help="keep only so many of a real survey's commonest")
    options = parser.parse_args()
    rows = [
        announce(judged(network_for(name, seed, options), seed, options.halves_only), name, seed)
        | {"survey": name}
        for name in options.surveys or SCENARIOS
        for seed in seeds_for(options, name)
    ]
    table = pd.DataFrame(rows).set_index("survey")
    show(pd.concat([table.groupby("survey", sort=False).mean(), table.mean().to_frame("all").T]))
