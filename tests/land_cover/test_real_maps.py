"""Real cuts of CORINE and WorldCover, against shares counted from points."""

import numpy as np
import pandas as pd
import pytest
import rasterio
from landscapes import codes_in_circle, join
from rasterio.warp import transform

from spipollnet.errors import InputError

RADII = [250, 1000]
CORINE = {1: "artificial", 2: "agricultural", 3: "natural", 4: "wetland", 5: "water"}
WORLDCOVER = {
    10: "trees",
    20: "shrubland",
    30: "grassland",
    40: "cropland",
    50: "built_up",
    60: "bare",
    80: "water",
    90: "wetland",
    95: "mangroves",
}
WORLDCOVER_TILE = "ESA_WorldCover_10m_2021_v200_N00E006_Map.tif"
CUTS = [
    "clc-aachen_clipped.tif",
    "CLC2018_Lot.tif",
    "lanjaron_clc_3digit.tif",
    "saomiguel_clc2018_v2020_20u1.tif",
    WORLDCOVER_TILE,
]


def places_on(path, count):
    """Anywhere on a cut, edges and gaps included. On the tile, which is mostly sea, in São Tomé."""
    random = np.random.default_rng(0)
    if path.name == WORLDCOVER_TILE:
        return random.uniform((0.1, 6.5), (0.4, 6.75), (count, 2))
    with rasterio.open(path) as raster:
        x, y = random.uniform(raster.bounds[:2], raster.bounds[2:], (count, 2)).T
        return np.column_stack(transform(raster.crs, "EPSG:4326", x, y)[::-1])


def classes_of(path):
    if path.name == WORLDCOVER_TILE:
        return WORLDCOVER
    official = pd.read_csv(path.with_name("corine_codes.csv")).query("CLC_CODE < 900")
    return {code: CORINE[row[1] // 100] for row in official.to_numpy() for code in row}


@pytest.mark.parametrize("name", CUTS)
def test_shares_match_a_count_of_points(shared, name):
    path = shared / "landcover" / name
    places, class_of = places_on(path, 30), classes_of(path)
    measured = join(path, places, radii_m=RADII).covariates
    errors = []
    for place, (_, row) in zip(places, measured.iterrows(), strict=True):
        found = {r: pd.Series(codes_in_circle(path, place, r)).map(class_of) for r in RADII}
        coverage = min(classes.notna().mean() for classes in found.values())
        assert row["coverage"] == pytest.approx(coverage, abs=0.02)
        if row["status"] in ("ok", "partly_covered"):
            errors += [
                abs(row[f"{cover}_{radius}m"] - (classes.dropna() == cover).mean())
                for radius, classes in found.items()
                for cover in set(class_of.values())
            ]
    mixed = measured.filter(like="_1000m").max(axis=1) < 0.9
    print(f"{name}: largest error {max(errors):.4f}, {mixed.sum()} mixed circles")
    assert mixed.sum() >= 4
    assert max(errors) < 0.02


def test_small_codes_under_a_name_that_says_nothing_are_not_taken_for_corine(shared, tmp_path):
    (tmp_path / "map.tif").symlink_to(shared / "landcover" / CUTS[0])
    with pytest.raises(InputError, match=r"legend of .*map.tif is not certain"):
        join(tmp_path / "map.tif")
