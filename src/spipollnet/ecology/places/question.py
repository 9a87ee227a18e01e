"""The tables and wording of the answers for places. Each kind of finding is withheld on its own."""

from typing import TYPE_CHECKING, Any

from spipollnet.config import Config
from spipollnet.config.places import FEWEST_NEAR, FEWEST_ON_PLANT, NEAR_KM
from spipollnet.ecology.common import standard
from spipollnet.ecology.planting.question import LABELS, LEADING, planting_settings, promise
from spipollnet.ecology.question import Answer, Question, Table, Tables, leading
from spipollnet.ecology.trends.question import RATE, TRENDS, on_whole
from spipollnet.prose import counted, interval, listed, percent

if TYPE_CHECKING:
    from spipollnet.network.matrices import Network

_MOST_NAMED = 3
_NEAR = {
    "sessions_near": "Sessions in or near it",
    "observers_near": "Observers in or near it",
    "records_near": "Records in or near it",
}


def _places(config: Config) -> dict[str, Any]:
    return {"places": {name: place.model_dump() for name, place in config.asked_places.items()}}


def _link_findings(tables: Tables) -> list[str]:
    links, findings = tables["local_links"], []
    for place in tables["places"].itertuples():
        if not place.answered:
            findings.append(f"- {place.place} gets no answers. {place.reason}")
            continue
        best = "".join(
            f" Its surest recorded link is {link.insect} on {link.plant}, with a chance of "
            f"{percent(link.probability)} in one session ({interval(link.low, link.high)})."
            for link in links[(links["place"] == place.place) & (links["records_near"] > 0)]
            .head(1)
            .itertuples()
        )
        sessions = counted(place.sessions_near, "session")
        findings.append(f"- {place.place} has {sessions} in or near it.{best}")
    return [
        "A place's answers draw on the whole survey, and not only on its own sessions.",
        *findings,
    ]


def _trend_findings(tables: Tables) -> list[str]:
    findings = []
    for name, trends in tables["local_trends"].groupby("place", sort=False):
        whole, differing = trends.iloc[0], trends[trends["differs"].isin(["better", "worse"])]
        if trends["slope"].isna().all():
            findings.append(f"- In {name}, no trend can be assessed. {whole['reason']}")
            continue
        called = differing.assign(chance_wrong=differing["difference_chance_wrong"])
        named = [
            f"{r.taxon} ({r.differs})" for r in called.sort_values("chance_wrong").itertuples()
        ]
        against = (
            f"These fare differently than in the whole survey: {listed(named, _MOST_NAMED)}."
            if named
            else "No trend there clearly differs from the survey's."
        )
        findings.append(
            f"- In {name}, the {on_whole(whole)} "
            f"{against}{standard.on_errors(called, 'difference')}"
        )
    return ["The trend in the odds of a record, place by place:", *findings] * bool(findings)


def _planting_findings(tables: Tables) -> list[str]:
    lists = tables["local_planting"].groupby("place", sort=False)
    findings = [f"- {name}: {promise(steps)}" for name, steps in lists]
    opening = "Check that a plant is not invasive where you are. For one garden in each place:"
    return [opening, *findings] * bool(findings)


def _on_surroundings(network: "Network", _: Tables) -> list[str]:
    roles = {covariate.role for covariate in network.extended_features.covariates}
    taken = {
        "land_cover": "their land cover from nearby sessions",
        "user": "their further covariates from nearby sessions",
        "weather": "their weather as the survey's seasonal mean plus a nearby session's departure "
        "from it",
    }
    parts = [words for role, words in taken.items() if role in roles]
    return [f"They took {listed(parts)}."] * bool(parts)


LOCAL_LINKS = Question(
    "Links in your places",
    tables=(
        Table(
            "places",
            "What each place's answers rest on",
            _NEAR | {"radius_km": "Radius (km)"},
            columns=leading("place", "answered", "sessions_near", "observers_near"),
            from_records=True,
        ),
        Table(
            "local_links",
            "Every pair in each place, the surest first",
            _NEAR | {"sessions_near": "Sessions on the plant in or near it"},
            columns=leading(
                "place", "plant", "insect", "probability", "low", "high", "records_near"
            ),
        ),
    ),
    answer=Answer("places.links.list_local_links", ("draws",), _places),
    note=(
        f"Near means within {NEAR_KM} km of a place's edge. A chance is for a session anywhere in "
        "the place, while the plant flowers, with the weather and surroundings of the nearest real "
        "sessions. A pair with no records there is inferred from the rest of the survey."
    ),
    only_if=lambda config: config.asked_places,
    findings=_link_findings,
    methods=lambda _: [
        f"A place was answered from the whole fit if {FEWEST_NEAR} sessions lay within {NEAR_KM} "
        "km of it. Sessions were imagined at points spread evenly over it, on the dates of each "
        "plant's nearest sessions and in the survey's mix of years.",
        _on_surroundings,
    ],
    notes="notes_on_places",
    kind="links",
    keeps={"local_links": ("place", "records_near", "plant", "insect", "sessions_near")},
)

LOCAL_TRENDS = Question(
    "Trends in your places",
    tables=(
        Table(
            "local_trends",
            "The trends in each place",
            {
                **TRENDS.tables[0].labels,
                "records": _NEAR["records_near"],
                "chance_wrong": "Chance that the trend's direction is wrong",
                "differs": "Against the whole survey",
                "difference": "Slope against the whole survey",
                "difference_chance_wrong": "Chance that the difference is wrong",
            },
            columns=leading(
                "place", "taxon", "status", *RATE, "chance_wrong", "records", "differs"
            ),
        ),
    ),
    answer=Answer("places.trends.estimate_local_trends", ("draws", "sightings"), _places),
    note=(
        "Where a place has few sessions, its trends stay close to those of the whole survey. So a "
        "trend that does not clearly differ may still do so, and a local decline may rest mostly "
        "on records from elsewhere."
    ),
    only_if=lambda config: config.asked_places,
    findings=_trend_findings,
    methods=lambda _: [
        "A place's trends were found as the survey's were, from sessions imagined there. Their "
        "differences from the survey's came from the same draws and were called by the same rule, "
        "a group's being the mean of its insects', weighted by their local chances."
    ],
    kind="trends",
    keeps={"local_trends": ("place", "records", "taxon", "rank", "order")},
)

LOCAL_PLANTING = Question(
    "What to plant in your places",
    tables=(
        Table(
            "local_planting",
            "The plants that add most taxa in each place",
            LABELS | _NEAR,
            columns=leading("place", *LEADING, "sessions_near"),
        ),
    ),
    answer=Answer(
        "places.planting.choose_local_plants",
        ("draws",),
        lambda config: _places(config) | planting_settings(config),
    ),
    note=(
        "A plant that was watched near a place may be invasive there, or not suit your soil. A "
        "genus may hold both native and invasive species. To rank only plants that you trust, list "
        "them in `planting.candidates`."
    ),
    only_if=lambda config: config.asked_places,
    findings=_planting_findings,
    methods=lambda config: [
        "A place's plants were chosen in the same way, for one site within it"
        + f", among those with {FEWEST_ON_PLANT} sessions or more in or near it"
        * (not config.planting.candidates)
        + "."
    ],
    notes="notes_on_local_planting",
    kind="planting",
)
