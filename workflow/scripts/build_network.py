"""Build the matrices."""

from pathlib import Path

from support.job import running

from spipollnet.config.covariates import Covariate, derived_weather
from spipollnet.config.inputs import ClimateSettings, NetworkSettings
from spipollnet.files.by_suffix import load
from spipollnet.files.spreadsheets import write_matrix
from spipollnet.network.building import build_network
from spipollnet.network.coverage import attach_climate, attach_land_cover
from spipollnet.network.landscape import notes_on_land_cover
from spipollnet.network.protected import notes_on_protected
from spipollnet.network.storage import save_network
from spipollnet.network.traits import protected_traits, read_traits

with running(snakemake) as job:
    inputs, params = snakemake.input, snakemake.params
    settings, weather = NetworkSettings(**params.network), load(inputs.climate)["columns"]
    sessions, without_climate = attach_climate(
        load(inputs.sessions), load(inputs.covariates), weather, settings.max_share_without_climate
    )
    shares, without_land_cover = [], without_climate[:0]
    if inputs.land_cover:
        shares = [Covariate(**share) for share in load(inputs.land_cover)["shares"]]
        columns = [share.name for share in shares]
        sessions, without_land_cover = attach_land_cover(
            sessions, load(inputs.shares), columns, params.most_without_land_cover
        )
    climate = ClimateSettings(**params.climate)
    tables = {
        f"{side}_traits": read_traits(Path(path), side, named)
        for side, named in [("insect", settings.insect_protected), ("plant", [])]
        for path in inputs[f"{side}_traits"]
    }
    traits = {name: read.table for name, read in tables.items()}
    network = build_network(
        sessions,
        load(inputs.visits),
        settings,
        climate=[name for name in weather if name in climate.variables],
        covariates=[
            derived_weather(climate)[name] for name in weather if name not in climate.variables
        ],
        land_cover=shares,
        numeric=params.numeric,
        categorical=params.categorical,
        **traits,
    )
    save_network(network, job.draft("matrices"), job.draft("sessions"))
    save_network(network.without_labels(), job.draft("bare_matrices"), job.draft("bare_sessions"))
    with_orders = network.without_labels(keep_insect_orders=True)
    save_network(with_orders, job.draft("with_orders"), job.draft("bare_sessions"))
    write_matrix(network.labelled((network.counts > 0).astype(int)), job.draft("observed"))
    write_matrix(network.labelled(network.counts), job.draft("counts"))
    job.save(without_climate=without_climate, without_land_cover=without_land_cover)
    job.warn(*notes_on_protected(network.protected), *notes_on_land_cover(network))
    for name, read in tables.items():
        job.warn(*read.notes, *getattr(network, name).notes)
    if "insect_traits" in traits:
        protected = traits["insect_traits"].filter(settings.insect_protected)
        job.warn(*protected_traits(network.insects.index, protected)[1])
    for what, left_out, path in [
        ("climate", without_climate, snakemake.output.without_climate),
        ("land cover", without_land_cover, snakemake.output.without_land_cover),
    ]:
        if len(left_out):
            job.warn(f"{len(left_out)} sessions have no {what}, and are listed in {path}.")
