"""The effects of traits: a panel for each response."""

import numpy as np
import pandas as pd

from spipollnet.drawing.lettering import Face, text_of
from spipollnet.drawing.names import clipped
from spipollnet.drawing.plate import Plate, nothing_to_draw
from spipollnet.drawing.style import COLOURS, GREY, PAGE_HEIGHT, Style, name_rows, panel_letter

_MOST_TRAITS, _MOST_RESPONSES = 10, 12
_TRAIT, _RESPONSE = ["trait", "trait_contrast"], ["kind", "label", "contrast"]


def trait_effects(style: Style, effects: pd.DataFrame) -> Plate:
    effects = effects[effects["effect"].notna()].astype(dict.fromkeys(_TRAIT + _RESPONSE, str))
    if effects.empty:
        return nothing_to_draw(style, "No trait can be assessed.", effects)
    traits = _surest(effects, _TRAIT, _MOST_TRAITS)
    names_width, height = (
        min(0.4 * style.width, 20 * style.em),
        (2.3 * len(traits) + 5) * style.line,
    )
    columns = max(int((style.width - names_width) / (13 * style.em)), 1)
    bands = max(int((PAGE_HEIGHT - 5 * style.line) / height), 1)
    responses = _surest(effects.merge(traits), _RESPONSE, min(_MOST_RESPONSES, bands * columns))
    bands = -(-len(responses) // columns)
    columns = -(-len(responses) // bands)
    figure = style.figure(bands * height + 4 * style.line)
    grid, width = figure.add_gridspec(bands, columns), (style.width - names_width) / columns

    def lines(*texts: str, room: float, look: Face = "upright") -> str:
        return "\n".join(text_of(clipped(text, style, room, look)) for text in texts)

    drawn = effects.merge(traits).merge(responses)
    for k, response in enumerate(responses.itertuples()):
        panel, y = figure.add_subplot(grid[divmod(k, columns)]), np.arange(len(traits))
        rows = traits.merge(drawn.merge(responses[k : k + 1]), how="left")
        faces = np.where(rows["clear"].eq(True), COLOURS[0], "white")
        panel.axvline(0, color=GREY, linewidth=0.6, zorder=0)
        panel.hlines(y, rows["low"], rows["high"], COLOURS[0], linewidth=0.8)
        panel.scatter(rows["effect"], y, 14, facecolors=faces, edgecolors=COLOURS[0], zorder=3)
        name_rows(panel, [lines(*names, room=names_width) for names in traits.to_numpy()])
        panel.tick_params(labelleft=not k % columns)
        panel.locator_params(axis="x", nbins=3)
        title = f"{panel_letter(k)}  {response.label}"
        panel.set_title(lines(title, room=width - style.em, look="bold"))
        panel.set_xlabel(lines(response.contrast, room=width - style.em))
    figure.supxlabel("Effect of the trait on the response (log odds)")
    caption = (
        "How the insects' traits (rows) go with their responses (panels), with the other traits "
        "held, and 95% intervals that allow for kinship. Filled marks are clear findings. To the "
        "right of the line, insects with more of the trait gain more from what the panel names: "
        "for the trend they fare better, and for experience novices miss them more. A number "
        "rises by one standard deviation, and a level is set against the commonest. These are "
        "associations, and need not be causes."
    )
    if len(drawn) < len(effects):
        caption += " Only the traits and responses with the surest effects are drawn."
    return Plate(figure, drawn, caption)


def _surest(effects: pd.DataFrame, keys: list[str], most: int) -> pd.DataFrame:
    """The values of `keys` with the surest effects, in the order of the table."""
    by_sureness = effects.sort_values(["clear", "chance_wrong"], ascending=[False, True])
    return effects[keys].drop_duplicates().merge(by_sureness[keys].drop_duplicates().head(most))
