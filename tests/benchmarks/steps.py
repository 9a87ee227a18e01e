"""The CPU time of a training step, for this tree and for release 66bdee0, side by side.

    python tests/benchmarks/steps.py [--dense] [--rounds 30]

Each side has a process of its own, and they take turns, so that both meet the same machine.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

MODELS = [
    ("bvgae", "distance"),
    ("fair_bvgae", "distance"),
    ("bvgae", "signed"),
    ("fair_bvgae", "signed"),
    ("adjusted_bvgae", "signed"),
]
RELEASE = "66bdee0"
STEPS = {"release": 10, "ours": 10, "dense": 1}


def serve(side, folder):
    """For each line that names a model, take some steps and print the seconds of one."""
    from spipollnet.config.models import Recipe
    from spipollnet.fits.graph import Graph
    from spipollnet.network.building import build_network

    if side == "release":
        # isort: off
        from spipollnet.fits.fitting import build_model
        from spipollnet.fits.fused import FusedBackend
        from spipollnet.fits.training import seeded, train
        # isort: on
    else:
        from spipollnet.fits.autoencoders.adjusted import adjusted_model
        from spipollnet.fits.autoencoders.kernels.dense import DenseBackend
        from spipollnet.fits.autoencoders.kernels.fused import FusedBackend
        from spipollnet.fits.autoencoders.published import published_model
        from spipollnet.fits.autoencoders.training import built, seeded, train

        def build_model(graph, recipe, backend):
            build = adjusted_model if recipe.model == "adjusted_bvgae" else published_model
            return built(build, graph, recipe, backend)

    tables = (pd.read_parquet(Path(folder, name)) for name in ("sessions", "visits"))
    network, current = build_network(*tables, climate=["tg"]), None
    with seeded(0):
        for line in sys.stdin:
            if line != current:
                name, decoder = (current := line).split()
                recipe = Recipe(model=name, bvgae={"decoder": decoder})
                backend = DenseBackend() if side == "dense" else FusedBackend()
                model = build_model(Graph.of(network, name), recipe, backend)
            start = time.process_time()
            train(model, STEPS[side], 0.005)
            print((time.process_time() - start) / STEPS[side], flush=True)


def compare(sides, rounds, folder):
    from rules import PAPERS_SIZE, ROOT

    from spipollnet.config.inputs import DemoSettings
    from spipollnet.simulation.surveys import simulate_survey

    survey = simulate_survey(DemoSettings(**PAPERS_SIZE))
    archive = subprocess.check_output(["git", "archive", "--prefix=release/", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    for name in ("sessions", "visits"):
        getattr(survey, name).to_parquet(folder / name)
    workers = [
        subprocess.Popen(
            [sys.executable, __file__, "--serve", side, folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ
            | {"PYTHONPATH": str((folder / side if side == "release" else ROOT) / "src")},
        )
        for side in sides
    ]

    def ask(worker, model):
        print(*model, file=worker.stdin, flush=True)
        return 1000 * float(worker.stdout.readline())

    print(f"{PAPERS_SIZE}, {len(survey.visits)} links; ms of CPU, median of {rounds} rounds")
    for model in MODELS:
        times = np.array([[ask(w, model) for w in workers] for _ in range(1 + rounds)])[1:]
        cells = [f"{side} {ms:.1f}" for side, ms in zip(sides, np.median(times, 0), strict=True)]
        gains = np.median(times / times[:, :1], axis=0)[1:]
        print(*model, *cells, *(f"{gain:.2f}×" for gain in gains), sep=", ", flush=True)
    for worker in workers:
        worker.communicate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--dense", action="store_true", help="also the plain dense torch form")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--keep", type=Path, help="a folder for the release's compiled kernels")
    parser.add_argument("--serve", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    if options.serve:
        serve(*options.serve)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sides = ["ours", "release", "dense"][: 2 + options.dense]
            compare(sides, options.rounds, (options.keep or Path(scratch)).resolve())
