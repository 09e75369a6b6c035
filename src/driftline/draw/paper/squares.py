"""A window on the sheet, drawn with one unit to a square and the sun at the top."""

from collections.abc import Callable, Iterable, Iterator

from markupsafe import Markup

from driftline.draw.paper.page import Ink, text
from driftline.draw.speckles import dot, label_square, place_label, rock_outline, specks
from driftline.draw.svg import tag
from driftline.intercept.rules.grid import AHEAD, BOX, ZERO, Square, box_name, plus
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.space import Body, Debris, Space, air_at, body_at, in_shadow, pull_at

_STOPS_SHOWN = 30


def span(window: Bounds) -> tuple[int, int]:
    return window.east - window.west + 1, window.north - window.south + 1


def corner(window: Bounds, square: Square) -> tuple[int, int]:
    """The top left of a square."""
    return square[0] - window.west, window.north - square[1]


def middle(window: Bounds, square: Square) -> tuple[float, float]:
    x, y = corner(window, square)
    return x + 0.5, y + 0.5


def squares_in(window: Bounds) -> Iterator[Square]:
    return ((x, y) for y in range(window.south, window.north + 1) for x in range(window.west, window.east + 1))


def filled(window: Bounds, squares: Iterable[Square], **attributes: object) -> Markup:
    return tag("path", d="".join("M{} {}h1v1h-1z".format(*corner(window, square)) for square in squares), **attributes)


def outline(window: Bounds, inside: Callable[[Square], object], **attributes: object) -> Markup:
    """The edge of a region, square by square."""
    edges = []
    for x, y in filter(inside, squares_in(window)):
        left, top = corner(window, (x, y))
        sides = {(x, y + 1): "h1", (x - 1, y): "v1", (x, y - 1): "m0 1h1", (x + 1, y): "m1 0v1"}
        edges += [f"M{left} {top}{side}" for neighbour, side in sides.items() if not inside(neighbour)]
    return tag("path", d="".join(edges), fill="none", **attributes)


