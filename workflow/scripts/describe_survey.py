"""Tables that need no model."""

from support.job import running

from spipollnet.ecology.completeness import completeness_table
from spipollnet.ecology.summaries import describe_sampling, list_taxa, long_cells
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    job.save(
        taxa=list_taxa(network, **snakemake.params.groups),
        observed=long_cells({"observed": network.labelled((network.counts > 0) * 1.0)}),
        sampling=describe_sampling(network),
        completeness=completeness_table(network),
    )
