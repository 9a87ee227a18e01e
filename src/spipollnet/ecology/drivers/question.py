"""The tables, figures and wording of the drivers."""

import math
from typing import TYPE_CHECKING, Any

from spipollnet.config.covariates import STUDIED
from spipollnet.ecology.common import standard
from spipollnet.ecology.drivers.affected import TOWNS, in_percent, most_affected
from spipollnet.ecology.question import TAXA, Answer, Figure, Question, Table, Tables
from spipollnet.prose import interval, itemised, listed, percent, signed

if TYPE_CHECKING:
    import pandas as pd

    from spipollnet.network.matrices import Network

_MOST_NAMED = 3


def _share_findings(tables: Tables) -> list[str]:
    shares = {
        row.group: f"{row.label.lower()} ({percent(row.share)}; {interval(row.low, row.high)})"
        for row in tables["importance_groups"].itertuples()
    }
    first = list(shares)[:_MOST_NAMED]
    text = (
        "What most decides whether an insect is recorded, by its share of the variance, is "
        f"{listed([shares[group] for group in first])}."
    )
    if rest := [shares[g] for g in ("weather", "land_cover") if g in shares and g not in first]:
        text += f" Less is due to {listed(rest)}."
    return [text]


def _effect_findings(tables: Tables) -> list[str]:
    effects = tables["effects"]
    if effects.empty:
        return [
            "No effect was estimated, of towns or of anything else, as the survey has no weather, "
            "land cover or further covariate that varies."
        ]
    overall = effects[effects["rank"] == "all"]
    clear = overall[overall["clear"].eq(True)]
    hanging = standard.on_hanging(overall, "association")
    which = "with the records of insects as a whole"
    tally = (
        f"The one association {which} is {'clear' if len(clear) else 'not clear'}."
        if len(overall) == 1
        else f"Of {len(overall)} associations {which}, "
        f"{len(clear) or 'none'} {'are' if len(clear) > 1 else 'is'} clear."
    )
    tally += (
        f"{standard.on_errors(clear, 'clear one')}{hanging} An association need not be a cause."
    )
    # By the end of the interval that is nearest to zero, so that a vague effect does not lead.
    surest = clear.loc[clear[["low", "high"]].abs().min(axis=1).sort_values().index[::-1]]
    on_towns, answered = _on_towns(effects)
    others = [_in_full(effects, row) for row in surest.itertuples() if row.label not in answered]
    return [tally, *itemised(others, _MOST_NAMED), *on_towns]


def _on_towns(effects: "pd.DataFrame") -> tuple[list[str], list[str]]:
    """The answer, clear or not, and the labels of the covariates that it covers."""
    covers = list(effects.query("role == 'land_cover' and rank == 'all'").itertuples())
    for town, what in TOWNS.items():
        opening = f"{town.capitalize()} is {what}."
        if row := next((row for row in covers if f" of {town} within " in row.label), None):
            answer = (
                "For what is recorded, yes."
                if row.clear
                else "Not clearly, for insects as a whole."
            )
            return [f"Do towns matter? {answer} {opening} {_in_full(effects, row)}."], [row.label]
        if any(row.against == town for row in covers):
            return [
                f"Do towns matter? {opening} It is the commonest class here, so each other class "
                "is measured against it:",
                *itemised(_in_full(effects, row) for row in covers),
            ], [row.label for row in covers]
    return ["Whether towns matter cannot be told without land cover."] * (not covers), []


def _in_full(effects: "pd.DataFrame", row: Any) -> str:
    return f"{_situation(row)}, {_on_all(row)}. {_on_insects(effects, row)}"


def _situation(row: Any) -> str:
    name = row.label if row.role == "user" else row.label[0].lower() + row.label[1:]
    if math.isnan(row.sd):
        return f"Where {row.covariate} is {row.level} and not {row.against}"
    if row.role == "land_cover":
        step = percent(row.sd).removesuffix("%")
        return f"Where the {name} is {step} percentage points higher, in place of {row.against}"
    return f"Where {name} is {row.contrast.removesuffix(' more')} higher"


