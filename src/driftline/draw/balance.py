"""A balance through time, as a chart of steps."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor, log10

from markupsafe import Markup

from driftline.draw.svg import picture, points, tag

_WIDTH, _HEIGHT = 520.0, 200.0
_LEFT, _RIGHT, _TOP, _BOTTOM = 62.0, 510.0, 10.0, 174.0
_MOST_STEPS = 400


def _ticks(low: int, high: int) -> list[int]:
    """Round sums that span both, and nought."""
    low, high = min(low, 0), max(high, 0)
    rough = max(high - low, 100) / 4
    step = next(it for it in (10 ** floor(log10(rough)) * times for times in (1, 2, 5, 10)) if it >= rough)
    return [step * count for count in range(floor(low / step), max(ceil(high / step), 1 if low == 0 else 0) + 1)]


def _short(amount: int) -> str:
    size, unit = next(
        pair for pair in ((10**9, "G"), (10**6, "M"), (10**3, "k"), (1, "")) if abs(amount or 1) >= pair[0]
    )
    return f"{amount / size:.4g}{unit}".replace("-", "−")


def _steps(places: Sequence[tuple[float, float]]) -> Iterator[tuple[float, float]]:
    for (x, y), (next_x, _) in zip(places, [*places[1:], (_RIGHT, 0)], strict=True):
        yield from ((x, y), (next_x, y))


def balance_chart(balances: Sequence[tuple[int, int]], now: int, date: Callable[[int], str]) -> Markup:
    """`balances` are moments, each with the balance after it. Of several at one moment, the last counts."""
    closing = sorted(dict(balances).items())
    closing = closing[:: -ceil(len(closing) / _MOST_STEPS)][::-1]
    start, end = closing[0][0], max(now, closing[-1][0])
    ticks = _ticks(min(it for _, it in closing), max(it for _, it in closing))

    def y_of(amount: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (amount - ticks[0]) / (ticks[-1] - ticks[0])

    # The last balance gets a little width of its own, or a sum that has just moved would not show.
    span = (_RIGHT - _LEFT - 14) / max(end - start, 1)
    line = list(_steps([(_LEFT + (moment - start) * span, y_of(amount)) for moment, amount in closing]))
    return picture(
        _WIDTH,
        _HEIGHT,
        *(tag("line", x1=_LEFT, x2=_RIGHT, y1=y_of(it), y2=y_of(it), class_=None if it else "nought") for it in ticks),
        *(tag("text", _short(it), x=_LEFT - 8, y=y_of(it) + 5, text_anchor="end") for it in ticks),
        tag("polygon", points=points([(_LEFT, y_of(0)), *line, (_RIGHT, y_of(0))])),
        tag("polyline", points=points(line)),
        tag("circle", cx=line[-1][0], cy=line[-1][1], r=4),
        tag("text", date(start), x=_LEFT, y=_HEIGHT - 4),
        tag("text", date(end), x=_RIGHT, y=_HEIGHT - 4, text_anchor="end"),
        class_="balance-chart" + " in-debt" * (closing[-1][1] < 0),
        role="img",
        aria_label=f"The party's credits from {date(start)} to {date(end)}",
    )
