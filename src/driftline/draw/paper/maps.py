"""The large map for counters, the one-page sheet for plotting in pencil, and the system map."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from markupsafe import Markup

from driftline.draw.paper.page import SQUARE_MM, WIDTH, Ink, Press, caption, footer, heading, moved, text
from driftline.draw.paper.squares import box_names, filled, grid, middle, outline, span, squares_in, terrain
from driftline.draw.svg import tag
from driftline.intercept.rules.grid import BOX, box_name
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.space import Space
from driftline.voyage.system import STAR, Chart, System

# The squares of the large map that fit on a page.
_ACROSS, _DOWN = 12, 15
# Three pages each way, cut down to whole boxes.
_LARGE_MAP = 35, 45
_TOP = 14
_SYSTEM_REACH = 32


def _centred(width: int, height: int) -> Bounds:
    return Bounds(-(width // 2), -(height // 2), width // 2, height // 2)


def large_map(press: Press, space: Space, title: str, whole: bool) -> Iterator[Markup]:
    """The middle of the sheet, or the `whole` of it, from the north-west and row by row."""
    width, height = space.sheet if whole else (min(space.sheet[0], _LARGE_MAP[0]), min(space.sheet[1], _LARGE_MAP[1]))
    area, ink = _centred(width, height), press.ink
    columns, rows = ceil(width / _ACROSS), ceil(height / _DOWN)
    # Even shares keep the centre of the sheet away from a seam.
    wests = [area.west + round(width * column / columns) for column in range(columns + 1)]
    for row in range(rows):
        north = area.north - row * _DOWN
        for column, (west, beyond) in enumerate(pairwise(wests)):
            window = Bounds(west, max(area.south, north - _DOWN + 1), beyond - 1, north)
            place = f"row {row + 1} of {rows}, column {column + 1} of {columns}"
            yield press.page(
                f"{title}: {place}",
                heading(ink, title, f"The sun is at the top. This is {place}"),
                moved(
                    (WIDTH - span(window)[0] * SQUARE_MM) / 2,
                    _TOP,
                    terrain(space, window, ink, 0.014),
                    box_names(space, window, ink, 0.26),
                    scale=SQUARE_MM,
                ),
                _locator(ink, columns, rows, column, row),
                footer(ink, f"Trim to the grid, and lay the pages edge to edge. {_whose(space)}"),
            )


def _whose(space: Space) -> str:
    return "Some of a body's distances are house values." if space.bodies else ""


def _locator(ink: Ink, columns: int, rows: int, column: int, row: int) -> Markup:
    """Where this page goes among the others."""
    cell = 12 / max(rows, columns)
    cells = [
        tag("rect", x=x, y=y, width=0.85, height=0.85, fill=ink.text if (x, y) == (column, row) else ink.line)
        for x in range(columns)
        for y in range(rows)
    ]
    return moved(WIDTH - 5 - cell * columns, 242, *cells, scale=cell)


def plotting_sheet(press: Press, space: Space, title: str, sun: int | None) -> Markup:
    """With no `sun`, the players write it in."""
    window, ink = _centred(*space.sheet), press.ink
    width, height = span(window)
    scale = min(150 / width, 236 / height)
    marks = []
    for across in range(0, width, BOX):
        letter = box_name((window.west + across, window.north), space.sheet)[0]
        marks.append(text(4 + (across + BOX / 2) * scale, _TOP + 0.5, letter, 3, text_anchor="middle"))
    for down in range(0, height, BOX):
        marks.append(text(3, _TOP + 3 + (down + BOX / 2) * scale, down // BOX + 1, 3, text_anchor="end"))
    return press.page(
        title,
        heading(ink, title, f"{space.scale.title()} scale. Sun factor {'____' if sun is None else sun}"),
        moved(4, _TOP + 2, terrain(space, window, ink, 0.12 / scale), scale=scale),
        tag("g", *marks, font_weight=700),
        moved(159, _TOP, *_margin(ink)),
        footer(ink, f"A square is box-column-row, as in D6-3-3. {_whose(space)}"),
    )


def _margin(ink: Ink) -> Iterator[Markup]:
    """The key, and a line for each turn's notes."""
    yield caption(ink, 0, 4, "Key")
    yield tag("path", d="M0.5 11l1.5 -3l1.5 3z", fill=ink.warm)
    yield tag("path", d="M1 14.8l1 1.4l1 -1.4M2 13v3", fill="none", stroke=ink.muted, stroke_width=0.25)
    yield tag("rect", y=18, width=4, height=4, fill=ink.accent, fill_opacity=0.18, stroke=ink.accent, stroke_width=0.3)
    yield tag("rect", y=23, width=4, height=4, fill=ink.wash, stroke=ink.line, stroke_width=0.2)
    for row, words in enumerate(("To the sun", "Gravity's pull", "Atmosphere", "Shadow")):
        yield text(6, 11 + 5 * row, words, 2.7)
    yield caption(ink, 0, 36, "Turn and scans")
    for turn in range(1, 31):
        y = 37 + turn * 6.7
        yield text(0, y - 1, turn, 2.4, fill=ink.muted)
        yield tag("path", d=f"M0 {y:.1f}H31", stroke=ink.line, stroke_width=0.2)


