"""Hold each model against the data, and gather what a user should know of its fit."""

from support.job import running

from spipollnet.evaluation.diagnostics import model_checks, notes_on_models
from spipollnet.fits.checkpoints import load_fit
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    fits = [load_fit(path, network) for path in snakemake.input.fits]
    checks = model_checks(fits, network)
    notes = notes_on_models(fits, network, checks)
    job.save(checks=checks, notes=notes)
    job.warn(*notes)
