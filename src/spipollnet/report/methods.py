"""A methods paragraph, from the settings and counts of this run."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import jinja2

from spipollnet import __version__
from spipollnet.config import Config
from spipollnet.config.catalogue import MODELS, giving_probabilities
from spipollnet.ecology.intervals import equal_effort
from spipollnet.evaluation.holdout import HELD_OUT_SHARE
from spipollnet.evaluation.splits import TEST_SHARE, VALIDATION_SHARE
from spipollnet.fits.contract import Fit
from spipollnet.network.matrices import Network
from spipollnet.report.analyses import analyses_of
from spipollnet.survey.layouts import GBIF, SPIPOLL_LAYOUTS
from spipollnet.survey.names import parse_name


def write_methods(
    config: Config,
    network: Network,
    fits: Sequence[Fit],
    survey: dict[str, Any],
    climate: dict[str, Any],
) -> list[str]:
    """Paragraphs: the methods, the credits, and one for each reference. `fits` has one a model."""
    parts = [fit.methods(config, network) for fit in fits]
    analyses = analyses_of(config)
    source = files("spipollnet.report").joinpath("templates/methods.txt").read_text("utf-8")
    layouts = {file["layout"] for file in survey["files"]}
    years = network.sessions["date"].dt.year
    text = jinja2.Template(source, undefined=jinja2.StrictUndefined).render(
        config=config,
        version=__version__,
        simulated=not config.survey.files,
        spipoll=bool(layouts & {*SPIPOLL_LAYOUTS}),
        only_spipoll=layouts <= {*SPIPOLL_LAYOUTS},
        gbif=GBIF in layouts,
        vernacular=sum(
            not parse_name(name, "plant").genus and " " in name for name in network.plants.index
        ),
        rows=sum(file["rows"] for file in survey["files"]),
        excluded=sum(file["excluded"] for file in survey["files"]),
        network=network,
        sessions=len(network.sessions),
        observers=network.sessions["observer"].nunique(),
        years=(years.min(), years.max()),
        weather=climate["columns"],
        without_climate=sum(climate["statuses"].values()) - len(network.sessions),
        versions=sorted({file["version"] for file in climate["files"]}),
        on_models=dict.fromkeys(sentence for part in parts for sentence in part.sentences),
        on_analyses=[" ".join(analysis.methods(config)) for analysis in analyses],
        references=[reference for part in parts for reference in part.references]
        + [reference for analysis in analyses for reference in analysis.references],
        drawn=giving_probabilities(config.models),
        restarted=any(MODELS[model].restarts for model in config.models),
        unseen=f"{HELD_OUT_SHARE:.0%}",
        hidden=(f"{VALIDATION_SHARE:.0%}", f"{TEST_SHARE:.0%}"),
        effort=equal_effort(network, config.ecology.sessions_per_plant),
    )
    body, references = (
        [" ".join(paragraph.split()) for paragraph in part.split("\n\n") if paragraph.strip()]
        for part in text.split("# References")
    )
    return [*body, *sorted(set(references))]
