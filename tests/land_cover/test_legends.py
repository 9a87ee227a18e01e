"""What the codes mean, and the files that are refused."""

import numpy as np
import pytest
from landscapes import FIELD, FOREST, LAKE, MARSH, TOWN, halves, join, write_map

from spipollnet.config.land_cover import LandCoverSettings
from spipollnet.errors import InputError
from spipollnet.land_cover.sources import companions, find_rasters


def stripes(*codes):
    return np.resize(codes, (60, 60))


def present(cover):
    """The classes around the first session, and their shares."""
    shares = cover.covariates[cover.columns].iloc[0]
    return {name.removesuffix("_1000m"): round(x, 2) for name, x in shares.items() if x}


@pytest.mark.parametrize(
    ("name", "codes", "legend"),
    [
        ("U2018_CLC2018_V2020_20u1", (10, 20), "corine"),
        ("corine_cut", (2, 12, 25), "corine"),
        ("map", (TOWN, FIELD, FOREST, MARSH, LAKE), "corine"),
        ("ESA_WorldCover_10m_2021_v200_N48E000_Map", (10, 20), "worldcover"),
    ],
)
def test_a_legend_is_read_from_a_file_that_leaves_no_doubt(tmp_path, name, codes, legend):
    cover = join(write_map(tmp_path / f"{name}.tif", stripes(*codes)))
    assert cover.files["legend"].tolist() == [legend]


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("map", (10, 20, 30, 40)),
        ("map", (2, 12, 25)),
        ("corine_level_1", (1, 2, 3, 5)),
        ("clc_level_2", (11, 21, 31)),
        ("CLCplus_2021", (1, 4, 33)),
        ("worldcover_recoded", (1, 2, 3)),
    ],
)
def test_an_uncertain_legend_is_never_guessed(tmp_path, name, codes):
    with pytest.raises(
        InputError, match=rf"not certain. It holds the codes {codes[0]}, .*Set land"
    ):
        join(write_map(tmp_path / f"{name}.tif", stripes(*codes)))


def test_the_same_codes_mean_what_the_setting_says(tmp_path):
    path = write_map(tmp_path / "map.tif", halves(10, 40))
    assert present(join(path, legend="CORINE")) == {"artificial": 0.5, "water": 0.5}
    assert present(join(path, legend="worldcover")) == {"trees": 0.5, "cropland": 0.5}
    with pytest.raises(InputError, match="says that it is WorldCover"):
        join(path.rename(tmp_path / "worldcover.tif"), legend="corine")


@pytest.mark.parametrize(
    "table",
    [
        b"code,class\n1,For\xc3\xaat claire\n2,Ville\n3,no data\n",
        b"Ma l\xe9gende\r\n\r\nClass;Code;Couleur\r\n Ville ;2,0;rouge\r\n;;\r\n"
        b"No data;3;\r\nFor\xeat claire;1;vert\r\n",
    ],
)
def test_a_table_is_the_legend_of_any_map_however_it_was_saved(tmp_path, table):
    (tmp_path / "legend.csv").write_bytes(table)
    path = tmp_path / "map.tif"
    cover = join(write_map(path, halves(1, 2)), legend=str(tmp_path / "legend.csv"))
    assert present(cover) == {"foret_claire": 0.5, "ville": 0.5}
    assert cover.shares[0].label == "Share of Forêt claire within 1 km"
    cover = join(write_map(path, halves(3, 2)), legend=str(tmp_path / "legend.csv"))
    assert present(cover) == {"ville": 1}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("code,name\n1,a\n2,b\n", "no column.*class"),
        ("code,class\n1,a\n2,b\n1,c\n", "line 4: code 1 already has another class"),
        ("code,class\n1,a\n2.5,b\n", "line 3: the code '2.5' is no whole number"),
        ("code,class\n1,a\n2,\n", "line 3: code 2 has no class"),
        ("code,class\n1,a\n2,a\n", "from 2 to 50 classes, and has 1"),
        ("code,class\n1,a\n7,b\n", r"values that the legend \(legend.csv\) lacks: 2\. Set"),
    ],
)
def test_a_faulty_table_is_refused(tmp_path, table, message):
    (tmp_path / "legend.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        join(write_map(tmp_path / "map.tif", halves(1, 2)), legend=str(tmp_path / "legend.csv"))


@pytest.mark.parametrize("codes", [(FOREST, 321), (23, 26)], ids=["three digits", "pixels"])
def test_classes_are_regrouped_by_code_or_by_name(tmp_path, codes):
    path = write_map(tmp_path / "clc.tif", halves(*codes))
    classes = {"forest": [311, 312, 313], "open": ["natural", "agricultural"]}
    cover = join(path, classes=classes)
    assert present(cover) == {"forest": 0.5, "open": 0.5}
    assert [share.cover for share in cover.shares] == [
        "artificial land",
        "open",
        "forest",
        "wetland",
        "water",
    ]


@pytest.mark.parametrize(
    ("classes", "message"),
    [
        ({"forest": [31]}, "three digits.* 31 is 332"),
        ({"forest": ["woods"]}, "'woods' is neither a code of corine nor one of its classes"),
        ({"a": [311], "b": [311]}, "311 is listed under two classes"),
    ],
)
def test_a_doubtful_regrouping_is_refused(tmp_path, classes, message):
    with pytest.raises(InputError, match=message):
        join(write_map(tmp_path / "clc.tif", halves(FOREST, TOWN)), classes=classes)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("u2018_clc2018_v2020_20u1_raster100m.zip", "is an archive. Unpack it"),
        ("CLC18_FR.shp", "is a vector file.*rasterise"),
        ("clc.gpkg", "is a vector file"),
        ("clc.tif", "Cannot read .* as a raster"),
    ],
)
def test_a_file_that_is_no_raster_gets_advice(tmp_path, name, message):
    (tmp_path / name).write_text("no map")
    with pytest.raises(InputError, match=message):
        join(tmp_path / name)


@pytest.mark.parametrize(
    ("codes", "options", "message"),
    [
        (halves(FIELD, TOWN), {"crs": None}, "which projection.*EPSG:3035"),
        ([halves(1, 2)] * 3, {}, "has 3 bands"),
        (halves(FIELD, 161.5), {"dtype": "float32"}, "161.5. .* nearest neighbour"),
    ],
)
def test_a_raster_that_cannot_be_measured_gets_advice(tmp_path, codes, options, message):
    with pytest.raises(InputError, match=message):
        join(write_map(tmp_path / "clc.tif", codes, **options), legend="corine")


def test_a_download_that_was_cut_short_is_refused(tmp_path):
    path = write_map(tmp_path / "clc.tif", halves(FIELD, TOWN, 200))
    path.write_bytes(path.read_bytes()[:20_000])
    with pytest.raises(InputError, match="cut short or damaged"):
        join(path, legend="corine")


def test_a_pattern_finds_the_maps_and_not_what_comes_with_them(tmp_path):
    for name in ["a.tif", "a.tfw", "a.tif.aux.xml", "a.tif.ovr", "a.tif.vat.dbf", "legend.csv"]:
        (tmp_path / name).touch()
    settings = LandCoverSettings(files=[f"{tmp_path}/*"], legend=f"{tmp_path}/legend.csv")
    assert find_rasters(settings) == [tmp_path / "a.tif"]
    assert companions([tmp_path / "a.tif"]) == [tmp_path / "a.tfw", tmp_path / "a.tif.aux.xml"]
