"""The change in each link between periods."""

import pandas as pd

from spipollnet.drawing.changes import change_maps
from spipollnet.drawing.plate import Plate
from spipollnet.drawing.style import Style


def periods(style: Style, changes: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    caption = (
        "Change between periods in the chance that the reference observer records an insect in one "
        "session on a plant."
    )
    noise = {"probability": "luck, or which observers and sites took part,"}
    return change_maps(style, changes, taxa, {}, caption, noise)
