"""A methods paragraph, from the settings and counts of this run."""

from importlib.resources import files
from typing import Any

import jinja2
import numpy as np

from spipollnet import __version__
from spipollnet.config import Config
from spipollnet.ecology.intervals import equal_effort
from spipollnet.network.matrices import Network
from spipollnet.survey.layouts import GBIF, SPIPOLL_LAYOUTS
from spipollnet.survey.names import parse_name


def write_methods(
    config: Config, network: Network, survey: dict[str, Any], climate: dict[str, Any]
) -> list[str]:
    """Paragraphs: the methods, the credits, and one for each reference."""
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
        has_place=any(name.startswith("place_") for name in network.extended_features.names),
        versions=sorted({file["version"] for file in climate["files"]}),
        reference=round(
            10 ** np.quantile(network.experience, config.adjusted_bvgae.reference_quantile)
        ),
        effort=equal_effort(network, config.ecology.sessions_per_plant),
    )
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n") if paragraph.strip()]
