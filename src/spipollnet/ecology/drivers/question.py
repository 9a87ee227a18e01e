"""The tables, figures and wording of the drivers."""

import math

from spipollnet.ecology.common import standard
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables
from spipollnet.prose import listed, percent

_MOST_NAMED = 3


def _share_findings(tables: Tables) -> list[str]:
    groups = tables["importance_groups"]
    shares = {
        row.group: f"{row.label.lower()} ({percent(row.share)}; {percent(row.low)} to "
        f"{percent(row.high)})"
        for row in groups.itertuples()
    }
    first = list(shares)[:_MOST_NAMED]
    text = (
        "The largest shares of the variance in an insect's odds of being recorded, with 95% "
        f"intervals, are those of {listed([shares[group] for group in first])}."
    )
    if rest := [shares[g] for g in ("weather", "land_cover") if g in shares and g not in first]:
        text += f" Less is due to {listed(rest)}."
    return [text]


def _effect_findings(tables: Tables) -> list[str]:
    effects = tables["effects"]
    if effects.empty:
        return [
            "No effect was estimated, as the survey has no weather, land cover or further "
            "covariate that varies."
        ]
    overall = effects[effects["rank"] == "all"]
    clear = overall[overall["clear"].eq(True)]
    hanging = standard.on_hanging(overall, "association")
    if clear.empty:
        return [
            f"No covariate is clearly associated with the records of insects as a whole.{hanging}"
        ]
    # By the end of the interval that is nearest to zero, so that a vague effect does not lead.
    surest = clear[["low", "high"]].abs().min(axis=1).nlargest(_MOST_NAMED).index
    sentences = [
        f"Of {len(overall)} associations with the average insect's odds of a record, {len(clear)} "
        f"{'is' if len(clear) == 1 else 'are'} clear."
        f"{standard.on_errors(clear, 'clear one')}{hanging}"
    ]
    for row in clear.loc[surest].itertuples():
        name = row.covariate if math.isnan(row.sd) else row.label
        change, *ends = (100 * abs(math.expm1(x)) for x in (row.effect, row.low, row.high))
        doubt = f", but read this with care ({row.caution})" if row.caution else ""
        sentences.append(
            f"- For {name[0].lower() + name[1:] if row.role != 'user' else name} ({row.contrast}), "
            f"the odds are {change:.0f}% {'higher' if row.effect > 0 else 'lower'} "
            f"({min(ends):.0f}% to {max(ends):.0f}%){doubt}."
        )
    return sentences


_ANSWER = Answer(
    "drivers.compute.find_drivers",
    ("draws", "links", "sightings"),
    lambda config: {"effort": config.ecology.sessions_per_plant},
    files={"effect_draws": "work/draws/effects.nc"},
)
IMPORTANCE = Question(
    "What matters most",
    (
        Figure(
            "importance",
            "drivers.draw.importance",
            {"groups": "tables/importance_groups.csv", "covariates": "tables/importance.csv"},
        ),
    ),
    (
        Table(
            "importance",
            "Shares of the variance",
            {"share": "Share of the variance", "label": "Name"},
            columns=lambda _: ["label", "share", "low", "high"],
        ),
        Table("importance_groups", "The same, summed by group", shown=False),
    ),
    answer=_ANSWER,
    note=(
        "A share cannot be below zero, so its interval never includes zero. A covariate that "
        "matters little, and is known poorly, may still get up to a percent or so, and dozens of "
        "them add up. Insects whose identification changed over the years are left out."
    ),
    findings=_share_findings,
    kind="shares",
    methods=lambda _: [
        "The variance of the log odds over sessions, averaged over insects, was divided among "
        "groups of terms in each posterior draw, leaving out covariance between groups, and within "
        "a group in proportion to each covariate's own variance.",
        "The variances of observers, sites and sessions were given chi-square errors, with "
        "degrees of freedom from the reliability of their effects.",
    ],
)

EFFECTS = Question(
    "Effects of weather, land cover and other covariates",
    (
        Figure("effects", "drivers.draw.effects", {"effects": "tables/effects.csv", **TAXA}),
        Figure("response_curves", "drivers.draw.curves", {"curves": "tables/response_curves.csv"}),
    ),
    (
        Table(
            "effects",
            "Effects on all insects, each order and each insect",
            {
                "effect": "Effect (log odds)",
                "bend": "Shape, if not straight",
                "label": "Covariate",
                "contrast": "For",
            }
            | standard.LABELS,
            columns=lambda _: [
                *("taxon", "label", "effect", "low", "high"),
                *("clear", "chance_wrong", "hangs_on", "contrast", "bend", "caution", "rank"),
            ],
        ),
        Table("response_curves", "Insects per session and connectance", shown=False),
    ),
    answer=_ANSWER,
    note=(
        "These are associations, not causes: whatever goes with a covariate and was not measured "
        "may stand behind its effect. An effect of 0.1 raises the odds of a record by about 10%. "
        "Shares of land sum to one, so a class is measured as it replaces the commonest one. "
        + standard.NOTE
    ),
    findings=_effect_findings,
    methods=lambda _: [
        "The effect of a numeric covariate was the least-squares slope, per standard deviation, "
        "of its fitted curve over the sessions; that of a category was taken against its commonest "
        "level, and that of a class of land cover against the commonest class.",
        "Effects on an order, and on all insects, were unweighted means over taxa within each "
        "posterior draw; they are associations.",
        *standard.METHODS,
        "Response curves set a covariate to each value in a sample of sessions, and scaled each "
        "insect's rate in the whole network accordingly.",
    ],
    references=(standard.REFERENCE,),
    notes="notes_on_effects",
    kind="effects",
    keeps={"effects": ("covariate", "level", "taxa", "taxon", "rank", "label")},
)
