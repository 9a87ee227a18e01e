"""What users stored with a release opens whole, and what they programmed against still works."""

import inspect
import json
import runpy
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pandas as pd
import pytest
import yaml

from spipollnet.config import read_config
from spipollnet.files.spreadsheets import read_csv, read_matrix
from spipollnet.fits.checkpoints import load_fit
from spipollnet.fits.ensemble import predict_networks
from spipollnet.network.storage import load_network

FROZEN = Path(__file__).parent / "0.1.0"
RESULTS = FROZEN / "results"
SIGNATURES = json.loads((FROZEN / "signatures.json").read_text())


@pytest.fixture(scope="module")
def stored():
    return load_network(RESULTS / "network/matrices.npz", RESULTS / "network/sessions.parquet")


def test_every_setting_keeps_its_value():
    written = yaml.safe_load((FROZEN / "config.yaml").read_text("utf-8"))
    read = read_config(FROZEN / "config.yaml").model_dump(mode="json")
    for key, value in written.items():
        assert ({k: read[key][k] for k in value} if isinstance(value, dict) else read[key]) == value


def test_the_matrices_open_whole(stored):
    with np.load(RESULTS / "network/matrices.npz") as arrays:
        assert stored.links.indices.tolist() == arrays["B_indices"].tolist()
        assert list(stored.insects.items()) == list(
            zip(arrays["insects"], arrays["insect_orders"], strict=True)
        )
        assert stored.extended_features.names == arrays["X1_extended_columns"].tolist()
        assert (stored.protected == arrays["S"]).all()
    roles = [covariate.role for covariate in stored.extended_features.covariates]
    assert roles == ["plant", "season", "place", "weather"]


@pytest.mark.parametrize("model", ["bvgae", "fair_bvgae", "adversarial", "adjusted_bvgae"])
def test_a_saved_fit_gives_the_network_that_it_gave(stored, model):
    fit = load_fit(RESULTS / f"fits/{model}/all_links_1.npz", stored)
    assert (fit.status, len(fit.history["reconstruction"])) == ("ok", 20)
    assert fit.sessions.mean.shape == fit.sessions.sd.shape
    assert len(fit.insects.mean) == len(fit.insects.sd) == len(stored.insects)
    cells = predict_networks([fit], stored)["cells"].mean("fit").to_pandas()
    then = read_matrix(RESULTS / f"networks/{model}.csv")
    np.testing.assert_allclose(cells.loc[then.index, then.columns], then, rtol=1e-5)


def test_the_tables_old_spellings_are_read():
    assert "undefined" in (RESULTS / "tables/metrics.csv").read_text()
    metrics = read_csv(RESULTS / "tables/metrics.csv")
    assert metrics["auc2"].isna().any()
    assert all(map(pd.api.types.is_numeric_dtype, metrics.dtypes.drop("model")))
    assert read_csv(RESULTS / "tables/confounding.csv")["confounded"].dtype == bool


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_public_function_takes_the_arguments_that_it_took(name):
    now = inspect.signature(resolve_name(name)).parameters.values()
    listed = [[p.name, p.kind.name, p.default is not p.empty] for p in now]
    then = SIGNATURES[name]
    assert listed[: len(then)] == then
    assert all(optional for _, _, optional in listed[len(then) :])


def test_the_documented_example_runs_and_builds_the_same_network(stored, monkeypatch):
    monkeypatch.chdir(FROZEN)
    example = runpy.run_path("example.py")
    network, matrix = example["network"], example["matrix"]
    pd.testing.assert_frame_equal(network.labelled(network.counts), stored.labelled(stored.counts))
    assert network.extended_features.of_column == stored.extended_features.of_column
    assert matrix.shape == stored.counts.shape
    assert 0 < matrix.min(axis=None) < matrix.max(axis=None) < 1
    assert load_fit(RESULTS / "fits/bvgae/all_links_1.npz", network).status == "ok"
