import glob
import sys
from pathlib import Path

from spipollnet.config import catalogue
from spipollnet.config.loading import overridden, parse_config, read_study_settings
from spipollnet.config.names import SCENARIOS
from spipollnet.ecology.questions import QUESTIONS, answers_of, in_ecology, questions_of
from spipollnet.errors import InputError
from spipollnet.files.patterns import find_files
from spipollnet.land_cover import sources

sys.path.insert(
    0, str(Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent / "scripts")
)
from support.fingerprints import code_digest, file_digest, package_digest, settings_digest
from support.history import outline_before
from support.results import RUN_ID
from support.run import Run, refuse

try:
    # Read here and not by `configfile:`, whose errors come with a traceback.
    written = read_study_settings(Path(), others_given=bool(workflow.configfiles))
    SETTINGS = parse_config(overridden(written, config))
except InputError as error:
    refuse(error)

RESULTS = f"results/studies/{SETTINGS.study}" if SETTINGS.study else "results"
LOGS = RESULTS.replace("results", "logs", 1)
WORK = f"{RESULTS}/work"
# Known by name, so that they cannot linger if their model or question is dropped and no record is left.
ANY_MODEL = "|".join(catalogue.MODELS)
ANY_FIGURE = "|".join(figure.name for question in QUESTIONS for figure in question.figures)
ANY_TABLE = "|".join(table.name for question in QUESTIONS for table in question.tables)
OPTIONAL = [
    rf"(networks/|supplement/heatmap_)({ANY_MODEL})\.(csv|pdf|txt)",
    rf"figures/({ANY_FIGURE})\.(pdf|svg|png|csv|txt)",
    rf"tables/({ANY_TABLE})\.(csv|tex)",
    r"fits/.+/(all_links|trial_\d+_restart|fit)_\d+\.npz",
    r"replication/[\w-]+_(probes|probes_summary|bars|tsne)\.(pdf|svg|png|csv|txt)",
    r"maps/chances\.nc",
    r"draws\.nc",
    r"bootstrap/indices\.csv",
    r"work/lineage/.+",  # the records of version 0.1.0, which have no digests
]
SIMULATED = not SETTINGS.survey.files
RUN = Run(workflow, RESULTS, LOGS, f"{RESULTS}/({'|'.join(OPTIONAL)})", SIMULATED)


envvars:
    RUN_ID,


HAS_LAND_COVER = SIMULATED or bool(SETTINGS.land_cover.files)
MODELS = SETTINGS.models
TRAINING = SETTINGS.training
CUDA_MB = 4000  # of the node's own memory, for CUDA's libraries
DEVICE = {
    "gpu": lambda wildcards, input: int(trains(input)),
    "mem_mb": lambda wildcards, input, attempt: attempt
    * (1200 + CUDA_MB * trains(input) + 25 * input.size_mb),
}
DEVICE = DEVICE if TRAINING.device == "cuda" else {}
SCORED = SETTINGS.scored_models
LEADING = SETTINGS.leading_model
WITH_INTERVALS = catalogue.giving_intervals(MODELS)[:1]
ASKED = questions_of(SETTINGS)
NETWORK = {
    "matrices": f"{RESULTS}/network/matrices.npz",
    "sessions": f"{RESULTS}/network/sessions.parquet",
}
# What models are fitted to. It holds no order or family, so that editing those refits nothing.
UNLABELLED = {
    "matrices": f"{WORK}/unlabelled/matrices.npz",
    "sessions": f"{WORK}/unlabelled/sessions.parquet",
}
WITH_ORDERS = UNLABELLED | {"matrices": f"{WORK}/unlabelled/with_insect_orders.npz"}
# A question that any model of probabilities can give takes the advised one, or else the first here.
CANDIDATES = list(
    dict.fromkeys([LEADING or catalogue.FALLBACK_MODEL, *catalogue.giving_probabilities(MODELS)])
)


wildcard_constraints:
    model="|".join(SCORED),
    trial=r"\d+",
    number=r"\d+",


def numbers(count):
    return range(1, count + 1)


def one_of(values):
    """A wildcard's constraint. A file that it rules out has no place among the results."""
    return "|".join(map(str, values)) or "(?!)"


def made_by_user(path):
    outputs = [out for rule in workflow.rules for out in rule.output if out.match(path)]
    if any(out.flags.get("temp") for out in outputs):
        raise InputError(f"Results are checked against {path}, so its rule cannot make it temp().")
    return bool(outputs) and not glob.has_magic(path)


