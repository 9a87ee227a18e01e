"""The files that a run leaves, and what each holds by name."""

import json

import numpy as np
import pandas as pd
import xarray as xr


def inventory(results):
    files = sorted(path.relative_to(results) for path in results.rglob("*") if path.is_file())
    return {file.as_posix(): names_in(results / file) for file in files if file.parts[0] != "work"}


def names_in(path):
    if path.suffix == ".csv":
        return list(pd.read_csv(path, nrows=0).columns)
    if path.suffix == ".parquet":
        return list(pd.read_parquet(path).columns)
    if path.suffix == ".npz":
        with np.load(path) as archive:
            return sorted(archive)
    if path.suffix == ".nc":
        return sorted(xr.load_dataset(path).variables)
    return sorted(json.loads(path.read_text("utf-8"))) if path.suffix == ".json" else []
