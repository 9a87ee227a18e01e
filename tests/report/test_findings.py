import pandas as pd

from spipollnet.ecology.experience.question import NOVICES
from spipollnet.ecology.places.question import LOCAL_PLANTING
from spipollnet.ecology.trends.question import TRENDS

RESPONSES = pd.DataFrame(
    [
        ("Vague", 9.0, 0.8, 90.0),
        ("Wide", 5.0, 1.1, 20.0),
        ("Sure", 2.04, 1.8, 2.3),
        ("Showy", 0.5, 0.3, 0.9),
    ],
    columns=["insect", "odds_ratio", "low", "high"],
).assign(clear=[False, True, True, True], chance_wrong=0.02, hangs_on=["one observer", "", "", ""])


def on_novices(responses):
    return " ".join(NOVICES.findings({"experience_responses": responses}))


def test_only_clear_insects_are_said_to_be_missed():
    text = on_novices(RESPONSES)
    assert "Of 4 insects, 2 are clearly recorded more often by experienced observers" in text
    assert "and 1 is recorded less often" in text
    assert (
        "recorded less often. The chance that even one of the 3 differences is wrong is 6%." in text
    )
    assert "1 apparent difference hangs on one observer, project or year" in text
    assert text.endswith(
        ": - Sure: 2.0 times (95% interval 1.8 to 2.3). - Showy: 0.50 times (95% interval 0.30 to "
        "0.90). - Wide: 5.0 times (95% interval 1.1 to 20.0)."
    )


def test_a_count_of_declines_is_followed_by_as_many_names_or_by_how_many_more():
    trends = pd.DataFrame({"taxon": ["All insects", *"abcd"], "rank": ["all", *["insect"] * 4]})
    trends = trends.assign(slope=-0.1, percent_a_year=-10, percent_low=-15, percent_high=-5)
    trends = trends.assign(status="declining", reason="", hangs_on="")
    said = TRENDS.findings({"trends": trends.assign(chance_wrong=[0.1, 0.2, 0.01, 0.02, 0.03])})
    assert "4 declining" in said[1]
    assert said[2].startswith("- b is declining: −10.0% a year (95% interval −15.0% to −5.0%;")
    assert [line[:4] for line in said[3:5]] == ["- c ", "- d "]
    assert said[5:] == ["- and 1 more."]


def test_each_total_of_a_place_follows_the_plants_that_it_counts():
    steps = pd.DataFrame(
        {"place": [*"NNNNSS"], "plant": [*"ABCDEF"], "insects": [1, 2, 3, 9, 5, 7]}
    )
    steps = steps.assign(low=0, high=10, taxa=20, effort=10, most_recorded=4)
    _, north, south = LOCAL_PLANTING.findings({"local_planting": steps})
    assert north.startswith("- N: A, B and C would show about 3 of 20")
    assert "With D, all 4 plants would show 9 (95% interval 0 to 10)" in north
    assert south.startswith("- S: E and F would show about 7 of 20")
    assert "With" not in south


def test_with_no_clear_response_no_insect_is_named():
    assert "none is clearly recorded" in on_novices(RESPONSES.head(1))
    assert "clearest" not in on_novices(RESPONSES.head(1))
    assert on_novices(RESPONSES.head(0)) == ""
