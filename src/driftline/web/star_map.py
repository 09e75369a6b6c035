"""The star map of any page. `static/stars/stars.js` asks for it again at each choice, and for worlds as it pans."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from markupsafe import Markup

from driftline.core.errors import DriftlineError, MalformedError, pick, quote
from driftline.draw.voyage import OURS, TEXT, hex_map
from driftline.formats.sector_sets import MOST_FILES
from driftline.voyage import survey, wording
from driftline.voyage.jump_routes import AIMS, POLICIES, SOURCE_WORDS, Aim, JumpRoute, Policy, avoided, zone_of
from driftline.voyage.worlds import FURTHEST_SECTOR, SECTOR, Cell, Starmap, World, sheet_of
from driftline.web.visit import Visit

Query = Mapping[str, str]
Planning = Callable[[World, Policy, Sequence[str]], dict[Aim, JumpRoute]]

_MOST_SUGGESTED = 1_000
_AROUND = 3
_FURTHEST = 100 * FURTHEST_SECTOR * max(SECTOR)
_POLICIES = {"wilderness": "Anywhere", "port": "Starports", "refined": "Refined only"}

WORDS = {"survey": survey, "zone_of": zone_of, "source_words": SOURCE_WORDS}


def files_in(visit: Visit) -> list[tuple[str, bytes]]:
    """An upload of several files is their bytes in a row, with `?files=SIZE:NAME/SIZE:NAME`."""
    files, start = [], 0
    for part in filter(None, visit.query.get("files", "").split("/", MOST_FILES)):
        size, _, name = part.partition(":")
        end = start + (int(size) if size.isascii() and size.isdigit() and len(size) < 12 else len(visit.data) + 1)
        files.append((name[:100] or "The file", visit.data[start:end]))
        start = end
    if files and start != len(visit.data):
        raise MalformedError("The sizes under 'files' do not add up to what was sent.")
    return files or [(visit.file_name, visit.data)]


def worlds_in_view(query: Query, starmap: Starmap) -> Markup:
    """`view` is a sheet's number and a box on it."""
    try:
        sheet, left, top, width, height = numbers = [int(word) for word in query["view"].split()]
    except ValueError:
        numbers = []
    if not numbers or max(map(abs, numbers)) > _FURTHEST:
        raise MalformedError(f"{quote(query['view'])} is not a view of the map.")
    return hex_map.worlds_in(starmap, sheet, (left, top, width, height))


def _other_sheets(starmap: Starmap, cell: Cell) -> list[World]:
    """A world of each sector that no panning can reach."""
    apart = {name for name, corner in starmap.corners.items() if sheet_of(corner) != sheet_of(cell)}
    return list({it.sector: it for it in reversed(starmap.worlds) if it.sector in apart}.values()) if apart else []


def star_map(
    query: Query,
    starmap: Starmap,
    here: Cell,
    near: World,
    jump: int,
    plan: Planning | None,
    flying: Sequence[Cell] = (),
) -> dict[str, Any]:
    """The context of `stars/map.html`. Routes lead from `here` to the chosen world, unless one is being flown."""
    chosen = starmap.find(query["world"], near) if query.get("world", "").strip() else starmap.cells.get(here)
    cell = starmap.cell_of(chosen) if chosen else here
    policy = cast(Policy, pick(query.get("fuel", "wilderness"), POLICIES, "fuel"))
    aim = cast(Aim, pick(query.get("aim", "best"), AIMS, "route"))
    zones, named = [zone for zone in ("red", "amber") if query.get(zone)], query.get("avoid", "")
    routes, why_not, crossed = dict[Aim, JumpRoute](), "", set[Cell]()
    try:
        crossed = avoided(starmap, [named], near)
        if plan and chosen and cell != here:
            routes = plan(chosen, policy, [*zones, named])
    except DriftlineError as error:
        why_not = str(error)
    route, joined = routes.get(aim), sheet_of(cell) == sheet_of(here)
    path = [stop.cell for stop in route.stops] if route else list(flying) * joined
    others = [[stop.cell for stop in other.stops] for other in routes.values()]
    sky = f"{sheet_of(cell)} {len(starmap.worlds)} {hash(tuple(starmap.corners.values()))}"
    fresh = query.get("sky") != sky
    return WORDS | {
        "starmap": starmap,
        "world": chosen,
        "origin": starmap.cells.get(here),
        "away": starmap.distance(here, chosen) if chosen else 0,
        "neighbours": starmap.around(cell, jump),
        "apart": _other_sheets(starmap, cell),
        "jump": jump,
        "policy": policy,
        "policies": list(_POLICIES.items()),
        "zones": zones,
        "named": named,
        "aim": aim,
        "routes": routes,
        "route": route,
        "why_not": why_not,
        "say": wording,
        "unit": hex_map.WIDE,
        "sky_key": sky,
        "sky": hex_map.sky(starmap, sheet_of(cell)) if fresh else None,
        "sheet": hex_map.box_text(hex_map.sheet_box(starmap, cell)) if fresh else "",
        "names": [it.name for it in starmap.worlds if it.sector == near.sector][:_MOST_SUGGESTED] if fresh else (),
        "around": hex_map.box_text(hex_map.box_around([cell], _AROUND)),
        "whole_route": hex_map.box_text(hex_map.box_around(path, 0.4)) if path else "",
        "under": Markup("").join(
            [
                hex_map.reach(here, jump) * joined,
                *(hex_map.lanes(other, faint=True) for other in others if other != path),
                hex_map.lanes(path),
                hex_map.outline(here, OURS) * joined,
                hex_map.outline(cell, TEXT) * (cell != here),
            ]
        ),
        "over": Markup("").join(
            [
                hex_map.crossed_out(it for it in crossed if sheet_of(it) == sheet_of(cell)),
                hex_map.stops(path, [stop.cell for stop in route.stops if stop.fuel] if route else ()),
            ]
        ),
    }
