"""Write the report, the methods and the LaTeX tables."""

from pathlib import Path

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
from spipollnet.report.sections import Advice, gather_sections
from spipollnet.report.tables import account_of_reading

with running(snakemake) as job:
    network = load_network(snakemake.input.matrices, snakemake.input.sessions)
    inputs, config = snakemake.input, Config(**snakemake.params.config)
    survey, climate = load(inputs.survey), load(inputs.climate)
    tables = {Path(path).stem: load(path) for path in inputs.tables}
    cautions = dict(zip(snakemake.params.cautions, map(load, inputs.cautions), strict=True))
    advice = Advice.of(load(inputs.advice))
    sections = gather_sections(config, analyses_of(config), advice, tables, cautions)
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
            *notes_on_trials(tables["metrics"], tables["fits"]),
        ],
        pictures=pictures,
        sections=sections,
        methods=methods,
        cells=load(inputs.cells),
        taxa=load(inputs.taxa),
    )
    job.save(report=report, methods="\n\n".join(methods) + "\n")
    for section in sections:
        job.save(
            **{t.name: as_latex(section.arranged(t)) for t in section.analysis.tables if t.latex}
        )
