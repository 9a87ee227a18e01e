"""One fit on one period."""

from support.job import running

from spipollnet.config.models import Recipe
from spipollnet.ecology.periods import equal_samples
from spipollnet.fits.checkpoints import save_fit
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.storage import load_network
from spipollnet.seeds import derive_seed

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    recipe = Recipe(**snakemake.params.recipe)
    parts = equal_samples(network, snakemake.params.periods, snakemake.params.seed)
    period = parts[snakemake.wildcards.period]
    seed = derive_seed(snakemake.params.seed, "period", snakemake.wildcards.number)
    fit = fit_model(Graph.of(period, recipe.model), recipe, seed, job.progress)
    save_fit(fit, network, job.draft("fit"))
