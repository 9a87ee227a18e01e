"""What a covariate is. This travels with its columns, so that nothing is read from their names."""

from dataclasses import dataclass
from typing import Literal

from spipollnet.config.inputs import ClimateSettings

Role = Literal["plant", "season", "place", "weather", "land_cover", "user"]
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

    @classmethod
    def weather(cls, variable: str) -> "Covariate":
        """An E-OBS variable on the day of the session."""
        label, unit = _WEATHER.get(variable, (variable, ""))
        return cls(variable, "weather", label, unit)

    @classmethod
    def users(cls, column: str, *, categorical: bool = False) -> "Covariate":
        return cls(column, "user", column, categorical=categorical)

    @property
    def axis_label(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    @property
    def in_prose(self) -> str:
        return self.label if self.role == "user" else self.label[0].lower() + self.label[1:]


PLANT = Covariate("plant", "plant", "Plant", categorical=True)
SEASON = Covariate("season", "season", "Season")
PLACE = Covariate("place", "place", "Place")


def derived_weather(settings: ClimateSettings) -> dict[str, Covariate]:
    """The anomaly and the windows, by column."""
    found = [Covariate("tg_anomaly", "weather", "Temperature anomaly", CELSIUS)]
    for window in settings.windows:
        daily = Covariate.weather(window.variable)
        label = f"{daily.label}, {window.statistic} of {window.days} days"
        found.append(Covariate(window.column, "weather", label, daily.unit))
    return {covariate.name: covariate for covariate in found}
