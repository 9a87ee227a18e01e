import numpy as np
import pytest
from benchmarks.textbook import dense_hsic_test
from hypothesis import given
from hypothesis import strategies as st

from spipollnet.evaluation.hsic import independence_test


@given(
    st.integers(0, 10**6),
    st.integers(20, 1200),
    st.integers(1, 4),
    st.sampled_from([0.02, 1, 5]),
    st.booleans(),
)
def test_it_agrees_with_the_textbook_formula(seed, n, dimension, scale, binary):
    random = np.random.default_rng(seed)
    s = (np.arange(n) % 5 == 0)[:, None] * 1.0 if binary else random.normal(size=(n, 1))
    z = scale * (random.normal(size=(n, dimension)) + 0.1 * s)
    found, (hsic, p_value) = independence_test(z, s), dense_hsic_test(z, s)
    assert found.hsic == pytest.approx(hsic, rel=1e-4)
    assert found.p_value == pytest.approx(p_value, abs=2e-3)
    assert found.cor == pytest.approx(np.linalg.norm(np.corrcoef(z.T, s.T)[-1, :-1]))


def test_it_keeps_its_level_and_sees_what_correlation_misses():
    random = np.random.default_rng(0)
    nulls = [
        independence_test(random.normal(size=(200, 2)), random.normal(size=(200, 1)))
        for _ in range(500)
    ]
    assert 0.02 < np.mean([test.p_value < 0.05 for test in nulls]) < 0.08
    s = np.linspace(-2, 2, 200)[:, None]
    curved = independence_test(s**2, s)
    assert curved.cor < 1e-9
    assert curved.p_value < 1e-9


def test_a_constant_is_independent_of_anything():
    assert independence_test(np.arange(50.0)[:, None], np.zeros((50, 1))).p_value == 1


@pytest.mark.parametrize(("dimension", "scale"), [(1, 1), (3, 0.02), (3, 1), (13, 0.15)])
@pytest.mark.parametrize("dependence", [0, 0.03])
def test_the_low_rank_form_is_close_to_the_exact_one(dimension, scale, dependence):
    random = np.random.default_rng(0)
    s = random.normal(size=(3000, 1))
    z = scale * (random.normal(size=(3000, dimension)) + dependence * s)
    found, exact = independence_test(z, s, most_exact_rows=1000), independence_test(z, s)
    assert found.hsic != exact.hsic
    assert found.hsic == pytest.approx(exact.hsic, rel=0.01)
    assert found.p_value == pytest.approx(exact.p_value, abs=0.01)


def test_a_kernel_of_high_rank_is_tested_exactly():
    z, s = np.hsplit(np.random.default_rng(0).normal(size=(1200, 14)), [13])
    assert independence_test(z, s, most_exact_rows=1000) == independence_test(z, s)
