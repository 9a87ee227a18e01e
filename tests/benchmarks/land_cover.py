"""The figures in docs/land_cover.md: python tests/benchmarks/land_cover.py [MAP.tif]

75,000 sessions, each at a place of its own, on a simulated map with the grid of CORINE's Europe.
The map is written to MAP.tif and kept, if that is given.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import rasterio
from rasterio.transform import Affine
from rasterio.warp import transform
from run import in_new_process
from scipy.ndimage import gaussian_filter

from spipollnet.config.land_cover import LandCoverSettings
from spipollnet.land_cover.joining import join_land_cover

SESSIONS = 75_000
MOST_SECONDS, MOST_MB = 60, 1000
WIDTH, HEIGHT = 65_000, 46_000
GRID = Affine(100, 0, 900_000, 0, -100, 5_500_000)
# West, south, east and north in EPSG:3035.
FRANCE = (3_200_000, 2_150_000, 4_200_000, 3_150_000)
WHOLE_MAP = (902_000, 902_000, 7_398_000, 5_498_000)
CASES = {
    "France, 1 km": (FRANCE, [1000]),
    "France, 250 m, 1 km and 4 km": (FRANCE, [1000, 250, 4000]),
    "the whole map, 1 km": (WHOLE_MAP, [1000]),
}


def write_europe(path):
    """Patches of all 44 classes, a few hundred metres wide, with no sea to make it easier."""
    field = gaussian_filter(np.random.default_rng(0).normal(size=(2, 2048, 2048)), (0, 6, 6))
    coarse = (field / field.std() * 1.5).round().astype(int)
    patches = ((7 * coarse[0] + coarse[1]) % 44 + 1).astype("int8")
    band = np.tile(patches, WIDTH // len(patches) + 1)[:, :WIDTH]
    packing = {"compress": "lzw", "tiled": True, "nodata": -128}
    with rasterio.open(
        path, "w", "GTiff", WIDTH, HEIGHT, 1, "EPSG:3035", GRID, "int8", **packing
    ) as raster:
        for top in range(0, HEIGHT, len(band)):
            rows = band[: HEIGHT - top]
            raster.write(rows, 1, window=((top, top + len(rows)), (0, WIDTH)))


def cpu_seconds_to_join(path, area, radii_m):
    x, y = np.random.default_rng(0).uniform(area[:2], area[2:], (SESSIONS, 2)).T
    longitude, latitude = transform("EPSG:3035", "EPSG:4326", x, y)
    sessions = pd.DataFrame({"latitude": latitude, "longitude": longitude})
    sessions = sessions.assign(session=sessions.index, date=pd.Timestamp("2018-06-01"))
    start = time.process_time()
    cover = join_land_cover(sessions, [path], LandCoverSettings(legend="corine", radii_m=radii_m))
    seconds = time.process_time() - start
    assert (cover.covariates["status"] == "ok").all()
    return seconds


def main(path):
    if not path.exists():
        write_europe(path)
    print(f"{WIDTH:,} × {HEIGHT:,} pixels in {path.stat().st_size / 1e6:.0f} MB")
    for name, case in CASES.items():
        seconds, peak = in_new_process(cpu_seconds_to_join, path, *case)
        verdict = "within" if seconds < MOST_SECONDS and peak < MOST_MB else "OVER"
        print(f"{name}: {seconds:.0f} s of CPU, {peak:.0f} MB: {verdict} the limits", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "europe.tif"))
