"""From a survey to a `Posterior`: Gaussian variational inference, with every spread learnt."""

import numpy as np
from threadpoolctl import threadpool_limits

from spipollnet.arrays import Floats
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.size import refuse_if_too_large
from spipollnet.fits.community.solver.columns import Curvature
from spipollnet.fits.community.solver.result import posterior_of
from spipollnet.fits.community.solver.state import State
from spipollnet.fits.community.solver.system import System
from spipollnet.fits.contract import Progress

_MOST_ROUNDS = 60
TOLERANCE, OF_A_CHECK = 0.02, 0.06
_THOROUGH = (1, 3, *range(5, _MOST_ROUNDS, 3))
"""The rounds that renew the traits and the columns' curvature, which cost as much as the rest."""
_STEPS, _SHARED_STEPS = 5, 30
_SETTLED, _SHARED_SETTLED = 1e-3, 1e-5


def fit(given: Given, progress: Progress | None = None, tolerance: float = TOLERANCE) -> Posterior:
    """One fit does: nothing in it is random."""
    with threadpool_limits(1):  # the matrices are small, and threads would only wait on each other
        layout = Layout.of(given)
        refuse_if_too_large(given, layout)
        return _fit(State(given, layout), progress, tolerance)


def _fit(state: State, progress: Progress | None, tolerance: float) -> Posterior:
    history: list[tuple[float, float]] = []
    while True:
        number, gradient = len(history) + 1, state.linearise()
        if number in _THOROUGH:
            curvature = Curvature.of(state.design, state.weights, state.priors)
        system = state.system(curvature.known[state.design.nodes.leaves])
        solve(system, state.effects, gradient)
        del gradient
        moved = state.move()
        errors = state.uncertainty(system, curvature)
        borrowed = state.borrowed(system, errors)
        updated = state.spreads.updated(errors.squares, errors.degrees, state.design.nodes)
        likeness = state.next_likeness(updated, borrowed)

        history.append((moved, state.spreads.distance(updated)))
        converged = number > _THOROUGH[1] and max(history[-1]) < tolerance
        if converged or number == _MOST_ROUNDS:
            return posterior_of(state, errors, borrowed, np.array(history), converged)
        if progress:
            progress(number, _MOST_ROUNDS)
        state.relax(errors, with_columns=number in _THOROUGH)
        if number + 1 in _THOROUGH:
            state.refit_traits(errors)
            del curvature  # before the next is made
        state.adopt(updated, likeness)
        del system, errors


def solve(system: System, effects: Floats, gradient: Floats) -> None:
    """In place, and not to the end, since the next round goes on from here.

    What whole orders share is the slowest to settle, and the cheapest, so it gets steps of its own.
    """
    nodes, shared = system.design.nodes, system.shared

    def shared_step() -> Floats:
        step = np.zeros((len(effects), len(nodes.above)), np.float32)
        shared.improve(step, gradient[:, nodes.shared].copy(), _SHARED_STEPS, _SHARED_SETTLED)
        return step

    step = np.zeros_like(effects)
    step[:, nodes.shared] = shared_step()
    effects += step
    gradient -= system.times(step, np.empty_like(step))
    del step
    system.improve(effects, gradient, _STEPS, _SETTLED)
    effects[:, nodes.shared] += shared_step()
