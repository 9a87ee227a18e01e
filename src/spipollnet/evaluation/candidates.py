"""The checks that a model must pass to be advised, and the choice among those that do."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from spipollnet.config.catalogue import BASELINES, MODELS
from spipollnet.evaluation.bearing import (
    FINDINGS,
    MORE_DATA,
    OBSERVERS_ALIKE,
    RESTING_ON_CORRECTION,
    Failure,
    failure_of,
)
from spipollnet.evaluation.summaries import RICHNESS, SIGNIFICANCE

NOTABLE_EFFECT = 0.1
MOST_CALIBRATION_ERROR = 0.2
LOG_LOSS_SLACK = 1.01
_WHOLE_CAREERS = (
    "Check that the files reach back to each observer's first session, and that each person has "
    "one name."
)


@dataclass(frozen=True)
class Evidence:
    """The tables from which the verdict is drawn."""

    metrics: pd.DataFrame
    unseen: pd.DataFrame
    audit: pd.DataFrame
    checks: pd.DataFrame
    confounding: pd.DataFrame


@dataclass(frozen=True)
class Contest:
    """A model's mean scores, and the best baseline's in the same trials. Both may be empty."""

    ours: pd.Series
    rival: pd.Series

    @classmethod
    def of(cls, model: str, scores: pd.DataFrame) -> "Contest":
        scores = scores.reindex(columns=scores.columns.union(["log_loss"], sort=False))
        trials = scores.loc[(scores["model"] == model) & scores["log_loss"].notna(), "trial"]
        if trials.empty:
            return cls(pd.Series(), pd.Series())
        means = scores[scores["trial"].isin(trials)].groupby("model").mean(numeric_only=True)
        return cls(means.loc[model], means.loc[means.loc[BASELINES, "log_loss"].idxmin()])

    @property
    def loss_ratio(self) -> float:
        return float("inf") if self.ours.empty else self.ours["log_loss"] / self.rival["log_loss"]


@dataclass(frozen=True)
class Candidate:
    """A listed model that gives probabilities."""

    model: str
    hidden: Contest
    unseen: Contest
    audit: pd.DataFrame
    """By channel, given the covariates."""
    failed_checks: pd.DataFrame
    unknowable: str
    """Why its correction for experience cannot be judged, if it cannot."""

    @classmethod
    def of(cls, model: str, evidence: Evidence, unknowable: str = "") -> "Candidate":
        audit = evidence.audit.query("model == @model and given == 'covariates'")
        return cls(
            model,
            Contest.of(model, evidence.metrics),
            Contest.of(model, evidence.unseen),
            audit.set_index("channel").loc[[RICHNESS, "misfit"]],
            evidence.checks.query("model == @model and passed == False"),
            unknowable,
        )

    @property
    def shows_experience(self) -> bool:
        """A model with intervals expects observers to differ, so it must be by more than that."""
        notable = self.audit["effect"].abs() >= NOTABLE_EFFECT
        if MODELS[self.model].intervals:
            notable &= self.audit["p_value"] < SIGNIFICANCE
        return bool(notable.any())

    @property
    def calibration_error(self) -> float:
        return self.hidden.ours[["calibration_error", "balanced_calibration_error"]].max()

    @property
    def failures(self) -> list[Failure]:
        """Those of the verdict's own tests bear on every finding."""
        is_off = self.calibration_error > MOST_CALIBRATION_ERROR
        # A model with intervals has its level checked apart, so noise need not count against it.
        by_chance = self.hidden.ours["calibration_error_by_chance"] * MODELS[self.model].intervals
        tests = [
            (
                self.hidden.loss_ratio > LOG_LOSS_SLACK,
                "it predicts hidden records worse than a baseline",
                MORE_DATA,
            ),
            (
                is_off and self.calibration_error > by_chance,
                "its probabilities are not shown to be calibrated",
                MORE_DATA,
            ),
        ]
        tests = tests if self.unknowable else self._tests_of_correction() + tests
        failures = [Failure(fault, FINDINGS, remedy) for fails, fault, remedy in tests if fails]
        failures += [
            failure_of(check.statistic, essential=check.essential)
            for check in self.failed_checks.itertuples()
        ]
        if self.unknowable:
            fault = f"its correction for experience could not be checked ({self.unknowable})"
            remedy = "Add the records of more observers, or report the counts as they are."
            failures.insert(0, Failure(fault, RESTING_ON_CORRECTION, remedy))
        return list(dict.fromkeys(failures))

    @property
    def shortfalls(self) -> list[Failure]:
        """The failures that reject its network."""
        return [failure for failure in self.failures if "links" in failure.bears_on]

    def _tests_of_correction(self) -> list[tuple[bool, str, str]]:
        unscored = self.unseen.ours.empty
        return [
            (
                MODELS[self.model].only_counts,
                "it makes no correction for experience",
                "List a model that does under `models`.",
            ),
            (unscored, "it could not be scored on held-out observers", MORE_DATA),
            (
                not unscored and self.unseen.loss_ratio > LOG_LOSS_SLACK,
                "it predicts held-out observers worse than a baseline",
                OBSERVERS_ALIKE,
            ),
            (self.shows_experience, "experience still shows in its predictions", _WHOLE_CAREERS),
        ]


def best_of(candidates: Sequence[Candidate]) -> Candidate | None:
    """By unseen observers, since hidden links of known ones flatter a model that knows them.

    Within 1% of the best, a model with intervals is preferred.
    """
    passing = sorted((c for c in candidates if not c.shortfalls), key=lambda c: c.unseen.loss_ratio)
    close = [
        c for c in passing if c.unseen.loss_ratio <= LOG_LOSS_SLACK * passing[0].unseen.loss_ratio
    ]
    return max(close, key=lambda candidate: MODELS[candidate.model].intervals, default=None)
