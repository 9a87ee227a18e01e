"""The checks that a model must pass to be advised, and the choice among those that do."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from spipollnet.config.catalogue import BASELINES, MODELS
from spipollnet.evaluation.summaries import RICHNESS

NOTABLE_EFFECT = 0.1
MOST_CALIBRATION_ERROR = 0.2
LOG_LOSS_SLACK = 1.01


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
    effects: pd.Series

    @classmethod
    def of(
        cls, model: str, metrics: pd.DataFrame, unseen: pd.DataFrame, audit: pd.DataFrame
    ) -> "Candidate":
        effects = audit.loc[model].set_index("channel").loc[[RICHNESS, "misfit"], "effect"]
        return cls(model, Contest.of(model, metrics), Contest.of(model, unseen), effects)

    @property
    def calibration_error(self) -> float:
        return self.hidden.ours[["calibration_error", "balanced_calibration_error"]].max()

    @property
    def failures(self) -> str:
        checks = {
            "it predicts unseen observers worse than a baseline": (
                self.unseen.loss_ratio > LOG_LOSS_SLACK
            ),
            "it predicts hidden records worse than a baseline": (
                self.hidden.loss_ratio > LOG_LOSS_SLACK
            ),
            "its probabilities are not shown to be calibrated": (
                self.calibration_error > MOST_CALIBRATION_ERROR
            ),
            "experience still shows in its predictions": self.effects.abs().max() >= NOTABLE_EFFECT,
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
