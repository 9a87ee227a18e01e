import os

os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # hundreds of jobs would each compile the package

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from spipollnet.config.inputs import DemoSettings
from spipollnet.config.models import Recipe
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network
from spipollnet.simulation.surveys import simulate_survey

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=25,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Whole runs go first, so that no worker is left with one when the other has finished."""
    items.sort(key=lambda item: item.path.parent.name not in ("release", "workflow"))


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data in ../shared/data is not distributed with the project")
    return folder


@pytest.fixture(scope="session")
def simulated():
    return simulate_survey(DemoSettings(sessions=2500, plants=15, insects=40, seed=1))


@pytest.fixture(scope="session")
def network(simulated):
    return build_network(simulated.sessions, simulated.visits, climate=["tg"])


@pytest.fixture(scope="session")
def fits(network):
    from spipollnet.fits.fitting import fit_model

    epochs = {"bvgae": 600, "fair_bvgae": 600, "adjusted_bvgae": 500}
    return {
        m: fit_model(Graph.of(network, m), Recipe(model=m, epochs=n), 0) for m, n in epochs.items()
    }
