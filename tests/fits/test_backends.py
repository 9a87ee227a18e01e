"""The fused kernels against the dense float64 oracle."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import spipollnet
from spipollnet.config.models import Recipe
from spipollnet.fits.autoencoders.adjusted import adjusted_model
from spipollnet.fits.autoencoders.published import published_model
from spipollnet.fits.autoencoders.training import built, seeded
from spipollnet.fits.graph import Graph
from spipollnet.fits.kernels import fourier, reconstruction
from spipollnet.fits.kernels.dense import DenseBackend
from spipollnet.fits.kernels.fused import FusedBackend

ORACLE = DenseBackend(dtype=torch.float64)
SEEDS, ROWS, COLUMNS = st.integers(0, 2**32 - 1), st.integers(1, 300), st.integers(1, 230)


def assert_close(found, expected):
    assert (
        torch.linalg.norm(found.double() - expected) <= 1e-4 * torch.linalg.norm(expected) + 1e-12
    )


def assert_same(make, *arrays):
    """The value, and the gradient for each array, to 1e-4 relative."""
    results = []
    for backend in (FusedBackend(), ORACLE):
        inputs = [
            torch.tensor(a.astype("f4"), dtype=backend.dtype, requires_grad=True) for a in arrays
        ]
        value = make(backend)(*inputs)
        results.append([value.detach(), *torch.autograd.grad(value, inputs)])
    for found, expected in zip(*results, strict=True):
        assert_close(found, expected)


def random_links(random, rows, columns):
    return csr_array(
        (
            random.random((rows, columns))
            < random.choice([0, 0.1, 1], (rows, 1), p=[0.3, 0.65, 0.05])
        )
        * 1.0
    )


@pytest.mark.parametrize("likelihood", ["distance", "logit"])
@pytest.mark.parametrize("points", ["ordinary", "coincident", "distant"])
@given(SEEDS, ROWS, COLUMNS, st.sampled_from([1, 3, 8]), st.sampled_from([1.0, 40.0]))
def test_reconstruction(likelihood, points, seed, rows, columns, dimension, weight):
    random = np.random.default_rng(seed)
    links, z1, z2 = (
        random_links(random, rows, columns),
        random.normal(size=(rows, dimension)),
        random.normal(size=(columns, dimension)),
    )
    if points == "coincident":
        z1[1::2] = z2[random.integers(columns, size=rows // 2)]
    if points == "distant":
        z1[1::3] *= 300
    assert_same(lambda backend: backend.link_loss(links, likelihood, weight), z1, z2)


@given(
    SEEDS,
    st.integers(10, 400),
    st.integers(1, 13),
    st.sampled_from([7, 100]),
    st.sampled_from([0.1, 1, 10]),
)
def test_dependence(seed, rows, dimension, count, scale):
    random = np.random.default_rng(seed)
    z, features = scale * random.normal(size=(rows, dimension)), random.normal(size=(rows, 5))
    z[1] = z[0]
    omega, b = (
        torch.tensor(x, dtype=torch.float32)
        for x in (random.normal(size=(count, dimension)), random.uniform(0, 6.28, count))
    )

    def make(backend):
        return lambda z: backend.dependence(features - features.mean(axis=0))(
            z, omega.to(z.dtype), b.to(z.dtype)
        )

    assert_same(make, z)


@pytest.mark.parametrize("operation", ["product", "round_trip"])
@given(SEEDS, ROWS, COLUMNS, st.sampled_from([1, 6, 32, 45]))
def test_sparse_operations(operation, seed, rows, columns, width):
    random = np.random.default_rng(seed)
    matrix = csr_array(random_links(random, rows, columns) * random.random((rows, columns)))
    assert_same(
        lambda backend: lambda x: (getattr(backend, operation)(matrix)(x) + 1).square().sum(),
        random.normal(size=(columns, width)),
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"model": "bvgae", "bvgae": {"decoder": "signed"}},
        {"model": "fair_bvgae", "fair_bvgae": {"penalise_sigma": True}},
        {"model": "adjusted_bvgae"},
    ],
)
def test_whole_models_agree(network, settings):
    recipe, results = Recipe(**settings), []
    for backend in (
        FusedBackend(),
        DenseBackend(),
    ):  # float32 in both, so that the draws are the same
        with seeded(0):
            build = adjusted_model if recipe.model == "adjusted_bvgae" else published_model
            model = built(build, Graph.of(network, recipe.model), recipe, backend)
            loss = sum(model().values())
            gradients = torch.autograd.grad(loss, list(model.parameters()))
        results.append([loss.detach(), torch.cat([gradient.ravel() for gradient in gradients])])
    for found, expected in zip(*results, strict=True):
        assert_close(found, expected.double())


def test_a_wrong_shape_never_reaches_a_kernel():
    with pytest.raises(ValueError, match="expected a 3 × 2 matrix"):
        FusedBackend().link_loss(csr_array(np.eye(3)), "logit", 1)(
            torch.ones(2, 2), torch.ones(3, 2)
        )


@pytest.mark.skipif(platform.machine() != "x86_64", reason="reads x86 assembly")
def test_the_kernels_use_vector_instructions():
    z = torch.ones(2, 3)
    for likelihood in ("distance", "logit"):
        FusedBackend().link_loss(csr_array(np.eye(2)), likelihood, 1)(z, z)
    FusedBackend().dependence(np.eye(2))(z, z, torch.ones(2))
    for kernel in (
        reconstruction.distance_loss_kernel(3, 1e-6),
        reconstruction.logit_loss,
        fourier.cosine_covariance,
    ):
        (signature,) = kernel.signatures
        fresh = numba.njit(signature, error_model="numpy")(
            kernel.py_func
        )  # cached code cannot be inspected
        assert len(re.findall(r"(fmadd\d+|mul)ps\b", fresh.inspect_asm(signature))) > 10


def test_parallel_jobs_can_share_a_cache_or_do_without(tmp_path):
    """A file stands where each cache folder would go, since permissions do not bind root."""
    package = Path(spipollnet.__file__).parent
    shutil.copytree(package, tmp_path / "spipollnet", ignore=shutil.ignore_patterns("__pycache__"))
    for blocked in ("spipollnet/fits/kernels/__pycache__", "home"):
        (tmp_path / blocked).touch()
    code = (
        "import numpy as np; from spipollnet.fits.kernels.sparse import product; o = "
        "np.zeros((1, 8), 'f4');product(np.uint32([0, 1]), np.uint32([0]), np.float32([2]), o + "
        "3, o); assert o.sum() == 48"
    )
    homes = [tmp_path / "home", tmp_path / "cache", tmp_path / "cache"]
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    jobs = [
        subprocess.Popen(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=environment | {"XDG_CACHE_HOME": str(home), "HOME": str(home)},
        )
        for home in homes
    ]
    assert [job.wait() for job in jobs] == [0, 0, 0]
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 1
