"""Put the draws that the questions kept into one file. It draws nothing again."""

import xarray as xr
from support.job import running

from spipollnet.ecology.joint_draws import gather_draws
from spipollnet.evaluation.advice import Advice
from spipollnet.files.by_suffix import load
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    inputs, params = snakemake.input, snakemake.params
    parts = {name: xr.open_dataset(inputs[name][0]) for name in params.kinds}
    parts["links"] = parts["links"][["draws"]].rename(draws="links")
    network, advice = load_network(inputs.matrices, inputs.sessions), Advice.of(load(inputs.advice))
    job.save(
        draws=gather_draws(
            network, parts, params.kinds, advice, model=params.model, simulated=params.simulated
        )
    )
