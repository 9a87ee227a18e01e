"""Each term against its formula, written out plainly."""

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array
from scipy.spatial.distance import cdist
from scipy.special import expit
from torch.distributions import Normal, kl_divergence

from spipollnet import InputError
from spipollnet.config.models import Recipe
from spipollnet.fits.autoencoders.affinity import pair_affinity
from spipollnet.fits.autoencoders.decoders import SessionSampler
from spipollnet.fits.autoencoders.kernels.fused import FusedBackend
from spipollnet.fits.autoencoders.penalties import Dependence, hsic_features, mmd_features
from spipollnet.fits.autoencoders.posterior import Latent
from spipollnet.fits.autoencoders.published import published_model
from spipollnet.fits.autoencoders.published_fit import PublishedFit
from spipollnet.fits.autoencoders.training import Adam, built, seeded
from spipollnet.fits.graph import Graph, Sampling


@pytest.fixture
def random():
    return np.random.default_rng(0)


def gram(x, y):
    return np.exp(-cdist(x, y, "sqeuclidean") / 2)


@pytest.mark.parametrize("decoder", ["distance", "signed"])
def test_bvgae_is_the_papers_model(random, decoder):
    """With one session per plant B′ = B, and the plant-level term doubles the loss."""
    b, x = (random.random((30, 9)) < 0.3) * 1.0, random.normal(size=(30, 4))
    graph = Graph(
        csr_array(b),
        csr_array(x),
        x[:, :1],
        sampling=Sampling(np.arange(30), 30, x[:, 0], *[None] * 6),
    )
    with seeded(0), torch.no_grad():
        model = built(
            published_model,
            graph,
            Recipe(model="bvgae", bvgae={"decoder": decoder}),
            FusedBackend(),
        )
        code = model.encoder()
        reconstruction, kl = model.decoder(code), model.losses["kl"](code)

    w = {name: value.numpy() for name, value in model.encoder.state_dict().items()}
    tilde = b / np.sqrt(np.outer(b.sum(axis=1) + 1, b.sum(axis=0) + 1))
    gcn1 = tilde @ np.maximum(tilde.T @ x @ w["session_input"], 0) @ w["session_output"]
    gcn2 = tilde.T @ np.maximum(tilde @ w["insect_input"], 0) @ w["insect_output"]
    for side, gcn in zip(code, (gcn1, gcn2), strict=True):
        assert np.allclose(np.hstack([side.mean, side.log_sd]), gcn, atol=1e-6)

    z1, z2 = (side.draw.double().numpy() for side in code)
    p, rho = (
        gram(z1, z2) if decoder == "distance" else expit(z1 @ np.diag([1, 1, -1, -1]) @ z2.T),
        b.mean(),
    )
    entropy = -((1 - rho) / rho * b * np.log(p) + (1 - b) * np.log(1 - p))
    assert reconstruction == pytest.approx(2 * entropy.mean() / (2 * (1 - rho)), rel=1e-4)
    per_node = [
        kl_divergence(Normal(side.mean, side.sd), Normal(0, 1)).sum(dim=1).mean() for side in code
    ]
    assert kl == pytest.approx(float(sum(per_node)) / 30, rel=1e-3)


def test_one_session_of_each_plant_is_drawn_uniformly():
    plant = np.array([1, 0, 1, 1, 2, 0, 1])
    with seeded(0):
        sampler = SessionSampler(plant)
        draws = np.array([sampler() for _ in range(4000)])
    assert (plant[draws] == [0, 1, 2]).all()
    assert np.bincount(draws.ravel()) / 4000 == pytest.approx(
        1 / np.bincount(plant)[plant], abs=0.03
    )


@pytest.mark.parametrize("columns", [1, 2])
def test_the_penalty_estimates_hsic(random, columns):
    s = random.normal(size=(200, columns))
    z, h = np.abs(s[:, :1]) + 0.3 * random.normal(size=(200, 2)), np.eye(200) - 1 / 200
    with seeded(0):
        penalty = Dependence(lambda z: z, hsic_features(s), 1, FusedBackend(), 50_000)(
            torch.tensor(z).float()
        )
    assert penalty == pytest.approx(np.trace(gram(z, z) @ h @ gram(s, s) @ h) / 200**2, rel=0.03)


def test_the_penalty_estimates_mmd(random):
    a, b = random.normal(size=(60, 2)), random.normal(1, 1, (140, 2))
    features = mmd_features((np.arange(200) >= 60)[:, None] * 1.0)
    with seeded(0):
        penalty = Dependence(lambda z: z, features, 1, FusedBackend(), 50_000)(
            torch.tensor(np.vstack([a, b])).float()
        )
    assert penalty == pytest.approx(
        gram(a, a).mean() + gram(b, b).mean() - 2 * gram(a, b).mean(), rel=0.03
    )
    with pytest.raises(InputError, match="compares two groups"):
        mmd_features(a)


@pytest.mark.parametrize(("decoder", "tolerance"), [("distance", 0.004), ("signed", 0.015)])
def test_predictions_are_expectations_under_q(random, decoder, tolerance):
    sessions, insects = (
        Latent(random.normal(0, 0.7, (n, 4)), random.uniform(0.1, 0.7, (n, 4))) for n in (5, 3)
    )
    fit = PublishedFit(
        Recipe(model="bvgae", bvgae={"decoder": decoder}), 0, "ok", sessions, insects, {}
    )
    z1, z2 = (
        random.normal(sessions.mean, sessions.sd, (10**5, 5, 4))[:, :, None],
        random.normal(insects.mean, insects.sd, (10**5, 3, 4))[:, None],
    )
    draws = (
        np.exp(-((z1 - z2) ** 2).sum(-1) / 2)
        if decoder == "distance"
        else expit((z1 * z2) @ [1, 1, -1, -1])
    )
    assert fit.predictor(None)(slice(None)) == pytest.approx(draws.mean(axis=0), abs=tolerance)


def test_affinities_appear_only_where_counts_are_overdispersed(random):
    expected, rates = np.full((40, 50), 20.0), random.gamma(2, 0.5, (40, 50))
    assert np.abs(pair_affinity(random.poisson(expected), expected)).max() < 0.05
    assert (
        np.corrcoef(
            np.exp(pair_affinity(random.poisson(rates * expected), expected)).ravel(), rates.ravel()
        )[0, 1]
        > 0.9
    )


@pytest.mark.parametrize("precision", [torch.float32, torch.float64])
@pytest.mark.parametrize("as_on_a_gpu", [False, True])
def test_our_adam_takes_torchs_steps(precision, as_on_a_gpu, monkeypatch):
    monkeypatch.setattr(torch.Tensor, "is_cpu", not as_on_a_gpu)
    with seeded(0):
        ours, theirs, x = torch.nn.Linear(3, 2), torch.nn.Linear(3, 2), torch.randn(9, 3)
    ours, theirs, x = (each.to(precision) for each in (ours, theirs, x))
    theirs.load_state_dict(ours.state_dict())
    optimiser, reference = Adam(ours), torch.optim.Adam(theirs.parameters(), 0.05)
    for _ in range(20):
        optimiser.descend(optimiser.gradient(ours(x).square().sum()), 0.05)
        reference.zero_grad()
        theirs(x).square().sum().backward()
        reference.step()
    assert torch.allclose(ours.weight, theirs.weight, atol=1e-5)
