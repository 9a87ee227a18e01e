"""Which trends are called, and whether a change is an insect's own or that of all insects."""

from functools import cache

import numpy as np
import pandas as pd

from spipollnet.arrays import Z_95, Floats
from spipollnet.ecology.common.calls import NO_SIGN, Findings, judge
from spipollnet.ecology.common.mixture import Evidence, chance_of_wrong_sign
from spipollnet.ecology.trends.curves import Curves

NOT_ASSESSABLE = "not assessable"
STABLE_WITHIN = 0.03
"""Log odds a year, or about a quarter in ten years."""
_UNCLEAR = "The interval allows both no change and a change that matters."


def trend_table(taxa: pd.DataFrame, curves: Curves) -> pd.DataFrame:
    """`taxa` has a `fault` for each taxon that cannot be assessed, and any `remark`."""
    assessable, rank = (taxa["fault"] == "").to_numpy(), taxa["rank"].to_numpy()
    insects, *groups = (
        assessable & (rank == name) for name in ("insect", "family", "order", "all")
    )
    findings = Findings.of(curves.slopes, insects, groups, curves.scatter)
    influences, span = cache(curves.influences), int(np.ptp(curves.years))
    whole = curves.slopes + curves.scatter
    typical = np.median(whole[:, insects], axis=1) if insects.any() else np.zeros(len(whole))

    # Shorter sessions would lower all insects alike, so such a change is no insect's own.
    own = judge(findings.at_least_as_doubtful_as(_chance_not_its_own(curves, insects)), influences)
    plain = judge(findings, influences)
    shared_sign = np.sign(typical.mean()) * (abs(typical.mean()) > Z_95 * typical.std())
    is_shared = insects & (own["call"] == 0) & (plain["call"] * shared_sign > 0)
    calls = own.mask(is_shared, plain)

    slope, low, high = (calls[name].where(assessable) for name in ("estimate", "low", "high"))
    rising, falling = calls["call"] > 0, calls["call"] < 0
    effort = 100 * np.expm1(span * np.where(rank == "insect", typical.mean(), slope))
    effort = np.where(is_shared | ((rank != "insect") & (rising | falling)), effort, np.nan)
    on_effort = pd.Series([_on_effort(change, curves) for change in effort])
    as_all = "It moves as insects in general do. " + on_effort
    outcomes = [
        (~assessable, NOT_ASSESSABLE, taxa["fault"]),
        (is_shared & rising, "shared increase", as_all),
        (is_shared & falling, "shared decline", as_all),
        (rising, "increasing", on_effort),
        (falling, "declining", on_effort),
        (np.maximum(-low, high) < STABLE_WITHIN, "stable", ""),
        (True, "uncertain", calls["reason"].replace(NO_SIGN, _UNCLEAR)),
    ]
    cases, statuses, reasons = zip(*outcomes, strict=True)
    relative = np.where(insects, whole - typical[:, None], np.nan)
    return taxa[["taxon", "rank"]].assign(
        slope=slope,
        low=low,
        high=high,
        status=np.select(cases, statuses, ""),
        reason=(np.select(cases, reasons, "") + (" " + taxa["remark"])).str.strip(),
        chance_wrong=calls["chance_wrong"],
        hangs_on=calls["hangs_on"],
        percent_a_year=100 * np.expm1(slope),
        percent_low=100 * np.expm1(low),
        percent_high=100 * np.expm1(high),
        percent_in_all=100 * np.expm1(span * slope),
        percent_of_effort=effort,
        relative_slope=relative.mean(axis=0),
        relative_low=relative.mean(axis=0) - Z_95 * relative.std(axis=0),
        relative_high=relative.mean(axis=0) + Z_95 * relative.std(axis=0),
        order=taxa["order"],
        records=taxa["records"],
    )


def _chance_not_its_own(curves: Curves, insects: np.ndarray) -> Floats:
    """That an insect goes no further in its direction than the rest do."""
    slopes, chance = curves.slopes[:, insects], insects * 1.0
    if insects.sum() < 2:
        return chance
    evidence = Evidence.of_insects(slopes, curves.scatter[:, insects]).against_the_rest()
    chance[insects] = chance_of_wrong_sign(evidence, np.sign(slopes.mean(axis=0)))
    return chance


def _on_effort(percent: float, curves: Curves) -> str:
    if np.isnan(percent):
        return ""
    return (
        f"An unrecorded {'rise' if percent > 0 else 'fall'} of {abs(percent):.0f}% in the effort "
        f"per session, from {curves.years[0]} to {curves.years[-1]}, would explain it away."
    )
