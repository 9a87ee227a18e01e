"""The table, figure and wording of the effects of traits."""

import math
from typing import Any

from spipollnet.config import Config
from spipollnet.ecology.common import standard
from spipollnet.ecology.question import Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import counted, interval, itemised, signed

_MOST_NAMED = 3


def _findings(tables: Tables) -> list[str]:
    effects = tables["trait_effects"]
    tried, clear = effects[effects["effect"].notna()], effects[effects["clear"].eq(True)]
    if tried.empty:
        return [" ".join(["No trait can be assessed.", *effects["reason"][:1]])]
    hanging = tried["hangs_on"].dropna().ne("").sum()
    doubt = (
        f" Not counted: {hanging} that would not stand without one insect, plant, observer, "
        "project or year."
    ) * bool(hanging)
    pairs = f"Of {counted(len(tried), 'pair')} of a trait and a response"
    if clear.empty:
        return [f"{pairs}, none clearly goes together.{doubt}"]
    # The surest of each kind of response first, or the plants would fill the list.
    surest = clear.sort_values("chance_wrong", kind="stable")
    turn = surest.groupby("kind").cumcount().sort_values(kind="stable")
    return [
        f"{pairs}, {len(clear)} clearly {'goes' if len(clear) == 1 else 'go'} together."
        f"{standard.on_errors(clear, 'clear one')}{doubt}",
        *itemised(map(_sentence, clear.loc[turn.index].itertuples()), _MOST_NAMED),
    ]


def _sentence(row: Any) -> str:
    who = f"Insects with a higher {row.trait} ({row.trait_contrast})"
    if isinstance(row.level, str) and row.level:
        against = row.trait_contrast.removeprefix(row.level).strip()
        who = f"Insects whose {row.trait} is {row.level} ({against})"
    rises, (mean, low, high) = row.effect > 0, map(math.exp, (row.effect, row.low, row.high))
    ratio = f"{mean:.2f} times that of the others ({interval(low, high, '{:.2f}'.format)})"
    if row.kind == "trends":
        what = (
            f"fare {'better' if rises else 'worse'} over the years: their odds of a record differ "
            f"by {_change(mean)} a year from the others' ({interval(low, high, _change)})"
        )
    elif row.kind == "experience":
        what = (
            f"are missed {'more' if rises else 'less'} by novices: their odds ratio for ten times "
            f"the experience is {ratio}"
        )
    else:
        name = f"the plant's {row.response}" if row.kind == "links" else row.label
        what = (
            f"are {'more' if rises else 'less'} favoured by {name} ({row.contrast}): their odds "
            f"ratio for it is {ratio}"
        )
    has_caution = isinstance(row.caution, str) and row.caution
    return f"{who} {what}" + f". Read this with care ({row.caution})" * bool(has_caution)


def _change(ratio: float) -> str:
    return signed(ratio - 1, ".1%")


def _methods(config: Config) -> list[str]:
    on_plants = (
        "An insect's response to a plant trait was the least-squares slope of its effects of "
        "plants on that trait, given the others."
    )
    return [
        *[on_plants] * bool(config.network.plant_traits),
        "For the effects of traits, each insect's response was freed of the model's shrinkage and "
        "regressed on all traits at once, over the insects whose trait was known, with its own "
        "sampling variance and with random effects of insect, genus, family and order.",
        "Gaps in the other traits were predicted by a ridge regression on the remaining traits, "
        "genus, family and order, and the error in its slopes was added to that of the effect.",
        "The variances of the random effects were integrated over, under uniform priors on their "
        "standard deviations. "
        "Effects on slopes over years or plants also had the variance of a jackknife over those.",
        *standard.METHODS,
        "The effect of a trait also had to stand without any one insect or plant.",
    ]


TRAITS = Question(
    "Traits",
    (
        Figure(
            "trait_effects", "traits.draw.trait_effects", {"effects": "tables/trait_effects.csv"}
        ),
    ),
    (
        Table(
            "trait_effects",
            "Which traits go with which responses",
            {
                "effect": "Effect (log odds)",
                "trait_contrast": "Difference in the trait",
                "label": "Response",
                "contrast": "Step in what it responds to",
                "insects": "Insects that it rests on",
            }
            | standard.LABELS,
            columns=leading("trait", "label", "effect", "low", "high", "clear", "insects"),
        ),
    ),
    answer=Answer(
        "traits.compute.estimate_trait_effects",
        ("fit", "network", "sightings", "advice"),
        files={"trait_draws": "work/draws/traits.nc"},
    ),
    note=(
        "An effect is the difference in a response between insects that differ in one trait and "
        "are alike in the others. Related insects count as less than independent, so a trait that "
        "only differs between a few families gets a wide interval. These are associations: a trait "
        "that was not measured may stand behind one. " + standard.NOTE
    ),
    only_if=lambda config: config.network.insect_traits,
    findings=_findings,
    methods=_methods,
    references=(standard.REFERENCE,),
    notes="notes_on_traits",
    draws="trait_draws",
    kind="effects",  # the other kinds of response are withheld row by row
    keeps={"trait_effects": ("trait", "level", "response", "response_level", "label", "insects")},
)
