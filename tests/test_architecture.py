import ast
import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

from spipollnet.report.analyses import ANALYSES

ROOT = Path(__file__).parents[1]
STAGES = (
    "errors arrays seeds prose files config survey climate land_cover network fits simulation "
    "evaluation ecology replication figures report cli"
)


def test_imports_point_from_later_stages_to_earlier_ones():
    order, package = STAGES.split(), ROOT / "src" / "spipollnet"
    for path in package.glob("*/**/*.py"):
        stage = path.relative_to(package).parts[0]
        for node in ast.walk(ast.parse(path.read_bytes())):
            module = getattr(node, "module", None) or ""
            assert not module.startswith("snakemake"), path
            if module.startswith("spipollnet."):
                assert order.index(module.split(".")[1]) <= order.index(stage), (path, module)


def test_parsing_the_workflow_loads_no_heavy_library():
    rules = "".join(path.read_text("utf-8") for path in ROOT.glob("workflow/rules/*.smk"))
    imports = re.findall(r"^from spipollnet.*", rules, re.MULTILINE)
    check = "import sys; assert not {'torch', 'numba', 'pandas', 'rasterio'} & set(sys.modules)"
    assert imports
    subprocess.run([sys.executable, "-c", "\n".join([*imports, check])], check=True)


def test_every_documented_name_exists():
    names = re.findall(
        r"^\| `(spipollnet[\w.]+)", (ROOT / "docs/python.md").read_text(), re.MULTILINE
    )
    assert len(names) > 5
    assert all(callable(resolve_name(name)) for name in names)


def test_few_files_know_the_adjusted_model():
    files = [*ROOT.glob("src/**/*.*"), *ROOT.glob("workflow/**/*.*")]
    text = [path for path in files if path.suffix in (".py", ".smk", ".txt", ".html", ".js")]
    knowing = [path for path in text if "adjusted" in path.read_text("utf-8").lower()]
    assert 0 < len(knowing) <= 6, knowing


def test_every_table_that_a_rule_writes_belongs_to_an_analysis():
    rules = "".join(path.read_text("utf-8") for path in ROOT.glob("workflow/rules/*.smk"))
    declared = [table.name for analysis in ANALYSES for table in analysis.tables]
    assert sorted(set(re.findall(r"/tables/(\w+)\.csv", rules))) == sorted(declared)
