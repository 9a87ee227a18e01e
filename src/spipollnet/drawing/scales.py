"""What the colours of a network mean."""

from collections.abc import Mapping
from dataclasses import dataclass

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.colors import Colormap, ListedColormap, LogNorm, Normalize
from numpy.typing import ArrayLike

from spipollnet.arrays import Floats
from spipollnet.config.catalogue import cell_meaning, giving_probabilities
from spipollnet.drawing.style import Style
from spipollnet.prose import percent

CHANCE = "Chance of a record in one session"
_MOST_DECADES = 3
_PALEST = 0.8


@dataclass(frozen=True, eq=False)
class Scale:
    label: str
    colours: Colormap
    norm: Normalize
    ticks: Mapping[float, str]
    """In rising order, with their texts."""

    def colours_of(self, values: Floats) -> Floats:
        """A value below the scale, as 0 is on a logarithmic one, takes its first colour."""
        return self.colours(self.norm(np.maximum(values, self.norm.vmin or 0).ravel())).reshape(
            *values.shape, 4
        )


def matrices(cells: pd.DataFrame, key: str = "model") -> dict[str, pd.DataFrame]:
    """Plants × insects for each `key` of a long table."""
    return {
        name: rows.pivot(index="plant", columns="insect", values="value")
        for name, rows in cells.groupby(key, sort=False)
    }


def side_by_side(networks: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The cells that are drawn, as a source table."""
    return pd.concat(networks, names=["model", "plant"]).reset_index(allow_duplicates=True)


def network_scales(networks: Mapping[str, pd.DataFrame], colours: Colormap) -> dict[str, Scale]:
    """Scores share one scale, and probabilities another."""
    scales, chances = {"observed": presence_scale()}, giving_probabilities(networks)
    if scores := [name for name in networks if name not in [*chances, "observed"]]:
        top = np.ceil(10 * max(networks[name].max(axis=None) for name in scores)) / 10 or 1
        ticks = {value: f"{value:g}" for value in (0, top / 2, top)}
        scale = Scale(cell_meaning(scores[0]), colours, Normalize(0, top), ticks)
        scales |= dict.fromkeys(scores, scale)
    if chances:
        values = [networks[name].to_numpy() for name in chances]
        scales |= dict.fromkeys(chances, chance_scale(values, colours))
    return scales


def chance_scale(chances: ArrayLike, colours: Colormap, label: str = CHANCE) -> Scale:
    """Logarithmic, since most chances are a small part of the largest."""
    values = np.asarray(chances, float)
    values = values[values > 0] if (values > 0).any() else np.ones(1)
    steps = np.outer(10.0 ** np.arange(-12, 1), [1, 3]).ravel()
    top = rounded_up(values.max())
    least = np.clip(np.quantile(values, 0.05), top / 10**_MOST_DECADES, top / 3)
    bottom = steps[max(np.searchsorted(steps, least * 1.001) - 1, 0)]
    decades = [step for step in steps[::2] if bottom < step < top]
    ticks = {value: percent(value) for value in [bottom, *decades, top]}
    if values.min() < 0.999 * bottom:
        ticks[bottom] = f"≤{ticks[bottom]}"
    return Scale(label, colours, LogNorm(bottom, top), ticks)


def presence_scale() -> Scale:
    colours = ListedColormap(["#e6e6e6", "#222222"])
    return Scale("Recorded together", colours, Normalize(-0.5, 1.5), {0: "No", 1: "Yes"})


def scale_from_one(label: str, most: float, colours: Colormap) -> Scale:
    """Logarithmic."""
    top = max(rounded_up(most), 2)
    ticks = {value: f"{value:g}" for value in [*(10**k for k in range(7) if 10**k < top), top]}
    return Scale(label, colours, LogNorm(1, top), ticks)


def ink(style: Style) -> Colormap:
    """The palette for marks on white paper. It runs the same way, but is never near white."""
    if style.settings.palette == "blue_red":
        return ListedColormap(mpl.colormaps["coolwarm"](np.linspace(0, 1, 64)))
    colours = style.colour_map(np.linspace(0, 1, 64))
    return ListedColormap(colours[colours[:, :3].mean(axis=1) < _PALEST])


def rounded_up(value: float) -> float:
    """To one significant digit."""
    if not value > 0:
        return 1.0
    unit = 10 ** np.floor(np.log10(value))
    return float(f"{np.ceil(value / unit) * unit:.1g}")
