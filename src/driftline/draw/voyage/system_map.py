"""A system from above: orbits, heat zones, planets and courses."""

from collections.abc import Iterator, Mapping, Sequence
from math import atan2, degrees, hypot, isqrt
from typing import NamedTuple

from markupsafe import Markup

from driftline.draw.svg import picture, points, tag
from driftline.draw.voyage import FONT, GOOD, GRID, HALO, HOT, LINE, MUTED, OURS, SPACE, TEXT, WARN
from driftline.intercept.rules.grid import AHEAD, Square
from driftline.voyage.routes import Leg, Route, Trip
from driftline.voyage.system import STAR, Chart, Planet

SIDE = 720
# Below this many pixels to a square, squares are not drawn one by one.
_FINEST = 5


class MapContents(NamedTuple):
    """`legs` is the course in the foreground, of which `flown` turns are behind the ship, if it is being flown.

    `choices` are the squares that a hand plot may take next. `live` lets a page's script move the planets.
    """

    chart: Chart
    trip: Trip
    planets: Mapping[str, Planet]
    routes: Sequence[Route] = ()
    legs: Sequence[Leg] = ()
    flown: int | None = None
    choices: Sequence[Leg] = ()
    by_hand: bool = False
    live: bool = False


class _Frame:
    """The star is in the middle, and the whole ring of each end of the trip is in view."""

    def __init__(self, shown: MapContents) -> None:
        legs = [*shown.legs, *shown.choices, *(leg for route in shown.routes for leg in route.legs)]
        reach = max((max(map(abs, leg.square)) for leg in legs), default=0)
        ring = max(hypot(*shown.trip.start), hypot(*shown.trip.destination))
        self.squares = int(max(reach + 1, round(ring) * 1.1 + 2, 6))
        self.scale = SIDE / (2 * self.squares + 1)

    def at(self, square: tuple[float, float]) -> tuple[float, float]:
        return SIDE / 2 + square[0] * self.scale, SIDE / 2 - square[1] * self.scale

    def circle(self, square: Square, radius: float, **attributes: object) -> Markup:
        x, y = self.at(square)
        return tag("circle", cx=x, cy=y, r=radius, **attributes)


def system_map(shown: MapContents) -> Markup:
    frame, scale = _Frame(shown), shown.chart.scale
    return picture(
        SIDE,
        SIDE,
        tag("rect", width=SIDE, height=SIDE, fill=SPACE),
        tag("g", *_heat(shown.chart, frame), *_grid(frame), *_orbits(shown.chart, frame), *_star(frame)),
        tag("g", *(_other(route, shown, frame) for route in shown.routes), fill="none"),
        tag("g", *_course(shown, frame), class_="course", pointer_events="none"),
        tag("g", *_planets(shown, frame)),
        tag("g", *(_choice(leg, frame) for leg in shown.choices)),
        *_ship(shown, frame),
        _label(12, SIDE - 12, f"A square is {scale.au:g} AU, and a turn {scale.hours} hours", MUTED, "start"),
        class_="system-map",
        role="group",
        aria_label="System map",
        font_family=FONT,
        font_size=14,
    )


def _label(x: float, y: float, words: str, colour: str, anchor: str = "middle", **attributes: object) -> Markup:
    return tag("text", words, x=x, y=y, fill=colour, text_anchor=anchor, **HALO, **attributes)


def _grid(frame: _Frame) -> Iterator[Markup]:
    if frame.scale >= _FINEST:
        lines = [(index + 1) * frame.scale for index in range(2 * frame.squares)]
        path = "".join(f"M{at:.1f} 0V{SIDE}M0 {at:.1f}H{SIDE}" for at in lines)
        yield tag("path", d=path, stroke=LINE, stroke_opacity=0.16, stroke_width=1)


