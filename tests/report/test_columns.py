"""How any table is set for the page, from its names alone."""

import numpy as np
import pandas as pd
import pytest

from spipollnet.ecology.question import Table
from spipollnet.evaluation.advice import Advice
from spipollnet.report.calls import called_first
from spipollnet.report.listing import Listing


def listing_of(labels=(), **cells):
    advice = Advice("observed", {"observed": ""})
    return Listing.of(Table("t", "T", dict(labels)), pd.DataFrame(cells, [0, 1]), advice)


def intervals_of(labels=(), **cells):
    return {c.name: c.ends for c in listing_of(labels, **cells).columns if c.ends}


def test_an_interval_joins_its_own_value_and_no_other():
    assert intervals_of(probability=0.2, sessions=9, low=0.1, high=0.3) == {
        "probability": ("low", "high")
    }
    assert intervals_of(value=2, null_mean=2.5, null_low=1, null_high=3) == {
        "null_mean": ("null_low", "null_high")
    }
    # A season can run over the new year.
    assert intervals_of(peak=5, peak_low=350, peak_high=360) == {"peak": ("peak_low", "peak_high")}
    assert intervals_of({"low": "Allowed, low"}, expected=2, low=1, high=3) == {}
    assert intervals_of(sessions=9, low=0.1, high=0.3) == {}
    assert intervals_of(share=0.2, share_low=np.nan, share_high=np.nan) == {}


@pytest.mark.parametrize(
    ("name", "heading", "value", "unit"),
    [
        ("chance_wrong", "Doubt", 0.2, "percent"),
        ("chance_lost", "Chance that this is over half", 0.2, "percent"),
        ("expected", "Share that the intervals promise", 0.05, "percent"),
        ("null_mean", "Expected by chance", 0.2, "number"),
        ("change", "Change in the chance (%)", 0.2, "number"),
        ("strength", "Sum of each insect's share", 4.2, "number"),
        ("longitude", "Longitude", -123.25, "exact"),
    ],
)
def test_chances_and_shares_alone_are_percentages(name, heading, value, unit):
    assert listing_of({name: heading}, **{name: value}).columns[0].unit == unit


def test_a_heading_calls_an_interval_a_95_percent_one():
    listing = listing_of({"a": "Interval's width", "b": "Its 95% interval"}, a=1, b=2, low=3)
    assert [column.heading for column in listing.columns] == [
        *("95% interval's width", "Its 95% interval", "95% interval, low")
    ]


def test_one_limit_is_never_in_view_without_the_other():
    listing = listing_of({"low": "Least"}, a="x", b=1, c=2, d=3, low=1, high=2, e=4)
    assert [column.name for column in listing.columns if not column.is_brief] == ["e"]


def test_what_a_row_would_be_misread_without_is_never_hidden():
    counts = {f"count_{k}": k for k in range(6)}
    listing = listing_of(
        check="a long name " * 9, effect=1.5, **counts, trait_contrast="2 mm", caution="Few."
    )
    assert [column.name for column in listing.columns if column.is_brief] == [
        *("check", "effect", "count_0", "count_1", "trait_contrast", "caution")
    ]


@pytest.mark.parametrize(
    ("cells", "order"),
    [
        ({"clear": [False, True, None, True], "chance_wrong": [0, 0.2, 0, 0.1]}, [3, 1, 0, 2]),
        ({"sure": [True, True, False], "chance_wrong": [0.2, 0.1, 0]}, [0, 1, 2]),
        ({"status": ["uncertain", "shared decline", "earlier"]}, [2, 1, 0]),
        ({"passed": [True, False]}, [1, 0]),
        ({"clear": [False, False, True], "network": ["a", "b", "b"]}, [0, 2, 1]),
        ({"clear": [False] * 4 + [True], "rank": ["all"] * 4 + ["insect"]}, [4, 0, 1, 2, 3]),
    ],
)
def test_called_rows_come_first(cells, order):
    assert list(called_first(pd.DataFrame(cells))) == order


def test_a_table_says_nothing_only_if_it_has_no_estimate_and_gives_reasons():
    assert listing_of(taxon="Apis", low=np.nan, reason="Too few years.").says_nothing
    assert not listing_of(taxon="Apis", low=[0.1, np.nan], reason="Chance.").says_nothing
    assert not listing_of(records=3, low=np.nan, reason="").says_nothing
    assert not listing_of(insect="Apis", sessions_needed=np.nan, reason="Slow.").says_nothing
