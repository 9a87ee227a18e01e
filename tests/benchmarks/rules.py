"""A whole run on one core: its time by the clock, and each rule's CPU time and memory. Linux only.

    python tests/benchmarks/rules.py --against ../other         # the paper's size
    python tests/benchmarks/rules.py --against ../other --survey visits.csv --models community
    python tests/benchmarks/rules.py --size 75000 400 600       # all of Spipoll

Each side is a fresh copy of a checkout, with its own defaults, and runs from the same files up to
the report. The sides take turns of a few seconds, so that both meet the same machine even if its
speed wanders. Forked jobs are counted.
"""

import argparse
import ctypes
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]
PAPERS_SIZE = {"sessions": 12_754, "plants": 83, "insects": 306}
SECONDS_OF_TURN = {"this": 3, "other": 5, "cold": 5}
"""So that the sides end at about the same time."""
DEMO_FILES = ["results/demo/simulated_export.csv", "results/demo/tg_simulated_0.25deg_reg.nc"]
PR_SET_CHILD_SUBREAPER = 36

# Appended to a copy's support/job.py. What a job spends before `running` is its start-up.
JOB_METER = """

_unmetered = running


@contextmanager
def running(snakemake):
    import json, os, time

    before = time.process_time()
    try:
        with _unmetered(snakemake) as job:
            yield job
    finally:
        peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
        name = " ".join([snakemake.rule, snakemake.wildcards.get("model", "")]).strip()
        with open(os.environ["METER"], "a") as meter:
            print(json.dumps([name, before, time.process_time() - before, peak]), file=meter)
"""
METERED_SNAKEMAKE = """
import json, os, time
from snakemake.cli import main

try:
    main()
finally:
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
    with open(os.environ["METER"], "a") as meter:
        print(json.dumps(["(Snakemake)", 0, time.process_time(), peak]), file=meter)
"""


