"""The advised network as a named heatmap, and what it shares with the web and the supplement."""

from bisect import bisect_right

import pandas as pd

from spipollnet.config.figures import WELL_SUPPORTED
from spipollnet.drawing.captions import in_prose
from spipollnet.drawing.choice import arranged, commonest, in_words, rank_of, top_of
from spipollnet.drawing.colours import group_colours
from spipollnet.drawing.named import Grid
from spipollnet.drawing.names import fitted
from spipollnet.drawing.plate import Plate
from spipollnet.drawing.scales import CHANCE, chance_scale, ink
from spipollnet.drawing.style import PAGE_HEIGHT, Style
from spipollnet.prose import counted

_TALLEST = 0.9 * PAGE_HEIGHT
"""It leaves room for the caption."""


class Advised:
    """The table of `ecology.advised.advised_links`, and the taxa that the settings choose."""

    def __init__(self, pairs: pd.DataFrame, taxa: pd.DataFrame, style: Style) -> None:
        self.pairs, self.taxa, self.style = pairs, taxa, style
        self.name, self.participations = pairs[["network", "participations"]].iloc[0]
        self.plants, self.insects = arranged(taxa, "plant", style), arranged(taxa, "insect", style)
        wide = pairs.pivot(
            index="plant", columns="insect", values=["value", "records", "observers"]
        )
        self.values, self.records, self.observers = (
            wide[column].loc[self.plants.index, self.insects.index]
            for column in ("value", "records", "observers")
        )
        self.colours = group_colours(taxa)

    @property
    def is_observed(self) -> bool:
        return self.name == "observed"

    def commonest_plants(self, most: int) -> pd.DataFrame:
        """By sessions or, where insects were chosen, by the records of those."""
        sizes = self.records.sum(axis=1) if self.style.settings.insects else self.plants["sessions"]
        return commonest(self.plants, sizes, min(top_of("plant", self.style) or most, most))

    def commonest_insects(self, plants: pd.DataFrame, most: int) -> pd.DataFrame:
        """By their records on these plants."""
        sizes = self.records.loc[plants.index].sum()
        return commonest(self.insects, sizes, min(top_of("insect", self.style) or most, most))

    def grid(self, plants: pd.DataFrame, insects: pd.DataFrame, width: float, room: float) -> Grid:
        """`room` is for an insect's name."""
        style, values = self.style, self.values
        if self.is_observed:
            values = values.where(self.observers > 0)
        label = "Share of sessions with a record" if self.is_observed else CHANCE
        return Grid(
            style,
            width,
            chance_scale(values.loc[plants.index, insects.index], ink(style), label),
            fitted(plants.index, "plant", style, 16 * style.em),
            fitted(insects.index, "insect", style, room),
            self.colours,
            values,
            self.observers,
        )

    def table(self, plants: pd.DataFrame, insects: pd.DataFrame) -> pd.DataFrame:
        """The pairs that are drawn, in that order."""
        order = pd.MultiIndex.from_product([plants.index, insects.index], names=["plant", "insect"])
        return self.pairs.set_index(["plant", "insect"]).loc[order].reset_index()

    def title(self) -> str:
        if self.is_observed:
            return "The observed plant-insect network, not corrected for the observers' experience"
        return (
            f"The plant-insect network according to {in_prose(self.name)}, corrected for the "
            "observers' experience"
        )

    def meaning(self) -> str:
        if self.is_observed:
            return "the share of a plant's sessions in which the insect was recorded"
        return (
            "the chance that the insect is recorded in one session on the plant by the reference "
            f"observer, who has {counted(round(self.participations), 'session')} of experience"
        )

    def key(self) -> str:
        never = (
            "An empty cell is a pair never recorded"
            if self.is_observed
            else "A diamond is a pair never recorded, whose value rests on the model alone"
        )
        return (
            f"Colour, on a log scale, is {self.meaning()}. A full cell was recorded by at least "
            f"{WELL_SUPPORTED} observers, and a small one by fewer. {never}."
        )

    def in_words(self, plants: pd.DataFrame, insects: pd.DataFrame) -> tuple[str, str]:
        of_plants = in_words(plants, self.taxa, "plant", self.style)
        of_insects = in_words(insects, self.taxa, "insect", self.style)
        if self.style.settings.insects:
            of_plants = of_plants.replace("most sampled", "most visited")
        if len(insects) < len(self.insects) and len(plants) < (self.taxa["side"] == "plant").sum():
            of_insects += " on these plants"
        return of_plants, of_insects


def network(style: Style, advised: pd.DataFrame, taxa: pd.DataFrame) -> Plate:
    """As many of the commonest taxa as can be named on one page."""
    web = Advised(advised, taxa, style)
    plants = web.commonest_plants(int(style.width / style.pitch))
    left_over = style.width - 1.5 * len(plants) * style.pitch
    room = min(max(min(0.44 * style.width, 25 * style.em), left_over), 0.6 * style.width)
    # The insects depend on the plants, and the room for plants on the insects' names.
    while True:
        insects = web.commonest_insects(plants, int(PAGE_HEIGHT / style.pitch))
        grid = web.grid(plants, insects, style.width, room)
        insects = web.commonest_insects(plants, _most_rows(web, grid, plants, len(insects)))
        grid = web.grid(plants, insects, style.width, room)
        excess = -grid.spare_width(plants, insects) / style.pitch
        if excess <= 0 or len(plants) == 1:
            break
        plants = web.commonest_plants(max(len(plants) - max(int(excess / 1.1), 1), 1))
    of_plants, of_insects = web.in_words(plants, insects)
    caption = (
        f"{web.title()}. Columns are {of_plants}, grouped by {rank_of(plants)}, with their numbers "
        f"of sessions. Rows are {of_insects}, grouped by {rank_of(insects)}. {web.key()}"
    )
    return Plate(grid.draw(plants, insects), web.table(plants, insects), caption)


def _most_rows(web: Advised, grid: Grid, plants: pd.DataFrame, most: int) -> int:
    def height(count: int) -> float:
        return grid.height(plants, web.commonest_insects(plants, count))

    return max(bisect_right(range(1, most + 1), _TALLEST, key=height), 1)
