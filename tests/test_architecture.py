import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path
from pkgutil import resolve_name

ROOT = Path(__file__).parents[1]
STAGES = (
    "errors arrays globe seeds prose files config survey climate land_cover network fits "
    "simulation evaluation drawing ecology replication report archive cli"
)
MODULES = {
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("src/spipollnet/**/*.py")
}


def imported_by(path):
    """Wherever in the file the import stands."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            members = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (member if member in MODULES else node.module for member in members)


IMPORTS = {name: set(imported_by(path)) for name, path in MODULES.items()}


def importers(of, among):
    return {m for m in IMPORTS if re.match(among, m) and any(re.match(of, i) for i in IMPORTS[m])}


def test_imports_point_from_later_stages_to_earlier_ones():
    stages = STAGES.split()
    assert {name.split(".")[1] for name in MODULES if "." in name} == set(stages)
    for k, stage in enumerate(stages[:-1]):
        later = "|".join(stages[k + 1 :])
        assert not importers(rf"spipollnet\.({later})\b", rf"spipollnet\.{stage}\b")
    assert not importers("snakemake", "spipollnet")


def test_there_is_no_circle_of_imports():
    TopologicalSorter(IMPORTS).prepare()


def test_no_model_imports_one_of_another_family_and_nothing_else_imports_a_model():
    for family in ("autoencoders", "community", "baselines"):
        inside = rf"spipollnet\.fits\.{family}"
        assert not importers(inside, rf"(?!{inside}|spipollnet\.replication)")


def test_no_question_works_on_a_design_matrix_and_the_report_imports_no_question():
    assert not importers(r"spipollnet\.network\.features", r"spipollnet\.ecology")
    assert not importers(r"spipollnet\.ecology\.(?!questions?$)", r"spipollnet\.report")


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
