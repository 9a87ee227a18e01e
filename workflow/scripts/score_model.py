"""Score one model or baseline in every trial."""

from itertools import islice

from support.job import running

from spipollnet.evaluation.metrics import Evaluation, evaluate_restarts
from spipollnet.evaluation.trials import Trial
from spipollnet.fits.checkpoints import load_fit
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    seed, trials = snakemake.params.seed, snakemake.params.trials
    restarts = len(snakemake.input.fits) // trials
    fits = (load_fit(path, network) for path in snakemake.input.fits)
    parts = []
    for number in range(1, trials + 1):
        trial = Trial.of(network, seed, number)
        parts.append(evaluate_restarts(trial, islice(fits, restarts)))
        job.progress(number, trials)
    job.save(**vars(Evaluation.joined(parts)))
