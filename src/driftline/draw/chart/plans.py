"""An order in the making: squares to choose from, and what each would lead to."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from driftline.draw.chart.counters import aft_centerline, cross, glyph
from driftline.draw.chart.geometry import (
    UNIT,
    around,
    box_text,
    caption,
    centre,
    filled,
    layer,
    line,
    placed,
    rect,
    rim,
    squares_of,
    whole,
)
from driftline.draw.svg import points, tag
from driftline.intercept.messages.view import View
from driftline.intercept.rules.arcs import bears
from driftline.intercept.rules.attack import missile_g
from driftline.intercept.rules.courses import Coast
from driftline.intercept.rules.design import beam_of
from driftline.intercept.rules.grid import AHEAD, FACINGS, Square, pair_text, plus, turned
from driftline.intercept.rules.sensors import Bounds, squares_in_sight
from driftline.intercept.rules.ship import Course, Ship
from driftline.intercept.rules.space import debris_by_square, in_shadow
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Mount

_LONGEST_ARC = 10
_SHADES = (0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3)
_SIGNS = {"danger": "!", "good": "✓"}


def spot(at: Square, kind: str, area: Bounds | None = None, /, **data: object) -> Markup:
    """Something to click: a square, or the `area` round it. `data` becomes attributes for the page's script."""
    attributes = {f"data_{name}": value for name, value in data.items()}
    return rect(area or around([at]), 0, class_=f"spot {kind}", data_at=pair_text(at), **attributes)


def drift_square(at: Square, named: bool = False) -> Markup:
    """The cross of the piece that is moving, large enough to show round a counter."""
    mark = placed(at, tag("path", d="M-8-8 8 8M8-8-8 8", class_="cross own"))
    return mark + caption(at, "drift", "drift-name name above") if named else mark


def sign(at: Square, tone: str) -> Markup:
    """Says in a shape what a lit square's colour says."""
    return placed(at, tag("text", _SIGNS[tone], x=6, y=-5.5, class_=f"sign {tone}")) if tone in _SIGNS else Markup()


def preview(note: object, parts: Iterable[str]) -> Markup:
    """Shown while the pointer or the cursor is on a spot with this note."""
    return layer(parts, class_="preview", data_shown=note)


def ghost(start: Square, course: Course, shape: str = "ours") -> Markup:
    """A move that is not yet made."""
    parts = [line([start, course.at], "leg"), placed(course.at, glyph(course, shape), class_="planned")]
    return layer([aft_centerline(course) if shape == "ours" else "", *parts])


def course_ahead(start: Square, coast: Coast) -> Markup:
    """Where coasting leads, with a dot for each turn, and a cross where it comes to grief."""
    path = [at for at in coast.path if at != start]
    if not path:
        return Markup()
    dots = [placed(at, tag("circle", r=2, class_="step")) for at in path]
    ending = {"off-sheet": "off the sheet", "swallowed": "lost", "crashed": "crash"}.get(coast.ending)
    end = [cross(path[-1], "grief"), caption(path[-1], ending, "grief-name name below")] if ending else []
    return layer([line([start, *coast.path], "ahead"), *dots, *end])


def arcs(rules: Rules, ship: Ship) -> Markup:
    """Where each mount bears, out to the effective range of its best beam or Snap missile. A seeker has no arc."""
    reach: dict[Mount, int] = {}
    for weapon in ship.design.weapons:
        if weapon.traits.direct and not weapon.homing:
            far = beam_of(rules, weapon).range if weapon.traits.use == "beam" else missile_g(rules, weapon, cold=False)
            reach[weapon.mount] = max(reach.get(weapon.mount, 0), min(far, _LONGEST_ARC))
    return layer(_arc(mount, ship.course, far + 0.5) for mount, far in reach.items())


def _arc(mount: Mount, course: Course, radius: float) -> Markup:
    at = course.at
    covered = [facing for facing in FACINGS if bears(mount, course, plus(at, AHEAD[facing]))]
    first = next(facing for facing in covered if turned(facing, -1) not in covered)
    corners = [rim(at, radius, turned(first, step)) for step in range(len(covered))]
    if len(covered) == 1:
        (x, y), beside = corners[0], [rim(at, radius, turned(first, step)) for step in (-1, 1)]
        left, right = (((x + other[0]) / 2, (y + other[1]) / 2) for other in beside)
        corners = [left, (x, y), right]
    return tag("polygon", points=points(map(centre, [at, *corners])), class_="arc")


def blind_squares(view: View, ship: Ship) -> Markup:
    """Where this ship sees nothing: out of range, behind a body, or straight astern."""
    seen = squares_in_sight(view.rules.sensors.range, view.space, ship.course)
    return filled((at for at in squares_of(whole(view.space.sheet)) if at not in seen), class_="blind")


def locator(view: View, zones: Iterable[Bounds]) -> Markup:
    """The whole sheet in small, for choosing a start on a chart that shows only a part of it."""
    space, sheet = view.space, whole(view.space.sheet)
    return tag(
        "svg",
        rect(sheet, class_="edge"),
        filled((at for at in squares_of(sheet) if in_shadow(space, at)), class_="shadow"),
        filled(debris_by_square(space), class_="debris dust"),
        *(placed(body.at, tag("circle", r=max(body.solid + 1, 0.6) * UNIT, class_="world")) for body in space.bodies),
        *(rect(zone, class_="their-zone") for force in view.briefing.forces for zone in force.zones),
        *(rect(zone, class_="our-zone") for zone in zones),
        *(tag("rect", id=name, data_keep="x y width height") for name in ("in-view", "located")),
        id="locator",
        class_="chart locator",
        viewBox=box_text(sheet),
        aria_hidden="true",
    )


def scan_area(area: Bounds, name: str, kind: str) -> Markup:
    corner = area.west - 0.5, area.south - 0.5
    return layer([rect(area, class_="scan-area"), caption(corner, name, "corner below")], class_=kind)


def shot(start: Square, end: Square, kind: str) -> Markup:
    return layer([line([start, end], "shot"), placed(end, tag("circle", r=12, class_="burst"))], class_=kind)


def likelihood(chances: Mapping[Square, float]) -> Markup:
    """A probability map. Each shade is about three times as likely as the one before."""
    shades: dict[int, list[Square]] = defaultdict(list)
    for square, chance in chances.items():
        if depth := bisect(_SHADES, chance):
            shades[depth].append(square)
    return layer(
        filled(shades[depth], class_="likely", fill_opacity=0.8 * (depth / len(_SHADES)) ** 1.3)
        for depth in sorted(shades)
    )
