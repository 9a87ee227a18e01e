"""Every pair, with its support and, if a listed model gives one, its interval."""

import xarray as xr
from support.job import running

from spipollnet.ecology.links import link_table
from spipollnet.fits.ensemble import estimates_of
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    estimates = [estimates_of(xr.open_dataset(path)) for path in snakemake.input.predicted]
    job.save(links=link_table(network, *estimates))
