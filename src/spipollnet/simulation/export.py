"""A simulated survey, written as Spipoll's current export (layout A)."""

from pathlib import Path

import pandas as pd

from spipollnet.simulation.surveys import SimulatedSurvey


def write_export(survey: SimulatedSurvey, path: Path) -> None:
    rows = survey.sessions.merge(survey.visits, on="session", how="left")
    export = pd.DataFrame(
        {
            "session_id": rows["session"],
            "session_name": "simulated",
            "protocole_long": 0,
            "user_id": rows["observer"],
            "plante_sc": rows["plant"] + " sp.",
            "latitude": rows["latitude"],
            "longitude": rows["longitude"],
            "session_date": rows["date"],
            "session_starting_time": rows["start"],
            "taxon": rows["insect"],
            "insecte_ordre": rows["insect_order"],
            "nb_validation": 3,
        }
    )
    if "habitat" in rows:
        export["habitat"] = rows["habitat"]
    export.to_csv(path, sep=";", decimal=",", na_rep="NA", index=False)
