"""The config and the provenance, without what could name a file or give a position."""

from collections.abc import Mapping
from typing import Any

from spipollnet.config import Config
from spipollnet.config.land_cover import CORINE, WORLDCOVER

PRIVATE = "private"
"""It stands for a value that is left out. No study will run with it, so none can mislead."""

_PUBLIC = {
    "survey": "columns years min_sessions_per_plant min_sessions_per_insect keep_long_protocol "
    "keep_off_flower keep_odd_dates visit_relations max_uncertainty_m min_validations date_order "
    "complete_history empty_sessions_recorded plant_rank insect_rank rename_plants rename_insects "
    "site_radius_m numeric_columns categorical_columns",
    "climate": "variables max_distance_km anomaly_reference windows",
    "land_cover": "radii_m classes min_coverage max_share_left_out",
    "network": "protected insect_protected expert_from max_share_without_climate",
    "training": "trials community_trials restarts epochs seed final_fits device",
    "bvgae": "decoder dimension hidden learning_rate",
    "fair_bvgae": "penalty delta fourier_features penalise_sigma",
    "adversarial": "weight warm_up_share",
    "adjusted_bvgae": "dimension interactions hidden learning_rate reference_quantile",
    "community": "reference_participations",
    "ecology": "sessions_per_plant draws periods compare",
    "planting": "plants sessions_per_plant min_sessions candidates orders months",
    "figures": "width font_size palette ordering plant_groups insect_groups plants insects "
    "top_plants top_insects web_links heatmap_panels observed",
    "demo": "sessions plants insects seed",
}
"""By section. Any other key of these is given only at its default, and no other section is."""


def public_config(config: Config) -> dict[str, Any]:
    written, defaults = (each.model_dump(mode="json") for each in (config, Config()))
    sections = {
        section: {
            key: value if key in keys.split() or value == defaults[section][key] else PRIVATE
            for key, value in written[section].items()
        }
        for section, keys in _PUBLIC.items()
    }
    if config.land_cover.legend in (CORINE, WORLDCOVER):
        sections["land_cover"]["legend"] = config.land_cover.legend
    places = {
        name: {"latitude": PRIVATE, "longitude": PRIVATE, "radius_km": place.radius_km}
        for name, place in config.places.items()
    }
    return {"models": written["models"], **sections, "places": places}


def public_provenance(provenance: Mapping[str, Any]) -> dict[str, Any]:
    """An input is known by its size and checksum, which tell a reader if a file is the same."""
    kept = ("versions", "source_digest", "machine", "trial_seeds", "final_seeds")
    inputs = [{key: file[key] for key in ("bytes", "sha256")} for file in provenance["inputs"]]
    return {"inputs": inputs} | {key: provenance[key] for key in kept}
