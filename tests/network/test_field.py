import numpy as np
import pandas as pd

from spipollnet.globe import great_circle_km
from spipollnet.network.encodings import Field


def scattered(count, seed=0):
    points = np.random.default_rng(seed).uniform([43, 0], [50, 8], (count, 2))
    return pd.DataFrame(points, columns=["latitude", "longitude"])


def test_places_differ_as_in_a_matern_field():
    sessions = scattered(3000)
    field = Field.of(sessions)
    columns, points = field.columns(sessions), sessions.to_numpy()
    apart = np.sqrt(3) * great_circle_km(*points[:1500].T, *points[1500:].T) / (6371 * field.reach)
    expected = 1 - (1 + apart) * np.exp(-apart)
    found = ((columns[:1500] - columns[1500:]) ** 2).sum(axis=1)
    assert np.corrcoef(found, expected)[0, 1] > 0.99
    assert np.allclose(columns.mean(axis=0), 0) and np.isclose(columns.var(axis=0).sum(), 1)


def test_a_thinly_surveyed_region_may_vary_as_much_as_a_crowded_one():
    crowd = scattered(2700) / 4 + [32.25, 0]
    field = Field.of(pd.concat([crowd, scattered(300, seed=1)]), 6)
    steps = [
        field.columns(pd.DataFrame({"latitude": [north, north + 1], "longitude": east}))
        for north, east in [(43.4, 1), (48, 6)]
    ]
    in_crowd, far_off = (np.linalg.norm(np.diff(each, axis=0)) for each in steps)
    assert 0.5 < far_off / in_crowd < 2


def test_three_gardens_have_two_patterns_and_one_has_none():
    gardens = scattered(3)
    assert len(Field.of(gardens.loc[gardens.index.repeat(300)]).names) == 2
    assert Field.of(gardens.loc[[0] * 900]).columns(gardens).shape == (3, 0)
