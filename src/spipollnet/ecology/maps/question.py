"""The tables, figures and wording of the maps."""

from typing import TYPE_CHECKING, Any

from spipollnet.config import Config
from spipollnet.config.catalogue import giving_intervals
from spipollnet.ecology.maps import limits
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables
from spipollnet.prose import listed

if TYPE_CHECKING:
    from spipollnet.network.matrices import Network

OF_INSECTS = "work/maps.parquet"


def _map_findings(tables: Tables) -> list[str]:
    cells = tables["map"]
    if "reason" in cells:
        return [cells["reason"].iloc[0]]
    low, high = cells["insects_per_session"].quantile([0.05, 0.95])
    return [
        f"On the same plants, a session would show about {low:.2g} insect taxa in the poorest "
        f"parts of the map, and {high:.2g} in the richest (nine tenths of it lie between). The "
        "look-up has the map of each insect, and maps/chances.nc holds them all for QGIS or R."
    ]


def _map_methods(network: "Network", tables: Tables) -> list[str]:
    cells = tables.get("map")
    if cells is not None and "reason" in cells:
        return []
    roles = {covariate.role for covariate in network.extended_features.covariates}
    own = [role.replace("_", " ") for role in ("weather", "land_cover") if role in roles]
    degrees = cells["degrees"].max() if cells is not None and len(cells) else 0
    reach = f"{degrees:g}° of latitude" if degrees >= 1 else f"{limits.REACH_KM} km"
    return [
        f"For the maps, {limits.SESSIONS_IN_MIX} sessions, spread evenly over the plants, were "
        "moved to nine points of each cell, for the reference observer"
        + f" and with the cell's own {listed(own)}" * bool(own)
        + ".",
        f"A cell was mapped if the half-degree squares within {reach} held at least "
        f"{limits.FEWEST_SESSIONS} sessions, at three sites and by two observers.",
    ]


def _settings(config: Config) -> dict[str, Any]:
    of_cover = {"legend", "classes", "min_coverage"}
    return {
        "climate": config.climate.model_dump(mode="json", exclude={"download"}),
        "land_cover": config.land_cover.model_dump(mode="json", include=of_cover),
        "model": next(iter(giving_intervals(config.models)), ""),
        "simulated": not config.survey.files,
    }


MAPS = Question(
    "Maps",
    (
        Figure(
            "map",
            "maps.draw.maps",
            {"cells": "tables/map.csv", "insects": OF_INSECTS, **TAXA},
            uses_palette=True,
        ),
    ),
    (Table("map", "Insect taxa per session in each cell", shown=False),),
    answer=Answer(
        "maps.compute.map_insects",
        ("draws", "advice", "weather_files", "rasters"),
        _settings,
        files={"grid": "maps/chances.nc", "of_insects": OF_INSECTS},
    ),
    note=(
        "A map shows the chance of a record if the same plants were watched everywhere, whether or "
        "not they grow there. It is smooth, so it blurs the edge of a range, and a low chance is "
        "no proof of absence."
    ),
    findings=_map_findings,
    methods=lambda _: [_map_methods],
    notes="notes_on_maps",
    kind="links",
)
