"""Days against risk: what each extra turn buys."""

from collections.abc import Iterator, Sequence
from math import ceil

from markupsafe import Markup

from driftline.draw.svg import picture, points, tag
from driftline.draw.voyage import FONT, GRID, LINE, MUTED, OURS, SPACE, WARN
from driftline.voyage.routes import Route

_WIDTH, _HEIGHT = 400, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 380, 24, 150


def risk_chart(routes: Sequence[Route], chosen: int | None = None, by_hand: Route | None = None) -> Markup:
    """`chosen` is a route's number of turns. The line is a staircase, since waiting never makes a route safer."""
    shown = [*routes, *([by_hand] if by_hand else [])]
    day = routes[0].days / routes[0].turns
    first, last = routes[0].turns - 1, max(route.turns for route in shown) + 1
    step = _round_step(float(max(route.risk for route in shown)) / 4)
    rows = max(ceil(max(route.risk for route in shown) / step), 1)

    def at(turns: int, risk: float) -> tuple[float, float]:
        across = (turns - first) / (last - first)
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - risk / (rows * step) * (_BOTTOM - _TOP)

    def axes() -> Iterator[Markup]:
        for row in range(rows + 1):
            y = at(first, row * step)[1]
            yield tag("path", d=f"M{_LEFT} {y:.1f}H{_RIGHT}", stroke=GRID if row else LINE)
            yield tag("text", f"{row * step:g}", x=_LEFT - 8, y=y + 4, text_anchor="end")
        for turns in range(first + 1, last + 1, ceil((last - first) / 8)):
            yield tag("text", f"{turns * day:g}", x=at(turns, 0)[0], y=_BOTTOM + 18, text_anchor="middle")
        yield tag("text", "days", x=_RIGHT, y=_HEIGHT - 5, text_anchor="end")
        yield tag("text", "risk", x=_LEFT - 8, y=11, text_anchor="end")

    ends = [*(route.turns for route in routes[1:]), last]
    stairs = [at(turns, float(r.risk)) for r, end in zip(routes, ends, strict=True) for turns in (r.turns, end)]
    floor = [(stairs[-1][0], _BOTTOM), (stairs[0][0], _BOTTOM)]
    return picture(
        _WIDTH,
        _HEIGHT,
        tag("rect", width=_WIDTH, height=_HEIGHT, fill=SPACE, class_="backdrop"),
        tag("g", *axes(), fill=MUTED),
        tag("polygon", points=points([*stairs, *floor]), fill=OURS, fill_opacity=0.08),
        tag("polyline", points=points(stairs), fill="none", stroke=OURS, stroke_opacity=0.55, stroke_width=1.5),
        tag("g", *(_dot(route, *at(route.turns, float(route.risk)), route.turns == chosen) for route in routes)),
        *([_yours(*at(by_hand.turns, float(by_hand.risk)))] if by_hand else []),
        class_="risk-chart",
        role="img",
        aria_label="Days against risk: " + "; ".join(f"{r.days:g} days, {float(r.risk):.2f}" for r in shown),
        font_family=FONT,
        font_size=12,
    )


def _round_step(least: float) -> float:
    return next((step for step in (0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 50) if step >= least), 100)


def _dot(route: Route, x: float, y: float, chosen: bool) -> Markup:
    return tag(
        "g",
        tag("title", f"{route.turns} turns, risk {float(route.risk):.2f}"),
        tag("circle", cx=x, cy=y, r=14, fill=OURS, fill_opacity=0.18 if chosen else 0),
        tag(
            "circle", cx=x, cy=y, r=6.5 if chosen else 4.5, fill=OURS if chosen else SPACE, stroke=OURS, stroke_width=2
        ),
        data_choose=route.turns,
    )


def _yours(x: float, y: float) -> Markup:
    diamond = tag("path", d="M0 -7L7 0L0 7L-7 0Z")
    label = tag("text", "yours", y=-12, text_anchor="middle", font_weight=600)
    return tag("g", diamond, label, fill=WARN, transform=f"translate({x:.1f} {y:.1f})")
