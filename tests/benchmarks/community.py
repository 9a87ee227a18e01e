"""The figures in docs/community.md: python tests/benchmarks/community.py [NAME...]"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

from pathlib import Path

from scipy.stats import spearmanr

from spipollnet.config.inputs import DemoSettings, SurveySettings
from spipollnet.network.building import build_network
from spipollnet.simulation.surveys import simulate_survey
from spipollnet.survey.reading import read_survey

JUDGING_SEEDS = (101, 102, 103, 104, 105)
"""Nothing is tuned on these."""
SIZE = {"sessions": 4000, "plants": 40, "insects": 80}
SCENARIOS = ("turnover", "specialists", "unbiased", "overlooked", "choosy", "guilds")
HOLDOUT_SEED = 101
REAL = {
    "oregon": SurveySettings(min_sessions_per_plant=20, min_sessions_per_insect=20),
    "euppollnet": SurveySettings(
        columns={
            "observer": "Study_id",
            "plant": "Plant_accepted_name",
            "insect": "Pollinator_accepted_name",
            "insect_order": "Pollinator_order",
        }
    ),
}
SHARED = Path(__file__).parents[3] / "shared" / "data"


def simulated(scenario, seed, size=SIZE, learning=True):
    survey = simulate_survey(DemoSettings(**size, seed=seed), scenario, learning=learning)
    habitat = ["habitat"] if "habitat" in survey.sessions else []
    return survey, build_network(
        survey.sessions, survey.visits, climate=["tg"], categorical=habitat
    )


def real(name):
    survey = read_survey([SHARED / name / "visits.csv.gz"], REAL[name])
    return build_network(survey.sessions, survey.visits)


def true_network(survey, network, experience):
    return survey.truth_at(experience).loc[network.plants.index, network.insects.index].to_numpy()


def agreement(cells, truth):
    return spearmanr(cells.ravel(), truth.ravel()).statistic, cells.mean() / truth.mean()


def adjusted_against_truth(scenario, seed):
    from spipollnet.config.models import Recipe
    from spipollnet.fits.ensemble import predict_networks
    from spipollnet.fits.fitting import fit_model
    from spipollnet.fits.graph import Graph

    survey, network = simulated(scenario, seed)
    fit = fit_model(Graph.of(network, "adjusted_bvgae"), Recipe(model="adjusted_bvgae"), seed)
    cells = predict_networks([fit], network)["cells"].to_numpy()[0]
    spearman, level = agreement(cells, true_network(survey, network, survey.reference))
    return {"adjusted_spearman": spearman, "adjusted_level": level}


def rival_on_unseen_observers(name, model, trial):
    from spipollnet.config.models import BASELINE_MODELS, Recipe
    from spipollnet.evaluation.holdout import score_holdout

    rival = model if model in BASELINE_MODELS else Recipe(model=model)
    return score_holdout(real(name), "observers", rival, HOLDOUT_SEED, trial)
