"""Key plants and robustness, from the same draws of the network."""

from typing import Any

from spipollnet.arrays import Floats
from spipollnet.ecology.common.genera import Genera
from spipollnet.ecology.common.intervals import equal_effort
from spipollnet.ecology.keystones.dependence import dependence_tables
from spipollnet.ecology.keystones.robustness import robustness_tables
from spipollnet.fits.contract import Fit
from spipollnet.network.matrices import Network
from spipollnet.seeds import generator_for


def find_key_plants(
    fit: Fit, network: Network, links: Floats, effort: int | None, seed: int
) -> dict[str, Any]:
    """`links` are the fit's draws × plants × insects."""
    genera, generator = Genera.of(network), generator_for(seed, "keystones")
    influences = fit.joint_draws(network, 1).influence_on_links
    return {
        **dependence_tables(genera, links, influences),
        **robustness_tables(genera, links, equal_effort(network, effort), generator),
    }
