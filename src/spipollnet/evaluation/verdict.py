"""Which network to publish, in plain words."""

from dataclasses import dataclass

import pandas as pd

from spipollnet.config.catalogue import BASELINES, MODELS, giving_probabilities, title_of
from spipollnet.evaluation.summaries import RICHNESS, SIGNIFICANCE
from spipollnet.network.matrices import Network

FEWEST_OBSERVERS = 10
NOTABLE_EFFECT = 0.1
MOST_CALIBRATION_ERROR = 0.2
LOG_LOSS_SLACK = 1.01


def write_verdict(
    network: Network, metrics: pd.DataFrame, audit: pd.DataFrame, confounding: pd.DataFrame
) -> list[str]:
    """Paragraphs, the first of which is the advice."""
    observers = network.sessions["observer"].nunique()
    if observers < FEWEST_OBSERVERS or network.experience.std() < 1e-9:
        few = f"at least {FEWEST_OBSERVERS} observers are needed, and the survey has {observers}"
        why = few if observers < FEWEST_OBSERVERS else "every session has the same experience"
        return [
            f"The data cannot tell whether experience distorts the network: {why}.",
            "Publish the observed network, and say that it is uncorrected.",
        ]
    audit = audit[audit["given"] == "covariates"].set_index("model")
    shows = audit[audit["channel"] == RICHNESS]
    paragraphs = [*_on_probabilities(metrics, audit), _on_bias(shows.loc["observed"])]
    paragraphs += [
        _on_scores(model, trials, shows.loc[model])
        for model, trials in metrics.groupby("model", sort=False)
        if not MODELS[model].gives_probabilities
    ]
    confounded = confounding[confounding["confounded"]]
    if len(confounded):
        shares = " and ".join(f"{row.label} ({row.r2:.0%})" for row in confounded.itertuples())
        paragraphs.append(
            f"Caution: part of the variance of experience goes with {shares}. No model can fully "
            "tell what experts notice from what they go to see, and a network made independent of "
            "experience loses some ecology with it."
        )
    return paragraphs


@dataclass(frozen=True)
class _Candidate:
    """A listed model that gives probabilities, beside the best baseline of the same trials."""

    model: str
    scores: pd.Series
    rival: pd.Series
    effects: pd.Series

    @classmethod
    def of(cls, model: str, metrics: pd.DataFrame, audit: pd.DataFrame) -> "_Candidate":
        trials = metrics.loc[metrics["model"] == model, "trial"]
        means = metrics[metrics["trial"].isin(trials)].groupby("model").mean(numeric_only=True)
        rival = means.loc[BASELINES, "log_loss"].idxmin()
        effects = audit.loc[model].set_index("channel").loc[[RICHNESS, "misfit"], "effect"]
        return cls(model, means.loc[model], means.loc[rival], effects)

    @property
    def loss_ratio(self) -> float:
        return self.scores["log_loss"] / self.rival["log_loss"]

    @property
    def failures(self) -> str:
        checks = {
            "it predicts hidden records worse than a baseline": self.loss_ratio > LOG_LOSS_SLACK,
            "its probabilities are not shown to be calibrated": (
                self.scores["calibration_error"] > MOST_CALIBRATION_ERROR
            ),
            "experience still shows in its predictions": self.effects.abs().max() >= NOTABLE_EFFECT,
        }
        return " and ".join(failure for failure, holds in checks.items() if holds)

    @property
    def evidence(self) -> str:
        ours, theirs = self.scores, self.rival
        return (
            f"On hidden records the {MODELS[self.model].adjective} model's log loss is "
            f"{ours['log_loss']:.4f} and its AUC {ours['auc1']:.3f}, against "
            f"{theirs['log_loss']:.4f} and {theirs['auc1']:.3f} for the best baseline "
            f"({title_of(theirs.name).lower()}). Across levels of prediction it is off by "
            f"{ours['calibration_error']:.0%} of the records. Experience correlates at "
            f"{self.effects[RICHNESS]:z.2f} with its insects per session, and at "
            f"{self.effects['misfit']:z.2f} with its errors. It assumes that, given the "
            "covariates, experience changes what is recorded and not what is there."
        )


def _on_probabilities(metrics: pd.DataFrame, audit: pd.DataFrame) -> list[str]:
    """Of the candidates that pass every check, the one that predicts best is advised."""
    listed = giving_probabilities(m for m in metrics["model"].unique() if m in audit.index)
    candidates = [_Candidate.of(model, metrics, audit) for model in listed]
    if not candidates:
        calibrated = [m for m in giving_probabilities(MODELS) if m not in BASELINES]
        return [
            "The data cannot tell which network to publish: no calibrated model was scored. "
            f"List {' or '.join(calibrated)} under `models`."
        ]
    candidates.sort(key=lambda candidate: (bool(candidate.failures), candidate.loss_ratio))
    best = candidates[0]
    shortfalls = [
        f"The {MODELS[candidate.model].adjective} model falls short: {candidate.failures}."
        for candidate in candidates
        if candidate.failures
    ]
    evidence = [candidate.evidence for candidate in candidates]
    if best.failures:
        return [
            f"The data cannot tell which corrected network to trust. {' '.join(shortfalls)} "
            "Publish the observed network, and say that it is uncorrected.",
            *evidence,
        ]
    standing = "better than" if best.loss_ratio < 1 else "within 1% of"
    advice = (
        f"Publish the {MODELS[best.model].adjective} network ({best.model}). Its predictions of "
        f"hidden records are {standing} the best baseline's, its probabilities pass the check of "
        "calibration, and given the covariates little effect of experience is left in it."
    )
    return [advice, *evidence, *shortfalls]


def _on_bias(observed: pd.Series) -> str:
    return f"In the records themselves, given the covariates, {_finding(observed)}."


def _on_scores(model: str, trials: pd.DataFrame, leak: pd.Series) -> str:
    rejected = (trials["p_value"] < SIGNIFICANCE).sum()
    return (
        f"{title_of(model)} gives scores, not probabilities: they average "
        f"{trials['predicted_over_observed'].mean():.1f} times the observed rate. Its AUC is "
        f"{trials['auc1'].mean():.3f}. The paper's test rejects independence in {rejected} of "
        f"{len(trials)} trials. In its predictions, {_finding(leak)}."
    )


def _finding(row: pd.Series) -> str:
    direction = "more" if row["effect"] > 0 else "fewer"
    if abs(row["effect"]) < NOTABLE_EFFECT:
        finding = "insects per session change little with experience"
    elif row["p_value"] < SIGNIFICANCE:
        finding = f"experienced observers have {direction} insects per session"
    else:
        finding = f"experienced observers have {direction} insects, but that may be chance"
    return f"{finding} (rank correlation {row['effect']:z.2f}, p = {row['p_value']:.2g})"
