"""The kernels have one width for AVX-512 and another for the rest. Either runs anywhere."""

import subprocess
import sys
from pathlib import Path

from spipollnet.fits.kernels.lanes import WIDE

AS_ON_ANOTHER_PROCESSOR = """
import sys
from unittest.mock import patch

import numba, pytest
from llvmlite import binding

features = binding.get_host_cpu_features()
features["avx512f"] = not features.get("avx512f")
with patch.object(binding, "get_host_cpu_features", return_value=features):
    import spipollnet.fits.kernels.compiling
from spipollnet.fits.kernels.lanes import WIDE

assert WIDE == int(sys.argv[1])
sys.exit(pytest.main(sys.argv[2:]))
"""


def test_the_kernels_hold_at_the_width_of_other_processors():
    other = {16: 32, 32: 16}[WIDE]
    files = ["test_backends.py", "test_noise.py", "community/test_algebra.py"]
    options = ["-n0", "-q", "-k", "not vector_instructions and not share_a_cache"]
    ended = subprocess.run(
        [sys.executable, "-c", AS_ON_ANOTHER_PROCESSOR, str(other), *options, *files],
        cwd=Path(__file__).parent,
        capture_output=True,
        text=True,
        check=False,
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
