"""Settings of the figures."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from spipollnet.config.models import in_catalogue
from spipollnet.config.section import Names, OneOrMany, Section, WithoutRepeats

WELL_SUPPORTED = 3
"""The fewest observers who must have recorded a link for it to be drawn in full."""

Grouping = Literal["auto", "order", "family"]
_Count = Annotated[int, Field(ge=1, le=100_000)]
_Network = Annotated[
    str, AfterValidator(lambda name: name if name == "observed" else in_catalogue(name))
]


class FigureSettings(Section):
    width: Literal["single", "double"] | Annotated[float, Field(ge=89, le=400)] = "double"
    font_size: Annotated[float, Field(ge=7, le=12)] = 7
    palette: Literal["viridis", "cividis", "magma", "blue_red"] = "viridis"
    ordering: Literal["frequency", "alphabetical"] = "frequency"
    plant_groups: Grouping = "auto"
    insect_groups: Grouping = "auto"
    plants: Names = []
    insects: Names = []
    top_plants: _Count | None = None
    top_insects: _Count | None = None
    web_links: _Count | None = None
    heatmap_panels: Annotated[list[_Network], OneOrMany, WithoutRepeats] = []
    observed: Literal["presence", "counts"] = "presence"

    @property
    def groups(self) -> dict[str, Grouping]:
        return {"plant": self.plant_groups, "insect": self.insect_groups}
