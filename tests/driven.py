"""Simulated surveys with many covariates, of which a few have known effects."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit, logit

from spipollnet.network.building import build_network
from spipollnet.network.matrices import Network
from spipollnet.seeds import generator_for
from spipollnet.simulation.changing import CHANGING
from spipollnet.simulation.effort import simulate_effort
from spipollnet.simulation.observers import choose_plants
from spipollnet.simulation.surveys import TEN_YEARS
from spipollnet.simulation.taxa import simulated_insects, simulated_plants
from spipollnet.simulation.weather import simulate_temperature, temperature_of

IDLE = {"session": 15, "site": 15, "observer": 5, "smooth": 15}
REAL = {"session": 2, "site": 2, "observer": 2, "smooth": 2}
DENSITY = 0.04


@dataclass(frozen=True)
class Driven:
    network: Network
    effects: pd.DataFrame
    """Insects × covariates, in log odds per sd. A covariate is named `real_site_1` and so on."""
    expected: Callable[[pd.DataFrame, float], pd.DataFrame]
    """The chance of a record for a new observer at a new site, without those effects."""


def smooth_field(sessions, kilometres, generator, count=1):
    """Gaussian fields of variance 1, whose correlation falls to 0.6 over `kilometres`."""
    points = sessions[["latitude", "longitude"]].to_numpy() * [111, 76] / kilometres
    waves = np.cos(points @ generator.normal(size=(2, 300)) + generator.uniform(0, 2 * np.pi, 300))
    return waves @ generator.normal(size=(300, count)) / np.sqrt(150)


def covariate_of_kind(kind, sessions, generator):
    if kind == "smooth":
        values = smooth_field(sessions, generator.choice([50, 100, 250]), generator)[:, 0]
    else:
        codes = pd.factorize(sessions[kind])[0]
        values = generator.normal(size=codes.max() + 1)[codes]
    return (values - values.mean()) / values.std()


def driven_survey(
    seed, scenario="turnover", size=(4000, 40, 80), idle=IDLE, real=REAL, unmeasured=0.0
):
    """A real effect is ±0.1 to 0.3 for all insects, with an sd of 0.1 by order and 0.15 by insect.

    `unmeasured` is the sd of two smooth fields (100 km) that no covariate holds: one for all
    insects, and one for each.
    """
    generator = generator_for(seed, "driven", scenario)
    plants, insects = simulated_plants(size[1]), simulated_insects(size[2])
    sessions = simulate_effort(size[0], TEN_YEARS, generator, earlier_sessions=True)
    sessions["plant_number"] = choose_plants(sessions, len(plants), 0.4, generator)
    sessions["tg"] = temperature_of(sessions, simulate_temperature(seed, TEN_YEARS.start))
    community = CHANGING[scenario](sessions, plants, insects, generator, learning=True)
    order = pd.factorize(insects["insect_order"])[0]

    columns, effects = {}, {}
    for status, kinds in (("real", real), ("idle", idle)):
        for kind, count in kinds.items():
            for name in (f"{status}_{kind}_{k + 1}" for k in range(count)):
                columns[name] = covariate_of_kind(kind, sessions, generator)
                effect = generator.choice([-1, 1]) * generator.uniform(0.1, 0.3)
                effect += generator.normal(0, 0.1, order.max() + 1)[order]
                effects[name] = (effect + generator.normal(0, 0.15, len(order))) * (
                    status == "real"
                )
    columns = pd.DataFrame(columns, sessions.index)
    effects = pd.DataFrame(effects, insects["insect"].to_numpy())
    fields = unmeasured * smooth_field(sessions, 100, generator, 1 + len(order))
    added = columns.to_numpy(float) @ effects.to_numpy(float).T + fields[:, :1] + fields[:, 1:]

    def chances(level):
        plain = community.recorded(sessions, sessions["log10_participations"].to_numpy(), level)
        return expit(logit(plain) + added)

    level = brentq(lambda x: chances(x).mean() - max(DENSITY, 2 / len(order)), -20, 20, xtol=0.01)
    session, insect = np.nonzero(generator.random(added.shape) < chances(level))
    visits = insects.loc[insect, ["insect", "insect_order"]]
    network = build_network(
        sessions.join(plants, on="plant_number").join(columns),
        visits.assign(session=sessions["session"].to_numpy()[session]),
        climate=["tg"],
        numeric=list(columns),
        categorical=["habitat"],
    )
    return Driven(
        network,
        effects.loc[network.insects.index],
        lambda some, experience: pd.DataFrame(
            community.expected(some, np.full(len(some), experience), level), columns=effects.index
        )[network.insects.index],
    )


def with_lucky_plants(network, plants, pool, generator):
    """Each of these plants keeps only the ten richest of `pool` of its sessions."""
    richness, kept = network.links.sum(axis=1), ~np.isin(network.plant_of_session, plants)
    for plant in plants:
        rows = generator.permutation(np.flatnonzero(network.plant_of_session == plant))[:pool]
        kept[rows[np.argsort(-richness[rows], kind="stable")[:10]]] = True
    return network.take(np.flatnonzero(kept))
