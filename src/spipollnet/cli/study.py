"""`spipollnet init`: a study folder, and where its workflow lives."""

import shutil
from pathlib import Path

from spipollnet.errors import InputError

_SNAKEFILE = """\
from spipollnet.cli.study import installed_workflow


include: installed_workflow()


rule all:
    default_target: True
    input:
        DEFAULT_TARGETS,
"""


def _template() -> Path:
    """A wheel carries the files that a clone has at its root."""
    package = Path(__file__).parents[1]
    return package / "template" if (package / "template").is_dir() else package.parents[1]


def installed_workflow() -> str:
    """A study includes this, so that its rules always match the installed code."""
    return str(_template() / "workflow" / "Snakefile")


def create_study(folder: Path) -> str:
    copies = {
        "config.yaml": "config.yaml",
        "data/README.md": "data/README.md",
        "profiles/default/config.yaml": "profiles/default/config.yaml",
        "profiles/slurm/config.yaml": "workflow/profiles/slurm/config.yaml",
    }
    existing = [name for name in ["Snakefile", *copies] if (folder / name).exists()]
    if existing:
        raise InputError(f"{folder / existing[0]} exists already, so nothing was written.")
    try:
        for name, source in copies.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(_template() / source, folder / name)
        (folder / "Snakefile").write_text(_SNAKEFILE)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
    return (
        f"Created {folder}. Put your exports in its data/ folder, name them in config.yaml, and "
        "run `snakemake --cores 8` there. With no export named, that runs a simulated demo."
    )