def _heat(chart: Chart, frame: _Frame) -> Iterator[Markup]:
    """Each zone covers exactly the squares that the rules put inside its orbit."""
    for bound, heat in zip(chart.bounds, chart.heats, strict=False):
        reach = isqrt(bound - 1)
        if not heat:
            continue
        if frame.scale < _FINEST or reach > 2 * frame.squares:
            yield frame.circle(STAR, min((reach + 0.5) * frame.scale, SIDE), fill="#ff6a3d", fill_opacity=0.13)
            continue
        columns = [(x, isqrt(bound - 1 - x * x) + 0.5) for x in range(-reach, reach + 1)]
        top = [(x + side, height) for x, height in columns for side in (-0.5, 0.5)]
        outline = map(frame.at, [*top, *((x, -y) for x, y in reversed(top))])
        yield tag("polygon", points=points(outline), fill="#ff6a3d", fill_opacity=0.13)


def _orbits(chart: Chart, frame: _Frame) -> Iterator[Markup]:
    inner = 0.0
    for (orbit, squares), heat in zip(chart.radii.items(), chart.heats, strict=False):
        radius = float(squares) * frame.scale
        if 6 < radius < SIDE:
            habitable = orbit == chart.habitable
            colour = GOOD if habitable else MUTED
            yield frame.circle(STAR, radius, fill="none", stroke=colour, stroke_opacity=0.6 if habitable else 0.3)
        if radius - inner > 26 and radius < SIDE / 2:
            words = f"heat +{heat}" if heat else "habitable" if orbit == chart.habitable else f"orbit {orbit}"
            colour = HOT if heat else GOOD if orbit == chart.habitable else MUTED
            yield tag(
                "text", words, x=SIDE / 2, y=SIDE / 2 + radius - 8, fill=colour, text_anchor="middle", class_="zone"
            )
        inner = radius


def _star(frame: _Frame) -> Iterator[Markup]:
    size = max(min(frame.scale * 0.6, 14.0), 4.0)
    for times, opacity in (2.0, 0.1), (1.45, 0.25), (1.0, 1.0):
        yield frame.circle(STAR, size * times, fill="#ffe9a8", fill_opacity=opacity)


def _other(route: Route, shown: MapContents, frame: _Frame) -> Markup:
    line = points(map(frame.at, route.path))
    return tag(
        "g",
        tag("title", f"{route.turns} turns, risk {float(route.risk):.2f}"),
        tag("polyline", points=line, stroke=MUTED, stroke_opacity=0.45, stroke_width=1.5, class_="line"),
        tag("polyline", points=line, stroke="transparent", stroke_width=12),
        class_="other",
        data_choose=route.turns if shown.live else None,
    )


def _course(shown: MapContents, frame: _Frame) -> Iterator[Markup]:
    colour = WARN if shown.by_hand else OURS
    path = [frame.at(square) for square in (shown.trip.start, *(leg.square for leg in shown.legs))]
    behind = len(path) if shown.flown is None else shown.flown + 1
    line = {"fill": "none", "stroke": colour, "stroke_linejoin": "round", "stroke_linecap": "round"}
    yield tag("polyline", points=points(path[:behind]), stroke_width=9, stroke_opacity=0.14, **line)
    yield tag("polyline", points=points(path[:behind]), stroke_width=2.5, **line)
    yield tag("polyline", points=points(path[behind - 1 :]), stroke_width=2, stroke_dasharray="3 7", **line)
    numbered = path[0]
    for leg, (x, y) in zip(shown.legs, path[1:], strict=True):
        if leg.square == shown.trip.destination:
            if leg.heat:
                yield tag("path", d=f"M{x:.1f} {y - 20:.1f}l20 20l-20 20l-20 -20Z", fill=HOT, stroke=SPACE)
            continue
        if hypot(x - numbered[0], y - numbered[1]) < 19:
            yield tag("circle", cx=x, cy=y, r=2.5, fill=HOT if leg.heat else colour)
            continue
        numbered = x, y
        yield tag("g", tag("g", *_mark(leg, colour), class_="mark"), transform=f"translate({x:.1f} {y:.1f})")


