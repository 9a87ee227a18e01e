"""Settings of the land cover."""

from spipollnet.config.section import Names, Section


class LandCoverSettings(Section):
    files: Names = []
    legend: str | None = None
    radii_m: list[int] = [1000]
