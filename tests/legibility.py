"""What makes a figure unfit to print."""

import json
from importlib import import_module
from itertools import combinations
from pathlib import Path

import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from spipollnet.files.spreadsheets import read_csv


def faults_of(figure, monkeypatch):
    """Texts that are under 7 pt, leave the page, or overlap."""
    drawn, draw = {}, Text.draw

    def noting(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            drawn[text] = text.get_window_extent(renderer).padded(-0.8 * figure.dpi / 72)

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", noting)
        FigureCanvasAgg(figure).draw()
    assert drawn
    faults = [f"small: {text.get_text()}" for text in drawn if text.get_fontsize() < 7]
    faults += [
        f"clipped: {t.get_text()}"
        for t, box in drawn.items()
        if figure.bbox.count_contains(box.corners()) < 4
    ]
    return faults + [
        f"overlap: {a.get_text()} / {b.get_text()}"
        for a, b in combinations(drawn, 2)
        if drawn[a].overlaps(drawn[b])
    ]


def drawn_figures(folder):
    """For each figure that a run has made: its function, and the tables that it was drawn from."""
    for record in (folder / "results/work/records").glob("draw_figure-*.json"):
        job = json.loads(record.read_text())[0]["task"]
        name = Path(job["outputs"][0]).stem
        modules = (
            import_module(f"spipollnet.figures.{m}")
            for m in ("heatmaps", "sampling", "diagnostics", "ecology")
        )
        function = next(getattr(module, name) for module in modules if hasattr(module, name))
        yield (
            function,
            [
                (read_csv if path.endswith(".csv") else pd.read_parquet)(folder / path)
                for path in job["inputs"]
            ],
        )
