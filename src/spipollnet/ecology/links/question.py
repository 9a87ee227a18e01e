"""The tables, figures and wording of the links."""

from typing import TYPE_CHECKING, Any

from spipollnet.ecology.common import standard
from spipollnet.ecology.question import Answer, Question, Table, Tables, leading
from spipollnet.prose import counted, interval, itemised, listed, naming_among, percent

if TYPE_CHECKING:
    import pandas as pd

    from spipollnet.network.matrices import Network

_NAMED_LINKS = 5
_LIKING = ["liking", "liking_low", "liking_high", "overlap"]
_SURENESS = ["low_without", "chance_wrong", "hangs_on"]
_ESTIMATES = ["probability", "low", "high"]


def _is_advised(links: "pd.DataFrame") -> bool:
    return bool((links["verdict"] == "advised").all())


def _is_judged(links: "pd.DataFrame") -> bool:
    return _is_advised(links) and "sure" in links and bool(links["sure"].notna().all())


def _columns(links: "pd.DataFrame") -> list[str]:
    """The model's estimates if it is advised, and else what the records alone give."""
    leading = _ESTIMATES if _is_advised(links) else ["share", "share_low", "share_high"]
    support = ["sure"] * _is_judged(links) + ["records", "sessions", "observers", "years"]
    support += _SURENESS * _is_judged(links)
    support += [name for name in _LIKING if name in links] * _is_advised(links)
    model = ["model"] * _is_advised(links)
    return ["plant", "insect", *leading, *support, "plant_order", "insect_order", *model]


def _best_supported(tables: Tables) -> list[str]:
    """Estimates are quoted only from the advised model."""
    links = tables["links"]
    recorded = links[links["records"] > 0]
    is_advised = _is_advised(links)
    named = recorded[recorded["sure"].eq(True)] if _is_judged(links) else recorded

    first = named.head(_NAMED_LINKS)
    called = naming_among(links["insect"].unique())

    def item(link: Any) -> str:
        chance = (
            f"{percent(link.probability)} ({interval(link.low, link.high)}). " if is_advised else ""
        )
        return (
            f"{called(link.insect)} on {link.plant}: {chance}{'R' if chance else 'r'}ecorded in "
            f"{link.records:,} of {counted(link.sessions, 'session')}, by "
            f"{counted(link.observers, 'observer')} in {counted(link.years, 'year')}"
        )

    tally = ""
    if _is_judged(links):
        count = f"{len(named):,}" if len(named) else "None"
        tally = (
            f" {count} of the recorded links {'are' if len(named) > 1 else 'is'} sure: clearly "
            "commoner than the average pair, which a common insect can be without liking the plant."
        )
        tally += standard.on_errors(named, "sure link") + standard.on_hanging(recorded, "link")
    if is_advised and (first["share"] > first["high"]).any():
        tally += (
            " A chance is the reference observer's in any session, even one with no insect, so it "
            "can be below the share recorded."
        )
    best = (
        " The surest, with the chance of a record in one session:"
        if is_advised
        else " Those that the most observers recorded:"
    )
    return [
        f"Of {counted(len(links), 'possible pair')}, {len(recorded):,} were recorded, "
        f"{(recorded['observers'] == 1).sum():,} of them by a single observer.{tally}"
        + best
        * (len(named) > 0),
        *itemised(map(item, named.itertuples()), _NAMED_LINKS),
    ]


def _link_methods(_: "Network", tables: Tables) -> list[str]:
    links = tables.get("links")
    if links is None or not _is_judged(links):
        return []
    return [
        "A link was sure if its 95% interval lay above the mean chance of all pairs, if it stayed "
        f"above that mean with a probability of {standard.LEAST_WITHOUT:.0%} without any one "
        "observer, project or year, and if none of these held all its records. Links were ranked "
        "by the low end of their interval without that source.",
        "An insect's liking for a plant was its chance on that plant over its mean on all plants, "
        "each put into one fixed sample of the survey's sessions. Their overlap was the chance in "
        "the plant's own sessions over that in the fixed sample.",
    ]


LINKS = Question(
    "Which links are sure",
    tables=(
        Table(
            "links",
            "Every pair, the best supported first",
            {
                "sessions": "Sessions on the plant",
                "share": "Share of the plant's sessions",
                "low_without": "Least chance without its main source",
                "liking": "Liking (× the average plant)",
                "overlap": "Shared place and season (×)",
            }
            | standard.LABELS,
            columns=_columns,
        ),
    ),
    answer=Answer(
        "links.compute.list_links", ("network", "sightings", "intervals", "advice", "any_fit")
    ),
    notes="notes_on_links",
    note=(
        "A record is a session in which the insect was found on the plant. Records, observers and "
        "years say what a link rests on. A link is sure if it is clearly commoner than the average "
        "pair, even without any one observer, project or year. The one that does most for a "
        "link is its main source, and the surest links keep the highest chance without it. A "
        "liking of 3 means that, at the same places and dates, the insect is found three times as "
        "often on this plant as on the average one. Shared place and season is what the chance is "
        "further multiplied by, because of where and when the plant was watched."
    ),
    findings=_best_supported,
    kind="links",
    keeps={
        "links": (
            *("observers", "records", "plant", "insect", "sessions", "years", "plant_order"),
            *("insect_order", "share", "share_low", "share_high", "model", "verdict"),
        )
    },
    methods=lambda _: [
        "The support of a link was its number of records, and the numbers of observers and of "
        "years behind them.",
        "Its observed share of the plant's sessions had a 95% Wilson interval, for the effective "
        "number of sessions that a jackknife over observers gave, with Student's quantile on the "
        "effective number of observers less one.",
        _link_methods,
    ],
)


def _missing_findings(tables: Tables) -> list[str]:
    pairs = tables["missing_links"].dropna(subset="probability")
    pairs = pairs[pairs["season_overlap"].eq(True) & pairs["range_overlap"].eq(True)]
    if pairs.empty or not _is_advised(pairs):
        return []
    first = pairs.iloc[0]
    return [
        "Of the pairs that share a season and a range but were never recorded, the likeliest is "
        f"{first['insect']} on {first['plant']}. Look in {listed(first['shared_months'].split())}."
    ]


MISSING_LINKS = Question(
    "Missing links",
    tables=(
        Table(
            "missing_links",
            "Pairs to look for next season",
            {
                "season_overlap": "Seasons overlap",
                "range_overlap": "Ranges overlap",
                "shared_months": "Months to look",
                "plant_sessions": "Sessions on the plant",
            },
            columns=leading("plant", "insect", *_ESTIMATES, "shared_months"),
        ),
    ),
    answer=Answer("links.missing.rank_missing_links", ("network", "candidates", "advice")),
    findings=_missing_findings,
    kind="links",
    keeps={
        "missing_links": (
            *("plant_sessions", "plant", "insect", "season_overlap", "range_overlap"),
            *("shared_months", "plant_order", "insect_order", "model", "verdict"),
        )
    },
    note=(
        "Pairs that nobody has recorded, the likeliest first. Seasons overlap if some month holds "
        "over 5% of the records of each taxon, and ranges if both were recorded in one 1° square "
        "(or, in a survey with no coordinates, at one site)."
    ),
    methods=lambda _: [
        "Pairs that were never recorded were ranked by their modelled chance of a record."
    ],
)