def named_files(patterns, setting):
    """Called only for a job that is needed, so one bad path does not block the other targets."""
    unmade = [p for p in patterns if p and made_by_user(p) and not Path(p).exists()]
    found = find_files([p for p in patterns if p and p not in unmade], setting)
    return [*map(str, found), *unmade]


def only(section, *keys):
    """Part of a section. A rule reruns when its params change, so it is given no more."""
    return section.model_dump(mode="json", include=set(keys) or None)


def network_for(wildcards):
    return WITH_ORDERS if catalogue.kind_of(wildcards.model).uses_orders else UNLABELLED


def recipe_of(wildcards):
    return only(SETTINGS.recipe(wildcards.model))


def kernels_for(wildcards):
    by_steps = "training" in catalogue.kind_of(wildcards.model).settings
    return [ancient(rules.compile_kernels.output.done)] if by_steps else []


def trains(inputs):
    """Only a job that trains on `training.device` has an input of this name."""
    return bool(inputs.get("kernels"))


def code_of_model(script):
    return lambda wildcards: code_digest(script, model=wildcards.model)


def survey_files(wildcards=None):
    if SIMULATED:
        return [f"{RESULTS}/demo/simulated_export.csv"]
    return named_files(SETTINGS.survey.files, "survey.files")


def order_tables(wildcards=None):
    survey = SETTINGS.survey
    plants = named_files([survey.plant_orders], "survey.plant_orders")
    return plants + named_files([survey.insect_orders], "survey.insect_orders")


def climate_files(wildcards=None):
    if SIMULATED and not SETTINGS.climate.files:
        return [f"{RESULTS}/demo/tg_simulated_0.25deg_reg.nc"]
    return named_files(SETTINGS.climate.files, "climate.files")


def trait_files(side):
    return named_files([getattr(SETTINGS.network, f"{side}_traits")], f"network.{side}_traits")


def land_cover_rasters(wildcards=None):
    if SIMULATED and not SETTINGS.land_cover.files:
        return [rules.simulate_demo.output.land_cover]
    return [str(path) for path in sources.find_rasters(SETTINGS.land_cover)]


def beside_the_rasters(wildcards=None):
    """The files that give them a projection or a legend."""
    companions = sources.companions([Path(path) for path in land_cover_rasters()])
    return [str(path) for path in companions + sources.find_legend(SETTINGS.land_cover)]


def land_cover_files(wildcards=None):
    return land_cover_rasters() + beside_the_rasters() if HAS_LAND_COVER else []


def input_files(wildcards):
    traits = trait_files("insect") + trait_files("plant")
    return survey_files() + order_tables() + climate_files() + traits


def this_run(wildcards):
    """What the demo simulates follows from the settings and the code."""
    read = input_files(wildcards) + land_cover_files(wildcards)
    files = [path for path in read if not path.startswith(f"{RESULTS}/demo/")]
    return settings_digest([only(SETTINGS), package_digest(), files, [*map(file_digest, files)]])


def graph_files(wildcards):
    source = SETTINGS.replication.graphs.get(wildcards.graph)
    return named_files([source.nodes, source.edges] if source else [], "replication.graphs")


def final_fits(*models):
    return [
        f"{RESULTS}/fits/{model}/all_links_{number}.npz"
        for model in models
        for number in numbers(SETTINGS.final_fits_of(model))
    ]


def trial_fits(wildcards):
    return expand(
        f"{RESULTS}/fits/{wildcards.model}/trial_{{trial}}_restart_{{restart}}.npz",
        trial=numbers(SETTINGS.trials_of(wildcards.model)),
        restart=numbers(SETTINGS.restarts_of(wildcards.model)),
    )


def predicted(*models):
    return [f"{WORK}/predicted/{model}.nc" for model in models]


def in_results(*files):
    return {name: f"{RESULTS}/{path}" for each in files for name, path in each.items()}


def replication_trials(table):
    trials, restarts = SETTINGS.replication.trials, SETTINGS.replication.restarts
    return SETTINGS.replication.delta_protocol if table == "table3" else (trials, restarts)


def figure_files(*names, folder="figures"):
    return expand(f"{RESULTS}/{folder}/{{name}}.{{form}}", name=names, form=["pdf", "png", "txt"])


def settings_of_figure(wildcards):
    """No more than it can use, since it is drawn again when one of them changes."""
    has_taxa = "taxa" in FIGURES[wildcards.figure][1]
    settings = only(SETTINGS.figures, *([] if has_taxa else ["width", "font_size", "palette"]))
    if wildcards.figure in WITHOUT_PALETTE:
        del settings["palette"]
    return settings
