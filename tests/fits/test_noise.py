import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kstest, norm

from spipollnet.fits.autoencoders.noise import noise_like
from spipollnet.fits.autoencoders.training import seeded
from spipollnet.fits.vectors.noise import standard_normal


def noise(rows, columns):
    return noise_like(torch.zeros(rows, columns)).numpy()


def split_mix(state, count):
    for _ in range(count):
        word = state = (state + 0x9E3779B97F4A7C15) % 2**64
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        yield word ^ word >> 31


def test_the_plain_generator_gives_the_published_words():
    assert list(split_mix(1234567, 2)) == [6457827717110365317, 3203168211198807973]


@given(st.integers(0, 2**62))
def test_it_is_box_and_mullers_transform_of_those_words(seed):
    u, v = np.array([[(w >> 40) + 1, w % 2**24] for w in split_mix(seed, 96)]).T / 2**24
    expected = np.sqrt(-2 * np.log(u)) * np.array([np.cos(2 * np.pi * v), np.sin(2 * np.pi * v)])
    assert standard_normal(seed, 2, 96) == pytest.approx(expected, abs=1e-5)
    fewer = standard_normal(seed, 1, 130)[0]  # the same words, on any processor
    assert fewer == pytest.approx(expected.ravel()[:130], abs=1e-5)


def test_it_is_normal_far_into_the_tails():
    with seeded(0):
        values = noise(100_001, 13).ravel()
    assert kstest(values, "norm").pvalue > 0.001
    expected = 2 * norm.sf(3.5) * len(values)
    assert (abs(values) > 3.5).sum() == pytest.approx(expected, abs=4 * np.sqrt(expected))


def test_neighbours_halves_and_steps_are_unrelated():
    with seeded(0):
        first, second = (noise(64_000, 4).astype(float) for _ in range(2))
    columns = np.hstack([*np.split(first, 2), *np.split(second, 2)])
    correlations = np.corrcoef(np.hstack([columns, columns**2]).T)
    assert abs(correlations - np.eye(32))[np.triu_indices(32, 1)].max() < 5 * np.sqrt(2.5 / 32_000)


def test_it_follows_the_seed_in_any_precision():
    draws = []
    for seed, precision in ((1, torch.float32), (1, torch.float64), (2, torch.float32)):
        with seeded(seed):
            draws.append(noise_like(torch.zeros(5, 3, dtype=precision)))
        assert draws[-1].dtype == precision
    assert torch.equal(draws[0].double(), draws[1])
    assert not torch.equal(draws[0], draws[2])
