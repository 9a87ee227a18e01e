"""How many insects are left as plants are lost one by one (Memmott et al. 2004)."""

from collections.abc import Iterable
from typing import Literal, get_args

import numpy as np
import pandas as pd
from scipy.interpolate import make_interp_spline

from spipollnet.arrays import Floats, Integers, mean_and_interval
from spipollnet.ecology.common.genera import Genera

Removal = Literal["most linked first", "at random", "least visited first"]
REMOVALS: tuple[Removal, ...] = get_args(Removal)
_SHARES_LOST = np.linspace(0, 1, 51)
_SPLINE_POINTS = 4


def robustness_tables(
    genera: Genera, chances: Floats, effort: int, generator: np.random.Generator
) -> dict[str, pd.DataFrame]:
    """Each draw gives one survey of `effort` sessions on every plant, as for the other indices."""
    of_taxa = (genera.shared_chances(drawn.clip(0, 1)) for drawn in chances)
    surveys = (generator.binomial(effort, drawn) for drawn in of_taxa)
    areas, curves = _of_webs(surveys, generator)
    observed = _of_webs(genera.sharings(generator), generator)[0].mean(axis=0)
    of_orders = {"removal": REMOVALS, **mean_and_interval(areas, "robustness")}
    of_steps = {
        "removal": np.repeat(REMOVALS, len(_SHARES_LOST)),
        "plants_lost": np.tile(_SHARES_LOST, len(REMOVALS)),
        **mean_and_interval(curves, "insects_left"),
    }
    return {
        "robustness": pd.DataFrame(of_orders).assign(observed=observed, effort=effort),
        "extinction_curves": pd.DataFrame(of_steps).assign(effort=effort),
    }


def insects_left(web: Integers, removal: Removal, generator: np.random.Generator) -> Floats:
    """The share that still have a plant, after 1, 2… of the web's plants are lost.

    Taxa with no link are left out, and ties fall at random. At random, it is the exact mean over
    all orders.
    """
    web = web[web.any(axis=1)][:, web.any(axis=0)]
    linked, plants = web > 0, len(web)
    if not plants:
        return np.zeros(0)
    if removal == "at random":
        # The chance that all d plants of an insect are among the first k: k/n × (k−1)/(n−1) × …
        lost, earlier = np.arange(1, plants + 1)[:, None], np.arange(plants)
        gone = np.cumprod((lost - earlier).clip(min=0) / (plants - earlier), axis=1)
        return 1 - gone[:, linked.sum(axis=0) - 1].mean(axis=1)
    key = -linked.sum(axis=1) if removal == "most linked first" else web.sum(axis=1)
    in_turn = linked[np.lexsort((generator.random(plants), key))]
    last_plant = plants - 1 - in_turn[::-1].argmax(axis=0)
    return 1 - np.bincount(last_plant, minlength=plants).cumsum() / web.shape[1]


def robustness(left: Floats) -> float:
    """The area under the curve of `insects_left` (Burgos et al. 2007), as R's bipartite takes it.

    That is from the first loss on, under a spline whose ends follow the cubic through the last four
    points (Forsythe, Malcolm and Moler 1977). One plant or none has no area.
    """
    plants = len(left)
    if plants < 2:
        return 0.0
    lost = np.arange(1, plants + 1) / plants
    if plants < _SPLINE_POINTS:
        spline = make_interp_spline(lost, left, plants - 1)
    else:
        ends = np.diff(left, 3)[[0, -1]] * plants**3
        spline = make_interp_spline(lost, left, bc_type=[[(3, end)] for end in ends])
    return float(spline.integrate(lost[0], 1))


def _of_webs(webs: Iterable[Integers], generator: np.random.Generator) -> tuple[Floats, Floats]:
    """Webs × removals, and webs × removals × shares of the plants lost."""
    left = [[insects_left(web, removal, generator) for removal in REMOVALS] for web in webs]

    def on_grid(each: Floats) -> Floats:
        return np.interp(_SHARES_LOST, np.linspace(0, 1, len(each) + 1), np.r_[1, each])

    areas, curves = ([list(map(of, each)) for each in left] for of in (robustness, on_grid))
    return np.array(areas), np.array(curves)
