"""Draw the supplement in which every taxon is named."""

from support.job import load, running

from spipollnet.config.figures import FigureSettings
from spipollnet.figures.named import CAPTION, save_named_heatmap
from spipollnet.figures.plate import full_caption
from spipollnet.figures.style import Style

with running(snakemake) as job:
    style = Style(FigureSettings(**snakemake.params.figures), snakemake.params.simulated)
    with style.applied():
        table = save_named_heatmap(
            style,
            snakemake.wildcards.model,
            load(snakemake.input.cells),
            load(snakemake.input.taxa),
            job.draft("pdf"),
        )
    job.save(table=table, caption=full_caption(CAPTION, style) + "\n")
