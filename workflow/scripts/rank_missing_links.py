"""Rank the pairs never observed."""

from pathlib import Path

import xarray as xr
from support.job import running

from spipollnet.ecology.missing_links import missing_links
from spipollnet.fits.ensemble import estimates_of
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    path = Path(snakemake.input.predicted[0])
    links = missing_links(network, estimates_of(xr.open_dataset(path))).assign(model=path.stem)
    job.save(links=links)
