import numpy as np
import pytest

from spipollnet.config.outputs import EcologySettings
from spipollnet.ecology.common.calls import BY_CHANCE, NO_SIGN, Findings, judge
from spipollnet.fits.contract import Influence


def shrunk_draws(truth, random):
    """What a model with a heavy-tailed prior would draw, from records with an error of 1."""
    seen = truth + random.normal(size=len(truth))
    kept = np.full(len(truth), 0.5)
    for _ in range(50):
        squares = (kept * seen) ** 2 + kept
        kept = 1 - 1 / (1 + 0.8 * squares.mean() + 0.2 * squares)
    return kept * seen + np.sqrt(kept) * random.normal(size=(200, len(truth)))


def test_the_chances_of_being_wrong_add_up_to_the_errors():
    random = np.random.default_rng(0)
    count = 20_000  # so that the errors are enough to count
    truth = random.normal(0, 3, count) * (random.random(count) < 0.3)
    calls = judge(Findings.of(shrunk_draws(truth, random), np.ones(count, bool)), list)
    called = calls[calls["clear"]]
    wrong = (called["call"] != np.sign(truth[called.index])).sum()
    assert len(called) > 1500
    assert called["chance_wrong"].sum() == pytest.approx(wrong, rel=0.3)


def test_the_luckiest_of_many_idle_findings_is_not_called():
    random = np.random.default_rng(0)
    draws = random.normal(size=300) + random.normal(size=(200, 300))
    calls = judge(Findings.of(draws, others=[np.ones(300, bool)]), list)
    assert set(calls["reason"]) == {BY_CHANCE, NO_SIGN}


@pytest.mark.parametrize(
    ("kind", "shift", "widening", "source"),
    [
        ("observer", -4.5, 1, "one observer"),
        ("project", 0, 7, "one project"),
        ("year", -3, 2, "the year 2005"),
        ("year", -1, 1.2, ""),
    ],
)
def test_a_finding_that_does_not_stand_says_what_it_hangs_on(kind, shift, widening, source):
    findings = Findings(np.array([5.0]), np.ones(1), np.zeros(1))
    parts = np.array([[2004], [2005]]), np.array([[1], [shift]]), np.array([[1], [widening]])
    call = judge(findings, lambda: [Influence(kind, *parts)]).iloc[0]
    assert (call["hangs_on"], call["clear"]) == (source, not source)
    assert source in call["reason"]


def test_a_config_with_few_draws_opens_and_gets_enough():
    assert [EcologySettings(draws=count).webs for count in (10, 500)] == [200, 500]
