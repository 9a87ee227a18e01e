"""Draw one figure from its tables."""

from pkgutil import resolve_name

from support.job import load, running

from spipollnet.config.figures import FigureSettings
from spipollnet.figures.plate import full_caption
from spipollnet.figures.style import Style

with running(snakemake) as job:
    style = Style(FigureSettings(**snakemake.params.figures), snakemake.params.simulated)
    draw = resolve_name(f"spipollnet.figures.{snakemake.params.function}")
    with style.applied():
        plate = draw(style, **{name: load(path) for name, path in snakemake.input.items()})
        plate.save_images({form: job.draft(form) for form in ("png", "pdf", "svg")})
    job.save(table=plate.table, caption=full_caption(plate.caption, style) + "\n")
