"""Untidy tables of traits, as columns of numbers."""

import numpy as np
import pandas as pd
import pytest

from spipollnet.config import Config
from spipollnet.errors import InputError
from spipollnet.network.building import with_traits
from spipollnet.network.storage import load_network, save_network
from spipollnet.network.trait_columns import TraitColumns, stated_families
from spipollnet.network.traits import read_traits

EPITHETS = ["alba", "nigra", "rubra", "flava", "minor", "major"]
BEES = [f"{genus} {epithet}" for genus in ("Bombus", "Andrena") for epithet in EPITHETS]


def columns_of(tmp_path, text, taxa):
    (tmp_path / "t.csv").write_text(text, "utf-8")
    orders, families = (pd.Series(name, taxa) for name in ("Hymenoptera", "Apidae"))
    return TraitColumns.of(
        read_traits(tmp_path / "t.csv", "insect").table, orders, families, "insect"
    )


def test_an_untidy_table_is_read_and_what_is_doubtful_is_said(tmp_path):
    sizes, nests = [*range(20, 26), *range(6)], ["Hole", "hole ", *["hole"] * 3, "?", *["soil"] * 6]
    rows = [
        f"{bee.replace(' ', '_')};{size},5;{nest};note {size};{size};Apidae"
        for bee, size, nest in zip(BEES, sizes, nests, strict=True)
    ]
    rows += ["Bombus alba (L., 1758);;hole;note 20;other;", "Bombus sylvarum;NA;;;;Bombidae"]
    text = "\n".join(["Insect;Body size;Nest;Habits;Source;Family", *rows])
    traits = columns_of(tmp_path, text, [*BEES, "Andrena", "Bombus sylvarum", "Nomada fulva"])
    size, nest = traits.columns
    assert (size.trait, nest[:3]) == ("Body size", ("Nest", "hole", "soil"))
    assert traits.known.sum(axis=0).tolist() == [13, 12]
    millimetres = (traits.values[:, 0] - traits.values[0, 0]) * size.sd + 20.5
    assert millimetres[:13] == pytest.approx([*np.add(sizes, 0.5), 3])
    assert 20 < millimetres[13] < 23  # like other bumblebees
    assert millimetres[14] == pytest.approx(millimetres[:13].mean())
    lacking, pooled, disputed, useless = traits.notes
    assert lacking.endswith("1 of 15 insects: Nomada fulva.")
    assert pooled.endswith("share: Andrena.")
    assert "gives another: Bombus sylvarum." in disputed
    assert useless.startswith("'Habits' of network.insect_traits is left out")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("insect,size\nBombus alba,1\nBombus nigra,2\nBombus minor,3-4", "line 4.*'3-4' is none"),
        ("insect,size\nApis mellifera,1", "none of the survey's insects, such as Bombus alba"),
        ("insect,size\n", "none of the survey's insects"),
        ("name,size\nBombus alba,1", "no column 'insect'"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        columns_of(tmp_path, text, BEES)


def read_column(tmp_path, cells, name="trait"):
    rows = [f"{bee};{cell}" for bee, cell in zip(BEES, cells.split("|"), strict=False)]
    (tmp_path / "t.csv").write_text("\n".join([f"insect;{name}", *rows, ""]), "utf-8")
    return read_traits(tmp_path / "t.csv", "insect")


@pytest.mark.parametrize(
    ("typed", "meant", "said"),
    [
        ("None|leg|none|None", ["None", "leg", "None", "None"], ""),
        ("+|-|–|NA", ["yes", "no", "no", None], ""),
        ("+|-|++|0", ["+", "-", "++", "0"], ""),
        ("yes|Y|TRUE|no|N|0|1", ["yes", "yes", "yes", "no", "no", "no", "yes"], ""),
        ("Yes|y|N|no|partly", ["yes", "yes", "no", "no", "partly"], ""),
        ("T|F|N|P", ["T", "F", "N", "P"], ""),  # letters that are codes
        ("True|False|None", ["yes", "no", None], "'None'"),
        ("leg|-|belly", ["leg", None, "belly"], "'-'"),
        ("soil|-9999|-9999|-9999|hole", ["soil", None, None, None, "hole"], ""),
        ("soil|na|n.a.|ND|No data|??|n.d.", ["soil", *[None] * 6], ""),
        ("13 mm|8,5mm|?", [13, 8.5, None], ""),
        ("13|None|8", [13, None, 8], "'None'"),
    ],
)
def test_cells_are_read_as_they_were_meant(tmp_path, typed, meant, said):
    table, notes = read_column(tmp_path, typed)
    assert [None if pd.isna(value) else value for value in table["trait"]] == meant
    assert [said in note for note in notes] == [True] * bool(said)


@pytest.mark.parametrize("typed", ["10-12|8–9|11", "13 mm|1 cm", "1 cm|13|2 cm", "<5|c. 7|> 9"])
def test_ranges_and_mixed_units_are_not_taken_for_levels(tmp_path, typed):
    with pytest.raises(InputError, match=r"line 2: 'trait' holds numbers.*range.*unit"):
        read_column(tmp_path, typed)


def test_columns_of_people_sources_and_identifiers_are_left_out_and_named(tmp_path):
    others = ["measured_by", "...1", "Unnamed: 0", "gbif_id", "TAXONID", "cd_nom", "Notes 2"]
    others += ["Observateur", "size source", "Superfamily", "X.1"]
    traits = ["hybrid", "size_class", "host family", "Famille"]
    table, (note,) = read_column(tmp_path, ";".join(["Apidés"] * 15), ";".join(others + traits))
    assert list(table) == traits
    assert all(f"'{name}'" in note for name in others)
    assert stated_families(table.index, table, "insect").tolist() == ["Apidae"]


def test_a_genus_of_plants_has_the_traits_that_its_species_share(network, tmp_path):
    genera = network.plants.index
    species = [f"{genus} {epithet}" for genus in genera for epithet in EPITHETS[:2]]
    colours = np.resize(["blue", "blue", "white", "white"], len(species))
    colours[0] = "white"
    table = pd.DataFrame({"depth": np.arange(len(species)), "colour": colours}, species)
    table["family"] = "Compositae"
    with_plants = with_traits(network, table, "plant")
    files = tmp_path / "m.npz", tmp_path / "s.parquet"
    save_network(with_plants.without_labels(keep_insect_orders=True), *files)
    traits = load_network(*files).plant_traits
    assert np.diff(traits.values[:, 0]) * traits.columns[0].sd == pytest.approx(2)
    assert traits.known[:, 1].tolist() == [False, *[True] * (len(genera) - 1)]
    assert set(with_plants.families("plant")) == {"Asteraceae"}
    assert with_plants.without_labels().plant_traits is None


def test_a_table_that_can_give_no_effects_says_why():
    both = {"insect_traits": "insects.csv", "plant_traits": "plants.csv"}
    (alone,) = Config(network={"plant_traits": "plants.csv"}).notes
    assert "needs network.insect_traits" in alone
    assert "needs community" in Config(network=both, models="bvgae").notes[0]
    assert not Config(network=both).notes
