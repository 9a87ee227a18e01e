"""Which results are current. Only the workflow can tell, so a dry run of it is asked."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from spipollnet.archive.results import RUN_AGAIN, CurrentResults
from spipollnet.errors import InputError
from spipollnet.prose import counted

REPLY_TO = "SPIPOLLNET_STANDING"
"""The environment variable that names the file in which a dry run leaves its answer."""
_LAST_LINES = 10


def current_results(options: Sequence[str]) -> CurrentResults:
    """Of the study in this folder. `options` are Snakemake's."""
    if not Path("Snakefile").is_file():
        raise InputError("There is no Snakefile here. Run this in the study's folder.")
    with TemporaryDirectory() as folder:
        reply = Path(folder, "standing.json")
        run = subprocess.run(
            [sys.executable, "-m", "snakemake", "--dry-run", "--cores", "1", *options],
            env=os.environ | {REPLY_TO: str(reply)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        if run.returncode or not reply.exists():
            said = re.findall(r"^Error: (.*)", run.stdout, re.MULTILINE)
            cause = "\n".join(said or run.stdout.splitlines()[-_LAST_LINES:])
            raise InputError(f"Snakemake cannot tell whether the results are current. {cause}")
        standing = json.loads(reply.read_text("utf-8"))
    if standing["jobs"]:
        cause = f", as {' and '.join(standing['causes'])} changed" * bool(standing["causes"])
        raise InputError(
            f"The results are not current{cause}: {counted(standing['jobs'], 'job')} would run. "
            f"Nothing was written. {RUN_AGAIN}"
        )
    return CurrentResults(Path(standing["folder"]), standing["digests"])
