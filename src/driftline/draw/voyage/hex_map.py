"""The star map. All of it is in one set of coordinates, so a page can fetch worlds as they come into view."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import ceil, floor, sqrt
from textwrap import wrap

from markupsafe import Markup

from driftline.draw.svg import number, points, tag
from driftline.draw.voyage import FONT, GOOD, HALO, HOT, LINE, MUTED, OURS, SPACE, TEXT, WARN
from driftline.voyage.jump_routes import zone_of
from driftline.voyage.survey import bases_of
from driftline.voyage.worlds import (
    SECTOR,
    SUBSECTOR,
    Cell,
    Starmap,
    World,
    cell_at,
    column_and_row,
    place_of,
    sheet_of,
    steps_within,
)

# Left, top, width and height.
Box = tuple[float, float, float, float]

_RADIUS = 46
WIDE, _HIGH = 1.5 * _RADIUS, _RADIUS * sqrt(3)
_CORNERS = [(_RADIUS * x, _HIGH / 2 * y) for x, y in ((1, 0), (0.5, 1), (-0.5, 1), (-1, 0), (-0.5, -1), (0.5, -1))]
_OUTLINE = points(_CORNERS)
_ZONES = {"amber": (WARN, "5 4"), "red": ("#ff6b6b", None)}
_DRY, _FAINT, _GRID = "#c9b28f", "#8494b8", "#1c2c4f"
_BASES = {"Naval base": "★", "Scout base": "▲", "Scout way station": "▲"}
_LONGEST_NAME, _SECTOR_LINE = 13, 10
_MOST_COLUMNS, _MOST_ROWS = 160, 120
_STEADY = {"vector_effect": "non-scaling-stroke"}


def centre(cell: Cell) -> tuple[float, float]:
    column, row = place_of(cell)
    return WIDE * column, _HIGH * (row + 0.5 * (column % 2 == 0))


def box_around(cells: Iterable[Cell], margin: float = 0) -> Box:
    """With a margin of so many hexes."""
    xs, ys = zip(*map(centre, cells), strict=True)
    across, down = _RADIUS + margin * WIDE, _HIGH * (0.5 + margin)
    return min(xs) - across, min(ys) - down, max(xs) - min(xs) + 2 * across, max(ys) - min(ys) + 2 * down


def box_text(box: Box) -> str:
    return " ".join(map(number, box))


def _rectangle(box: Box, **attributes: object) -> Markup:
    return tag("rect", x=box[0], y=box[1], width=box[2], height=box[3], **attributes)


def _at(cell: Cell) -> str:
    return "translate({:.1f} {:.1f})".format(*centre(cell))


def _hexagons(centres: Iterable[tuple[float, float]]) -> str:
    return "".join(f"M{points((x + across, y + down) for across, down in _CORNERS)}Z" for x, y in centres)


def _grid(name: str, boxes: Iterable[Box]) -> Markup:
    """`name` is for its pattern, and must be the only one in a page."""
    lines = _hexagons([(0, _HIGH / 2), (2 * WIDE, _HIGH / 2)]) + f"M{_RADIUS},{_HIGH / 2:.2f}h{_RADIUS}"
    tile = tag("path", d=lines, fill="none", stroke=_GRID, stroke_width=1.5)
    pattern = tag("pattern", tile, id=name, width=2 * WIDE, height=f"{_HIGH:.6f}", patternUnits="userSpaceOnUse")
    return tag("g", pattern, *(_rectangle(box, fill=f"url(#{name})") for box in boxes), class_="hexes")


def hex_map(starmap: Starmap, chosen: World, jump: int) -> Markup:
    """The chosen world's subsector, and as much around it as its neighbours need."""
    here, within = starmap.cell_of(chosen), column_and_row(chosen.hex)
    first = [at - max(inner - 1, 0) % size for at, inner, size in zip(place_of(here), within, SUBSECTOR, strict=True)]
    corners = [cell_at(0, first[0] + far * (SUBSECTOR[0] - 1), first[1] + far * (SUBSECTOR[1] - 1)) for far in (0, 1)]
    near = [starmap.cell_of(world) for world, _ in starmap.neighbours(chosen, jump)]
    return _picture(starmap, box_around([here, *corners, *near], 0.05), here, jump, (), chosen.label)