def _mark(leg: Leg, colour: str) -> Iterator[Markup]:
    """A disc with the turn's number, or a diamond where heat is rolled. A pointer shows the thrust."""
    if leg.g:
        turn = f"rotate({-degrees(atan2(leg.thrust[1], leg.thrust[0])):.0f})"
        yield tag("path", d="M12 -5L21 0L12 5Z", fill=TEXT, transform=turn)
    if leg.heat:
        yield tag("path", d="M0 -13L13 0L0 13L-13 0Z", fill=HOT, stroke=SPACE, stroke_width=1.5)
    else:
        yield tag("circle", r=10, fill=SPACE, stroke=colour, stroke_width=2)
    ink = SPACE if leg.heat else TEXT
    yield tag("text", str(leg.turn), y=4.2, fill=ink, font_size=12, font_weight=700, text_anchor="middle")


def _planets(shown: MapContents, frame: _Frame) -> Iterator[Markup]:
    ends, drawn = {shown.trip.start: "Start", shown.trip.destination: "Destination"}, set()
    for index, (name, planet) in enumerate(shown.planets.items()):
        square = shown.chart.square_of(planet)
        if square is None or max(map(abs, square)) > frame.squares:
            continue
        drawn.add(square)
        handle = {
            "id": f"planet-{index}",
            "class_": "planet",
            "data_planet": index,
            "data_radius": float(shown.chart.radius(planet.orbit)) * frame.scale,
            "data_step": min(45.0, degrees(1 / float(shown.chart.radius(planet.orbit)))),
            "tabindex": 0,
            "role": "slider",
            "aria_label": f"{name}, on orbit {planet.orbit}",
            "aria_valuemin": 0,
            "aria_valuemax": 360,
            "aria_valuenow": round(planet.degrees % 360),
            "aria_valuetext": f"square {square[0]}, {square[1]}",
        }
        yield _planet(name, square, square in ends, frame, handle if shown.live else {})
    for square in (square for square in ends if square not in drawn):
        yield _planet(ends[square], square, True, frame, {})


def _planet(name: str, square: Square, is_end: bool, frame: _Frame, handle: Mapping[str, object]) -> Markup:
    x, y = frame.at(square)
    anchor, shift = ("end", 14) if x > SIDE - 90 else ("start", -14) if x < 90 else ("middle", 0)
    return tag(
        "g",
        tag("circle", r=24, fill="transparent", class_="grip"),
        tag("circle", r=13, fill="none", stroke=TEXT if is_end else "none", stroke_opacity=0.5),
        tag("circle", r=9 if is_end else 6, fill=TEXT if is_end else MUTED, stroke=GRID, stroke_width=1.5),
        _label(
            shift, 36 if is_end else 25, name[:24], TEXT if is_end else MUTED, anchor, font_weight=600, class_="name"
        ),
        transform=f"translate({x:.1f} {y:.1f})",
        **handle,
    )


def _choice(leg: Leg, frame: _Frame) -> Markup:
    x, y = frame.at((leg.square[0] - 0.5, leg.square[1] + 0.5))
    return tag(
        "rect",
        x=x,
        y=y,
        width=frame.scale,
        height=frame.scale,
        fill=WARN,
        fill_opacity=0.16 if leg.g else 0.8,
        stroke=WARN,
        stroke_opacity=0.6,
        class_="choice",
        data_plot=f"{leg.square[0]},{leg.square[1]}",
    )


def _ship(shown: MapContents, frame: _Frame) -> Iterator[Markup]:
    if shown.flown is None or not shown.legs:
        return
    leg = shown.legs[max(shown.flown - 1, 0)]
    x, y = frame.at(leg.square if shown.flown else shown.trip.start)
    dx, dy = AHEAD[leg.facing]
    arrow = tag(
        "path",
        d="M20 0L-13 13L-6 0L-13 -13Z",
        fill=OURS,
        stroke=SPACE,
        stroke_width=2,
        transform=f"rotate({-degrees(atan2(dy, dx)):.0f})",
    )
    yield tag("g", arrow, id="ship", class_="ship", transform=f"translate({x:.1f} {y:.1f})")
