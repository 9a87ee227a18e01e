"""A raster file: where it lies, and windows of its codes."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import rasterio
from rasterio.crs import CRS
from rasterio.enums import ColorInterp
from rasterio.errors import NotGeoreferencedWarning, RasterioIOError
from rasterio.io import DatasetReader
from rasterio.transform import Affine
from rasterio.windows import Window

from spipollnet.errors import InputError
from spipollnet.globe import KM_PER_DEGREE

_PACKED = (
    "is an archive. Unpack it, and any archive inside it, and name the .tif that it holds. "
    "CORINE's is in the folder DATA."
)
_VECTOR = (
    "is a vector file, and a raster is needed. Download the map as GeoTIFF, or rasterise it with "
    "terra::rasterize or gdal_rasterize."
)
_REFUSED = {
    **dict.fromkeys([".zip", ".7z", ".gz", ".tgz", ".tar", ".rar", ".bz2", ".xz"], _PACKED),
    **dict.fromkeys([".shp", ".shx", ".dbf", ".cpg", ".geojson", ".fgb", ".gml"], _VECTOR),
    **dict.fromkeys([".kml", ".kmz", ".gdbtable", ".gdbtablx", ".gdbindexes"], _VECTOR),
    # A change to the files that it points to would go unnoticed.
    ".vrt": "only points to other rasters. Name those: tiles are joined for you.",
}
_CACHE_BYTES = 256 * 2**20  # GDAL would otherwise keep blocks up to 5% of the machine's memory
_SAMPLES_A_SIDE, _SAMPLE_PIXELS = 6, 256


@dataclass(frozen=True)
class Raster:
    path: Path
    crs: CRS
    transform: Affine
    """From column and row to the coordinates of `crs`."""
    width: int
    height: int
    no_data: float | None
    description: str
    """What the file says of itself: its title and the name of its band."""

    @property
    def pixel_m(self) -> float:
        """The nominal height of a pixel."""
        unit = self.crs.units_factor[1]
        metres = np.degrees(unit) * 1000 * KM_PER_DEGREE if self.crs.is_geographic else unit
        return float(np.hypot(self.transform.b, self.transform.e) * metres)

    def clipped(self, left: float, top: float, right: float, bottom: float) -> Window | None:
        """The pixels of this box of columns and rows that the raster has, if any."""
        left, top = max(np.floor(left), 0), max(np.floor(top), 0)
        right, bottom = min(np.ceil(right), self.width), min(np.ceil(bottom), self.height)
        if not (left < right and top < bottom):
            return None
        return Window(int(left), int(top), int(right - left), int(bottom - top))

    def transform_of(self, window: Window) -> Affine:
        return self.transform @ Affine.translation(window.col_off, window.row_off)

    def sampled_codes(self) -> set[float]:
        """Those in a lattice of windows, which covers all of a small raster."""
        columns, rows = (
            np.unique(np.linspace(0, max(size - _SAMPLE_PIXELS, 0), _SAMPLES_A_SIDE))
            for size in (self.width, self.height)
        )
        found: set[float] = set()
        with opened(self.path) as dataset:
            for top, left in product(rows, columns):
                window = self.clipped(left, top, left + _SAMPLE_PIXELS, top + _SAMPLE_PIXELS)
                found.update(np.unique(read_codes(dataset, window).compressed()).tolist())
        return found


def inspect_raster(path: Path) -> Raster:
    """Reads no pixel."""
    if fault := _REFUSED.get(path.suffix.lower()):
        raise InputError(f"{path} {fault}")
    with opened(path) as dataset:
        bands = [kind for kind in dataset.colorinterp if kind != ColorInterp.alpha]
        if len(bands) != 1:
            raise InputError(
                f"{path} has {len(bands)} bands, and one band of class codes is needed. A picture "
                "of a map, in red, green and blue, cannot be used. If the bands are years, save "
                "each to a file with the year in its name."
            )
        crs = dataset.crs
        if not crs or not (crs.is_geographic or crs.is_projected):
            raise InputError(
                f"{path} does not say which projection it is in. Copy the .prj or .aux.xml file "
                "that came with it, or set it with terra::crs or gdal_edit -a_srs. CORINE's own is "
                "EPSG:3035, and WorldCover's EPSG:4326."
            )
        if dataset.transform.is_identity or dataset.transform.is_degenerate:
            raise InputError(
                f"{path} does not say where its pixels lie. Copy the .tfw file that came with it, "
                "or export it again as a GeoTIFF."
            )
        description = f"{dataset.tags().get('title', '')} {dataset.descriptions[0] or ''}"
        return Raster(
            path, crs, dataset.transform, dataset.width, dataset.height, dataset.nodata, description
        )


@contextmanager
def opened(path: Path) -> Iterator[DatasetReader]:
    with rasterio.Env(GDAL_CACHEMAX=_CACHE_BYTES):
        try:
            with warnings.catch_warnings(action="ignore", category=NotGeoreferencedWarning):
                dataset = rasterio.open(path)
        except RasterioIOError as error:
            if path.suffix.lower() in (".gpkg", ".sqlite", ".json"):
                raise InputError(f"{path} {_VECTOR}") from error
            raise InputError(
                f"Cannot read {path} as a raster. land_cover.files should match only maps, as in "
                f"data/*.tif. If this is one, download it again. ({error})"
            ) from error
        with dataset:
            yield dataset


def read_codes(dataset: DatasetReader, window: Window) -> np.ma.MaskedArray:
    """Masked where the file declares no data, or holds NaN."""
    try:
        codes, gaps = dataset.read(1, window=window), dataset.read_masks(1, window=window) == 0
    except RasterioIOError as error:
        raise InputError(f"{dataset.name} is cut short or damaged. Download it again.") from error
    return np.ma.array(codes, mask=gaps | np.isnan(codes) if codes.dtype.kind == "f" else gaps)
