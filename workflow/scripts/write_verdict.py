"""Say which network to publish."""

from support.job import load, running

from spipollnet.evaluation.verdict import write_verdict
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    tables = (load(snakemake.input[name]) for name in ("metrics", "unseen", "audit", "confounding"))
    job.save(verdict="\n\n".join(write_verdict(network, *tables)) + "\n")
