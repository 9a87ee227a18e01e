"""Local jobs as copies of one process, since importing torch takes longer than most of them."""

import multiprocessing
import runpy
import sys
import threading
from importlib.util import find_spec
from multiprocessing.connection import wait
from os import environ, pathsep
from typing import Any

from support.fingerprints import SCRIPTS, imported_by
from support.internals import Rules, start_scripts_with

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_COLD_STAGE = "survey"  # a refusal of the export need not wait for torch
_FEWEST_JOBS = 3
_KEEPING_MEMORY = {"mmap_threshold": 2**24, "trim_threshold": 2**27, "hugetlb": 1}
"""glibc would hand each large array back to the system, and take the next one page by page."""


def start_warm(jobs: list[Any], rules: Rules) -> None:
    """Only Linux can safely copy such a process."""
    jobs = [job for job in jobs if rules.stage[job.name] != _COLD_STAGE]
    if sys.platform != "linux" or len(jobs) < _FEWEST_JOBS:
        return
    # Only a job that waits for the auto-encoders' kernels needs torch.
    modules = set()
    for job in jobs:
        script, trains = rules.script[job.name], any("kernels.txt" in path for path in job.input)
        modules |= imported_by(script, job.params.get("function", ""), late=trains)
    context, turn = multiprocessing.get_context("forkserver"), threading.Lock()
    # support.job comes first, as it spares the imports the search for garbage.
    context.set_forkserver_preload(["support.job", *sorted(modules), "support.preload"])
    # multiprocessing runs the main script again in each copy, unless it is a package's __main__.
    sys.modules["__main__"].__spec__ = find_spec("snakemake.__main__")
    environ["PYTHONPATH"] = pathsep.join(filter(None, [environ.get("PYTHONPATH"), str(SCRIPTS)]))
    environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    tunables = (f"glibc.malloc.{name}={value}" for name, value in _KEEPING_MEMORY.items())
    environ.setdefault("GLIBC_TUNABLES", ":".join(tunables))

    def start(script: str) -> None:
        process = context.Process(target=runpy.run_path, args=(script, None, "__main__"))
        with turn:  # starting one process collects the exit codes of the others
            process.start()
        wait([process.sentinel])
        with turn:
            process.join()
        if process.exitcode:
            raise ChildProcessError(f"The job ended with status {process.exitcode}.")

    start_scripts_with(start, {job.name for job in jobs})
