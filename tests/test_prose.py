"""Sentences write numbers and lists one way, and use one term for each idea."""

import ast
import re
from pathlib import Path

import pytest

from spipollnet.prose import interval, itemised, listed, percent

SOURCE = Path(__file__).parents[1] / "src" / "spipollnet"
READ_BY_USERS = ("fits", "evaluation", "drawing", "ecology", "report")
INSTEAD = {
    r"new observer|an experienced observer|observer with (the experience|\{)": (
        "the reference observer, or a held-out observer"
    ),
    r"unseen observer": "held-out observer",
    r"\bexperts?\b": "experienced observer",
    r"beginner|newcomer|inexperienced": "novice",
    r"\} participations": "sessions of experience",
    r"(confidence|credible|uncertainty) (interval|limit|band)|95% (level|CI)": (
        "95% interval, from prose.interval"
    ),
    r"\band \{\} more\b": "prose.listed, with `most`",
}


def texts_of(path):
    """Each string but the docstrings, with {} for what is filled in."""
    if path.suffix != ".py":
        return [" ".join(path.read_text("utf-8").split())]
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    joined = [node for node in nodes if isinstance(node, ast.JoinedStr)]
    passed_over = {node.value for node in nodes if isinstance(node, ast.Expr)}
    passed_over |= {part for node in joined for part in node.values}
    return [
        *(n.value for n in nodes if isinstance(n, ast.Constant) and n not in passed_over),
        *(
            "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in n.values)
            for n in joined
        ),
    ]


def test_each_idea_has_one_term():
    paths = [path for stage in READ_BY_USERS for path in (SOURCE / stage).rglob("*.py")]
    paths += [*SOURCE.glob("report/templates/*.html"), SOURCE / "report/templates/methods.txt"]
    faults = [
        f"{path.relative_to(SOURCE)} has '{found[0]}': use {term}"
        for path in paths
        for text in texts_of(path)
        for pattern, term in INSTEAD.items()
        if isinstance(text, str) and (found := re.search(pattern, text, re.IGNORECASE))
    ]
    assert len(paths) > 100
    assert faults == []


def test_no_finding_gives_two_ends_without_calling_them_an_interval():
    texts = [text for path in SOURCE.glob("ecology/*/question.py") for text in texts_of(path)]
    assert len(texts) > 500
    assert [text for text in texts if re.search(r"\}%? to \{[^}]*\}%?\)", str(text))] == []


def test_a_list_that_is_cut_says_how_many_are_left():
    assert [listed("abcd"[:count], 2) for count in range(5)] == [
        *("", "a", "a and b", "a, b and 1 more", "a, b and 2 more")
    ]
    assert listed(["a, x", "b", "c"], 2) == "a, x; b; and 1 more"
    assert itemised("abc", 2) == ["- a.", "- b.", "- and 1 more."]
    assert itemised("ab", 2) == ["- a.", "- b."]


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (6.7e-7, "0.000067%"),
        (0.034, "3.4%"),
        (0.9, "90%"),
        (0.998, "over 99%"),
        (1, "100%"),
    ],
)
def test_a_chance_has_no_exponent_and_is_not_rounded_to_certainty(chance, text):
    assert percent(chance) == text
    assert interval(0, chance) == f"95% interval 0% to {text}"
