"""The model of docs/extending.md, added as that page says."""

import re
import shutil
from pathlib import Path

from study import Study

from spipollnet.files.spreadsheets import read_csv

ROOT = Path(__file__).parents[2]


def test_one_entry_and_one_class_reach_every_result(tmp_path, monkeypatch):
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    entry, module = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:2]
    for part in ("src", "workflow", "envs"):
        shutil.copytree(ROOT / part, tmp_path / part)
    catalogue = tmp_path / "src/spipollnet/config/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("MODELS = {\n", "MODELS = {\n" + entry))
    (tmp_path / "src/spipollnet/fits/baselines/toy.py").write_text(module)
    study = Study.create(tmp_path / "study")
    study.configure(models=["toy"], ecology={"periods": {}})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    study.run()

    def text(name):
        return (study.results / name).read_text("utf-8")

    for table, column in {
        "tables/metrics.csv": "model",
        "tables/audit.csv": "model",
        "tables/indices.csv": "network",
        "tables/missing_links.csv": "model",
        "figures/heatmap.csv": "model",
        "figures/difference.csv": "comparison",
    }.items():
        assert "toy" in set(read_csv(study.results / table)[column]), table
    assert "toy model" in text("verdict.txt")
    assert "Chance of a record" in text("figures/heatmap.svg")
    assert "Score" not in text("figures/heatmap.svg")
    assert "The toy model multiplied" in text("methods.txt")
    assert "Anakok" not in text("methods.txt")
    assert re.search(r"<th>Toy( \(\w+\))?</th>", text("report.html"))