def _on_all(row: Any) -> str:
    doubt = f", but read this with care ({row.caution})" if row.caution else ""
    if not row.clear:
        ends = interval(row.low, row.high, _change)
        return f"the average insect's odds of a record do not clearly differ ({ends}){doubt}"
    size, *sizes = (abs(math.expm1(x)) for x in (row.effect, row.low, row.high))
    return (
        f"the average insect's odds of a record are {percent(size)} "
        f"{'higher' if row.effect > 0 else 'lower'} ({interval(min(sizes), max(sizes))}){doubt}"
    )


def _on_insects(effects: "pd.DataFrame", row: Any) -> str:
    """Those that are clearly affected, each with the change in its odds. It has no full stop."""
    own = effects[(effects["label"] == row.label) & (effects["rank"] == "insect")]
    clear = own[own["clear"].eq(True)]
    if clear.empty:
        return "No single insect is clearly affected"
    clauses = []
    for sign, way in ((-1, "lower"), (1, "higher")):
        rows = most_affected(clear, sign)
        names = [f"{each.taxon} ({_change(each.effect)})" for each in rows.itertuples()]
        clauses += [f"{way} for {listed(names, _MOST_NAMED)}"] * bool(names)
    text = f"The odds are clearly {', and '.join(clauses)}"
    text += f", and for none {'higher' if clear['effect'].iloc[0] < 0 else 'lower'}" * (
        len(clauses) < 2
    )
    return f"{text}.{standard.on_errors(clear, 'finding')}".removesuffix(".")


def _change(log_odds: float) -> str:
    return f"{signed(in_percent(log_odds))}%"


def _effect_methods(network: "Network", _: Tables) -> list[str]:
    studied = [c for c in network.extended_features.covariates if c.role in STUDIED]
    if not studied:
        return []
    return [
        *[
            "The effect of a numeric covariate was the least-squares slope, per standard "
            "deviation, of its fitted curve over the sessions."
        ]
        * any(not c.categorical for c in studied),
        *["A category's effect was taken against its commonest level."]
        * any(c.categorical for c in studied),
        *["A class of land cover's effect was taken against the commonest class."]
        * any(c.against for c in studied),
        "Effects on an order, and on all insects, were unweighted means over taxa within each "
        "posterior draw; they are associations.",
        *standard.METHODS,
        "Response curves set a covariate to each value in a sample of sessions, and scaled each "
        "insect's rate in the whole network accordingly.",
    ]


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
        "The variance is how much an insect's odds of a record differ from session to session. "
        "Place is the broad region, and site the very spot. Luck of the session is what makes one "
        "session rich in all insects at once. "
        "A share cannot be below zero, so its interval never includes zero. A covariate that "
        "matters little, and is known poorly, may still get up to a percent or so, and dozens of "
        "them add up. Insects whose identification changed over the years are left out."
    ),
    findings=_share_findings,
    notes="notes_on_shares",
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
                "percent": "Change in odds (%)",
                "effect": "The same in log odds",
                "bend": "Shape, if not straight",
                "label": "Covariate",
                "contrast": "For",
            }
            | standard.LABELS,
            arranged_by="spipollnet.ecology.drivers.affected:with_percents",
            columns=lambda _: [
                *("taxon", "label", "percent", "percent_low", "percent_high", "clear", "contrast"),
                *("chance_wrong", "hangs_on", "bend", "caution", "rank", "effect", "low", "high"),
            ],
        ),
        Table("response_curves", "Insect taxa per session and connectance", shown=False),
    ),
    answer=_ANSWER,
    note=(
        "These are associations, not causes: whatever goes with a covariate and was not measured "
        "may stand behind its effect. An effect is the change in the odds of a record for a "
        "typical step of the covariate (one standard deviation). For an insect that is seldom "
        "recorded, that is about the change in its chance. Shares of land sum to one, so a class "
        "is measured as it replaces the commonest one: “25 points more” is 35% of the land in "
        "place of 10%. " + standard.NOTE
    ),
    findings=_effect_findings,
    methods=lambda _: [_effect_methods],
    references=(standard.REFERENCE,),
    notes="notes_on_effects",
    draws="effect_draws",
    kind="effects",
    keeps={"effects": ("covariate", "level", "taxa", "taxon", "rank", "label")},
)
