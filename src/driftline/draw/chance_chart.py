"""A side's chance of winning, turn by turn. It stretches to any size, and its words do not."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup

from driftline.draw.svg import number, points, tag

_MOST_LABELS = 8


def chance_chart(
    chances: Sequence[float], news: Sequence[str], marks: Mapping[int, str], moments: Sequence[int]
) -> Markup:
    """The first two begin with turn 0. `marks` gives a turn's class in the strip below, and `moments` are numbered."""
    last = max(1, len(chances) - 1)

    def across(turn: float) -> str:
        return f"{number(100 * turn / last)}%"

    def down(chance: float) -> str:
        return f"{number(100 * (1 - chance))}%"

    def axes() -> Iterator[Markup]:
        for chance in (0, 0.25, 0.5, 0.75, 1):
            yield tag("line", x2="100%", y1=down(chance), y2=down(chance), class_="even" if chance == 0.5 else "rule")
        for chance in (0, 0.5, 1):
            yield tag("text", f"{chance:.0%}", x=-14, y=down(chance), class_="share")
        every = next(step for step in (1, 2, 5, 10, 20, 50, 100, last) if last / step <= _MOST_LABELS)
        for turn in range(0, last + 1, every):
            yield tag("text", str(turn) if turn else "Start", x=across(turn), y="100%", dy=46, class_="when")

    def column(turn: int, chance: float) -> Markup:
        words = f"{f'After turn {turn}' if turn else 'At the start'}: {chance:.0%}. {news[turn]}".strip()
        area = tag("rect", x=across(turn - 0.5), width=across(1), height="100%", class_="column")
        mark = tag("circle", cx=across(turn), cy="100%", r=4.5, class_=f"mark {marks[turn]}") if turn in marks else ""
        dot = tag("circle", cx=across(turn), cy=down(chance), r=4, class_="point")
        return tag("g", tag("title", words), area, dot, mark, class_="turn")

    def flag(place: int, turn: int) -> Markup:
        x, y = across(turn), down(chances[turn])
        parts = tag("circle", cx=x, cy=y, r=11), tag("text", str(place), x=x, y=y)
        return tag("g", *parts, class_=f"flag {marks[turn]}", data_moment=place)

    line = [(float(turn), 100 * (1 - chance)) for turn, chance in enumerate(chances)]
    area = points([(0, 50), *line, (len(chances) - 1, 50)])
    halves = [
        _stretched(tag("polygon", points=area, class_=kind), f"0 {top} {last} 50", y=f"{top}%", height="50%")
        for top, kind in ((0, "ahead"), (50, "behind"))
    ]
    return tag(
        "svg",
        *axes(),
        *halves,
        _stretched(tag("polyline", points=points(line), class_="curve"), f"0 0 {last} 100", overflow="visible"),
        *(column(turn, chance) for turn, chance in enumerate(chances)),
        *(flag(place, turn) for place, turn in enumerate(moments, 1)),
        class_="chances",
        role="img",
        aria_label=f"Your chance of winning, from the start: {', '.join(f'{chance:.0%}' for chance in chances)}.",
    )


def _stretched(shape: Markup, box: str, **attributes: object) -> Markup:
    return tag("svg", shape, viewBox=box, preserveAspectRatio="none", **attributes)
