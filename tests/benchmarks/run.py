"""The figures in docs/performance.md: python tests/benchmarks/run.py [NAME...]

Each comparison is made side by side, in one run, and on simulated data.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import netCDF4
import numpy as np
import pandas as pd
from nulls import clustered_null_p_value
from textbook import dense_hsic_test

from spipollnet.cli.study import create_study
from spipollnet.config.inputs import DemoSettings
from spipollnet.simulation.export import write_export
from spipollnet.simulation.surveys import simulate_survey

SESSIONS = 12_754


def timed(function, *arguments, **options):
    start = time.perf_counter()
    result = function(*arguments, **options)
    return time.perf_counter() - start, result


def in_new_process(function, *arguments):
    """The function's result, and the process's peak memory in MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, function, *arguments).result()


def _with_peak(function, *arguments):
    result = function(*arguments)
    # Unlike getrusage, this does not inherit the parent's peak.
    status = Path("/proc/self/status").read_text()
    return result, int(status.split("VmHWM:")[1].split()[0]) / 1024


def _test(n, dense):
    from spipollnet.evaluation.hsic import independence_test

    random = np.random.default_rng(0)
    z, s = random.normal(size=(n, 3)), random.normal(size=(n, 1))
    independence_test(z[:50], s[:50])
    return timed(dense_hsic_test if dense else independence_test, z, s)


def hsic(_folder):
    for n, dense in ((SESSIONS, True), (SESSIONS, False), (10 * SESSIONS, False)):
        (seconds, result), peak = in_new_process(_test, n, dense)
        print(f"{n} rows, {'dense' if dense else 'ours'}: {seconds:.2f} s, {peak:.0f} MB, {result}")


def _read(path, way):
    from spipollnet.files import tables
    from spipollnet.survey.reading import read_survey

    if way == "row by row":
        tables.read_regular = lambda *_: None
    return (timed(pd.read_csv, path, sep=";") if way == "bare" else timed(read_survey, [path]))[0]


def export(folder):
    narrow, wide = folder / "narrow.csv", folder / "wide.csv"
    write_export(simulate_survey(DemoSettings(sessions=96_000)), narrow)
    rows = pd.read_csv(narrow, sep=";", dtype=str, nrows=700_000)
    rows.to_csv(narrow, sep=";", index=False)
    fillers = {
        f"other_{k}": ["NA", "faible, continu", rows["session_id"] + ".jpg"][k % 3]
        for k in range(37)
    }
    fillers["commentaire"] = np.where(rows.index % 50, "NA", 'haie; côté "sud"\nà l’ombre')
    rows.assign(**fillers).to_csv(wide, sep=";", index=False)
    print("median of 3 alternating rounds; read_csv uses every core")
    for path, columns in ((wide, 50), (narrow, 12)):
        ways = ("bare", "ours", "row by row")
        rounds = [[in_new_process(_read, path, way) for way in ways] for _ in range(3)]
        (bare, _), (ours, peak), (slow, _) = np.median(rounds, axis=0)
        print(
            f"{len(rows)} rows × {columns}: read_csv {bare:.1f} s, ours {ours:.1f} s "
            f"({ours / bare:.1f}×), {peak:.0f} MB; row by row {slow:.1f} s"
        )


def _join(path):
    from spipollnet.climate.joining import join_climate

    random = np.random.default_rng(0)
    days = pd.Timestamp("2017-01-01") + pd.to_timedelta(random.integers(1095, size=75_000), "D")
    sessions = pd.DataFrame(
        {
            "date": days,
            "latitude": random.uniform(26, 71, 75_000),
            "longitude": random.uniform(-24, 45, 75_000),
        }
    )
    seconds, joined = timed(join_climate, sessions.assign(session=sessions.index), [path])
    return seconds, joined.covariates["status"].value_counts().to_dict()


def climate(folder):
    with netCDF4.Dataset(folder / "tg.nc", "w") as file:
        axes = {
            "time": np.arange(1095),
            "latitude": 25.05 + np.arange(465) / 10,
            "longitude": np.arange(705) / 10 - 24.95,
        }
        for name, values in axes.items():
            file.createDimension(name, len(values))
            file.createVariable(name, "f8", name)[:] = values
        file["time"].units = "days since 2017-01-01"
        tg = file.createVariable(
            "tg", "i2", tuple(axes), "zlib", chunksizes=(1, 465, 705), fill_value=-9999
        )
        tg.scale_factor = 0.01
        sea = np.random.default_rng(0).random((465, 705)) < 0.05
        for day in axes["time"]:
            tg[day] = np.ma.masked_array(np.full(sea.shape, day % 30.0), sea)
    (seconds, statuses), peak = in_new_process(_join, folder / "tg.nc")
    print(
        f"3 years of 465 × 705 cells, sessions over the whole grid: {seconds:.0f} s, {peak:.0f} "
        f"MB, {statuses}"
    )


def _to_metrics(study):
    command = [sys.executable, "-m", "snakemake", "--cores", "2", "--"]
    subprocess.run(
        [*command, "results/demo/simulated_export.csv", "results/work/kernels.txt"],
        cwd=study,
        check=True,
        capture_output=True,
    )
    seconds, _ = timed(
        subprocess.run,
        [*command, "results/tables/metrics.csv"],
        cwd=study,
        check=True,
        capture_output=True,
    )
    return seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def scale(folder):
    print(
        "export to metrics, three models and three baselines, one fit of 200 steps each, two cores"
    )
    for sessions in (SESSIONS, 10 * SESSIONS):
        study = folder / str(sessions)
        create_study(study)
        (study / "config.yaml").write_text(
            f"demo: {{sessions: {sessions}}}\ntraining: {{trials: 1, restarts: 1, epochs: 200}}\n"
            "models: [bvgae, fair_bvgae, adjusted_bvgae]\n"
        )
        (seconds, peak), _ = in_new_process(_to_metrics, study)
        print(f"{sessions} sessions: {seconds:.0f} s, largest job {peak:.0f} MB")


def audit(_folder):
    random = np.random.default_rng(0)
    for observers, share in ((15, 0.3), (15, 0.8), (200, 0.3), (200, 0.8)):
        rate = np.mean(
            [clustered_null_p_value(random, observers, 3000, share) < 0.05 for _ in range(1000)]
        )
        print(
            f"{observers} observers, {share:.0%} of variance theirs: {rate:.1%} of 1,000 true "
            "nulls rejected"
        )


if __name__ == "__main__":
    benchmarks = {function.__name__: function for function in (hsic, export, climate, scale, audit)}
    for name in sys.argv[1:] or benchmarks:
        print(f"# {name}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            benchmarks[name](Path(scratch))
