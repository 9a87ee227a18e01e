"""Which column plays which role, in each form of export."""

from collections.abc import Collection
from dataclasses import dataclass

from spipollnet.config.inputs import SurveySettings
from spipollnet.files.headers import Wanted, column_key

_PLACE = {"latitude": "latitude", "longitude": "longitude"}
_SHARED = {"observer": "user_id", "plant": "plante_sc"}
_COLLECTION = {"session": "collection_id", "date": "collection_date"}
_TWO_NAMES = {"insect_french": "insecte_fr", "insect_label": "insecte_sc"}
_FLAGS = {"long_protocol": "protocole_long", "validations": "nb_validation"}
_OPTIONAL = _FLAGS | {"insect_order": "insecte_ordre", "on_flower": "insecte_vu_sur_fleur"}
_TABLE_ROLES = ["observer", "date", "latitude", "longitude", "plant", "insect"]
_OPTIONAL_TABLE_ROLES = ["session", "start_time", "plant_order", "insect_order", "participations"]
_OPTIONAL_TABLE_ROLES += ["site", "plant_family", "insect_family", "on_flower"]
_DARWIN_CORE = {"observer": "recordedBy", "date": "eventDate"}
_DARWIN_CORE |= {"latitude": "decimalLatitude", "longitude": "decimalLongitude"}
_DARWIN_CORE |= {"plant": "associatedTaxa", "insect": "scientificName"}
_OF_THE_OCCURRENCE = {"insect_order": "order", "insect_family": "family", "kingdom": "kingdom"}

# name: (required columns, optional columns), each by role
_LAYOUTS = {
    "A": (
        _SHARED | _PLACE | {"session": "session_id", "date": "session_date", "insect": "taxon"},
        _OPTIONAL | _TWO_NAMES | {"start_time": "session_starting_time"},
    ),
    "B": (
        _SHARED | _PLACE | _COLLECTION | {"insect": "insecte_long_name"},
        _OPTIONAL | _TWO_NAMES | {"start_time": "collection_heure_debut"},
    ),
    "C": (
        _SHARED | _COLLECTION | _TWO_NAMES | {"coordinates": "coordonnees_GPS"},
        _OPTIONAL | {"start_time": "collection_heure_debut"},
    ),
    "D": (
        {"session": "id", "observer": "userId", "date": "date_de_session"}
        | {"latitude": "lat", "longitude": "long"}
        | {"plant": "flower_taxon_sc", "insect": "insect_taxon"},
        {"start_time": "heureDebut", "long_protocol": "protocole", "validations": "nb_validation"},
    ),
    "table": (
        {role: role for role in _TABLE_ROLES},
        {role: role for role in _OPTIONAL_TABLE_ROLES},
    ),
    "Darwin Core": (_DARWIN_CORE, _OF_THE_OCCURRENCE | {"start_time": "eventTime"}),
}
SPIPOLL_LAYOUTS = ("A", "B", "C", "D")
GBIF = "GBIF"
"""Darwin Core with GBIF's own id."""
_MOST_MENDED_COLUMNS = 3
_FOUND_BY_NAME = {
    # The first are what a matrix's cells are called once R or pandas has made it long.
    "count": "count value freq n abundance individualcount abondance effectif",
    "status": "occurrencestatus presence",
}
_DATE_PARTS = [["year", "month", "day"], ["annee", "mois", "jour"], ["ano", "mes", "dia"]]


@dataclass(frozen=True)
class Layout:
    name: str
    columns: dict[str, list[str]]
    """Role → the keys of its columns that are present. `session` and `date` may have several."""
    missing: list[str]

    @property
    def is_spipoll(self) -> bool:
        return self.name in SPIPOLL_LAYOUTS

    @property
    def wanted(self) -> Wanted:
        present = [key for keys in self.columns.values() for key in keys]
        kind = "a long table" if self.name == "table" else "a Darwin Core table"
        kind = f"Spipoll's layout {self.name}" if self.is_spipoll else kind
        advice = (
            f"It was taken for {kind}. If a column has another name, give it in survey.columns."
        )
        if self.name == GBIF and _DARWIN_CORE["plant"] in self.missing:
            advice = (
                "GBIF's simple download leaves out the plant. Download the same records as a "
                "Darwin Core Archive, or name a column that holds the plant in survey.columns."
            )
        return Wanted(list(dict.fromkeys(present)), self.missing, advice)


def recognise(keys: Collection[str], settings: SurveySettings) -> Layout:
    """The layout that lacks the fewest columns. A user's own column has the role `extra:NAME`."""
    present = set(keys)
    names = [
        name
        for name, (required, _) in _LAYOUTS.items()
        if name == "table" or _resembles(required, present)
    ]
    return min(
        (_apply(name, present, settings) for name in names), key=lambda fit: len(fit.missing)
    )


def _resembles(required: dict[str, str], present: set[str]) -> bool:
    """Names such as `id` and `lat` are too common to tell an export from another table."""
    keys = {column_key(name) for name in required.values()}
    telling = keys - {"id", "lat", "long", "latitude", "longitude", "sessionid", "userid"}
    return len(keys - present) <= _MOST_MENDED_COLUMNS and len(telling & present) >= 2


def _apply(name: str, present: set[str], settings: SurveySettings) -> Layout:
    required, optional = _LAYOUTS[name]
    needed = {role: [column] for role, column in required.items()}
    for role, given in settings.columns.items():
        if given is None:
            continue
        columns = [given] if isinstance(given, str) else given
        # A mapping that mends one file must not spoil the intact exports beside it.
        usual = column_key((required | optional).get(role, "")) in present - {""}
        if (
            name not in SPIPOLL_LAYOUTS
            or not usual
            or all(column_key(c) in present for c in columns)
        ):
            needed[role] = columns
    if "latitude" in needed and "longitude" in needed:
        needed.pop("coordinates", None)
    for column in [*settings.numeric_columns, *settings.categorical_columns]:
        needed[f"extra:{column}"] = [column]
    offered = {role: [column] for role, column in optional.items()} | needed
    if name not in SPIPOLL_LAYOUTS:
        if "date" not in settings.columns and column_key(required["date"]) not in present:
            for parts in filter(present.issuperset, _DATE_PARTS):
                offered["date"] = needed["date"] = parts
        for wanted, names in _FOUND_BY_NAME.items():
            taken = {column_key(column) for columns in offered.values() for column in columns}
            for column in [column for column in names.split() if column in present - taken][:1]:
                offered.setdefault(wanted, [column])
    if name == "Darwin Core":
        name = GBIF if "gbifid" in present else name
        if column_key(needed["insect"][0]) == "associatedtaxa":  # the occurrences are the plants
            offered = {r: c for r, c in offered.items() if r in needed or r == "start_time"}
    for role in (role for role, given in settings.columns.items() if given is None):
        offered.pop(role, None)
    keyed = {role: [column_key(column) for column in columns] for role, columns in offered.items()}
    return Layout(
        name,
        {role: keys for role, keys in keyed.items() if present.issuperset(keys)},
        [c for columns in needed.values() for c in columns if column_key(c) not in present],
    )