def grid(window: Bounds, ink: Ink, hair: float) -> Markup:
    """`hair` is the width of the finest line, in squares."""
    width, height = span(window)
    fine: list[str] = []
    bold: list[str] = []
    for index in range(width + 1):
        (fine if (window.west + index + BOX // 2) % BOX else bold).append(f"M{index} 0v{height}")
    for index in range(height + 1):
        (fine if (window.north - index - BOX // 2) % BOX else bold).append(f"M0 {index}h{width}")
    return tag(
        "g",
        tag("path", d="".join(fine), stroke=ink.line, stroke_width=f"{hair:.4f}"),
        tag("path", d="".join(bold), stroke=ink.muted, stroke_width=f"{2 * hair:.4f}"),
    )


def box_names(space: Space, window: Bounds, ink: Ink, size: float) -> Markup:
    """In the top left square of each box."""
    firsts = [(x, y) for x, y in squares_in(window) if (x + BOX // 2) % BOX == 0 and (y - BOX // 2) % BOX == 0]
    firsts = [square for square in firsts if not body_at(space, square)]
    places = {box_name(square, space.sheet): corner(window, square) for square in firsts}
    names = [text(x + 0.08, y + size + 0.04, name, size) for name, (x, y) in places.items()]
    return tag("g", *names, fill=ink.muted, font_weight=600)


def terrain(space: Space, window: Bounds, ink: Ink, hair: float) -> Markup:
    """Shadow, the grid, gravity, air, debris and the bodies."""
    width, height = span(window)
    shaded = [square for square in squares_in(window) if in_shadow(space, square)]
    solid = {square for square in squares_in(window) if _solid(space, square)}
    airy = [square for square in squares_in(window) if air_at(space, square) and square not in solid]
    edge = {"stroke_width": f"{3 * hair:.4f}", "stroke_linecap": "square"}
    return tag(
        "svg",
        filled(window, shaded, fill=ink.wash),
        filled(window, airy, fill=ink.accent, fill_opacity=0.18),
        filled(window, sorted(solid), fill=ink.warm, fill_opacity=0.3),
        grid(window, ink, hair),
        tag("path", d="".join(_arrows(space, window)), fill="none", stroke=ink.muted, stroke_width=f"{hair:.4f}"),
        outline(window, lambda square: air_at(space, square), stroke=ink.accent, **edge),
        *(_debris(debris, window, ink, hair) for debris in space.debris),
        *((_rock if body.rock else _globe)(body, window, ink, hair) for body in space.bodies),
        *_names(space, window, ink, hair),
        outline(window, lambda square: _solid(space, square), stroke=ink.text, **edge),
        # A nested picture crops what reaches beyond the window.
        width=width,
        height=height,
    )


def _solid(space: Space, square: Square) -> bool:
    """Part of a body that is larger than one square."""
    return (body := body_at(space, square)) is not None and body.solid > 0


def _arrows(space: Space, window: Bounds) -> Iterator[str]:
    for square in squares_in(window):
        if pull := pull_at(space, square):
            (x, y), (dx, dy) = middle(window, square), AHEAD[pull]
            arm = 0.085 if dx and dy else 0.12
            ax, ay = dx * arm, -dy * arm
            tip = f"{x + 1.5 * ax:.2f} {y + 1.5 * ay:.2f}"
            yield f"M{x - 1.5 * ax:.2f} {y - 1.5 * ay:.2f}L{tip}"
            yield f"M{x + (ax - 1.4 * ay) / 2:.2f} {y + (ay + 1.4 * ax) / 2:.2f}L{tip}"
            yield f"L{x + (ax + 1.4 * ay) / 2:.2f} {y + (ay - 1.4 * ax) / 2:.2f}"


def _debris(debris: Debris, window: Bounds, ink: Ink, hair: float) -> Markup:
    squares = set(debris.squares)
    shown = [(middle(window, square), specks(square)) for square in debris.squares if window.holds(square)]
    dots = "".join(dot(x + dx, y + dy, radius) for (x, y), each in shown for dx, dy, radius in each)
    edge = outline(window, squares.__contains__, stroke=ink.warm, stroke_width=f"{2 * hair:.4f}")
    return tag("g", tag("path", d=dots, fill=ink.accent if debris.offers else ink.warm), edge)


def _rock(body: Body, window: Bounds, ink: Ink, hair: float) -> Markup:
    """Where it starts, with a mark on each square that it will end a turn on."""
    (x, y), stops, at = middle(window, body.at), [], body.at
    for _ in range(_STOPS_SHOWN if body.vector != ZERO else 0):
        stops.append(dot(*middle(window, at := plus(at, body.vector)), 0.14))
    corners = " ".join(f"{x + dx:.2f},{y + dy:.2f}" for dx, dy in rock_outline(body.name))
    pen = {"stroke": ink.text, "stroke_width": f"{2 * hair:.4f}"}
    return tag(
        "g", tag("path", d="".join(stops), fill="none", **pen), tag("polygon", points=corners, fill="#b9b2a6", **pen)
    )


def _names(space: Space, window: Bounds, ink: Ink, hair: float) -> Iterator[Markup]:
    """A lone planet needs none. Lettering keeps its size on the paper, as the lines do."""
    named: list[tuple[Body | Debris, Square]] = [(it, plus(it.at, (0, -max(it.solid, 0) - 1))) for it in space.bodies]
    named += [(debris, plus(label_square(debris), (0, 1))) for debris in space.debris if debris.squares]
    size = 22 * hair
    for place, square in named:
        if len(named) > 1 or place.offers:
            x, y = middle(window, square)
            yield text(x, y + size / 3, place_label(place), size, text_anchor="middle", fill=ink.text, font_weight=600)


def _globe(body: Body, window: Bounds, ink: Ink, hair: float) -> Markup:
    """Lit from the north, and within its solid squares. A gas giant has belts."""
    x, y = middle(window, body.at)
    radius = round(body.solid * 0.93, 2) or (0.44 if body.kind.startswith("large") else 0.32)
    night = f"M{x - radius:.2f} {y}a{radius} {radius} 0 0 0 {2 * radius} 0a{radius} {radius / 4} 0 0 1 {-2 * radius} 0"
    belts = []
    for height, weight in ((-0.7, 0.05), (-0.45, 0.12), (-0.15, 0.07)) if body.giant else ():
        half = radius * (1 - (abs(height) + weight / 2) ** 2) ** 0.5
        belt = f"M{x - half:.2f} {y + height * radius:.2f}q{half:.2f} {radius / 4:.2f} {2 * half:.2f} 0"
        belts.append(
            tag("path", d=belt, fill="none", stroke=ink.warm, stroke_opacity=0.45, stroke_width=weight * radius)
        )
    return tag(
        "g",
        tag("circle", cx=x, cy=y, r=radius, fill="#f4efe6"),
        *belts,
        tag("path", d=night, fill="#39404f", fill_opacity=0.55),
        tag("circle", cx=x, cy=y, r=radius, fill="none", stroke=ink.text, stroke_width=f"{2 * hair:.4f}"),
    )
