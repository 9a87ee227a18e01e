"""Which network to publish, in plain words."""

import json
from collections.abc import Sequence

import pandas as pd

from spipollnet.config.catalogue import BASELINES, MODELS, giving_probabilities, title_of
from spipollnet.evaluation.advice import borne_on, faults_in_prose, on_confounding
from spipollnet.evaluation.bearing import FINDINGS, MORE_DATA, Failure, failure_of
from spipollnet.evaluation.candidates import NOTABLE_EFFECT, Candidate, Contest, Evidence, best_of
from spipollnet.evaluation.summaries import RICHNESS, SIGNIFICANCE
from spipollnet.fits.reference import FEWEST_OBSERVERS
from spipollnet.network.matrices import Network
from spipollnet.prose import counted, listed, percent

CAUTION = "Caution: "
"""How a paragraph starts that the report lists among its cautions."""
_UNEVEN_FROM = 2
_PUBLISH_OBSERVED = (
    "Publish the observed network (networks/observed_counts.csv), and say that it is uncorrected."
)


def write_verdict(network: Network, evidence: Evidence) -> list[str]:
    """Paragraphs, the first of which is the advice."""
    if why := why_unknowable(network):
        doubt = f"The data cannot tell whether experience distorts the network: {why}."
        return [f"{doubt} {_PUBLISH_OBSERVED}", *_on_failures(_candidates(evidence, why))]
    audit = evidence.audit
    shows = audit[(audit["given"] == "covariates") & (audit["channel"] == RICHNESS)].set_index(
        "model"
    )
    advice, *grounds = _on_probabilities(evidence, _against_records(network, shows.loc["observed"]))
    failures = _on_failures(_candidates(evidence))
    paragraphs = [advice, *failures, *grounds, _on_bias(shows.loc["observed"])]
    paragraphs += [
        _on_scores(model, trials, shows.loc[model])
        for model, trials in evidence.metrics.groupby("model", sort=False)
        if not MODELS[model].gives_probabilities
    ]
    return paragraphs + [CAUTION + text for text in on_confounding(evidence.confounding)]


def advice_table(network: Network, evidence: Evidence, models: Sequence[str]) -> pd.DataFrame:
    """The verdict as data: which one network is `advised`, and the `reason` for each `rejected`.

    `failures` says which findings each model cannot bear, for `Advice`.
    """
    candidates = _candidates(evidence, why_unknowable(network))
    unchecked = [Failure("it could not be checked", FINDINGS, MORE_DATA)]
    failures = dict.fromkeys(giving_probabilities(models), unchecked)
    failures |= {candidate.model: candidate.failures for candidate in candidates}
    reasons = {"observed": ""} | {
        model: faults_in_prose(each for each in failures[model] if "links" in each.bears_on)
        if model in failures
        else "it gives scores, and not the chance of a record"
        for model in models
    }
    best = best_of(candidates)
    table = pd.DataFrame({"network": list(reasons), "reason": list(reasons.values())})
    return table.assign(
        advised=table["network"] == (best.model if best else "observed"),
        rejected=table["reason"] != "",
        failures=[json.dumps(failures.get(name, [])) for name in reasons],
    )


def why_unknowable(network: Network) -> str:
    observers = network.sessions["observer"].nunique()
    if observers < FEWEST_OBSERVERS:
        return f"at least {FEWEST_OBSERVERS} observers are needed, and the survey has {observers}"
    return "" if network.experience_varies else "every session has the same experience"


def _candidates(evidence: Evidence, unknowable: str = "") -> list[Candidate]:
    scored = set(evidence.metrics["model"])
    models = giving_probabilities(evidence.audit["model"].unique())
    return [Candidate.of(model, evidence, unknowable) for model in models if model in scored]


def _on_failures(candidates: Sequence[Candidate]) -> list[str]:
    """For each model that fails a check: each such check, what is withheld, and what to do."""
    paragraphs = []
    for candidate in (each for each in candidates if each.failures):
        measured = {
            failure_of(check.statistic, essential=check.essential): (
                f" (the check “{check.statistic}” gives {check.observed:.3g}, where "
                f"{check.low:.3g} to {check.high:.3g} is allowed)"
            )
            for check in candidate.failed_checks.itertuples()
        }
        items = [
            f"- {failure.fault[0].upper()}{failure.fault[1:]}{measured.get(failure, '')}. So "
            f"{borne_on([failure])} are withheld. {failure.remedy}"
            for failure in candidate.failures
        ]
        opening = f"The {MODELS[candidate.model].adjective} model does not pass these checks:"
        paragraphs.append("\n".join([opening, *items]))
    return paragraphs


