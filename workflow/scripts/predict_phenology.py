"""Each order's, or family's, response to temperature and season."""

from support.job import running

from spipollnet.ecology.groups import group_rank
from spipollnet.ecology.phenology import family_responses, order_responses
from spipollnet.fits.checkpoints import load_fit
from spipollnet.fits.ensemble import sound
from spipollnet.network.storage import load_network
from spipollnet.seeds import generator_for

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    fits = sound([load_fit(path, network) for path in snakemake.input.fits])
    seed = snakemake.params.seed
    responses = by_group = order_responses(fits, network, generator_for(seed, "phenology"))
    if group_rank(network, "insect", snakemake.params.groups["insects"]) == "family":
        by_group = family_responses(fits, network, generator_for(seed, "phenology"))
    job.save(responses=responses, by_group=by_group)
