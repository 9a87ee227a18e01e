"""Settings of the figures."""

from typing import Annotated, Literal

from pydantic import Field

from spipollnet.config.section import Names, Section

Grouping = Literal["auto", "order", "family"]


class FigureSettings(Section):
    width: Literal["single", "double"] | Annotated[float, Field(ge=89, le=400)] = "double"
    font_size: Annotated[float, Field(ge=7, le=12)] = 7
    palette: Literal["viridis", "cividis", "magma", "blue_red"] = "viridis"
    ordering: Literal["frequency", "alphabetical"] = "frequency"
    plant_groups: Grouping = "auto"
    insect_groups: Grouping = "auto"
    plants: Names = []
    insects: Names = []
