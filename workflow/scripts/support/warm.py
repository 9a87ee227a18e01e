"""Local jobs as copies of one process that has already imported the libraries.

Each job is still a process of its own. A new Python would spend longer on importing torch than
most jobs do on their work.
"""

import multiprocessing
import os
import runpy
import sys
import threading
from collections.abc import Collection, Iterable
from importlib.util import find_spec
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.script import PythonScript

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_PREAMBLE = ("snakemake.iocontainers", "snakemake.logging")  # what every script starts with
_FEWEST_JOBS = 3


def start_warm(rules: Collection[str], jobs: int, modules: Iterable[str]) -> None:
    """For the jobs of these rules. Only Linux can safely copy such a process."""
    if sys.platform != "linux" or jobs < _FEWEST_JOBS:
        return
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*_PREAMBLE, *sorted(modules), "support.preload"])
    # multiprocessing runs the main script again in each copy, unless it is a package's __main__.
    sys.modules["__main__"].__spec__ = find_spec("snakemake.__main__")
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    start_cold, turn = PythonScript.execute_script, threading.Lock()

    def execute(script: Any, path: str, edit: bool = False) -> None:
        elsewhere = script.conda_env or script.container_img or script.env_modules
        if script.rulename not in rules or script.threads > 1 or elsewhere:
            start_cold(script, path, edit)
            return
        process = context.Process(target=runpy.run_path, args=(path, None, "__main__"))
        with turn:  # starting one process collects the exit codes of the others
            process.start()
        wait([process.sentinel])
        with turn:
            process.join()
        if process.exitcode:
            raise WorkflowError(f"{script.rulename} ended with status {process.exitcode}.")

    PythonScript.execute_script = execute