def system_sheet(press: Press, chart: Chart, system: System) -> Markup:
    ink, window = press.ink, _centred(2 * _SYSTEM_REACH + 1, 2 * _SYSTEM_REACH + 1)
    scale, (x, y) = WIDTH / span(window)[0], middle(window, STAR)
    art = [grid(window, ink._replace(line=ink.wash, muted=ink.line), 0.06)]
    for heat in range(1, max(chart.heats) + 1):
        zone = {square for square in squares_in(window) if chart.heat(square) >= heat}
        art += [
            filled(window, sorted(zone), fill=ink.warm, fill_opacity=0.1),
            outline(window, zone.__contains__, stroke=ink.warm, stroke_width=0.12),
        ]
    for orbit, radius in chart.radii.items():
        ring = (
            {"stroke": ink.accent} if orbit == chart.habitable else {"stroke": ink.text, "stroke_dasharray": "0.1 0.4"}
        )
        art.append(tag("circle", cx=x, cy=y, r=float(radius), fill="none", stroke_width=0.09, **ring))
    art.append(tag("circle", cx=x, cy=y, r=0.6, fill=ink.warm))
    for name, planet in system.planets.items():
        if (square := chart.square_of(planet)) and window.holds(square):
            across, down = middle(window, square)
            art += [
                tag("circle", cx=across, cy=down, r=0.45, fill=ink.text),
                text(across, down - 0.9, name, 1.05, 11, text_anchor="middle", font_weight=700),
            ]
    return press.page(
        f"{system.name}, {chart.map} map",
        heading(
            ink,
            f"{system.name}, {chart.map} map",
            f"A square is {chart.scale.au:g} AU, a turn {chart.scale.hours} hours",
        ),
        moved(0, _TOP, tag("svg", *art, width=span(window)[0], height=span(window)[1]), scale=scale),
        moved(0, _TOP + WIDTH + 8, *_orbits(ink, chart)),
        footer(ink, "The tinted squares are inside the habitable orbit, which is the solid ring."),
    )


def _orbits(ink: Ink, chart: Chart) -> Iterator[Markup]:
    step = (WIDTH - 32) / len(chart.radii)
    for row, label in enumerate(("Orbit", "Squares out", "Heat inside it")):
        yield caption(ink, 0, 6 * row, label)
    for column, ((orbit, radius), heat) in enumerate(zip(chart.radii.items(), chart.heats, strict=False)):
        for row, value in enumerate((orbit, f"{float(radius):g}", f"+{heat}" if heat else "–")):
            yield text(32 + (column + 1) * step, 6 * row, value, 3, step, text_anchor="end")
