"""What a covariate is. This travels with its columns, so that nothing is read from their names."""

from dataclasses import dataclass
from typing import Literal

from spipollnet.config.inputs import ClimateSettings

Role = Literal["plant", "season", "place", "weather", "land_cover", "user"]
STUDIED: tuple[Role, ...] = ("weather", "land_cover", "user")
"""The roles whose effects are reported."""
CELSIUS = "°C"

_WEATHER = {
    "tg": ("Mean temperature", CELSIUS),
    "tn": ("Lowest temperature", CELSIUS),
    "tx": ("Highest temperature", CELSIUS),
    "rr": ("Rainfall", "mm"),
    "qq": ("Sunshine", "W/m²"),
    "hu": ("Humidity", "%"),
    "fg": ("Wind speed", "m/s"),
    "pp": ("Air pressure", "hPa"),
}


@dataclass(frozen=True)
class Covariate:
    name: str
    """Its column of the sessions, if it has one."""
    role: Role
    label: str
    unit: str = ""
    categorical: bool = False
    radius_m: int | None = None
    """For a share of land cover: the radius of its circle."""
    cover: str = ""
    """For a share of land cover: its class in prose, as in 'artificial land'."""
    against: str = ""
    """For a share in X₁: the `cover` that is left out, and that this one is taken to replace."""

    @classmethod
    def weather(cls, variable: str) -> "Covariate":
        """An E-OBS variable on the day of the session."""
        label, unit = _WEATHER.get(variable, (variable, ""))
        return cls(variable, "weather", label, unit)

    @classmethod
    def users(cls, column: str, *, categorical: bool = False) -> "Covariate":
        return cls(column, "user", column, categorical=categorical)

    @classmethod
    def share(cls, column: str, cover: str, radius_m: int) -> "Covariate":
        """The part of the land around a session that one class covers, from 0 to 1."""
        label = f"Share of {cover} within {in_metres(radius_m)}"
        return cls(column, "land_cover", label, radius_m=radius_m, cover=cover)

    @property
    def axis_label(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    @property
    def in_prose(self) -> str:
        return self.label if self.role == "user" else self.label[0].lower() + self.label[1:]


PLANT = Covariate("plant", "plant", "Plant", categorical=True)
SEASON = Covariate("season", "season", "Season")
PLACE = Covariate("place", "place", "Place")


def in_metres(distance_m: int) -> str:
    """250 m, 1 km or 2.5 km."""
    return f"{distance_m / 1000:g} km" if distance_m >= 1000 else f"{distance_m} m"


def derived_weather(settings: ClimateSettings) -> dict[str, Covariate]:
    """The anomaly and the windows, by column."""
    found = [Covariate("tg_anomaly", "weather", "Temperature anomaly", CELSIUS)]
    for window in settings.windows:
        daily = Covariate.weather(window.variable)
        label = f"{daily.label}, {window.statistic} of {window.days} days"
        found.append(Covariate(window.column, "weather", label, daily.unit))
    return {covariate.name: covariate for covariate in found}
