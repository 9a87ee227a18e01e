"""Compare the periods named in the config."""

from pathlib import Path

from support.job import running

from spipollnet.config.outputs import EcologySettings
from spipollnet.ecology.periods import TURNOVER_NOTE, compare_periods, equal_samples
from spipollnet.fits.checkpoints import load_fit
from spipollnet.network.storage import load_network
from spipollnet.seeds import generator_for

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    settings = EcologySettings(**snakemake.params.ecology)
    fits = {period: [] for period in settings.periods}
    for path in snakemake.input.fits:
        fits[Path(path).parent.name].append(load_fit(path, network))
    parts = equal_samples(network, settings.periods, snakemake.params.seed)
    generator = generator_for(snakemake.params.seed, "periods")
    changes, indices = compare_periods(parts, fits, settings.draws, generator)
    job.save(changes=changes, indices=indices, period_notes=[TURNOVER_NOTE])
    job.warn(TURNOVER_NOTE)
