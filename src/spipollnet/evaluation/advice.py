"""The verdict as later stages use it."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from spipollnet.config.catalogue import MODELS
from spipollnet.evaluation.bearing import FINDINGS, IN_PROSE, Failure, Finding
from spipollnet.prose import listed, percent

Standing = Literal["advised", "passed", "rejected", "not judged"]


@dataclass(frozen=True)
class Advice:
    advised: str
    """The network to publish."""
    reasons: Mapping[str, str]
    """For each network that was judged, why it is rejected. Empty if it is not."""
    failures: Mapping[str, Sequence[Failure]] = field(default_factory=dict)
    """Of each model of probabilities. Those that bear on its links reject its network."""

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Advice":
        """From what `advice_table` gives."""
        advised = table.loc[table["advised"], "network"].item()
        rows = table.set_index("network")
        failures = {
            model: [
                Failure(fault, tuple(kinds), remedy) for fault, kinds, remedy in json.loads(text)
            ]
            for model, text in rows.get("failures", {}).items()
        }
        return cls(advised, rows["reason"].to_dict(), failures)

    def standing(self, network: str) -> Standing:
        if network not in self.reasons:
            return "not judged"
        if self.reasons[network]:
            return "rejected"
        return "advised" if network == self.advised else "passed"

    def rejects(self, network: str | None) -> bool:
        return network is not None and self.standing(network) == "rejected"

    def ranked(self, networks: Iterable[str]) -> list[str]:
        """The advised one first and the rejected ones last, each kind in the order given."""
        return sorted(networks, key=lambda name: (name != self.advised, self.rejects(name)))

    def faults(self, model: str | None, kinds: Collection[Finding]) -> list[Failure]:
        """What keeps `model` from bearing findings of these kinds."""
        return [each for each in self.failures.get(model or "", ()) if {*each.bears_on} & {*kinds}]

    def why_withheld(self, model: str | None, kinds: Collection[Finding]) -> str:
        """The reason, and what the user might do. It is empty if these findings may be given."""
        if not model or not (failures := self.faults(model, kinds)):
            return ""
        remedies = " ".join(dict.fromkeys(failure.remedy for failure in failures))
        return (
            f"The {MODELS[model].adjective} model cannot support these estimates: "
            f"{faults_in_prose(failures)}. {remedies}"
        )

    def notes(self) -> list[str]:
        return [
            f"The {MODELS[model].adjective} model does not pass every check, so "
            f"{borne_on(failures)} are withheld. verdict.txt says why, and what you might do."
            for model, failures in self.failures.items()
            if failures
        ]


def borne_on(failures: Sequence[Failure]) -> str:
    """The findings that they withhold, in words."""
    kinds = [kind for kind in FINDINGS if any(kind in each.bears_on for each in failures)]
    if len(kinds) == len(FINDINGS):
        return "all its findings"
    return f"its {listed(IN_PROSE[kind] for kind in kinds)}"


def on_confounding(shares: pd.DataFrame) -> list[str]:
    """The one caution on what goes with experience, from what `audit.confounding` gives."""
    confounded = [f"{r.label} ({percent(r.r2)})" for r in shares[shares["confounded"]].itertuples()]
    return [
        "Experienced observers and novices do not sample alike: part of the variance of experience "
        f"is confounded with {listed(confounded)}. No model can fully tell what experienced "
        "observers notice from what they go to see, so correcting for experience may also remove "
        "some real differences."
    ] * bool(confounded)


def faults_in_prose(failures: Iterable[Failure]) -> str:
    return " and ".join(failure.fault for failure in failures)
