"""Eleven simulated years on four plants, from a logistic formula to which a test adds its own."""

import numpy as np
import pandas as pd
from scipy.special import expit

from spipollnet.config import Config
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network

INSECTS = [f"i{number:x}" for number in range(12)]


def monitored_network(shift=lambda _: 0, *, learning=False, count=2200, names=INSECTS):
    """`shift` gives sessions × insects, in log odds."""
    random = np.random.default_rng(0)
    year, observer = np.resize(np.arange(2010, 2021), count), random.integers(40, size=count)
    day = pd.to_timedelta(random.integers(100, 250, count), "D")
    sessions = pd.DataFrame(
        {
            "session": np.arange(count).astype(str),
            "observer": observer,
            "plant": random.choice(list("ABCD"), count),
            "plant_order": "Rosales",
            "year": year,
            "date": pd.to_datetime(year.astype(str)) + day,
            "latitude": random.uniform(44, 48, count),
            "longitude": random.uniform(0, 4, count),
            "participations": 1,
            "log10_participations": random.random(count) + learning * (year - 2010) / 8,
            "habitat": random.choice(["meadow", "town"], count),
        }
    )
    logits = random.normal(-1.5, 0.3, (4, len(names)))[sessions["plant"].map("ABCD".index)]
    logits += random.normal(0, 0.2, (40, 1))[observer] + shift(sessions)
    row, column = np.nonzero(random.random(logits.shape) < expit(logits))
    visits = pd.DataFrame({"session": row.astype(str), "insect": np.array(names)[column]})
    visits["insect_order"] = np.where(column < len(names) // 2, "Hymenoptera", "Diptera")
    return build_network(sessions, visits, categorical=["habitat"])


def fitted(network):
    return fit_model(Graph.of(network, "community"), Config().recipe("community"), 0)


def sightings_of(network):
    row, column = network.links.nonzero()
    seen = network.insects.iloc[column].rename("insect_order").reset_index()
    session = network.sessions["session"].to_numpy()[row]
    return seen.assign(session=session, validations=3, fate="kept")
