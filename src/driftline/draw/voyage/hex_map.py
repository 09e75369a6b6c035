"""A subsector's worth of hexes around one world."""

from collections.abc import Iterator
from math import sqrt

from markupsafe import Markup

from driftline.draw.svg import picture, points, tag
from driftline.draw.voyage import FONT, GRID, HALO, HOT, LINE, MUTED, OURS, SPACE, TEXT, WARN
from driftline.voyage.worlds import SUBSECTOR, Starmap, World, column_and_row, parsecs

_RADIUS = 46
_HIGH = _RADIUS * sqrt(3)
_CORNERS = points(
    (_RADIUS * x, _HIGH / 2 * y) for x, y in ((1, 0), (0.5, 1), (-0.5, 1), (-1, 0), (-0.5, -1), (0.5, -1))
)
_ZONES = {"amber": (WARN, "5 4"), "red": (HOT, None)}


def hex_map(starmap: Starmap, chosen: World, jump: int, close: bool = False) -> Markup:
    """The chosen world's subsector, and as much around it as its neighbours need. Each world has `data-hex`.

    A `close` map has only the hexes round about, for a small panel.
    """
    neighbours = [world for world, _ in starmap.neighbours(chosen, jump)]
    places = [column_and_row(world.hex) for world in (chosen, *neighbours)]
    columns, rows = (_span([place[axis] for place in places], size) for axis, size in enumerate(SUBSECTOR))
    if close:
        reach = max(jump, 2)
        around = zip(places[0], (reach + 1, reach), strict=True)
        columns, rows = (range(max(min(at, 1), at - far), min(at + far, 99) + 1) for at, far in around)

    def centre(column: int, row: int) -> tuple[float, float]:
        lower = 0.5 * (column % 2 == 0)
        return 4 + _RADIUS * (1 + 1.5 * (column - columns[0])), 4 + _HIGH * (0.5 + row - rows[0] + lower)

    hexes, worlds = [], []
    for column, row in ((column, row) for column in columns for row in rows):
        hex, place = f"{column:02}{row:02}", "translate({:.1f} {:.1f})".format(*centre(column, row))
        hexes.append(_hex(hex, place, False))
        if world := chosen if hex == chosen.hex else None:
            marks = _world(world, world is chosen)
            worlds.append(tag("g", *marks, transform=place, class_="world", data_hex=hex))
    lanes = [points([centre(*places[0]), centre(*place)]) for place in places[1:]]
    return picture(
        8 + _RADIUS * (0.5 + 1.5 * len(columns)),
        8 + _HIGH * (len(rows) + 0.5),
        *hexes,
        *(tag("polyline", points=lane, stroke=OURS, stroke_opacity=0.35, stroke_width=2) for lane in lanes),
        *worlds,
        class_="hex-map",
        role="img",
        aria_label=f"The hexes around {chosen.label}",
        font_family=FONT,
        text_anchor="middle",
    )


def _span(values: list[int], size: int) -> range:
    """The subsector that holds the first value, stretched to hold them all."""
    first = max(values[0] - 1, 0) // size * size + 1
    return range(min(first, *values), min(max(first + size - 1, *values), 99) + 1)


def _hex(hex: str, place: str, in_reach: bool) -> Markup:
    outline = tag("polygon", points=_CORNERS, fill="#10294a" if in_reach else SPACE, stroke=LINE if in_reach else GRID)
    return tag("g", outline, tag("text", hex, y=-28, font_size=9.5, fill="#7d8fb8"), transform=place)


def _world(world: World, chosen: bool) -> Iterator[Markup]:
    yield tag("title", f"{world.label} {world.hex} {world.uwp}")
    yield tag("polygon", points=_CORNERS, fill="transparent", stroke=OURS if chosen else "none", stroke_width=2.5)
    if world.zone in _ZONES:
        colour, dashes = _ZONES[world.zone]
        yield tag("circle", r=14, fill="none", stroke=colour, stroke_width=2, stroke_dasharray=dashes)
    if world.size == 0:
        yield from (tag("circle", cx=x, cy=y, r=2.2, fill=MUTED) for x, y in ((-6, -3), (1, -6), (6, 1), (-1, 4)))
    else:
        # Filled for a world with seas, as on the printed maps.
        fill = OURS if world.hydrographics else SPACE
        radius = 6.0 + min(world.size or 0, 10) * 0.4
        yield tag("circle", r=radius, fill=fill, stroke=OURS if world.hydrographics else MUTED, stroke_width=2)
    if world.gas_giants:
        yield tag("circle", cx=27, cy=2, r=3.5, fill=WARN)
        yield tag("ellipse", cx=27, cy=2, rx=7, ry=2, fill="none", stroke=WARN, transform="rotate(-20 27 2)")
    yield tag("text", world.starport or "?", x=-27, y=7, font_size=14, font_weight=700, fill=TEXT)
    name = world.name if len(world.name) <= 12 else world.name[:11] + "…"
    yield tag("text", name, y=28, font_size=12.5, font_weight=600, fill=TEXT, **HALO)
