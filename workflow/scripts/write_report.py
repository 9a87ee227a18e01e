"""Write the report, the methods and the LaTeX tables."""

from pathlib import Path
from pkgutil import resolve_name

from support.job import load, running

from spipollnet.config import Config
from spipollnet.evaluation.summaries import notes_on_trials
from spipollnet.figures.style import Style
from spipollnet.fits.checkpoints import load_fit
from spipollnet.network.protected import notes_on_protected
from spipollnet.network.storage import load_network
from spipollnet.report.analyses import analyses_of
from spipollnet.report.latex import as_latex
from spipollnet.report.methods import write_methods
from spipollnet.report.page import Picture, render_report
from spipollnet.report.tables import account_of_reading

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    inputs, config = snakemake.input, Config(**snakemake.params.config)
    survey, climate = load(inputs.survey), load(inputs.climate)
    analyses, tables = analyses_of(config), {}
    for table in (table for analysis in analyses for table in analysis.tables if table.shown):
        rows = load(inputs[table.name])
        tables[table.name] = resolve_name(table.arranged_by)(rows) if table.arranged_by else rows
    fits = [load_fit(path, network) for path in inputs.models]
    methods = write_methods(config, network, fits, survey, climate)
    pictures = {
        Path(png).stem: Picture(Path(png).read_bytes(), load(caption))
        for png, caption in zip(inputs.pictures, inputs.captions, strict=True)
    }
    report = render_report(
        style=Style(config.figures, simulated=not config.survey.files),
        verdict=load(inputs.verdict).split("\n\n"),
        reading=account_of_reading(
            survey, climate, load(inputs.without_climate), load(inputs.unassigned)
        ),
        notes=[
            *survey["notes"],
            *climate["notes"],
            *notes_on_protected(network.protected),
            *load(inputs.notes),
            *notes_on_trials(load(inputs.metrics), tables["fits"]),
        ],
        pictures=pictures,
        analyses=analyses,
        tables=tables,
        methods=methods,
        cells=load(inputs.cells),
        taxa=load(inputs.taxa),
    )
    job.save(report=report, methods="\n\n".join(methods) + "\n")
    job.save(**{name: as_latex(table) for name, table in tables.items() if name in job.outputs})
