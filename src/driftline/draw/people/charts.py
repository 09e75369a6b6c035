"""Odds as charts."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil

from markupsafe import Markup

from driftline.core.odds import percent
from driftline.draw.svg import picture, tag

_WIDTH, _HEIGHT, _TOP, _FOOT = 320, 130, 18, 22
_MOST_LABELS = 11
_WIDEST_COLUMN = 60


def histogram(title: str, chances: Mapping[str, Fraction | float]) -> Markup:
    """A column for each whole number from the lowest key to the highest, so that gaps show."""
    by_value = {int(key): chance for key, chance in chances.items()}
    values = range(min(by_value), max(by_value) + 1)
    step, highest = min(_WIDEST_COLUMN, _WIDTH / len(values)), max(by_value.values())
    every, floor = ceil(len(values) / _MOST_LABELS), _HEIGHT - _FOOT
    likeliest = max(by_value, key=lambda value: by_value[value])
    parts = [tag("path", class_="axis", d=f"M0 {floor}H{_WIDTH}")]
    for index, value in enumerate(values):
        chance, left = by_value.get(value, 0), index * step
        height = float(chance / highest) * (floor - _TOP)
        if chance:
            tip = tag("title", f"{value}: {float(chance):.2%}")
            parts.append(tag("rect", tip, x=left + step * 0.1, y=floor - height, width=step * 0.8, height=height))
        if chance and (every == 1 or value == likeliest):
            parts.append(
                tag("text", percent(chance), class_="share", x=_inside(left + step / 2, 14), y=floor - height - 5)
            )
        if index % every == 0:
            parts.append(tag("text", str(value), x=_inside(left + step / 2, 4 * len(str(value))), y=_HEIGHT - 6))
    label = f"{title}: from {values[0]} to {values[-1]}, most likely {likeliest} at {percent(highest)}"
    return picture(_WIDTH, _HEIGHT, *parts, class_="histogram", role="img", aria_label=label)


def _inside(x: float, margin: int) -> float:
    return float(min(max(x, margin), _WIDTH - margin))


def interval(chance: float, low: float, high: float) -> Markup:
    """A bar for a simulated share, with a whisker for its interval."""
    ends = [tag("line", x1=f"{end:.1%}", x2=f"{end:.1%}", y1="0", y2="100%") for end in (low, high)]
    whisker = tag("line", x1=f"{low:.1%}", x2=f"{high:.1%}", y1="50%", y2="50%")
    bar = tag("rect", width=f"{chance:.1%}", y="25%", height="50%", rx=3)
    return tag("svg", bar, whisker, *ends, class_="interval", aria_hidden="true")
