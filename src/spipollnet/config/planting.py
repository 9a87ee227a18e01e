"""Settings of the advice on what to plant."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from spipollnet.config.section import Names, Section

_Month = Annotated[int, Field(ge=1, le=12)]
_Months = Annotated[list[_Month], BeforeValidator(lambda x: [x] if isinstance(x, int | str) else x)]


class PlantingSettings(Section):
    plants: Annotated[int, Field(ge=1, le=50)] = 10
    sessions_per_plant: Annotated[int, Field(ge=1, le=100_000)] | None = None
    min_sessions: Annotated[int, Field(ge=1)] = 20
    orders: Names = []
    months: _Months = []
