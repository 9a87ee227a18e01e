"""Rank the pairs never observed."""

from pathlib import Path

import xarray as xr
from support.job import running

from spipollnet.ecology.missing_links import missing_links
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    path = Path(snakemake.input.predicted[0])
    cells = xr.load_dataset(path)["cells"].mean("fit").to_numpy()
    job.save(links=missing_links(network, cells).assign(model=path.stem))