def close_map(starmap: Starmap, here: Cell, jump: int, route: Sequence[Cell]) -> Markup:
    """The hexes round about, for a small panel."""
    left, top, width, height = box_around([here], max(jump, 2))
    return _picture(starmap, (left - WIDE, top, width + 2 * WIDE, height), here, jump, route, "the party")


def _picture(starmap: Starmap, box: Box, here: Cell, jump: int, route: Sequence[Cell], name: str) -> Markup:
    return tag(
        "svg",
        _rectangle(box, fill=SPACE),
        reach(here, jump),
        _grid("near-hexes", [box]),
        lanes(route),
        outline(here, OURS),
        worlds_in(starmap, sheet_of(here), box),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=box_text(box),
        class_="hex-map",
        role="img",
        aria_label=f"The hexes around {name}",
        font_family=FONT,
        text_anchor="middle",
    )


def _sector_box(corner: Cell) -> Box:
    column, row = place_of(corner)
    return WIDE * (column + 0.5), _HIGH * (row + 0.75), WIDE * SECTOR[0], _HIGH * SECTOR[1]


def sheet_box(starmap: Starmap, here: Cell) -> Box:
    """All the worlds that are joined to a hex."""
    return box_around([here, *(cell for cell in starmap.cells if sheet_of(cell) == sheet_of(here))], 1)


def sky(starmap: Starmap, sheet: int) -> Markup:
    """A whole sheet from afar: its sectors, and a dot for each world."""
    boxes = {name: _sector_box(corner) for name, corner in starmap.corners.items() if sheet_of(corner) == sheet}
    dots: dict[tuple[str | None, str], list[str]] = {}
    for cell, world in starmap.cells.items():
        if world.sector in boxes:
            colour = _ZONES[zone][0] if (zone := world.zone and zone_of(world)) else _colour(world)
            dots.setdefault((world.sector, colour), []).append("M{:.0f} {:.0f}h0".format(*centre(cell)))
    return Markup("").join(
        [
            _grid("sky-hexes", boxes.values()),
            *map(_borders, boxes.values()),
            *(tag("path", d="".join(each), stroke=colour, class_="dots") for (_, colour), each in dots.items()),
            *(_sector_name(name, box) for name, box in boxes.items() if name),
        ]
    )


def _sector_name(name: str, box: Box) -> Markup:
    lines = wrap(name, _SECTOR_LINE, break_long_words=False)
    return tag(
        "text",
        *(tag("tspan", line, x=0, y=f"{1.2 * (row - len(lines) / 2) + 0.95:.2f}em") for row, line in enumerate(lines)),
        transform=f"translate({box[0] + box[2] / 2:.0f} {box[1] + box[3] / 2:.0f})",
        class_="sector-name",
    )


def _borders(box: Box) -> Markup:
    left, top, width, height = box
    inner = "".join(
        f"M{left + width * part:.0f} {top:.0f}v{height:.0f}M{left:.0f} {top + height * part:.0f}h{width:.0f}"
        for part in (0.25, 0.5, 0.75)
    )
    return tag(
        "g",
        tag("path", d=inner, stroke=LINE, stroke_opacity=0.35, **_STEADY),
        _rectangle(box, fill="none", stroke=LINE, stroke_width=1.5, **_STEADY),
    )


def worlds_in(starmap: Starmap, sheet: int, box: Box) -> Markup:
    """Each has its address in `data-world`."""
    left, top, width, height = box
    columns = range(floor(left / WIDE), ceil((left + width) / WIDE) + 1)[:_MOST_COLUMNS]
    rows = range(floor(top / _HIGH) - 1, ceil((top + height) / _HIGH) + 1)[:_MOST_ROWS]
    return Markup("").join(
        tag("g", *_world(world), transform=_at(cell), class_="world", data_world=world.address)
        for cell in (cell_at(sheet, column, row) for column in columns for row in rows)
        if (world := starmap.cells.get(cell))
        and left <= (at := centre(cell))[0] <= left + width
        and top <= at[1] <= top + height
    )


