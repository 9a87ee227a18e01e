"""Names for simulated taxa. The genera are real; all that they do here is invented."""

import numpy as np
import pandas as pd

from spipollnet.survey import checklist

_PLANTS = {
    "Asterales": "Achillea Aster Bellis Calendula Campanula Carduus Centaurea Cichorium Cirsium "
    "Crepis Eupatorium Helianthus Leucanthemum Senecio Solidago Tanacetum Taraxacum",
    "Lamiales": "Buddleja Lamium Lavandula Ligustrum Mentha Origanum Plantago Salvia Stachys "
    "Thymus Verbena Veronica",
    "Apiales": "Angelica Anthriscus Daucus Eryngium Foeniculum Hedera Heracleum Pastinaca",
    "Rosales": "Cotoneaster Crataegus Malus Potentilla Prunus Rosa Rubus Spiraea",
    "Fabales": "Cytisus Lathyrus Lotus Medicago Trifolium Ulex Vicia",
    "Dipsacales": "Knautia Lonicera Sambucus Scabiosa Viburnum",
    "Brassicales": "Brassica Cardamine Erysimum Reseda",
    "Ranunculales": "Clematis Ficaria Papaver Ranunculus",
    "Malpighiales": "Euphorbia Hypericum Salix",
    "Boraginales": "Borago Echium Phacelia",
    "Asparagales": "Allium Crocus Muscari",
    "Ericales": "Calluna Erica Primula",
    "Malvales": "Cistus Malva",
    "Caryophyllales": "Silene Stellaria",
    "Geraniales": "Geranium",
    "Saxifragales": "Sedum",
}

# order: (name, share of taxa, how easily novices overlook it, genera)
_INSECTS = {
    "Hymenoptera": ("Abeille", 0.30, 0.5, "Andrena Bombus Halictus Megachile Osmia Colletes"),
    "Diptera": ("Mouche", 0.27, 0.9, "Eristalis Syrphus Lucilia Bombylius Empis Tachina"),
    "Coleoptera": ("Scarabée", 0.17, 0.7, "Oedemera Cetonia Stenurella Trichodes Anthaxia"),
    "Lepidoptera": ("Papillon", 0.16, 0.1, "Pieris Vanessa Maniola Polyommatus Zygaena"),
    "Hemiptera": ("Punaise", 0.06, 1.0, "Lygus Graphosoma Orius"),
    "Araneae": ("Araignée", 0.04, 0.8, "Misumena Synema Thomisus"),
}


def simulated_plants(count: int) -> pd.DataFrame:
    """Columns plant and plant_order. Past these genera, others come from the checklist."""
    genera = [(genus, order) for order, names in _PLANTS.items() for genus in names.split()]
    chosen = _evenly(genera, min(count, len(genera)))
    if count > len(genera):
        taken = {*dict(genera), *checklist.KEY_MISSPELLINGS}
        others = [
            (g, place.order) for g, place in checklist.genera("plant").items() if g not in taken
        ]
        chosen += _evenly(others, count - len(genera))
    return pd.DataFrame(chosen, columns=["plant", "plant_order"])


def _evenly(genera: list[tuple[str, str]], count: int) -> list[tuple[str, str]]:
    return [genera[k] for k in np.linspace(0, len(genera) - 1, count).round().astype(int)]


def simulated_insects(count: int) -> pd.DataFrame:
    """Columns insect, insect_order and discretion."""
    bounds = np.cumsum([share for _, share, _, _ in _INSECTS.values()])
    rows = []
    for number in range(count):
        order = list(_INSECTS)[np.searchsorted(bounds, (number + 0.5) / count)]
        name, _, discretion, genera = _INSECTS[order]
        genus = genera.split()[number % len(genera.split())]
        rows.append((f"{name} sim. {number + 1} ({genus})", order, discretion))
    return pd.DataFrame(rows, columns=["insect", "insect_order", "discretion"])
