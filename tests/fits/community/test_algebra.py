"""The structured solves against the same Gaussian written out as one dense matrix."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from fits.community.small_survey import small_survey
from scipy.integrate import quad
from scipy.special import expit
from scipy.stats import norm

from spipollnet.fits.community import forms
from spipollnet.fits.community.draws import coefficient_draws
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.solver.columns import Curvature
from spipollnet.fits.community.solver.matching import find_traits
from spipollnet.fits.community.solver.result import posterior_of
from spipollnet.fits.community.solver.state import State
from spipollnet.fits.community.terms.covariates import Covariates
from spipollnet.fits.community.terms.experience import Experience
from spipollnet.fits.graph import Table
from spipollnet.fits.reference import observers_reaching, shared_reference
from spipollnet.fits.vectors.quadrature import logistic_moments


@pytest.mark.parametrize(("mean", "variance"), [(-9, 2), (-4, 3), (-2, 0), (0, 1), (3, 0.5)])
def test_logistic_moments_are_the_integrals(mean, variance):
    def integral(function):
        return quad(lambda z: function(expit(mean + variance**0.5 * z)) * norm.pdf(z), -9, 9)[0]

    p, slope = logistic_moments(np.array([mean]), np.array([variance]))
    assert p[0] == pytest.approx(integral(lambda p: p), rel=0.01)
    assert slope[0] == pytest.approx(integral(lambda p: p * (1 - p)), rel=0.01)


class Case:
    """A first round, with sites within observers within projects, or with all of them crossed."""

    def __init__(self, nested):
        generator, count = np.random.default_rng(0), 1200
        given = small_survey(sessions=count, plants=12, insects=9, observers=24)
        observer = given.sessions.observer
        home = 3 * observer + generator.choice(3, count, p=[0.6, 0.3, 0.1])
        site = home if nested else generator.integers(72, size=count)
        project = observer // 3 if nested else generator.integers(8, size=count)
        table = Table(pd.DataFrame({"project": project.astype(str)}), np.arange(count))
        sessions = replace(given.sessions, site=site, table=table)
        given = replace(given, sessions=sessions, order=np.arange(9) % 3)
        self.state = state = State(given, Layout.of(given))
        self.gradient, design = state.linearise(), state.design
        self.curvature = Curvature.of(design, state.weights, state.priors)
        self.system = state.system(self.curvature.known[design.nodes.leaves])

        self.term = np.r_[*([g.term] * len(g.codes) for g in design.groups), design.term_of_column]
        self.prior = state.priors[self.term].astype(float)
        z = np.hstack([*(np.eye(len(g.codes))[g.group] for g in design.groups), design.columns])
        self.lineage = np.hstack([np.eye(9), design.nodes.ancestors])
        weights = state.weights[:, :9] @ self.lineage
        whole = sum(
            np.kron(z.T * weight @ z, np.outer(nodes, nodes))
            for weight, nodes in zip(state.weights.T, self.lineage, strict=False)
        )
        through_luck = (z[:, :, None] * weights[:, None]).reshape(count, -1)
        whole -= through_luck.T * state.coupling @ through_luck
        scale = np.outer(*[np.sqrt(self.prior.ravel())] * 2)
        self.covariance = scale * np.linalg.inv(scale * whole + np.eye(len(whole)))

    @property
    def errors(self):
        state = self.state
        return state.uncertainty(self.system, self.curvature)


@pytest.fixture(scope="module", params=[True, False], ids=["nested", "crossed"])
def case(request):
    return Case(request.param)


def test_the_means_are_those_of_the_whole_system(case):
    step = np.zeros_like(case.gradient)
    case.system.improve(step, case.gradient.copy(), 400, 1e-12)
    assert step.ravel() == pytest.approx(case.covariance @ case.gradient.ravel(), abs=0.003)


def test_the_degrees_of_freedom_of_each_grouping_are_near_the_exact_ones(case):
    variances = case.covariance.diagonal().reshape(case.prior.shape)
    exact, found = 1 - variances / case.prior.clip(min=1e-9), case.errors.degrees
    ratios = [
        found[each.term, level].sum() / exact[each.rows, level].sum()
        for each in case.state.design.groups
        for level in case.state.design.nodes.levels
    ]
    assert ratios[::3] == pytest.approx([1] * 4, abs=0.1)
    # An order's effects are not told what its insects' own make up for, which costs most here.
    assert ratios == pytest.approx([1] * 12, abs=0.25)


def test_the_drawn_errors_of_slopes_are_near_the_exact_ones(case):
    posterior, layout = (
        posterior_of(
            case.state,
            case.errors,
            case.state.borrowed(case.system, case.errors),
            np.zeros((1, 2)),
            True,
        ),
        case.state.layout,
    )
    draws = coefficient_draws(posterior, 20_000, 0)
    blocks = case.covariance.reshape(*case.prior.shape, *case.prior.shape)
    each_and_mean = np.vstack([np.eye(9), np.full(9, 1 / 9)])
    for column in (layout.columns_of(kind)[0] for kind in (Experience, Covariates)):
        row, mix = case.state.design.groups.count + column, each_and_mean @ case.lineage
        exact = np.sqrt(np.diag(mix @ blocks[row, :, row] @ mix.T))
        assert (draws[:, :, column] @ each_and_mean.T).std(axis=0) == pytest.approx(exact, rel=0.05)


@pytest.mark.parametrize("rank", [0, 3])
def test_as_many_traits_are_found_as_there_are(rank):
    generator = np.random.default_rng(0)
    effects = generator.normal(size=(40, rank)) @ generator.normal(size=(rank, 60))
    effects += generator.normal(0, 0.5, (40, 1)) + generator.normal(0, 0.3, effects.shape)
    information = generator.uniform(0.5, 8, effects.shape)
    natural = information * effects + np.sqrt(information) * generator.normal(size=effects.shape)
    traits = find_traits(information, natural, np.ones(60), np.zeros(60, int), 0.25)
    assert traits.means.shape == (40, rank)


def test_the_reference_is_a_level_that_ten_observers_have_reached():
    counts = [1000, 900, *range(20, 0, -1)]
    observer = np.repeat(2 * np.arange(len(counts)), counts)
    experience = np.log10(np.concatenate([np.arange(count) + 1 for count in counts]))
    reference = shared_reference(experience, observer)
    assert 10**reference == pytest.approx(13)
    assert observers_reaching(reference, experience, observer) == 10
    assert observers_reaching(np.quantile(experience, 0.9), experience, observer) == 2
    even = np.tile(np.arange(101.0), 12)
    assert shared_reference(even, np.repeat(np.arange(12), 101)) == 90


def test_grams_and_forms_are_the_plain_sums():
    generator = np.random.default_rng(0)
    x, w = generator.normal(size=(50, 4)).astype(np.float32), generator.random((50, 3), np.float32)
    grams = forms.grams(x, w.__getitem__)
    assert grams == pytest.approx(np.einsum("ia,ib,ij->jab", x, x, w), abs=1e-4)
    ((_, found),) = forms.forms(x, forms.coefficients_of(grams))
    assert found == pytest.approx(np.einsum("ia,jab,ib->ij", x, grams, x), rel=1e-4)