def _colour(world: World) -> str:
    return OURS if world.hydrographics else _FAINT if world.hydrographics is None else _DRY


def _world(world: World) -> Iterator[Markup]:
    """What is `fine` can be left out of a map that is too small for it."""
    yield tag("polygon", tag("title", f"{world.label} {world.hex} {world.uwp}"), points=_OUTLINE, fill="transparent")
    if zone := zone_of(world):
        colour, dashes = _ZONES[zone]
        yield tag("circle", r=16, fill="none", stroke=colour, stroke_width=2.5, stroke_dasharray=dashes)
    if world.size == 0:
        yield tag(
            "path", d="M-7-2h0M0-7h0M7 0h0M0 1h0M-3 7h0M5 7h0", stroke=_DRY, stroke_width=4.5, stroke_linecap="round"
        )
    else:
        yield tag("circle", r=7.0 + min(world.size or 0, 10) * 0.45, fill=_colour(world))
    if world.gas_giants:
        yield tag(
            "path",
            d="M22-9a4 4 0 1 0 .01 0M15-2.5l14-5",
            fill=WARN,
            stroke=WARN,
            stroke_width=1.2,
            transform="translate(4 0)",
        )
    name = world.name if len(world.name) <= _LONGEST_NAME else world.name[: _LONGEST_NAME - 1] + "…"
    bases = "".join(dict.fromkeys(_BASES.get(base, "■") for base in bases_of(world)))
    yield tag(
        "g",
        tag("text", world.hex, y=-27, font_size=9.5, fill=_FAINT),
        tag("text", world.starport or "?", x=-27, y=3, font_size=15, font_weight=700, fill=TEXT),
        *([tag("text", bases, x=26, y=13, font_size=10, fill=MUTED)] if bases else []),
        class_="fine",
    )
    major = world.starport == "A" or (world.population or 0) >= 9
    yield tag(
        "text", name, y=30, font_size=12.5, font_weight=600, fill=TEXT, class_="major" if major else "minor", **HALO
    )


def reach(here: Cell, jump: int) -> Markup:
    cells = [here, *(here + step for _, step in steps_within(jump))]
    return tag("path", d=_hexagons(map(centre, cells)), fill="#1b4a80", fill_opacity=0.3)


def outline(cell: Cell, colour: str) -> Markup:
    return tag("polygon", points=_OUTLINE, transform=_at(cell), fill="none", stroke=colour, stroke_width=2.5, **_STEADY)


def lanes(route: Sequence[Cell], faint: bool = False) -> Markup:
    line = {"points": points(map(centre, route)), "fill": "none", "stroke_linejoin": "round", **_STEADY}
    if faint:
        return tag("polyline", stroke=MUTED, stroke_width=1.5, stroke_dasharray="2 5", stroke_linecap="round", **line)
    glow = tag("polyline", stroke=GOOD, stroke_opacity=0.16, stroke_width=10, stroke_linecap="round", **line)
    return tag("g", glow, tag("polyline", stroke=GOOD, stroke_width=2.5, **line), class_="lanes")


def stops(route: Sequence[Cell], refuels: Collection[Cell]) -> Markup:
    """Each jump's number. It is filled in where the ship takes on fuel."""

    def badge(count: int, filled: bool) -> Markup:
        disc = tag("circle", r=9, fill=GOOD if filled else SPACE, stroke=GOOD, stroke_width=1.5)
        figure = tag("text", str(count), y=4, font_size=11, font_weight=700, fill=SPACE if filled else GOOD)
        return tag("g", disc, figure, class_="stop")

    return Markup("").join(
        tag("g", badge(count, cell in refuels), transform=_at(cell)) for count, cell in enumerate(route[1:], 1)
    )


def crossed_out(cells: Iterable[Cell]) -> Markup:
    crosses = "".join("M{:.0f} {:.0f}m-16-16l32 32m0-32l-32 32".format(*centre(cell)) for cell in cells)
    return tag("path", d=crosses, stroke=HOT, stroke_width=2, **_STEADY)
