"""One fit of one model: on all links, or one restart on a trial's training links."""

from support.job import running

from spipollnet.config.models import Recipe
from spipollnet.evaluation.trials import Trial
from spipollnet.fits.checkpoints import save_fit
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.storage import load_network
from spipollnet.seeds import derive_seed

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    recipe, seed, which = (
        Recipe(**snakemake.params.recipe),
        snakemake.params.seed,
        snakemake.wildcards,
    )
    if which.get("trial"):
        trial = Trial.of(network, seed, int(which.trial))
        graph, seed = trial.training_graph(recipe.model), trial.restart_seed(int(which.restart))
        recipe = recipe.for_a_check
    else:
        graph, seed = Graph.of(network, recipe.model), derive_seed(seed, "all_links", which.number)
    save_fit(fit_model(graph, recipe, seed, job.progress), network, job.draft("fit"))
