import numpy as np
import pandas as pd
from known_draws import plain_sessions
from scipy.special import expit

from spipollnet.config import parse_config
from spipollnet.config.covariates import Covariate
from spipollnet.config.models import Recipe
from spipollnet.ecology.radius.compute import (
    BEST,
    WORSE,
    fold_of_observer,
    notes_on_radii,
    observer_losses,
    radius_table,
)
from spipollnet.ecology.radius.question import RADII
from spipollnet.network.building import build_network


def two_radii(sessions):
    """Insects heed the towns within 2 km, which say nothing of those within 250 m."""
    random, shares = np.random.default_rng(1), []
    for radius in (250, 2000):
        town = random.beta(1, 2, len(sessions))
        sessions = sessions.assign(**{f"town_{radius}": town, f"farm_{radius}": 1 - town})
        shares += [
            Covariate.share(f"{cover}_{radius}", cover, radius) for cover in ("town", "farm")
        ]
    chance = expit(-1 - 3 * sessions[["town_2000"]].to_numpy())
    session, insect = np.nonzero(random.random((len(sessions), 8)) < chance)
    visits = pd.DataFrame({"session": session.astype(str), "insect": insect.astype(str)})
    return build_network(sessions, visits.assign(insect_order="Diptera"), land_cover=shares)


def test_the_radius_that_acts_is_found_and_the_user_told_to_list_it_first():
    network, recipe = two_radii(plain_sessions(600)), Recipe(model="community")
    losses = pd.concat(
        observer_losses(network, radius, fold, 2, recipe, 0)
        for radius in (0, 250, 2000)
        for fold in range(2)
    )
    assert (losses.groupby("radius_m")["sessions"].sum() == 600).all()
    table = radius_table(losses)
    assert list(table["verdict"]) == [WORSE, WORSE, BEST]
    assert "Put 2000 first" in notes_on_radii(table, 250)[0]
    assert not notes_on_radii(table, 2000)
    assert RADII.findings({"radii": table}) == [
        "The records of held-out observers are predicted best with land cover within 2 km. It does "
        "clearly better than no land cover and land cover within 250 m."
    ]


def test_equal_radii_are_seldom_told_apart_though_a_few_people_make_most_sessions():
    random = np.random.default_rng(0)
    sessions = np.r_[500, 450, np.full(10, 180), random.integers(1, 15, 150)]
    people = pd.DataFrame({"observer": np.arange(len(sessions)), "sessions": sessions})

    def told_apart():
        losses = [
            people.assign(radius_m=radius, loss=sessions * random.normal(1, 0.01, len(sessions)))
            for radius in (250, 2000)
        ]
        return (radius_table(pd.concat(losses))["verdict"] == WORSE).any()

    assert np.mean([told_apart() for _ in range(200)]) <= 0.07


def test_folds_have_similar_numbers_of_sessions(network):
    sizes = np.bincount(fold_of_observer(network, 3)[network.observer_of_session])
    assert sizes.max() < 1.05 * sizes.min()


def test_too_few_observers_give_no_table_and_a_reason():
    network = two_radii(plain_sessions(200).assign(observer=1))
    table = radius_table(observer_losses(network, 250, 0, 3, Recipe(model="community"), 0))
    assert table.empty
    assert "6 observers" in notes_on_radii(table, 250)[0]


def test_radii_are_compared_only_if_there_are_several():
    several = {"land_cover": {"radii_m": [250, 1000]}}
    assert RADII.applies(parse_config(several))
    assert not RADII.applies(parse_config({}))
    assert not RADII.applies(parse_config(several | {"survey": {"files": ["export.csv"]}}))
    assert not RADII.applies(parse_config(several | {"models": ["bvgae"]}))
