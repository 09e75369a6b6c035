"""Planets, moons, asteroids and comets, rings and belts."""

from markupsafe import Markup

from driftline.draw.chart.geometry import UNIT, caption, centre, filled, layer, line, outlined, placed, within
from driftline.draw.speckles import dot, label_square, place_label, rock_outline, specks
from driftline.draw.svg import number, points, tag
from driftline.intercept.rules.grid import ZERO, minus, on_sheet, plus
from driftline.intercept.rules.space import Body, Debris, Space

# A gas giant's cloud belts: the top and the depth of each, as shares of its radius.
_BELTS = ((-0.72, 0.1), (-0.46, 0.17), (-0.12, 0.09), (0.1, 0.22), (0.5, 0.12), (0.74, 0.07))
# A moon's craters: east, south and radius, as shares of its own.
_CRATERS = ((-0.38, -0.36, 0.2), (0.3, -0.52, 0.12), (0.36, -0.06, 0.17), (-0.12, 0.1, 0.1))
# A comet's tail streams away from the sun.
_TAIL = "M-7-2Q0-14 7-2L15 64H-15z"
_TURNS_AHEAD = 4


def body_mark(space: Space, body: Body) -> Markup:
    if not on_sheet(body.at, space.sheet):
        return Markup()
    solid = within(body.at, body.solid, space.sheet) if body.solid > 0 else []
    below = body.at[0], body.at[1] - max(body.solid, body.band or 0) - 0.5
    # The chart's edge points to what is called, and a bare rock is not worth the room.
    called = None if body.rock and not body.offers else body.name
    disc = placed(body.at, *(_rock(body) if body.rock else _globe(body)), data_called=called)
    name = caption(below, place_label(body), "body-name below")
    return layer([outlined(solid, "solid"), _course(space, body), disc, name])


def _paint(body: Body) -> str:
    return f"url(#{'giant' if body.giant else 'world' if body.air else 'ice' if body.offers else 'rock'})"


def _globe(body: Body) -> list[Markup]:
    radius = (body.solid + 0.5) * UNIT + (3 if body.solid == 0 and body.kind != "moon" else 0)
    parts = [tag("circle", r=radius + 1.3 * UNIT, fill="url(#haze)")] if body.air else []
    parts.append(tag("circle", r=radius, fill=_paint(body)))
    if body.giant:
        parts += [_belt(radius, top * radius, (top + depth) * radius) for top, depth in _BELTS]
    elif body.kind == "moon" and not body.air:
        craters = "".join(dot(x * radius, y * radius, size * radius) for x, y, size in _CRATERS)
        parts.append(tag("path", d=craters, class_="craters"))
    return [*parts, tag("circle", r=radius + 0.2, fill="url(#night)")]


def _belt(radius: float, top: float, bottom: float) -> Markup:
    upper, lower = (number((radius**2 - y**2) ** 0.5) for y in (top, bottom))
    arc = f"A{number(radius)} {number(radius)} 0 0 1"
    high, low = number(top), number(bottom)
    return tag("path", d=f"M-{upper} {high}H{upper}{arc} {lower} {low}H-{lower}{arc} -{upper} {high}", class_="belt")


def _rock(body: Body) -> list[Markup]:
    corners = points((x * UNIT, y * UNIT) for x, y in rock_outline(body.name))
    coma = [tag("path", d=_TAIL, class_="tail"), tag("circle", r=UNIT, fill="url(#haze)")]
    stone = tag("polygon", points=corners, class_="ice-rock" if body.offers else "stone")
    return [*(coma if body.kind == "comet" else []), stone]


def _course(space: Space, body: Body) -> Markup:
    """Where a drifting body began this turn, and where it ends the next few."""
    if body.vector == ZERO:
        return Markup()
    squares = [minus(body.at, body.vector), body.at]
    while len(squares) < _TURNS_AHEAD + 2 and on_sheet(ahead := plus(squares[-1], body.vector), space.sheet):
        squares.append(ahead)
    stops = "".join(dot(*centre(square), 1.8) for square in squares[2:])
    began = placed(squares[0], tag("circle", r=5, class_="was"))
    return layer([line(squares, "way"), began, tag("path", d=stops, class_="stops")], class_="drifting")


def debris_mark(debris: Debris) -> Markup:
    if not debris.squares:
        return Markup()
    dots = (
        dot(x + dx * UNIT, y + dy * UNIT, radius * UNIT)
        for square in debris.squares
        for x, y in [centre(square)]
        for dx, dy, radius in specks(square)
    )
    parts = [
        filled(debris.squares, class_="dust"),
        tag("path", d="".join(dots), class_="specks"),
        caption(label_square(debris), place_label(debris), "body-name"),
    ]
    return layer(parts, class_="debris icy" if debris.offers else "debris")
