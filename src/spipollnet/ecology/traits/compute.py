"""Which traits go with which responses, from a regression on what each insect's records say."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import xarray as xr

from spipollnet.arrays import Floats, Integers, standardise
from spipollnet.ecology.common.calls import CALLS, Findings, judge
from spipollnet.ecology.common.identification import misnamed_insects
from spipollnet.ecology.common.sources import of_lopsided
from spipollnet.ecology.traits.holding import Held
from spipollnet.ecology.traits.regression import Regression
from spipollnet.ecology.traits.responses import Contrast, Units, contrasts_of, is_told_apart
from spipollnet.errors import InputError
from spipollnet.evaluation.advice import Advice
from spipollnet.fits.contract import DRAWS, Fit, Influence, JointDraws, Response
from spipollnet.fits.graph import Graph
from spipollnet.network.matrices import Network
from spipollnet.network.trait_columns import FEWEST_TAXA, Column, TraitColumns, kinship
from spipollnet.seeds import generator_for

NAMES = ["trait", "level", "response", "response_level"]
"""Together they name an effect."""
_DESCRIPTIONS = ["trait_contrast", "label", "contrast", "kind", "insects", "caution"]
COLUMNS = [*NAMES[:3], "effect", "low", "high", *NAMES[3:], *_DESCRIPTIONS, *CALLS]
_ESTIMATES = ["effect", "low", "high", "chance_wrong"]
_NOT_TOLD = "Too few insects have this trait and this response to tell it from the other traits."


class TraitEffects(NamedTuple):
    table: pd.DataFrame
    draws: Floats
    """Draws × the table's rows, and NaN for a row with no estimate. Draw k goes with the fit's."""


class _Insects(NamedTuple):
    traits: TraitColumns
    held: list[Held]
    """For each column."""
    ranks: list[Integers]


def estimate_trait_effects(
    fit: Fit, network: Network, sightings: pd.DataFrame, advice: Advice
) -> dict[str, Any]:
    table, draws = trait_effects(fit, network, sightings, advice)
    parts = table[NAMES].fillna("").to_numpy()
    names = [f"{_named(*each[:2])} on {_named(*each[2:])}" for each in parts]
    kept = xr.DataArray(draws, {"trait_effect": names}, ("draw", "trait_effect"))
    return {
        "trait_effects": table,
        "notes_on_traits": [
            note
            for each in (network.insect_traits, network.plant_traits)
            if each
            for note in each.notes
        ],
        "trait_draws": xr.Dataset({"trait_effects": kept} if names else {}),
    }


def _named(name: str, level: str) -> str:
    return f"{name}={level}" if level else name


def trait_effects(
    fit: Fit, network: Network, sightings: pd.DataFrame | None = None, advice: Advice | None = None
) -> TraitEffects:
    """With `sightings`, insects whose identification changed have no trend.

    With `advice`, a response is left blank if the model fails a check that bears on it.
    """
    if (traits := network.insect_traits) is None:
        raise InputError("This needs a table of traits: set network.insect_traits.")
    draws, steady = fit.joint_draws(network, DRAWS), np.ones(len(network.insects), bool)
    if sightings is not None:
        steady = (misnamed_insects(network, sightings) == "").to_numpy()
    reference = fit.reference_experience(Graph.of(network, fit.recipe.model))
    if not traits.columns or not (contrasts := contrasts_of(draws, reference, steady)):
        return TraitEffects(pd.DataFrame(columns=COLUMNS), np.empty((DRAWS, 0)))
    ranks = kinship(network.insects, network.families("insect"), "insect")
    insects = _Insects(traits, Held.beside_each(traits, ranks), ranks)
    parts = [_Part.of(draws, insects, contrast, fit.seed) for contrast in contrasts]

    # The responses have unlike units, so all that were tried are compared in standard errors.
    effects = np.hstack([part.effects for part in parts])
    is_told = ~np.isnan(effects[0])
    in_errors = np.nan_to_num(effects / effects.std(axis=0))
    wrong = np.split(Findings.of(in_errors, others=[is_told]).chance_wrong, len(parts))
    table = pd.concat(map(partial(_Part.table, draws=draws), parts, wrong), ignore_index=True)
    why = pd.Series(np.where(is_told, "", _NOT_TOLD))
    for kind in table["kind"].unique():
        if advice and (withheld := advice.why_withheld(fit.recipe.model, [kind])):
            why[table["kind"] == kind] = withheld
    blank = (why != "").to_numpy()
    table.loc[blank, _ESTIMATES], table.loc[blank, ["clear", "hangs_on"]] = np.nan, [False, ""]
    table["reason"] = table["reason"].mask(blank, why)
    return TraitEffects(table[COLUMNS], np.where(blank, np.nan, effects))


@dataclass(frozen=True)
class _Part:
    """The effects of all traits on one response."""

    contrast: Contrast
    columns: list[Column]
    counts: Floats
    """Of the insects behind each."""
    effects: Floats
    """Draws × columns."""
    members: Floats
    """Insects × columns: how each effect follows a change in what the model makes of an insect."""
    left_out: list[Influence]

    @classmethod
    def of(cls, draws: JointDraws, insects: _Insects, contrast: Contrast, seed: int) -> "_Part":
        traits = insects.traits
        (response,) = draws.responses(contrast.sessions, contrast.weights[None])
        used = traits.known & np.reshape(contrast.insects, (-1, 1))
        fitted = _regressions(insects, response, used)
        variances = fitted.variances + _of_units(contrast.units, fitted.weights)

        # The joint draws hold the error in these insects. To it is added that of taking them as a
        # sample of what such insects are like.
        within = (response.draws - response.draws.mean(axis=0)) @ fitted.weights
        generator = generator_for(seed, "traits", contrast.name, contrast.level)
        beyond = np.sqrt((variances - within.var(axis=0)).clip(min=0))
        errors = np.nan_to_num(within + beyond * generator.standard_normal(within.shape))
        effects = fitted.slopes + np.sqrt(variances) * standardise(errors)

        unnamed, widening = (
            np.zeros(fitted.shifts.shape, int),
            np.sqrt(1 + fitted.added / variances),
        )
        left_out = [Influence("insect", unnamed, fitted.shifts, widening)]
        if contrast.units and contrast.kind == "links":
            shifts = contrast.units.without[0] @ contrast.units.levels.mean(axis=0) @ fitted.weights
            left_out.append(Influence("plant", 0 * shifts.astype(int), shifts, 1 + 0 * shifts))
        members = fitted.weights / response.reliability[:, None]
        return cls(contrast, traits.columns, used.sum(axis=0), effects, members, left_out)

    def table(self, chance_wrong: Floats, draws: JointDraws) -> pd.DataFrame:
        findings = Findings(self.effects.mean(axis=0), self.effects.std(axis=0), chance_wrong)
        calls = judge(findings, lambda: [*self._of_sources(draws), *self.left_out])
        contrast = self.contrast
        return calls.rename(columns={"estimate": "effect"}).assign(
            trait=[column.trait for column in self.columns],
            level=[column.level for column in self.columns],
            trait_contrast=[column.in_prose for column in self.columns],
            response=contrast.name,
            response_level=contrast.level,
            label=contrast.label,
            contrast=contrast.per,
            kind=contrast.kind,
            insects=self.counts,
            caution=contrast.caution,
        )

    def _of_sources(self, draws: JointDraws) -> Iterator[Influence]:
        """A source pulls on a difference between insects, but informs it as it does their sum."""
        contrast, count = self.contrast, len(self.columns)
        members = np.hstack([self.members, np.abs(self.members)])
        for each in draws.influence(contrast.sessions, contrast.weights, members):
            pull, widening = (each.shift / each.widening**2)[:, :count], each.widening[:, count:]
            yield Influence(each.kind, each.source[:, :count], pull * widening**2, widening)
        if contrast.sides.size:
            yield from of_lopsided(draws.network, contrast.sides, count)


def _regressions(insects: _Insects, response: Response, used: np.ndarray) -> Regression:
    """Each trait's, over the insects `used` for it and with the other traits held. NaN if none."""
    known, ranks = insects.traits.known, insects.ranks
    slopes, variances = np.full((2, known.shape[1]), np.nan)
    weights, shifts, added = np.zeros((3, *used.shape))
    for pattern in np.unique(known, axis=1).T:
        same = np.flatnonzero((pattern == known.T).all(axis=1))
        rows, held = np.flatnonzero(used[:, same[0]]), insects.held[same[0]]
        values = held.values[rows]
        if not (told := [k for k in same.tolist() if _is_told(values, k)]):
            continue
        # A column that is level here would be the intercept again.
        varying = np.flatnonzero(np.ptp(values, axis=0) > 1e-9)
        evidence = response.values[rows], response.variances[rows]
        fitted = Regression.of(*evidence, values[:, varying], [codes[rows] for codes in ranks])
        place, cells = np.searchsorted(varying, told), np.ix_(rows, np.array(told))
        slopes[told], variances[told] = fitted.slopes[place], fitted.variances[place]
        for whole, part in zip(
            (weights, shifts, added), (fitted.weights, fitted.shifts, fitted.added), strict=True
        ):
            whole[cells] = part[:, place]
        # An error in the filled values of a trait passes a share of its effect to the others.
        effects = np.bincount(varying, fitted.slopes, len(slopes))[held.columns]
        variances[told] += effects**2 @ (held.errors @ weights[:, told]) ** 2
    return Regression(slopes, variances, weights, shifts, added)


def _is_told(values: Floats, column: int) -> bool:
    commonest = np.unique(values[:, column], return_counts=True)[1].max(initial=0)
    return len(values) - commonest >= FEWEST_TAXA and is_told_apart(values, column)


def _of_units(units: Units | None, weights: Floats) -> Floats:
    """The variance from years, or plants, that suit alike insects for other reasons.

    It is the jackknife's over them, less the part that is each insect's own and so is counted
    already (as in two-way clustering). Plants are also left out by genus, family and order.
    """
    found = np.zeros(weights.shape[1])
    if units is None:
        return found
    levels = units.levels - units.levels.mean(axis=2, keepdims=True)
    for without in units.without:
        changes = without @ levels
        together = ((changes @ weights) ** 2).sum(axis=1).mean(axis=0)
        alone = (changes**2).sum(axis=1).mean(axis=0) @ weights**2
        found = np.maximum(found, (together - alone) * (1 - 1 / len(without)))
    if units.of_gaps is not None:
        found += ((units.of_gaps @ levels.mean(axis=0) @ weights) ** 2).sum(axis=0)
    return found
