"""Why rows and sessions were left out, in words that serve the report and the methods alike."""

import re
from collections.abc import Mapping

import pandas as pd

from spipollnet.climate import sampling
from spipollnet.config import Config
from spipollnet.files import tables
from spipollnet.land_cover.statuses import MOSTLY_NO_DATA, OUTSIDE
from spipollnet.prose import counted, listed
from spipollnet.survey import reasons

_MOST_NAMED = 10

# Each follows "because". A reason's own {} comes first; the settings are there by name.
_BECAUSE = {
    tables.TRUNCATED: "the file ended in the middle of a line",
    tables.TOO_LONG: "the line had more fields than the header",
    tables.REPEATED_HEADER: "the line repeated the header",
    reasons.NO_SESSION: "no session was named",
    reasons.NOT_AN_ANIMAL: "the record was of a plant, and not of its visitor",
    reasons.NOT_AN_INSECT: "the visitor was not an insect or another arthropod",
    reasons.NOT_ADULT: "the insect was not an adult",
    reasons.OTHER_RELATION: "the record was of some relation other than a visit",
    reasons.INSECT_HOST: "the host was an insect, and not a plant",
    reasons.NOT_A_PLANT: "what was given as the plant named no plant",
    reasons.REPEATED_SESSION: "the same session was in another file",
    reasons.SUPERSEDED_SESSION: "a newer file held another version of the session",
    reasons.NO_OBSERVER: "neither an observer nor a project was named",
    reasons.BAD_DATE: "the date was missing or impossible",
    reasons.FUTURE_DATE: "the date lay in the future",
    reasons.BEFORE_SPIPOLL: "the date was before Spipoll began",
    reasons.PLACEHOLDER_DATE: "the date was a placeholder for an unknown day",
    reasons.STRAY_DATE: "the date lay decades before the observer's, or the survey's, other dates",
    reasons.OUTSIDE_YEARS: "the date was outside the years of the study ({years})",
    reasons.LONG_PROTOCOL: "the session lasted more than the standard 20 minutes",
    reasons.BAD_COORDINATES: "the coordinates were missing or impossible",
    reasons.VAGUE_POSITION: (
        "the position was obscured, or uncertain by more than {max_uncertainty_m:g} m"
    ),
    reasons.ZERO_COORDINATES: "latitude and longitude were both 0",
    reasons.SWAPPED_COORDINATES: "latitude and longitude were swapped",
    reasons.OUTSIDE_AREA: "the place was outside the study area",
    reasons.RARE_PLANT: "the plant had fewer than {min_sessions_per_plant} sessions",
    reasons.ZERO_COUNT: "the insect's count was 0",
    reasons.ABSENT: "the insect was marked as absent",
    reasons.BLANK_COUNT: "the insect's count or status was blank",
    reasons.BAD_COUNT: "the insect's count or status could not be read",
    reasons.OFF_FLOWER: "the insect was not seen on the flower",
    reasons.FEW_VALIDATIONS: "the identification had fewer validations than {min_validations}",
    reasons.REPEATED_INSECT: "the insect was already recorded in that session",
    reasons.NO_INSECT: "the row named no insect, in a session that had other rows",
    reasons.RARE_INSECT: "the insect was recorded in fewer than {min_sessions_per_insect} sessions",
    reasons.CONFLICT: "the rows of one session disagreed on its {}",
    reasons.BAD_VALUE: "the value for {} was missing or unreadable",
    reasons.UNKNOWN: "the {} was not identified",
    reasons.NO_SCIENTIFIC_NAME: "the {} had no scientific name",
    reasons.ABOVE_GENUS: "the {} was named only to family or above",
    reasons.ABOVE_SPECIES: "the {} was not named to one species",
    reasons.SEVERAL_GENERA: "the name of the {} covered several genera",
    reasons.NO_FAMILY: "the family of the {} was not known",
}

# By the status that the climate or the land cover gave a session.
_WITHOUT = {
    sampling.NO_HISTORY: "the weather files did not cover the days before",
    sampling.NO_LAND: "no cell within {:g} km had a value",
    sampling.OUTSIDE_GRID: "the place was outside the weather grid",
    sampling.NO_DATE: "the weather files did not cover the date",
    OUTSIDE: "the place was outside the land-cover map",
    MOSTLY_NO_DATA: "the map showed less than {:.0%} of the land around the place",
}


def why_excluded(reason: str, config: Config) -> str:
    """A clause to follow "because", for a reason as survey/excluded.csv has it."""
    settings = dict(config.survey) | {"years": " to ".join(map(str, config.survey.years or ()))}
    for pattern, clause in _BECAUSE.items():
        if found := re.fullmatch(re.escape(pattern).replace(r"\{\}", "(.+)"), reason):
            return clause.format(*found.groups(), **settings)
    return f"of this: {reason}"


def names_excluded(reason: str, taxa: Mapping[str, Mapping[str, int]]) -> str:
    """As in "2 plants: Betula and Acer", or nothing. `taxa` is `Survey.taxa_left_out`."""
    names = list(taxa.get(reason, ()))
    noun = {reasons.RARE_PLANT: "plant", reasons.RARE_INSECT: "insect"}.get(reason, "name")
    return f"{counted(len(names), noun)}: {listed(names, _MOST_NAMED)}" * bool(names)


def taxa_excluded(taxa: Mapping[str, Mapping[str, int]], config: Config) -> pd.DataFrame:
    """Every name that `names_excluded` may have cut."""
    rows = [
        (name, count, why_excluded(reason, config))
        for reason, names in taxa.items()
        for name, count in names.items()
    ]
    return pd.DataFrame(rows, columns=["taxon", "rows", "because"])


def why_left_out(statuses: Mapping[str, int], limit: float) -> dict[str, int]:
    """Sessions, by a clause to follow "because". `limit` is the stage's distance or coverage."""
    return {why.format(limit): statuses[key] for key, why in _WITHOUT.items() if statuses.get(key)}
