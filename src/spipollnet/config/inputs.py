"""Settings that say what is read, and how it becomes a network."""

import re
from collections.abc import Container
from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
)

from spipollnet.config.section import Names, Section, Years

Role = Literal[
    "session",
    "observer",
    "date",
    "start_time",
    "latitude",
    "longitude",
    "plant",
    "insect",
    "plant_order",
    "insect_order",
    "participations",
    "count",
    "status",
    "site",
    "plant_family",
    "insect_family",
    "on_flower",
    "project",
    "minutes",
    "end_time",
    "relation",
    "stage",
    "insect_class",
    "kingdom",
    "uncertainty",
    "obscured",
    "cloud",
    "wind",
    "temperature_class",
    "shade",
]
CONDITIONS = ("cloud", "wind", "temperature_class", "shade")
"""The roles that say how the weather was during a session."""
_NEVER_IGNORED = ("observer", "date", "plant", "insect")
_LENGTHS_OF_LISTS: dict[str, Container[int]] = {
    "session": range(1, 100),
    "date": [3],
    "plant": [2, 3],
    "insect": [2, 3],
}


class SurveySettings(Section):
    files: Names = []
    columns: dict[Role, str | list[str] | None] = {}
    years: Years | None = None
    min_sessions_per_plant: PositiveInt = 10
    min_sessions_per_insect: PositiveInt = 10
    keep_long_protocol: bool = False
    keep_off_flower: bool = False
    keep_odd_dates: bool = False
    visit_relations: Names = []
    max_uncertainty_m: PositiveFloat = 1000
    min_validations: NonNegativeInt = 0
    date_order: Literal["day_first", "month_first"] | None = None
    area: tuple[float, float, float, float] | None = None
    complete_history: bool = False
    empty_sessions_recorded: bool | None = None
    plant_rank: Literal["species", "genus", "family"] = "genus"
    insect_rank: Literal["taxon", "genus", "family"] = "taxon"
    rename_plants: dict[str, str] = {}
    rename_insects: dict[str, str] = {}
    site_radius_m: NonNegativeFloat = 250
    plant_orders: str | None = None
    insect_orders: str | None = None
    numeric_columns: Names = []
    categorical_columns: Names = []

    def with_groups(self, columns: list[str]) -> "SurveySettings":
        """With these columns read as categories too, since groups of sessions are compared."""
        numeric = [column for column in self.numeric_columns if column not in columns]
        categorical = list(dict.fromkeys([*self.categorical_columns, *columns]))
        return self.model_copy(
            update={"numeric_columns": numeric, "categorical_columns": categorical}
        )

    @field_validator("columns")
    @classmethod
    def _one_column_a_role(cls, columns: dict[str, Any]) -> dict[str, Any]:
        for role, column in columns.items():
            if column is None and role not in _NEVER_IGNORED:
                continue  # no column is to play this role, whatever its name
            is_list = isinstance(column, list)
            if not column or (is_list and len(column) not in _LENGTHS_OF_LISTS.get(role, [])):
                raise ValueError(
                    f"{role} needs one column name; only session takes any list, date takes "
                    "[year, month, day], and plant and insect take [genus, epithet]"
                )
        return columns

    @field_validator("area")
    @classmethod
    def _is_a_box(cls, area: tuple[float, ...] | None) -> tuple[float, ...] | None:
        if area and not (area[0] < area[1] and area[2] < area[3]):
            raise ValueError("write it as [south, north, west, east]")
        return area


class Window(Section):
    """A mean or a sum over the days before a session."""

    variable: str
    days: Annotated[int, Field(ge=1, le=366)]
    statistic: Literal["mean", "sum"] = "mean"

    @property
    def column(self) -> str:
        return f"{self.variable}_{self.statistic}_{self.days}d"


def _bare_version(version: Any) -> str:
    """E-OBS writes it v31.0e."""
    return re.sub(r"^[vV]|e$", "", str(version))


class Download(Section):
    version: Annotated[str, Field(pattern=r"^\d+\.\d$"), BeforeValidator(_bare_version)]
    resolution: Annotated[str, Field(pattern=r"^0\.(1|25)$", coerce_numbers_to_str=True)] = "0.25"
    periods: Names = []
    address: str = "https://knmi-ecad-assets-prd.s3.amazonaws.com/ensembles/data"


class ClimateSettings(Section):
    files: Names = []
    variables: Annotated[Names, Field(min_length=1)] = ["tg"]
    max_distance_km: NonNegativeFloat = 30
    anomaly_reference: Years | None = None
    windows: list[Window] = []
    download: Download | None = None

    @property
    def needed_variables(self) -> list[str]:
        anomaly = ["tg"] if self.anomaly_reference else []
        windowed = [window.variable for window in self.windows]
        return list(dict.fromkeys([*self.variables, *windowed, *anomaly]))


class NetworkSettings(Section):
    protected: Annotated[Names, Field(min_length=1)] = ["log10_participations"]
    insect_protected: Names = []
    insect_traits: str | None = None
    plant_traits: str | None = None
    expert_from: PositiveInt | None = None
    max_share_without_climate: Annotated[float, Field(ge=0, le=1)] = 0.05


class DemoSettings(Section):
    sessions: Annotated[int, Field(ge=200, le=1_000_000)] = 12754
    plants: Annotated[int, Field(ge=2, le=800)] = 83
    insects: Annotated[int, Field(ge=5, le=5000)] = 306
    seed: NonNegativeInt = 0
