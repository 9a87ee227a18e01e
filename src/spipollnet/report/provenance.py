"""What it would take to get the same numbers again."""

import hashlib
import platform
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from spipollnet.config import Config

_LIBRARIES = (
    "spipollnet snakemake torch numba numpy scipy pandas xarray netCDF4 scikit-learn matplotlib "
    "rasterio exactextract"
)


def provenance(
    config: Config,
    inputs: Sequence[str | Path],
    trial_fits: pd.DataFrame,
    final_fits: pd.DataFrame,
    source: str,
) -> dict[str, Any]:
    """`source` is a digest of the code, which a version number cannot give for an edited clone."""
    return {
        "inputs": [_describe(Path(path)) for path in inputs],
        "config": config.model_dump(mode="json"),
        "trial_seeds": trial_fits[["model", "trial", "restart", "seed", "status"]].to_dict(
            "records"
        ),
        "final_seeds": final_fits.to_dict("records"),
        "versions": {"python": platform.python_version()}
        | {name: version(name) for name in _LIBRARIES.split()},
        "source_digest": source,
        "machine": platform.machine(),
    }


def _describe(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"file": str(path), "bytes": path.stat().st_size, "sha256": digest}
