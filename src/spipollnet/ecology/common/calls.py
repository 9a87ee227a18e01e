"""Which findings are called. Every question asks here, so a call means the same in all of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from spipollnet.arrays import Z_95, Floats, Integers
from spipollnet.ecology.common.mixture import Evidence, chance_of_wrong_sign
from spipollnet.ecology.common.standard import LEAST_WITHOUT, MOST_WRONG
from spipollnet.fits.contract import Influence

CALLS = ["clear", "chance_wrong", "hangs_on", "reason"]
"""The columns of `judge` that a table of findings carries."""
THIN_YEARS = -1
"""As the `source` of an influence: all the years with few sessions, taken together."""
NO_SIGN = "The effect could be zero."
BY_CHANCE = "Among so many that were tried, it could well be chance."


@dataclass(frozen=True)
class Findings:
    """Estimates on a scale where 0 is no effect, with their chances of having the wrong sign."""

    value: Floats
    sd: Floats
    chance_wrong: Floats
    """NaN for one that is not to be judged."""

    @classmethod
    def of(
        cls,
        draws: Floats,
        insects: np.ndarray | None = None,
        others: Sequence[np.ndarray] = (),
        scatter: Floats | None = None,
    ) -> Self:
        """From draws × findings. `insects` and each of `others` mark findings tried together.

        `scatter` is draws of any further error, of mean zero, that the model's draws lack.
        """
        scatter = np.zeros(draws.shape) if scatter is None else scatter
        value, whole = draws.mean(axis=0, dtype=float), draws + scatter
        wrong = np.full(len(value), np.nan)
        for chosen in [insects, *others]:
            if chosen is None or not chosen.any():
                continue
            evidence = Evidence.of_separate(whole[:, chosen])
            if chosen is insects and chosen.sum() > 1:
                evidence = Evidence.of_insects(draws[:, chosen], scatter[:, chosen])
            wrong[chosen] = chance_of_wrong_sign(evidence, np.sign(value[chosen]))
        return cls(value, whole.std(axis=0), wrong)

    @classmethod
    def of_excesses(cls, draws: Floats) -> Self:
        """Claims that a value exceeds 0. None is exactly 0, so the model's own prior serves."""
        value, sd = draws.mean(axis=0, dtype=float), draws.std(axis=0, dtype=float) + 1e-12
        return cls(value, sd, ndtr(-value / sd))

    def at_least_as_doubtful_as(self, chance_wrong: Floats) -> Self:
        return replace(self, chance_wrong=np.maximum(self.chance_wrong, chance_wrong))


def judge(findings: Findings, influences: Callable[[], Sequence[Influence]]) -> pd.DataFrame:
    """A row for each finding. `call` is its sign if it is called, and else 0, with a `reason`.

    `without` is its estimate without the source that matters most, and `nearest_without` the end
    of that interval that lies towards zero. `influences` is asked only if any finding is clear.
    """
    value, sd, wrong = findings.value, findings.sd, findings.chance_wrong
    is_clear = (np.abs(value) > Z_95 * sd) & ~np.isnan(wrong)
    without, sd_without, source = _without_a_source(
        value, sd, influences() if is_clear.any() else []
    )
    hangs = is_clear & (np.sign(value) * without < ndtri(LEAST_WITHOUT) * sd_without)
    called = is_clear & ~hangs & (wrong <= MOST_WRONG)
    hanging = list(map(hanging_on, source))
    return pd.DataFrame(
        {
            "estimate": value,
            "low": value - Z_95 * sd,
            "high": value + Z_95 * sd,
            "call": (called * np.sign(np.nan_to_num(value))).astype(int),
            "clear": called,
            "chance_wrong": wrong,
            "hangs_on": np.where(hangs, source, ""),
            "reason": np.select([called, hangs, is_clear], ["", hanging, BY_CHANCE], NO_SIGN),
            "without": without,
            "nearest_without": without - np.sign(value) * Z_95 * sd_without,
        }
    )


def on_some(influences: Sequence[Influence], findings: Integers | slice) -> list[Influence]:
    return [
        Influence(kind, source[:, findings], shift[:, findings], widening[:, findings])
        for kind, source, shift, widening in influences
    ]


def hanging_on(source: str) -> str:
    return f"It hangs on {source}: the rest of the records do not bear it out."


def _without_a_source(
    value: Floats, sd: Floats, influences: Sequence[Influence]
) -> tuple[Floats, Floats, np.ndarray]:
    """Estimate and sd without the source that leaves each finding least sure, and that source."""
    without, sd_without = value.copy(), sd.copy()
    source, each = np.full(len(value), "", object), np.arange(len(value))
    least = np.abs(value) / (sd + 1e-30)
    for kind, names, shift, widening in influences:
        sureness = np.sign(value) * (value + shift) / (sd * widening + 1e-30)
        worst = np.nan_to_num(sureness, nan=np.inf).argmin(axis=0), each
        worse = sureness[worst] < least
        least[worse] = sureness[worst][worse]
        without[worse] = (value + shift[worst])[worse]
        sd_without[worse] = (sd * widening[worst])[worse]
        source[worse] = [_described(kind, name) for name in names[worst][worse]]
    return without, sd_without, source


def _described(kind: str, name: int) -> str:
    """People and projects go unnamed, as the tables may be published."""
    if kind != "year":
        return f"one {kind}"
    return "the years with few sessions" if name == THIN_YEARS else f"the year {name}"
