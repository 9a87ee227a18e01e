"""The list of what goes in."""

import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import netCDF4
import pandas as pd
import yaml

from spipollnet.archive.columns import columns_in, meanings_of, with_columns
from spipollnet.archive.results import CurrentResults
from spipollnet.archive.settings import public_config, public_provenance
from spipollnet.config import Config
from spipollnet.config.catalogue import cell_meaning, giving_intervals
from spipollnet.ecology.questions import questions_of
from spipollnet.errors import InputError
from spipollnet.evaluation.advice import Advice

_FORMATS = ("pdf", "svg", "png")
_SAME_DEGREES = 0.05
_OF_GRIDS = {
    "draws.nc": "The joint draws behind the intervals of links, trends and effects, as netCDF. "
    "Work out any quantity in each draw, and its spread over the draws is its uncertainty.",
    "maps/chances.nc": "Each insect's map in coarse cells, as netCDF.",
}


@dataclass(frozen=True)
class Member:
    name: str
    content: bytes
    topic: str = ""
    """The heading under which the README describes it, if it does."""
    about: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The meaning of each column or variable."""
    left_out: tuple[str, ...] = ()
    """The columns that have no meaning on record."""

    @property
    def goes_in(self) -> bool:
        """A table of which nothing is explained does not."""
        return bool(self.columns or not self.left_out)


def config_of(results: CurrentResults) -> Config:
    return Config(**json.loads(results.read("provenance.json"))["config"])


def members_of(results: CurrentResults, config: Config) -> Iterator[Member]:
    """One at a time, as some are large."""
    _refuse_positions_as_covariates(results, config)
    yield from _of_the_run(results, config)
    yield from _of_the_network(results)
    if giving_intervals(config.models):
        for name, about in _OF_GRIDS.items():
            content = results.read(name)
            yield Member(name, content, "Draws and maps", about, _variables_in(content))
    for question in questions_of(config):
        for table in question.tables:
            yield _table(
                results, f"tables/{table.name}.csv", table.name, question.title, table.heading
            )
        for figure in question.figures:
            yield from _figure(results, f"figures/{figure.name}", question.title, *_FORMATS)


def _of_the_run(results: CurrentResults, config: Config) -> Iterator[Member]:
    topic, provenance = "How it was made", json.loads(results.read("provenance.json"))
    texts = {
        "methods.txt": "The methods, credits and references.",
        "verdict.txt": "Which network the data support, and why any finding is withheld.",
    }
    for name, about in texts.items():
        yield Member(name, results.read(name), topic, about)
    settings = yaml.safe_dump(public_config(config), allow_unicode=True, sort_keys=False)
    about = "The settings. Names of files, and positions, are replaced by the word private."
    yield Member("config.yaml", settings.encode(), topic, about)
    about = (
        "The size and SHA-256 checksum of each input file, the software's versions and the seeds."
    )
    record = json.dumps(public_provenance(provenance), indent=1)
    yield Member("provenance.json", record.encode(), topic, about)


def _of_the_network(results: CurrentResults) -> Iterator[Member]:
    """No other model's matrix goes in, as those are kept whatever the verdict."""
    topic = "The network to publish"
    advised = Advice.of(pd.read_parquet(io.BytesIO(results.read("work/advice.parquet")))).advised
    matrices = {
        advised: cell_meaning(advised),
        "observed_counts": "Sessions on the plant in which the insect was recorded",
    }
    for network, meaning in matrices.items():
        name = f"networks/{network}.csv"
        columns = meanings_of("network", ["plant"]) | {"each insect": f"{meaning}."}
        yield Member(name, results.read(name), topic, "A matrix of plants by insects.", columns)
    yield _table(results, "supplement/network.csv", "network", topic, "The same, pair by pair")
    yield from _figure(results, "supplement/network", topic, "pdf")


def _table(results: CurrentResults, name: str, table: str, topic: str, heading: str) -> Member:
    content = results.read(name)
    meanings = meanings_of(table, columns := columns_in(content))
    unknown = tuple(column for column in columns if column not in meanings)
    about = heading + "." * (not heading.endswith("?"))
    return Member(name, with_columns(content, meanings), topic, about, meanings, unknown)


def _figure(results: CurrentResults, stem: str, topic: str, *formats: str) -> Iterator[Member]:
    """Its source table stays out: that of the latent space has a row for each session."""
    caption = results.read(f"{stem}.txt")
    yield Member(f"{stem}.txt", caption)
    first, *others = (f"{stem}.{form}" for form in formats)
    yield Member(first, results.read(first), topic, caption.decode().strip())
    yield from (Member(name, results.read(name)) for name in others)


def _variables_in(content: bytes) -> dict[str, str]:
    """As the file describes them."""
    found = {}
    with netCDF4.Dataset("in memory", memory=content) as dataset:
        for name, variable in dataset.variables.items():
            said = [vars(variable).get(key) for key in ("long_name", "comment", "withheld")]
            if said[0]:
                text = ". ".join(filter(None, said)).removesuffix(".")
                found[f"{name} ({', '.join(variable.dimensions)})"] = (
                    f"{text[0].upper()}{text[1:]}."
                )
    return found


def _refuse_positions_as_covariates(results: CurrentResults, config: Config) -> None:
    """A response curve is worked out at values that real sessions had."""
    sessions = pd.read_parquet(io.BytesIO(results.read("network/sessions.parquet")))
    axes = [sessions[axis] for axis in ("latitude", "longitude") if sessions[axis].nunique() > 1]
    for column in config.survey_to_read.numeric_columns:
        if any((sessions[column] - axis).abs().median() <= _SAME_DEGREES for axis in axes):
            raise InputError(
                f"'{column}' in survey.numeric_columns is a coordinate, so its response curve "
                "would give exact positions, and nothing was written. The models allow for place "
                "without it: take it out, and run snakemake again."
            )
