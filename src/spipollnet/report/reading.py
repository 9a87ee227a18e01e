"""What was read and what was left out. It holds counts only."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from spipollnet.climate.sampling import NEAREST_LAND, OK
from spipollnet.config import Config
from spipollnet.config.covariates import Covariate
from spipollnet.config.land_cover import CORINE, WORLDCOVER
from spipollnet.ecology.question import Table
from spipollnet.land_cover.statuses import PARTLY_COVERED
from spipollnet.network.matrices import Network
from spipollnet.prose import counted
from spipollnet.report.exclusions import names_excluded, taxa_excluded, why_excluded, why_left_out
from spipollnet.report.listing import Listing
from spipollnet.report.privacy import LAND_COVER_FILE, SURVEY_FILE, WEATHER_FILE, numbered_files
from spipollnet.survey.layouts import SPIPOLL_LAYOUTS

_SURVEY_FILES = Table(
    "survey_files",
    "Survey files",
    {
        "layout": "Read as",
        "rows": "Rows read",
        "visits": "Records kept",
        "empty_sessions": "Rows for a session with no insect",
        "excluded": "Rows left out",
    },
    words={
        "layout": {name: f"Spipoll export, layout {name}" for name in SPIPOLL_LAYOUTS}
        | {"table": "Plain table"}
    },
)
_MAPS = Table(
    "land_cover_files",
    "Land-cover files",
    {"pixel_m": "Pixel (m)"},
    words={"legend": {CORINE: "CORINE", WORLDCOVER: "ESA WorldCover"}},
)
_NO_COORDINATES = "the sessions have no coordinates"
_LEFT_OUT = Table("taxa_left_out", "Plants and insects that were left out")
_UNASSIGNED = Table("unassigned", "Taxa with no known order", {"suggestion": "Perhaps meant"})


@dataclass(frozen=True)
class Account:
    heading: str
    sentences: Sequence[str]
    listings: Sequence[Listing] = ()


def size_of(network: Network, genera: int) -> str:
    """`genera` is the number of those whose records count among their own species."""
    first, last = network.sessions["date"].dt.year.agg(["min", "max"])
    years = f"in {first}" if first == last else f"{first} to {last}"
    sessions, observers = len(network.sessions), network.sessions["observer"].nunique()
    insects = counted(len(network.insects), "insect")
    also = bool(genera) * (
        f" The insects include {counted(genera, 'genus', 'genera')} listed beside their own "
        f"species, so wherever taxa are counted there are {len(network.insects) - genera:,}."
    )
    return (
        f"{counted(network.links.nnz, 'record')} of {insects} on "
        f"{counted(len(network.plants), 'plant')}, from {counted(sessions, 'session')} by "
        f"{counted(observers, 'observer')}, {years}.{also}"
    )


def account_of_survey(config: Config, survey: dict[str, Any], unassigned: pd.DataFrame) -> Account:
    taxa = survey.get("taxa_left_out", {})

    def exclusion(reason: str, rows: int) -> str:
        setting = "".join(f" The setting is {key}." for key in re.findall(r"survey\.\w+", reason))
        names = names_excluded(reason, taxa)
        why = why_excluded(reason, config) + f" ({names})" * bool(names)
        return f"- {_left_out(rows, 'row')} because {why}.{setting}"

    rows, excluded = (sum(file[key] for file in survey["files"]) for key in ("rows", "excluded"))
    total = f"Of {counted(rows, 'row')} read, " + (
        f"{_left_out(excluded, 'row')}. Each is in survey/excluded.csv, with its line and reason."
        if excluded
        else "none was left out."
    )
    total += " Files are numbered here in the order of survey/summary.json, which names them."
    listings = [Listing(_SURVEY_FILES, numbered_files(survey, SURVEY_FILE))]
    listings += [Listing(_LEFT_OUT, taxa_excluded(taxa, config))] * bool(taxa)
    listings += [Listing(_UNASSIGNED, unassigned, "survey/unassigned.csv")] * bool(len(unassigned))
    return Account(
        "The survey", [total, *(exclusion(*item) for item in survey["reasons"].items())], listings
    )


def account_of_weather(config: Config, climate: dict[str, Any]) -> Account:
    """`climate` is its summary, with the sessions `left_out` for each status."""
    if not climate["columns"]:
        why = _NO_COORDINATES if config.climate.files else "climate.files names no file"
        return Account("The weather", [f"No weather was used, as {why}."])
    statuses, files = climate["statuses"], numbered_files(climate, WEATHER_FILE)
    sources = {OK: "the grid cell of their place", NEAREST_LAND: "the nearest cell with a value"}
    sentences = [
        f"- {counted(statuses[status], 'session')} took the weather of {source}."
        for status, source in sources.items()
        if status in statuses
    ]
    sentences += _on_sessions(climate["left_out"], config.climate.max_distance_km)
    words = {"variable": {name: Covariate.weather(name).label for name in files["variable"]}}
    table = Table("weather_files", "Weather files", {"step_degrees": "Grid step (°)"}, words=words)
    return Account("The weather", sentences, [Listing(table, files)])


def account_of_land_cover(cover: dict[str, Any] | None) -> Account:
    """`cover` is its summary, with the sessions `left_out` for each status."""
    if not (cover and cover["columns"]):
        why = _NO_COORDINATES if cover else "land_cover.files names no file"
        return Account("The land cover", [f"None was used, as {why}."])
    sentences = [f"- {counted(cover['measured'], 'session')} had the land around them measured."]
    if partly := cover["statuses"].get(PARTLY_COVERED):
        sentences.append(
            f"- For {partly:,} of those the map shows only part of the circle, and the shares are "
            "of that part."
        )
    sentences += _on_sessions(cover["left_out"], cover["min_coverage"])
    return Account(
        "The land cover", sentences, [Listing(_MAPS, numbered_files(cover, LAND_COVER_FILE))]
    )


def _on_sessions(statuses: dict[str, int], limit: float) -> list[str]:
    reasons = why_left_out(statuses, limit).items()
    return [f"- {_left_out(sessions, 'session')} because {why}." for why, sessions in reasons]


def _left_out(number: int, noun: str) -> str:
    return f"{counted(number, noun)} {'was' if number == 1 else 'were'} left out"