def copy_code(checkout, folder):
    """Over an earlier copy, whose compiled kernels stay and whose results go."""
    for stale in ("results", "logs", ".snakemake"):
        shutil.rmtree(folder / stale, ignore_errors=True)
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=checkout, text=True).splitlines():
        if (checkout / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(checkout / name, folder / name)
    with (folder / "workflow/scripts/support/job.py").open("a") as job:
        job.write(JOB_METER)


def run(folder, settings, targets=()):
    """Seconds of CPU and peak MiB by rule."""
    (folder / "config.yaml").write_text(json.dumps(settings))
    meter = folder / "meter.jsonl"
    meter.unlink(missing_ok=True)
    environment = os.environ | {"PYTHONPATH": str(folder / "src"), "METER": str(meter)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", METERED_SNAKEMAKE, "--cores", "1", "--", *targets]
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans' CPU time counts too
    before = os.times()
    with (folder / "console.txt").open("w") as console:
        ended = subprocess.run(
            command, cwd=folder, env=environment, stdout=console, stderr=console, check=False
        )
    with suppress(ChildProcessError):  # the warm process outlives Snakemake by a moment
        while True:
            os.wait()
    _, _, user, system, _ = (now - then for now, then in zip(os.times(), before, strict=True))
    if ended.returncode:
        sys.exit((folder / "console.txt").read_text())
    jobs = pd.DataFrame(
        map(json.loads, meter.read_text().splitlines()), columns=["rule", "start", "work", "MiB"]
    )
    rules = jobs.groupby("rule").agg(
        jobs=("MiB", "size"), start=("start", "sum"), work=("work", "sum"), MiB=("MiB", "max")
    )
    unmetered = user + system - rules[["start", "work"]].sum(axis=None)
    rules.loc["(warm process, exits)"] = [0, unmetered, 0, 0]
    return rules


def simulated_inputs(folder, size):
    """Made once, so that every side reads the same files and none pays for them."""
    demo = dict(zip(PAPERS_SIZE, size, strict=True))
    study = folder / "demo_{}_{}_{}".format(*size)
    if not all((study / name).exists() for name in DEMO_FILES):
        copy_code(ROOT, study)
        run(study, {"demo": demo}, DEMO_FILES)
    export, climate = (str(study / name) for name in DEMO_FILES)
    return {"survey": {"files": [export]}, "climate": {"files": [climate]}}


def cpu(rules):
    return rules[["start", "work"]].sum(axis=None)


def run_in_turns(runs):
    """`run` with each side's arguments. Gives its table, and the seconds of its turns."""

    def keep(folder, *arguments):
        os.setpgid(0, 0)
        os.kill(0, signal.SIGSTOP)
        run(folder, *arguments).to_parquet(folder / "rules.parquet")

    fork = multiprocessing.get_context("fork")
    workers = {side: fork.Process(target=keep, args=arguments) for side, arguments in runs.items()}
    clocks = dict.fromkeys(runs, 0.0)
    for worker in workers.values():
        worker.start()
        os.waitpid(worker.pid, os.WUNTRACED)

    def tell(side, what):
        with suppress(ProcessLookupError):
            os.killpg(workers[side].pid, what)

    try:
        while alive := [side for side, worker in workers.items() if worker.is_alive()]:
            for side in alive:
                start = time.monotonic()
                tell(side, signal.SIGCONT)
                workers[side].join(SECONDS_OF_TURN[side])
                tell(side, signal.SIGSTOP)
                clocks[side] += time.monotonic() - start
    finally:
        for side in filter(lambda side: workers[side].is_alive(), workers):
            tell(side, signal.SIGKILL)
    if any(worker.exitcode for worker in workers.values()):
        sys.exit("A side failed.")
    return {side: pd.read_parquet(runs[side][0] / "rules.parquet") for side in runs}, clocks


def compare(options, folder):
    if options.survey:
        settings = {"survey": {"files": [str(options.survey.resolve())]}}
    else:
        settings = simulated_inputs(folder, options.size)
    settings |= {"models": options.models} if options.models else {}
    checkouts = {"this": ROOT, "other": options.against, "cold": options.cold and ROOT}
    runs = {side: (folder / side, settings) for side, checkout in checkouts.items() if checkout}
    for side in runs:
        copy_code(checkouts[side], folder / side)
    if options.cold:
        (folder / "cold/workflow/scripts/support/warm.py").write_text("def start_warm(*_): pass")
    tables, clocks = run_in_turns(runs)
    totals = {
        side: {"clock s": clocks[side], "CPU s": cpu(table), "largest job MiB": table["MiB"].max()}
        for side, table in tables.items()
    }
    if options.redraw:
        settings["figures"] = {"palette": "magma"}
        for side, table in run_in_turns(runs)[0].items():
            totals[side]["new palette, CPU s"] = cpu(table)
    table, summary = pd.concat(tables, axis=1), pd.DataFrame(totals).T
    slowest_first = table.xs("work", axis=1, level=1).max(axis=1).sort_values(ascending=False)
    print(table.loc[slowest_first.index].to_string(na_rep="", float_format="{:.1f}".format))
    for side in runs.keys() - {"this"}:
        summary.loc[f"this / {side}"] = summary.loc["this"] / summary.loc[side]
    print(summary.to_string(float_format="{:.2f}".format))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--against", type=Path, help="another git checkout, to run side by side with this one")
    add("--cold", action="store_true", help="also run this one with a new Python for each job")
    add("--size", nargs=3, type=int, default=[*PAPERS_SIZE.values()], help=", ".join(PAPERS_SIZE))
    add("--survey", type=Path, help="a real export, in place of the simulated one")
    add("--models", nargs="+", help="in place of each side's defaults")
    add("--redraw", action="store_true", help="then run again with another palette")
    add("--keep", type=Path, help="a folder for the copies; reusing it skips the compilation")
    options = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as scratch:
        compare(options, (options.keep or Path(scratch)).resolve())


if __name__ == "__main__":
    main()
