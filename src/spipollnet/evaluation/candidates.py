"""The checks that a model must pass to be advised, and the choice among those that do."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from spipollnet.config.catalogue import BASELINES, MODELS
from spipollnet.evaluation.summaries import RICHNESS, SIGNIFICANCE

NOTABLE_EFFECT = 0.1
MOST_CALIBRATION_ERROR = 0.2
LOG_LOSS_SLACK = 1.01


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
    converged: bool

    @classmethod
    def of(cls, model: str, evidence: Evidence) -> "Candidate":
        audit = evidence.audit.query("model == @model and given == 'covariates'")
        essential = evidence.checks.query("model == @model and essential == True")
        return cls(
            model,
            Contest.of(model, evidence.metrics),
            Contest.of(model, evidence.unseen),
            audit.set_index("channel").loc[[RICHNESS, "misfit"]],
            bool(essential["passed"].all()),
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
    def failures(self) -> str:
        unscored = self.unseen.ours.empty
        checks = {
            "it makes no correction for experience": MODELS[self.model].only_counts,
            "it could not be scored on unseen observers": unscored,
            "it predicts unseen observers worse than a baseline": (
                not unscored and self.unseen.loss_ratio > LOG_LOSS_SLACK
            ),
            "it predicts hidden records worse than a baseline": (
                self.hidden.loss_ratio > LOG_LOSS_SLACK
            ),
            "its probabilities are not shown to be calibrated": (
                self.calibration_error > MOST_CALIBRATION_ERROR
            ),
            "experience still shows in its predictions": self.shows_experience,
            "its fit did not converge": not self.converged,
        }
        return " and ".join(failure for failure, holds in checks.items() if holds)


def best_of(candidates: Sequence[Candidate]) -> Candidate | None:
    """By unseen observers, since hidden links of known ones flatter a model that knows them.

    Within 1% of the best, a model with intervals is preferred.
    """
    passing = sorted((c for c in candidates if not c.failures), key=lambda c: c.unseen.loss_ratio)
    close = [
        c for c in passing if c.unseen.loss_ratio <= LOG_LOSS_SLACK * passing[0].unseen.loss_ratio
    ]
    return max(close, key=lambda candidate: MODELS[candidate.model].intervals, default=None)
