"""Simulated surveys in which some insects keep to one plant, so that the key plants are known."""

from dataclasses import replace

import numpy as np
import pandas as pd

from spipollnet.seeds import generator_for

SPECIALISTS = (6, 3, 2, 1)
"""On the key plant, on the most watched plant, and on two others."""


def with_specialists(survey, seed):
    """The key plant is any but the five most watched.

    A specialist gains a record in 15% to 40% of its host's sessions. It loses so many elsewhere
    that the host has 60% to 90% of its visits at equal effort.
    """
    random, sessions = generator_for(seed, "specialists of one plant"), survey.sessions
    watched, insects = sessions["plant"].value_counts().index, survey.truth.columns
    key, *others = random.choice(watched[5:], 3, replace=False)
    hosts = np.repeat([key, watched[0], *others], SPECIALISTS)
    gained, kept = 0 * survey.truth, 0 * survey.truth + 1
    labels, visits = survey.visits.drop_duplicates("insect").set_index("insect"), []
    chosen = random.choice(insects.intersection(labels.index), len(hosts), replace=False)
    for host, insect in zip(hosts, chosen, strict=True):
        chances, gain, share = survey.truth[insect], *random.uniform([0.15, 0.6], [0.4, 0.9])
        on_host = 1 - (1 - chances[host]) * (1 - gain)
        kept[insect] = min(on_host * (1 / share - 1) / chances.drop(host).sum(), 1)
        kept.loc[host, insect], gained.loc[host, insect] = 1, gain
        more = sessions[(sessions["plant"] == host) & (random.random(len(sessions)) < gain)]
        order = labels.loc[insect, "insect_order"]
        visits.append(more[["session"]].assign(insect=insect, insect_order=order))
    plant = survey.visits["session"].map(sessions.set_index("session")["plant"])
    chance = kept.stack().loc[list(zip(plant, survey.visits["insect"], strict=True))].to_numpy()
    visits = pd.concat([survey.visits[random.random(len(chance)) < chance], *visits])
    return replace(
        survey,
        visits=visits.drop_duplicates(["session", "insect"], ignore_index=True),
        truth_at=lambda experience: 1 - (1 - kept * survey.truth_at(experience)) * (1 - gained),
    )


def insects_lost(truth):
    return (truth / truth.sum() > 0.5).sum(axis=1)
