"""Settings of the advice on what to plant."""

from spipollnet.config.section import Names, Section


class PlantingSettings(Section):
    plants: int = 10
    orders: Names = []
    months: list[int] = []
