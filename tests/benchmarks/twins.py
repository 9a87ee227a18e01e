"""What the code that repeats a library's work gains: python tests/benchmarks/twins.py

Each is timed as it is used in one step of BVGAE at the paper's size, beside the library's form.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"

import time
import timeit

import numpy as np
import torch
from rules import PAPERS_SIZE

from spipollnet.config.inputs import DemoSettings
from spipollnet.config.models import Recipe
from spipollnet.fits.autoencoders.published import published_model
from spipollnet.fits.autoencoders.training import Adam, built, seeded, train
from spipollnet.fits.graph import Graph
from spipollnet.fits.vectors.noise import standard_normal
from spipollnet.network.building import build_network
from spipollnet.simulation.surveys import simulate_survey


def show(name, function, steps=1):
    function()
    seconds = np.median(timeit.repeat(function, timer=time.process_time, number=5, repeat=15))
    print(f"{name}: {1000 * seconds / 5 / steps:.3f} ms")


survey = simulate_survey(DemoSettings(**PAPERS_SIZE))
network = build_network(survey.sessions, survey.visits, climate=["tg"])
graph = Graph.of(network, "bvgae")
with seeded(0):
    model = built(published_model, graph, Recipe(model="bvgae"))
    show("a whole step", lambda: train(model, 5, 0.005), steps=5)
    model.step = None
    show("the same by autograd", lambda: train(model, 5, 0.005), steps=5)
    random = np.random.default_rng(0)
    for dimension in (3, 13):  # BVGAE's and the adjusted model's
        shape = sum(graph.links.shape), dimension
        show(f"noise {shape}, ours", lambda shape=shape: standard_normal(1, *shape))
        show(f"noise {shape}, torch", lambda shape=shape: torch.randn(shape))
        show(f"noise {shape}, numpy", lambda shape=shape: random.standard_normal(shape, np.float32))
    ours = Adam(model)
    gradient = np.full(sum(weight.numel() for weight in model.parameters()), 1e-3, np.float32)
    show("Adam, ours", lambda: ours.descend(gradient, 0.005))
    started = time.process_time()
    theirs = torch.optim.Adam(model.parameters(), fused=True)
    for weight in model.parameters():
        weight.grad = torch.full_like(weight, 1e-3)
    theirs.step()
    print(f"torch.optim.Adam's imports: {time.process_time() - started:.1f} s")
    show("Adam, torch", theirs.step)
