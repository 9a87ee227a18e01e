"""Traits in the community model, and their effects, against plain formulas and a known truth."""

from dataclasses import replace

import numpy as np
import pytest
from legibility import faults_of
from monitored import fitted, sightings_of
from scipy.special import logit

from spipollnet.config.figures import FigureSettings
from spipollnet.config.inputs import DemoSettings
from spipollnet.drawing.style import Style
from spipollnet.ecology.joint_draws import gather_draws
from spipollnet.ecology.traits import draw, regression
from spipollnet.ecology.traits.compute import NAMES, estimate_trait_effects, trait_effects
from spipollnet.ecology.traits.question import TRAITS
from spipollnet.ecology.trends.compute import estimate_trends
from spipollnet.errors import InputError
from spipollnet.evaluation.advice import Advice
from spipollnet.evaluation.bearing import Failure
from spipollnet.fits.checkpoints import load_fit, save_fit
from spipollnet.fits.community import planning
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.solver.likeness import Likeness
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network, with_traits
from spipollnet.simulation.traits import IDLE, simulate_traits, true_effects


@pytest.fixture(scope="module")
def study():
    simulated = simulate_traits(DemoSettings(sessions=1500, plants=20, insects=60, seed=1))
    network = build_network(
        simulated.survey.sessions,
        simulated.survey.visits,
        categorical=["habitat"],
        insect_traits=simulated.insect_traits,
        plant_traits=simulated.plant_traits,
    )
    fit = fitted(network)
    return simulated, network, fit, trait_effects(fit, network)


@pytest.fixture(scope="module")
def without_traits(study):
    return fitted(replace(study[1], insect_traits=None))


