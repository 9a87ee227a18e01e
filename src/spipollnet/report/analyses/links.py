"""Which links are sure, and how they are arranged."""

from spipollnet.report.analyses.declaration import (
    INTERVAL,
    Analysis,
    Figure,
    Table,
    model_with_intervals,
)

LINKS = Analysis(
    "Which links are sure",
    tables=(
        Table(
            "links",
            "Every pair, the surest first",
            INTERVAL
            | {"probability": "Chance in one session", "sessions": "Sessions on the plant"},
        ),
    ),
    note=(
        "Records, observers and years say what a link rests on. One with a single observer "
        "may be that person's habit, or their garden."
    ),
    rests_on=model_with_intervals,
)

INDICES = Analysis(
    "Network indices",
    (Figure("indices", "ecology.indices", {"values": "tables/indices.csv"}),),
    (
        Table(
            "indices",
            "Indices of the whole network",
            INTERVAL | {"null_mean": "By chance", "null_low": "from", "null_high": "to"},
            latex=True,
        ),
        Table("taxon_indices", "Indices of each taxon", shown=False),
    ),
)

MISSING_LINKS = Analysis(
    "Missing links",
    tables=(Table("missing_links", "Pairs to look for next season", INTERVAL),),
    rests_on=lambda config: config.leading_model,
)

ANALYSES = [LINKS, INDICES, MISSING_LINKS]
