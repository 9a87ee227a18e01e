"""Untidy tables of traits, as columns of numbers."""

import numpy as np
import pandas as pd
import pytest

from spipollnet.errors import InputError
from spipollnet.network.building import with_traits
from spipollnet.network.storage import load_network, save_network
from spipollnet.network.trait_columns import TraitColumns
from spipollnet.network.traits import read_traits

EPITHETS = ["alba", "nigra", "rubra", "flava", "minor", "major"]
BEES = [f"{genus} {epithet}" for genus in ("Bombus", "Andrena") for epithet in EPITHETS]


def columns_of(tmp_path, text, taxa):
    (tmp_path / "t.csv").write_text(text, "utf-8")
    orders, families = (pd.Series(name, taxa) for name in ("Hymenoptera", "Apidae"))
    return TraitColumns.of(read_traits(tmp_path / "t.csv", "insect"), orders, families, "insect")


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
