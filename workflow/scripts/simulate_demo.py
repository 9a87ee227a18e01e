"""Write the simulated survey, its weather, its land cover and its truth."""

from pathlib import Path

from support.job import running

from spipollnet.config.inputs import DemoSettings
from spipollnet.files.spreadsheets import write_matrix
from spipollnet.simulation.demo import simulate_demo
from spipollnet.simulation.export import write_export
from spipollnet.simulation.geotiff import write_geotiff
from spipollnet.simulation.weather import write_eobs

with running(snakemake) as job:
    survey, weather = simulate_demo(DemoSettings(**snakemake.params.demo))
    write_export(survey, Path(job.draft("export")))
    write_eobs(weather, Path(job.draft("weather")))
    write_geotiff(survey.landscape, Path(job.draft("land_cover")))
    job.save(effects=survey.effects.reset_index())
    write_matrix(survey.truth, job.draft("truth"))
