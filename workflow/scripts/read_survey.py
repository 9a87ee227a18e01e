"""Read the exports."""

from dataclasses import asdict

from support.job import running

from spipollnet.config.inputs import SurveySettings
from spipollnet.survey.reading import read_survey

with running(snakemake) as job:
    survey = read_survey(snakemake.input.files, SurveySettings(**snakemake.params.survey))
    summary = {
        "files": survey.files.to_dict("records"),
        "reasons": survey.excluded["reason"].value_counts().to_dict(),
        "notes": survey.notes,
        "kind": survey.kind,
        "handling": asdict(survey.handling),
        "taxa_left_out": survey.taxa_left_out,
    }
    job.save(
        sessions=survey.sessions,
        visits=survey.visits,
        sightings=survey.sightings,
        excluded=survey.excluded,
        unassigned=survey.unassigned,
        summary=summary,
    )
    job.remark(survey.kind)
    job.warn(*survey.notes)
