"""A simulated landscape, written as a raster. Apart, so that simulating needs no rasterio."""

from pathlib import Path

import rasterio
from rasterio.transform import Affine

from spipollnet.simulation.landscape import NORTH, PIXEL_HEIGHT, PIXEL_WIDTH, WEST, Landscape


def write_geotiff(landscape: Landscape, path: Path) -> None:
    height, width = landscape.codes.shape
    grid = {"crs": "EPSG:4326", "transform": Affine(PIXEL_WIDTH, 0, WEST, 0, -PIXEL_HEIGHT, NORTH)}
    packing = {"dtype": "int16", "compress": "lzw", "tiled": True}
    with rasterio.open(path, "w", "GTiff", width, height, 1, **grid, **packing) as raster:
        raster.update_tags(title="Simulated land cover, with the codes of CORINE")
        raster.write(landscape.codes, 1)
