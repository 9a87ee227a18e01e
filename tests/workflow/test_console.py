import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

import pytest
from study import Study
from support.messages import on_warnings


@pytest.mark.slow
def test_a_terminal_gets_a_bar_and_no_more_cores_are_used_than_there_are(tmp_path):
    study, (screen, terminal) = Study.create(tmp_path / "study"), pty.openpty()
    command = [sys.executable, "-m", "snakemake", "-c999", "results/climate/covariates.parquet"]
    run = subprocess.Popen(command, cwd=study.folder, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):  # how Linux says that the terminal has closed
        while part := os.read(screen, 1000):
            shown += part
    assert run.wait() == 0
    assert b"[############------------] Looking for weather: 0 of 1" in shown
    (log,) = study.folder.glob(".snakemake/log/*.log")
    assert int(re.search(r"Provided cores: (\d+)", log.read_text())[1]) <= os.cpu_count()


MISNAMED_GRAPH = {"nodes": "absent.csv", "edges": "edges.csv"} | {
    f"{role}{part}": "x" for role in ("label", "sensitive") for part in ("", "_value")
}


@pytest.mark.parametrize(
    ("target", "changes", "cause"),
    [
        ("estimate_trends", {"models": ["logistic"]}, "add community to `models`"),
        ("replicate", {"replication": {"graphs": {"cora": MISNAMED_GRAPH}}}, "'absent.csv'"),
    ],
)
@pytest.mark.slow
def test_a_named_target_that_cannot_be_made_is_one_message(tmp_path, target, changes, cause):
    study = Study.create(tmp_path / "study")
    study.configure(**changes)
    console = study.run(target, succeeds=False)
    errors = [line for line in console.splitlines() if "rror" in line]
    assert [line.startswith("Error: ") and cause in line for line in errors] == [True]


def test_a_flood_of_warnings_is_cut_short_and_kept_in_the_log(tmp_path):
    flood = {"survey": [f"name {k}" for k in range(500)], "climate": ["sea", "sea"], "fits": []}
    lines = on_warnings(flood, tmp_path / "warnings.txt")
    assert len(lines) < 30
    assert lines[-2:] == ["Warnings from looking for weather:", "  - sea"]
    assert len((tmp_path / "warnings.txt").read_text().splitlines()) == 501
