"""Numbers and lists as a sentence has them."""

from collections.abc import Callable, Iterable
from decimal import Decimal


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], most: int | None = None) -> str:
    """As in "a, b and c", or "a, b and 5 more". Semicolons part items that hold commas."""
    names, rest = _cut(items, most)
    if any(", " in name for name in names):
        return "; ".join([*names, *(f"and {more}" for more in rest)])
    *first, last = [*names, *rest] or [""]
    return " and ".join(filter(None, [", ".join(first), last]))


def itemised(items: Iterable[str], most: int | None = None) -> list[str]:
    """As the lines of a list, of which the last may be "- and 5 more."."""
    names, rest = _cut(items, most)
    return [f"- {name}." for name in [*names, *(f"and {more}" for more in rest)]]


def percent(share: float) -> str:
    """Every chance and share is written so. Only certainty is 100%, and none has an exponent."""
    if 0.995 <= share < 1:
        return "over 99%"
    return f"{share:.0%}" if share >= 0.0995 else f"{Decimal(f'{100 * share:.2g}'):f}%"


def signed(number: float, form: str = ".0f") -> str:
    return f"{number:+{form}}".replace("-", "−")


def interval(low: float, high: float, written: Callable[[float], str] = percent) -> str:
    """As in "95% interval 3% to 8%". No sentence gives two ends without naming them."""
    return f"95% interval {written(low)} to {written(high)}"


def naming_among(insects: Iterable[str]) -> Callable[[str], str]:
    """Beside its own species, a genus stands only for the records that went no further."""
    genera = {name.split(" ")[0] for name in insects if " " in name}
    return lambda name: name + " (species not named)" * (name in genera)


def _cut(items: Iterable[str], most: int | None) -> tuple[list[str], list[str]]:
    """The first `most`, and words for the rest if there are any."""
    names = list(items)
    rest = len(names) - len(names[:most])
    return names[:most], [f"{rest:,} more"] * bool(rest)
