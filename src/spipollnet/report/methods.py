"""The methods text, from the settings, the counts and the verdict of this run."""

import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import jinja2
import numpy as np

from spipollnet import __version__
from spipollnet.config import Config
from spipollnet.config.catalogue import BASELINES, MODELS, giving_intervals, giving_probabilities
from spipollnet.ecology.question import Question, Tables
from spipollnet.ecology.questions import questions_of
from spipollnet.evaluation import candidates
from spipollnet.evaluation.advice import Advice, faults_in_prose
from spipollnet.evaluation.halves import halves_are_of_projects
from spipollnet.evaluation.splits import TEST_SHARE, VALIDATION_SHARE
from spipollnet.evaluation.summaries import SIGNIFICANCE
from spipollnet.fits.contract import Fit, Methods
from spipollnet.network.matrices import Network
from spipollnet.prose import counted, listed, percent
from spipollnet.report.exclusions import names_excluded, why_excluded, why_left_out
from spipollnet.report.land_cover import describe_land_cover
from spipollnet.report.sections import Section
from spipollnet.survey import reasons, sessions
from spipollnet.survey.handling import Handling
from spipollnet.survey.layouts import GBIF, SPIPOLL_LAYOUTS
from spipollnet.survey.names import parse_name

# Models name what `network.protected` and `network.insect_protected` list.
_PROTECTED = {
    "log10_participations": "experience",
    "insect_order": "their order",
    "insect_family": "their family",
    "plant_order": "the plant's order",
    "plant_family": "the plant's family",
}


def write_methods(
    config: Config,
    network: Network,
    fits: Sequence[Fit],
    survey: dict[str, Any],
    climate: dict[str, Any],
    advice: Advice,
    land_cover: dict[str, Any] | None = None,
    sections: Sequence[Section] = (),
    genera: int = 0,
) -> list[str]:
    """Paragraphs: the methods, the credits, and one for each reference.

    `fits` has one a model. `sections` tell which model this run took a table from. `genera` is the
    number of those whose records count among their own species.
    """
    listings = {each.table.name: each for section in sections for each in section.listings}

    def model_behind(question: Question) -> str | None:
        sources = (
            listings[table.name].source for table in question.tables if table.name in listings
        )
        return question.model(config) or next(filter(None, sources), None)

    parts = [fit.methods(config, network) for fit in fits]
    on_questions: list[tuple[str, str | None, str]] = []
    references = [reference for part in parts for reference in part.references]
    said: set[str] = set()
    for question in questions_of(config):
        own = {t.name: listings[t.name].rows for t in question.tables if t.name in listings}
        model = model_behind(question)
        faults = faults_in_prose(advice.faults(model, question.kinds))
        if own and not faults and all(table.empty for table in own.values()):
            continue  # this survey gave it nothing to do
        # The rule for calling a finding is stated once, by the first question that uses it.
        every = _sentences(question, config, network, own)
        sentences = [sentence for sentence in every if sentence not in said]
        said.update(sentences)
        if sentences:
            on_questions.append((" ".join(sentences), model, faults))
        cited = " ".join([*every, question.note])
        references += [each for each in question.references if each.split(",")[0] in cited]
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined)
    environment.filters |= {"counted": counted, "listed": listed, "percent": percent}
    source = files("spipollnet.report").joinpath("templates/methods.txt").read_text("utf-8")
    text = environment.from_string(source).render(
        **_of_data(config, network, survey, climate),
        **_of_checks(config),
        config=config,
        genera=genera,
        version=__version__,
        advice=advice,
        kinds=MODELS,
        on_models=_on_models(parts),
        land_cover=describe_land_cover(land_cover, network.extended_features.covariates),
        on_questions=on_questions,
        references=references,
    )
    body, references = (
        [" ".join(paragraph.split()) for paragraph in part.split("\n\n") if paragraph.strip()]
        for part in text.rsplit("# References", 1)
    )
    return [*body, *sorted(set(references))]


def _sentences(question: Question, config: Config, network: Network, tables: Tables) -> list[str]:
    return [
        sentence
        for passage in question.methods(config)
        for sentence in ([passage] if isinstance(passage, str) else passage(network, tables))
    ]


def _of_data(
    config: Config, network: Network, survey: dict[str, Any], climate: dict[str, Any]
) -> dict[str, Any]:
    layouts, years = {file["layout"] for file in survey["files"]}, network.sessions["date"].dt.year
    covariates = network.extended_features.covariates

    def excluded(reason: str) -> str:
        names = names_excluded(reason, survey.get("taxa_left_out", {}))
        return why_excluded(reason, config) + f" ({names})" * bool(names)

    return {
        "simulated": not config.survey.files,
        "spipoll": bool(layouts & {*SPIPOLL_LAYOUTS}),
        "only_spipoll": layouts <= {*SPIPOLL_LAYOUTS},
        "gbif": GBIF in layouts,
        "handling": Handling(**survey.get("handling", {})),
        "halves": "projects" if halves_are_of_projects(network) else "observers",
        "vernacular": any(
            not parse_name(name, "plant").genus and " " in name for name in network.plants.index
        ),
        "rows": sum(file["rows"] for file in survey["files"]),
        "exclusions": {excluded(why): n for why, n in survey["reasons"].items()},
        "off_flower": reasons.OFF_FLOWER in survey["reasons"],
        "drift_m": sessions.DRIFT_M,
        "same_plot_m": sessions.SAME_PLOT_M,
        "pause_minutes": sessions.PAUSE_MINUTES,
        "unnamed_sessions": np.sum(np.logical_not(network.sessions.get("observer_named", True))),
        "network": network,
        "empty_sessions": int((network.links.sum(axis=1) == 0).sum()),
        "median_effort": round(np.median(network.sessions_per_plant)),
        "observers": network.sessions["observer"].nunique(),
        "years": (years.min(), years.max()),
        "weather": [c.in_prose for c in covariates if c.role == "weather" and climate["columns"]],
        "without_weather": why_left_out(climate["left_out"], config.climate.max_distance_km),
        "versions": sorted({file["version"] for file in climate["files"]}),
    }


def _of_checks(config: Config) -> dict[str, Any]:
    return {
        "candidates": giving_probabilities(config.models),
        "scoring": [MODELS[m].title for m in config.models if not MODELS[m].gives_probabilities],
        "with_intervals": giving_intervals(config.models),
        "baselines": [MODELS[model].adjective for model in BASELINES],
        "restarted": any(MODELS[model].restarts for model in config.models),
        "hidden": (VALIDATION_SHARE, TEST_SHARE),
        "slack": candidates.LOG_LOSS_SLACK - 1,
        "most_calibration_error": candidates.MOST_CALIBRATION_ERROR,
        "notable_effect": candidates.NOTABLE_EFFECT,
        "significance": SIGNIFICANCE,
    }


def _on_models(parts: Sequence[Methods]) -> str:
    """A paragraph for each model. One that repeats a sentence goes on from the model before it."""
    text = ""
    for part in parts:
        own = list(dict.fromkeys(part.sentences))
        new = [sentence for sentence in own if sentence not in text]
        text += ("\n\n" if new == own else " ") + " ".join(new)
    return re.sub(rf"\b({'|'.join(_PROTECTED)})\b", lambda name: _PROTECTED[name[0]], text)
