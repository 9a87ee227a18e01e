"""What it takes to call a finding, in numbers and in words. The rules read this, so it is light."""

from typing import TYPE_CHECKING

from spipollnet.prose import counted

if TYPE_CHECKING:
    import pandas as pd

MOST_WRONG = 0.2
"""The chance of a wrong sign in the weakest call. Most calls have far less."""
LEAST_WITHOUT = 0.9
"""How likely its sign must remain without any one observer, project or year."""

LABELS = {"chance_wrong": "Chance that it is wrong", "hangs_on": "Hangs on", "clear": "Clear"}
NOTE = (
    "A finding is called clear only if it stands without any one observer, project or year, and "
    "is unlikely to be wrong given how many were tried."
)
METHODS = [
    "A finding's chance of being wrong was its local false sign rate (Stephens 2017), under priors "
    "that mixed no effect with normally distributed ones, weighted by their fit to all findings of "
    "its kind after the model's own shrinkage was undone.",
    "It was called if its 95% interval excluded zero, if its sign kept a probability of "
    f"{LEAST_WITHOUT:.0%} without any one observer, project or year (by a one-step approximation), "
    f"and if its chance of being wrong was at most {MOST_WRONG:.0%}.",
]
REFERENCE = "Stephens, M. (2017). False discovery rates: a new deal. Biostatistics 18, 275-294."


def on_errors(called: "pd.DataFrame", noun: str) -> str:
    """A sentence on how many of these calls are likely to be wrong, with a space before it."""
    wrong, calls = called["chance_wrong"], counted(len(called), noun)
    if called.empty:
        return ""
    if wrong.sum() > 0.5:
        return f" Of the {calls}, expect about {wrong.sum():.0f} to be wrong."
    which = f"the {noun}" if len(called) == 1 else f"even one of the {calls}"
    return f" The chance that {which} is wrong is {_odds(1 - (1 - wrong).prod())}."


def on_error(chance_wrong: float) -> str:
    return f"chance of being wrong {_odds(chance_wrong)}"


def on_hanging(findings: "pd.DataFrame", noun: str) -> str:
    """A sentence on those that hang on one source, with a space before it; or nothing."""
    count = int(findings["hangs_on"].fillna("").ne("").sum())
    verb = "hangs" if count == 1 else "hang"
    words = f"{counted(count, f'apparent {noun}')} {verb} on one observer, project or year"
    return f" Not counted: {words}." * bool(count)


def _odds(chance: float) -> str:
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"
