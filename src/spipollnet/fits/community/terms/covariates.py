"""The covariates of X₁: season, place, weather, land cover and the user's own."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from spipollnet.arrays import Floats, Integers
from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.community.terms.term import SLOPE, Prior, Term
from spipollnet.network.encodings import yearly_waves

_LEAST_DEGREES = 0.5
"""The sd of latitude below which seasons would differ by a day or two."""
_FORMS = {
    "season": "The season entered as harmonics of the day of the year.",
    "place": "Place entered as the leading patterns of a Matérn random field.",
    "land_cover": "Shares of land cover entered as lines.",
}
_CURVED = "Each measure of weather or other numeric covariate entered as a line and a parabola."
_POOLED = (
    "For weather, land cover and further covariates, the prior effect behind each variance had the "
    "size that was usual among them all."
)


@dataclass(frozen=True)
class Covariates(Term):
    """One for each covariate, and for each wave of the season, which has its own spread."""

    label: str
    role: str
    categorical: bool
    places: Integers
    """Its columns of `Sessions.covariates`."""

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        terms = []
        for covariate in dict.fromkeys(given.covariates):
            places = np.flatnonzero([each == covariate for each in given.covariates])
            waves = {f"wave {k + 1}": places[[k]] for k in range(len(places))}
            parts = waves if covariate.role == "season" else {covariate.name: places}
            terms += [cls(n, covariate.role, covariate.categorical, p) for n, p in parts.items()]
        return terms

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"{self.role}: {self.label}"

    @property
    def prior(self) -> Prior:  # type: ignore[override]
        return SLOPE if self.role == "season" else Prior(pooled=self.role != "place")

    def columns(self, sessions: Sessions) -> Floats:
        return sessions.covariates[:, self.places]

    def methods(self, sd: float) -> list[str]:
        form = _FORMS.get(self.role, "" if self.categorical else _CURVED)
        return [form, _POOLED * self.prior.pooled]


@dataclass(frozen=True)
class SeasonByLatitude(Term):
    name = source = "season_by_latitude"
    prior = Prior((0.01, 0.01, 0.01))

    latitude: Floats
    """Its mean, sd, least and most."""
    waves: Floats
    """Their means."""

    @classmethod
    def learn(cls, given: Given) -> list[Self]:
        sessions = given.sessions
        if not sessions.have_positions or not sessions["latitude"].std() >= _LEAST_DEGREES:
            return []
        latitude = sessions["latitude"].agg(["mean", "std", "min", "max"]).to_numpy()
        return [cls(latitude, yearly_waves(sessions["date"]).mean(axis=0))]

    def columns(self, sessions: Sessions) -> Floats:
        mean, sd, least, most = self.latitude
        north = (sessions["latitude"].to_numpy(float).clip(least, most) - mean) / sd
        return (yearly_waves(sessions["date"]) - self.waves) * north[:, None]

    def methods(self, sd: float) -> list[str]:
        return ["The season's harmonics changed linearly with latitude."]