def test_the_regression_is_generalised_least_squares():
    random, spreads = np.random.default_rng(0), np.array([[0.3, 0.5, 0.2, 0.1], [1, 0, 0.6, 0]])
    ranks, traits = [np.arange(36) // n for n in (18, 6, 2)], random.normal(size=(36, 2))
    values, noise = random.normal(0, 1.3, 36), random.uniform(0.1, 1, 36)

    def plainly(spread, kept=slice(None)):
        whole = np.diag(noise + spread[0])
        whole += sum(v * (r[:, None] == r) for v, r in zip(spread[1:], ranks, strict=True))
        x, y, p = (
            np.c_[np.ones(36), traits][kept],
            values[kept],
            np.linalg.inv(whole[kept][:, kept]),
        )
        covariance = np.linalg.inv(x.T @ p @ x)
        left = y - x @ (slopes := covariance @ x.T @ p @ y)
        chance = np.sqrt(np.linalg.det(p) * np.linalg.det(covariance) * np.exp(-left @ p @ left))
        return slopes[1:], covariance.diagonal()[1:], chance

    slopes, variances, chances = map(np.array, zip(*map(plainly, spreads), strict=True))
    design = np.c_[np.ones(36), traits]
    *found, fit = regression.given_spreads(values, noise, design, ranks, spreads)
    assert np.array(found)[:, :, 1:] == pytest.approx(np.array([slopes, variances]))
    assert fit == pytest.approx(np.log(chances))

    points, belief, *_ = regression._integrated(values, noise, design, ranks)
    whole, fewer = (plainly(belief @ points, kept) for kept in (slice(None), slice(1, None)))
    each = regression.Regression.of(values, noise, traits, ranks)
    assert each.shifts[0] == pytest.approx(fewer[0] - whole[0])
    assert each.added[0] == pytest.approx(fewer[1] - whole[1])


def test_a_trait_that_only_parts_the_families_is_not_taken_for_their_differences():
    random, family = np.random.default_rng(0), np.arange(60) // 10
    ranks, clear = [np.zeros(60, int), family, np.arange(60)], []
    for _ in range(100):
        values = random.normal(size=6)[family] + random.normal(0, 0.7, 60)
        found = regression.Regression.of(values, np.full(60, 0.2), 1.0 * (family < 3), ranks)
        clear.append(abs(found.slopes[0]) > 1.96 * found.variances[0] ** 0.5)
    assert np.mean(clear) <= 0.1  # were insects independent, it would be about 0.5


def test_the_effects_of_traits_are_integrated_out_exactly():
    random, nodes = np.random.default_rng(0), Nodes.of(np.arange(9) // 5)
    features, priors = random.normal(size=(9, 3)), random.uniform(0.2, 1, (1, 12))
    likeness = Likeness(features, np.array([0, 1, 1]), priors, np.array([[0.5, 2]]))
    own, term = random.normal(size=(1, 9)), np.zeros(1, int)
    of_traits = features * [0.5, 2, 2] @ features.T
    pull = np.linalg.solve(np.diag(priors[0, :9]) + of_traits, own[0])
    assert (own - likeness.centres(own, term))[0] / priors[0, :9] == pytest.approx(pull, abs=1e-5)

    told, of_orders = random.uniform(0.5, 3, 9), nodes.ancestors * priors[0, 9:] @ nodes.ancestors.T
    with_error, without = (
        np.linalg.solve(np.eye(9) + prior * told, prior)
        for prior in (of_orders + of_traits, of_orders)
    )
    root = likeness.design(nodes) @ likeness.errors(told[None], term, nodes)[0]
    assert root @ root.T == pytest.approx(with_error - without, abs=1e-5)


def test_rare_insects_borrow_from_their_like(study, without_traits):
    simulated, network, fit, _ = study
    graph, rare = Graph.of(network, "community"), network.links.sum(axis=0).argsort()[:20]
    truth = simulated.survey.truth_at(fit.reference_experience(graph))
    truth = logit(truth.loc[network.plants.index, network.insects.index].to_numpy())
    informed, without = (
        np.mean((logit(each.network(graph)) - truth)[:, rare] ** 2) ** 0.5
        for each in (fit, without_traits)
    )
    assert informed < 0.93 * without


def test_the_draws_hold_the_error_in_what_is_borrowed(study):
    _, network, fit, _ = study
    posterior, rarest = fit.posterior, network.links.sum(axis=0).argmin()
    # Made the larger part, so that its absence from either would show.
    posterior = replace(
        posterior, borrowed=replace(posterior.borrowed, roots=5 * posterior.borrowed.roots)
    )
    width, drawn = (
        posterior.layout.width,
        replace(fit, posterior=posterior).joint_draws(network, 800),
    )
    expected, plain = (
        planning.covariance(each, rarest, np.arange(0)).diagonal()[:width]
        for each in (posterior, fit.posterior)
    )
    assert np.median(expected / plain) > 1.5
    assert drawn.coefficients[:, rarest, :width].var(axis=0) == pytest.approx(expected, rel=0.2)


def test_known_effects_are_found_and_idle_traits_are_not_called(study):
    simulated, network, _, (table, draws) = study
    true = true_effects(table, simulated, network)
    assert ((table["low"] < true) & (true < table["high"])).mean() >= 0.9
    called = table[table["clear"]]
    assert ("tongue", "depth") in zip(called["trait"], called["response"], strict=True)
    assert table.loc[table["trait"].isin(IDLE), "clear"].mean() <= 0.07
    assert draws.mean(axis=0) == pytest.approx(table["effect"])
    assert "higher tongue (1 more) are more favoured by the plant's depth" in "".join(
        TRAITS.findings({"trait_effects": table})
    )


@pytest.mark.parametrize(
    ("side", "real", "idle", "gaps"),
    [("insect", "tongue", "loose", 0.7), ("plant", "depth", "height", 0.5)],
)
def test_an_idle_trait_does_not_stand_in_for_the_gaps_of_a_real_one(study, side, real, idle, gaps):
    simulated, network, fit, _ = study
    given, errors = getattr(simulated, f"{side}_traits"), []
    for random in map(np.random.default_rng, range(3)):
        lookalike = 0.8 * given[real] + 0.6 * random.normal(size=len(given))
        blank = random.permutation(len(given)) < gaps * len(given)
        table = given.assign(**{real: given[real].mask(blank), idle: lookalike})
        table = trait_effects(fit, with_traits(network, table, side)).table
        pair = tuple(idle if name == real else name for name in ("tongue", "depth"))
        row = table.set_index(["trait", "response"]).sort_index().loc[[pair]].iloc[0]
        errors.append(1.96 * row["effect"] / (row["high"] - row["effect"]))
    assert np.mean(errors) < 1.96 / np.sqrt(len(errors))


def test_an_effect_that_one_insect_makes_is_not_called(study):
    _, network, fit, _ = study
    responses = fit.joint_draws(network, 50).slopes(range(len(network.plants))).mean(axis=0)
    common = network.links.sum(axis=0) > 50
    odd = np.argmax(np.abs(responses @ network.plant_traits.values[:, 0]) * common)
    values = np.random.default_rng(0).normal(0, 0.01, len(common)) + 8 * (np.arange(60) == odd)
    traits = network.insect_traits
    traits = replace(
        traits, columns=traits.columns[:1], values=values[:, None], known=traits.known[:, :1]
    )
    table = trait_effects(fit, replace(network, insect_traits=traits)).table.set_index("response")
    assert table.loc["depth", ["clear", "hangs_on"]].tolist() == [False, "one insect"]


def test_a_stored_fit_gives_the_same_but_for_what_a_check_withholds(study, tmp_path):
    _, network, fit, (table, draws) = study
    save_fit(fit, network, tmp_path / "fit.npz")
    advice = Advice("community", {}, {"community": [Failure("it errs", ("trends",), "Mend it.")]})
    again = trait_effects(load_fit(tmp_path / "fit.npz", network), network, advice=advice)
    is_trend = (table["response"] == "trend").to_numpy()
    assert again.table[NAMES].equals(table[NAMES])
    assert again.draws[:, ~is_trend] == pytest.approx(draws[:, ~is_trend])
    assert np.isnan(again.draws[:, is_trend]).all()
    withheld = again.table[is_trend]
    assert withheld[["effect", "low", "high", "chance_wrong"]].isna().all(axis=None)
    assert withheld["reason"].str.contains("it errs").all()


def test_a_fit_without_traits_is_refused(study, without_traits):
    with pytest.raises(InputError, match="made without traits"):
        trait_effects(without_traits, study[1])


def test_a_table_with_no_usable_trait_gets_one_line(study, without_traits):
    simulated, network, *_ = study
    network = with_traits(network, simulated.insect_traits[[]], "insect")
    table = trait_effects(without_traits, network).table
    assert TRAITS.findings({"trait_effects": table}) == ["No trait can be assessed."]


def test_a_family_s_yearly_values_are_the_sum_of_its_insects(study):
    _, network, fit, _ = study
    trends, families = (
        estimate_trends(fit, network, sightings_of(network)),
        network.families("insect"),
    )
    rows = trends["trends"].query("rank == 'family'").set_index("taxon")
    assert set(rows.index) == set(families[families.duplicated()])
    assert rows.loc["Diptera sim. 1", ["order", "chance_wrong"]].notna().all()
    yearly = trends["yearly"].pivot(index="year", columns="taxon", values="value")
    summed = yearly[families.index[families == "Diptera sim. 1"]].sum(axis=1)
    assert summed.to_numpy() == pytest.approx(yearly["Diptera sim. 1"], rel=1e-4)


@pytest.mark.parametrize("width", ["single", "double"])
def test_the_figure_is_legible_with_long_names(study, width, monkeypatch):
    table = study[3].table
    table = table.assign(trait=table["trait"] + " of the $adult$ female, as measured in museums")
    style = Style(FigureSettings(width=width))
    with style.applied():
        plate = draw.trait_effects(style, table)
        assert not faults_of(plate.figure, monkeypatch)
    assert plate.table["clear"].any()


def test_the_saved_draws_give_the_table_again(study):
    _, network, fit, (table, _) = study
    answer = estimate_trait_effects(fit, network, None, None)
    drawn = gather_draws(
        network,
        {"kept": answer["trait_draws"]},
        {"kept": []},
        Advice("community", {}),
        model="community",
        simulated=True,
    )["trait_effects"]
    (row,) = table.query("trait == 'tongue' and response == 'depth'").itertuples()
    drawn = drawn.sel(trait_effect="tongue on depth")
    assert drawn.mean() + 1.96 * drawn.std() == pytest.approx(row.high, abs=1e-4)
