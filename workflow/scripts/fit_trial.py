"""One restart of one model, on one trial's training links."""

from support.job import running

from spipollnet.config.models import Recipe
from spipollnet.evaluation.trials import restart_of
from spipollnet.fits.checkpoints import save_fit
from spipollnet.fits.fitting import fit_model
from spipollnet.network.storage import load_network

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    recipe = Recipe(**snakemake.params.recipe)
    trial, restart = int(snakemake.wildcards.trial), int(snakemake.wildcards.restart)
    graph, seed = restart_of(network, recipe.model, snakemake.params.seed, trial, restart)
    fit = fit_model(graph, recipe, seed, job.progress)
    save_fit(fit, network, job.draft("fit"))