def _against_records(network: Network, bias: pd.Series) -> str:
    """Why the raw records will not do, by what is true of this survey."""
    fewest, most = network.sessions_per_plant.min(), network.sessions_per_plant.max()
    faults = [
        f"plants had from {fewest:,} to {counted(most, 'session')} each, so counts reflect effort"
    ] * bool(most >= _UNEVEN_FROM * fewest)
    if abs(bias["effect"]) >= NOTABLE_EFFECT and bias["p_value"] < SIGNIFICANCE:
        way = "more" if bias["effect"] > 0 else "fewer"
        faults.append(f"experienced observers record {way} insects than novices do")
    if unrecorded := (network.counts == 0).mean():
        faults.append(
            f"{percent(unrecorded)} of the pairs have no record, which may mean only that nobody "
            "watched for long enough"
        )
    faults = faults or ["they do not allow for who watched each plant, where and when"]
    return f"The raw records will not do in its place: {listed(faults)}."


def _on_probabilities(evidence: Evidence, against_records: str) -> list[str]:
    candidates = _candidates(evidence)
    if not candidates:
        calibrated = [m for m in giving_probabilities(MODELS) if m not in BASELINES]
        return [
            "The data cannot tell which network to publish: no calibrated model was scored. "
            f"List {' or '.join(calibrated)} under `models`. {_PUBLISH_OBSERVED}"
        ]
    best = best_of(candidates)
    shortfalls = " ".join(
        f"The {MODELS[candidate.model].adjective} model falls short: "
        f"{faults_in_prose(candidate.shortfalls)}."
        for candidate in candidates
        if candidate.shortfalls
    )
    figures = [
        _on_candidate(candidate) for candidate in sorted(candidates, key=lambda c: c is not best)
    ]
    assumption = (
        "A corrected network assumes that, given the covariates, experience changes what is "
        "recorded and not what is there."
    )
    if best is None:
        return [
            f"The data cannot tell which corrected network to trust. {shortfalls} "
            + _PUBLISH_OBSERVED,
            *figures,
        ]
    kind = MODELS[best.model]
    standing = "better than" if best.unseen.loss_ratio < 1 else "about as well as"
    advice = (
        f"Publish the {kind.adjective} network (networks/{best.model}.csv). {against_records} The "
        f"model predicts the records of held-out observers {standing} the best of the simple "
        "baselines, its chances agree with how often insects were recorded, and no clear effect of "
        "experience is left in it."
        + (" Each link has its 95% interval in tables/links.csv." if kind.intervals else "")
    )
    if best.failures:
        advice += f" But {borne_on(best.failures)} are withheld, for a failed check."
    return [advice, *figures, assumption]


def _on_candidate(candidate: Candidate) -> str:
    def standing(contest: Contest) -> str:
        ours, theirs = contest.ours, contest.rival
        if ours.empty:
            return "could not be measured"
        return (
            f"is {ours['log_loss']:.4f}, against {theirs['log_loss']:.4f} for the best baseline "
            f"({title_of(theirs.name).lower()})"
        )

    effects = candidate.audit["effect"]
    return (
        "For held-out observers (whose sessions it was not shown), the "
        f"{MODELS[candidate.model].adjective} model's log loss (lower is better) "
        f"{standing(candidate.unseen)}. On hidden records of known observers it "
        f"{standing(candidate.hidden)}, and its AUC is {candidate.hidden.ours['auc1']:.3f}. Across "
        f"levels of prediction it is off by {percent(candidate.calibration_error)} of the records. "
        f"Experience correlates at {effects[RICHNESS]:z.2f} with its taxa per session, and at "
        f"{effects['misfit']:z.2f} with its errors."
    )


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
        finding = "taxa per session change little with experience"
    elif row["p_value"] < SIGNIFICANCE:
        finding = f"experienced observers have {direction} taxa per session"
    else:
        finding = f"experienced observers have {direction} taxa per session, but that may be chance"
    return f"{finding} (rank correlation {row['effect']:z.2f}, p = {row['p_value']:.2g})"
