"""The one-line findings of questions that call nothing."""

import numpy as np
import pandas as pd

from spipollnet.ecology.links.question import MISSING_LINKS
from spipollnet.ecology.sampling.question import SAMPLING
from spipollnet.ecology.seasons.question import FLIGHT
from spipollnet.ecology.structure.question import INDICES


def test_specialisation_is_never_that_of_the_raw_records():
    rows = {"network": ["observed", "community"], "index": "h2", "value": [0.9, 0.31]}
    indices = pd.DataFrame(rows | {"low": 0.28, "high": 0.34, "null_mean": 0.1})
    assert "is 0.31 (95% interval 0.28 to 0.34)" in INDICES.findings({"indices": indices})[0]
    assert INDICES.findings({"indices": indices.assign(value=[0.9, np.nan])}) == []


def test_the_missing_link_that_is_named_could_be_found():
    rows = {"plant": ["Salix", "Hedera"], "season_overlap": [False, True], "range_overlap": True}
    pairs = pd.DataFrame(rows).assign(
        insect="Colletes", probability=[0.2, 0.1], shared_months=["none", "Sep Oct"]
    )
    (said,) = MISSING_LINKS.findings({"missing_links": pairs.assign(verdict="advised")})
    assert said.endswith("Colletes on Hedera. Look in Sep and Oct.")
    assert MISSING_LINKS.findings({"missing_links": pairs.assign(verdict="rejected")}) == []


def test_seasons_that_are_not_given_are_not_counted():
    (said,) = FLIGHT.findings({"flight_seasons": pd.DataFrame({"length": [30, np.nan, 50]})})
    assert said.startswith("2 of 3 insects") and "lasts 40 " in said


def test_the_least_complete_lists_are_named():
    plants = pd.DataFrame({"plant": list("abcde"), "completeness": [0.9, 0.2, 0.6, 0.3, 0.8]})
    (said,) = SAMPLING.findings({"completeness": plants})
    assert "60%" in said and said.endswith("b, d and c.")
