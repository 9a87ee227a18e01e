"""What to plant in one garden in each place."""

from functools import partial
from typing import Any

from spipollnet.config.places import FEWEST_ON_PLANT
from spipollnet.config.planting import PlantingSettings
from spipollnet.ecology.places.coverage import Places, for_each_place, place_table
from spipollnet.ecology.planting.compute import COLUMNS, planting_table
from spipollnet.fits.contract import JointDraws
from spipollnet.prose import counted, listed

_FEW_NEAR = 10


def choose_local_plants(draws: JointDraws, places: Places, **planting: Any) -> dict[str, Any]:
    network, settings = draws.network, PlantingSettings(**planting)
    table = for_each_place(network, places, partial(planting_table, draws, settings), COLUMNS)
    notes = []
    for name in place_table(network, places).query("answered == True")["place"]:
        steps = table[table["place"] == name]
        if len(steps) < settings.plants and not settings.candidates:
            when = " in planting.months" * bool(settings.months)
            notes.append(
                f"The list for {name} has {counted(len(steps), 'plant')}, as no more were watched "
                f"{FEWEST_ON_PLANT} times in or near it{when}. To choose among others, "
                "name them in planting.candidates."
            )
        if len(strangers := steps.loc[steps["sessions_near"] == 0, "plant"]):
            notes.append(
                f"Nobody watched {listed(strangers)} in or near {name}, so their worth there is "
                "inferred from other regions."
            )
        if len(thin := steps.loc[steps["sessions_near"].between(1, _FEW_NEAR - 1), "plant"]):
            notes.append(
                f"In or near {name}, under {_FEW_NEAR} sessions were on {listed(thin)}, so their "
                "worth there rests mostly on other regions."
            )
    return {"local_planting": table, "notes_on_local_planting": notes}
