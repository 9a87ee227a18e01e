"""The networks themselves."""

from spipollnet.report.analyses.declaration import TAXA, Analysis, Figure

NETWORKS = Analysis(
    "The networks",
    (
        Figure("heatmap", "heatmaps.heatmap", {"cells": "work/cells.parquet", **TAXA}),
        Figure(
            "heatmap_orders",
            "heatmaps.heatmap_orders",
            {"order_cells": "work/order_cells.parquet", **TAXA},
        ),
        Figure("observed", "heatmaps.observed", {"cells": "work/observed.parquet", **TAXA}),
    ),
)

ANALYSES = [NETWORKS]
