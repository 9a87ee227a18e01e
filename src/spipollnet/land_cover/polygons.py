"""The pixels of each code inside polygons, counted by exactextract."""

import struct
from collections.abc import Iterator

import numpy as np
from exactextract import exact_extract
from exactextract.feature import Feature, FeatureSource
from exactextract.raster import NumPyRasterSource

from spipollnet.arrays import Floats

_POLYGON_OF_ONE_RING = struct.pack("<BII", 1, 3, 1)  # in well-known binary, little-endian


def count_pixels(codes: np.ma.MaskedArray, outlines: Floats) -> Iterator[dict[float, float]]:
    """For each outline, given in columns and rows. A pixel counts for the part that is inside."""
    upright = outlines * [1, -1] + [0, len(codes)]
    source = NumPyRasterSource(codes if codes.mask.any() else codes.data)  # a mask slows it
    for polygon in exact_extract(source, _Polygons(upright), ["unique", "frac", "count"]):
        found = polygon["properties"]
        pixels = found["frac"] * found["count"]
        yield dict(zip(found["unique"].tolist(), pixels.tolist(), strict=True))


class _Polygon(Feature):
    """Writing and parsing GeoJSON would take longer than the counting."""

    def __init__(self, outline: Floats) -> None:
        super().__init__()
        corners = struct.pack("<I", len(outline)) + outline.astype("<f8").tobytes()
        self._binary = _POLYGON_OF_ONE_RING + corners

    def geometry(self) -> bytes:
        return self._binary

    def fields(self) -> list[str]:
        return []


class _Polygons(FeatureSource):
    def __init__(self, outlines: Floats) -> None:
        super().__init__()
        self._outlines = outlines

    def __iter__(self) -> Iterator[_Polygon]:
        return map(_Polygon, self._outlines)

    def count(self) -> int:
        return len(self._outlines)

    def srs_wkt(self) -> None:
        return None
