"""The verdict as later stages use it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from spipollnet.config.catalogue import MODELS

Standing = Literal["advised", "passed", "rejected", "not judged"]


@dataclass(frozen=True)
class Advice:
    advised: str
    """The network to publish."""
    reasons: Mapping[str, str]
    """For each network that was judged, why it is rejected. Empty if it is not."""

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Advice":
        """From what `advice_table` gives."""
        advised = table.loc[table["advised"], "network"].item()
        return cls(advised, dict(zip(table["network"], table["reason"], strict=True)))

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

    def warning(self, model: str | None) -> str:
        """To stand by anything that comes from `model`. It is empty unless that is rejected."""
        if model is None or not self.rejects(model):
            return ""
        kind, reason = MODELS[model], self.reasons[model]
        name = f"the {kind.short} model" if kind.short else kind.title
        return f"The estimates here come from {name}, which the verdict rejects: {reason}."
