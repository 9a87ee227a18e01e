"""Each analysis: its tables, its figures and its section of the report.

The rules build what is declared here, and the report shows it in this order.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from spipollnet.config import Config


@dataclass(frozen=True)
class Table:
    name: str
    """It is `tables/NAME.csv`."""
    heading: str
    labels: Mapping[str, str] = field(default_factory=dict)
    """For columns whose names do not explain themselves."""
    latex: bool = False
    arranged_by: str | None = None
    """A function that sets it for reading, as `module:function`."""
    shown: bool = True
    """If not, the report only says where it is."""


@dataclass(frozen=True)
class Figure:
    name: str
    """It is `figures/NAME.pdf`, and so on."""
    function: str
    """In `spipollnet.figures`. It returns the caption with the figure, as that depends on it."""
    tables: Mapping[str, str]
    """The function's arguments, and their files among the results."""


@dataclass(frozen=True)
class Analysis:
    title: str
    figures: tuple[Figure, ...] = ()
    tables: tuple[Table, ...] = ()
    note: str = ""
    applies: Callable[[Config], object] = lambda _: True


TURNOVER_NOTE = (
    "The intervals between periods ignore that observers and sites come and go, which alone can "
    "make an index seem to change. Do not take them as evidence of a change in the insects."
)
_TAXA = {"taxa": "work/taxa.parquet"}
_INTERVAL = {"low": "95% interval, from", "high": "to"}

ANALYSES = [
    Analysis(
        "The networks",
        (
            Figure("heatmap", "heatmaps.heatmap", {"cells": "work/cells.parquet", **_TAXA}),
            Figure(
                "heatmap_orders",
                "heatmaps.heatmap_orders",
                {"order_cells": "work/order_cells.parquet", **_TAXA},
            ),
            Figure("observed", "heatmaps.observed", {"cells": "work/observed.parquet", **_TAXA}),
        ),
    ),
    Analysis(
        "Which links are sure",
        tables=(
            Table(
                "links",
                "Every pair, the surest first",
                _INTERVAL
                | {"probability": "Chance in one session", "sessions": "Sessions on the plant"},
            ),
        ),
        note=(
            "Records, observers and years say what a link rests on. One with a single observer "
            "may be that person's habit, or their garden."
        ),
    ),
    Analysis(
        "Network indices",
        (Figure("indices", "ecology.indices", {"values": "tables/indices.csv"}),),
        (
            Table(
                "indices",
                "Indices of the whole network",
                _INTERVAL | {"null_mean": "By chance", "null_low": "from", "null_high": "to"},
                latex=True,
            ),
            Table("taxon_indices", "Indices of each taxon", shown=False),
        ),
    ),
    Analysis(
        "Missing links",
        tables=(Table("missing_links", "Pairs to look for next season", _INTERVAL),),
    ),
    Analysis(
        "Season and temperature",
        (
            Figure(
                "phenology", "ecology.phenology", {"responses": "work/phenology.parquet", **_TAXA}
            ),
        ),
        (Table("phenology", "Insects per session", shown=False),),
        applies=lambda config: config.leading_model,
    ),
    Analysis(
        "Periods",
        (Figure("periods", "heatmaps.periods", {"changes": "tables/period_changes.csv", **_TAXA}),),
        (
            Table("period_indices", "Indices by period", _INTERVAL, latex=True),
            Table("period_changes", "The change in each link", shown=False),
        ),
        note=TURNOVER_NOTE,
        applies=lambda config: config.ecology.periods,
    ),
    Analysis(
        "What experience does",
        (
            Figure(
                "experience",
                "ecology.experience",
                {"responses": "tables/experience_responses.csv", **_TAXA},
            ),
            Figure(
                "difference",
                "heatmaps.difference",
                {"changes": "work/differences.parquet", **_TAXA},
            ),
        ),
        (
            Table(
                "experience_responses", "Odds ratios per tenfold experience", _INTERVAL, latex=True
            ),
            Table(
                "confounding", "What goes with experience", {"r2": "Share of experience explained"}
            ),
        ),
    ),
    Analysis(
        "Sampling",
        (
            Figure("sampling", "sampling.sampling", {"panels": "work/sampling.parquet"}),
            Figure("completeness", "sampling.completeness", {"plants": "tables/completeness.csv"}),
        ),
        (
            Table(
                "completeness", "Sampling completeness", {"chao2": "Insects estimated"}, latex=True
            ),
        ),
    ),
    Analysis(
        "Model checks",
        (
            Figure("reliability", "diagnostics.reliability", {"bins": "tables/reliability.csv"}),
            Figure("latent", "diagnostics.latent", {"positions": "work/latent.parquet"}),
            Figure("training", "diagnostics.training", {"losses": "work/training.parquet"}),
        ),
        (
            Table(
                "metrics_summary",
                "Scores, mean ± sd over trials",
                latex=True,
                arranged_by="spipollnet.report.tables:table_2",
            ),
            Table(
                "audit",
                "Does experience still show?",
                {"effect": "Rank correlation", "r2_new_observers": "Experience predicted (R²)"},
                latex=True,
            ),
            Table("unseen_observers", "Predictions for observers who were held out"),
            Table(
                "model_checks",
                "Convergence, and the model against the data",
                {"low": "Allowed, from", "high": "to"},
            ),
            Table("fits", "Fits in the trials"),
            Table("final_fits", "Fits on all links"),
            Table("metrics", "Scores of each trial", shown=False),
            Table("reliability", "Calibration, bin by bin", shown=False),
        ),
        note=(
            "In the scores, hsic, cor and rejected concern an auto-encoder's latent means, less "
            "what its covariates explain, and any other model's insects per session. Hidden links "
            "were shown to the models as absences, so probabilities are scaled up by their share "
            "before calibration is scored."
        ),
    ),
]


def analyses_of(config: Config) -> list[Analysis]:
    return [analysis for analysis in ANALYSES if analysis.applies(config)]
