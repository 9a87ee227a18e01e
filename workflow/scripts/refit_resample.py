"""A network's indices, on one resample of the observers."""

from support.job import running

from spipollnet.config.models import Recipe
from spipollnet.config.outputs import EcologySettings
from spipollnet.ecology.bootstrap import refit_indices
from spipollnet.network.storage import load_network
from spipollnet.seeds import derive_seed

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    params = snakemake.params
    seed = derive_seed(params.seed, "bootstrap", snakemake.wildcards.number)
    job.save(
        values=refit_indices(
            network, Recipe(**params.recipe), EcologySettings(**params.ecology), seed
        )
    )
