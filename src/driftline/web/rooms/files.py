"""Paste or upload a sector, characters or ships, and see what was read. Nothing is saved."""

from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct

from driftline.catalog.imported import FileKind, import_ships, kind_of
from driftline.catalog.people import people_rules
from driftline.catalog.voyages import rulebook
from driftline.core.errors import MalformedError, pick, quote
from driftline.draw.voyage.hex_map import hex_map
from driftline.formats.card_file import card_file_name
from driftline.formats.characters import read_characters
from driftline.formats.sectors import Sector, read_sector
from driftline.intercept.calculators.card import panels
from driftline.personal.calendar import format_period
from driftline.personal.micro.scales import medicine_at
from driftline.shipyard.ledger import figure
from driftline.shipyard.specification import specification_file
from driftline.voyage import jump, wording
from driftline.voyage.worlds import LONGEST_JUMP, Starmap, World, subsector_of
from driftline.web.pages import render
from driftline.web.room import Access, Nav, Room, route
from driftline.web.visit import Visit

_MOST_SHOWN = 200
_JUMPS = [str(parsecs) for parsecs in range(1, LONGEST_JUMP + 1)]


class Recognised(Struct):
    kind: FileKind | None


@route("GET", "/files", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    return visit.page("files/files.html")


@route("POST", "/files/characters", Access.PUBLIC, upload=True)
def characters(visit: Visit) -> Markup:
    return render("files/characters.html", roster=read_characters(visit.data, visit.file_name), most=_MOST_SHOWN)


@route("POST", "/files/ships", Access.PUBLIC, upload=True)
def ships(visit: Visit) -> Markup:
    library = visit.site.library
    return render(
        "files/ships.html",
        found=import_ships(library, visit.data, visit.file_name),
        panels=lambda card: panels(library.rules, card),
        figure=figure,
        file_name=card_file_name,
        file_text=specification_file,
    )


@route("POST", "/files/kind", Access.PUBLIC, upload=True)
def kind(visit: Visit) -> Recognised:
    """What the file that is the body holds, if any reader knows it."""
    return Recognised(kind_of(visit.site.library, visit.data, visit.file_name))


@route("POST", "/files/sector", Access.PUBLIC, upload=True)
def sector(visit: Visit) -> Markup:
    """The query picks a world, by `hex` and `sector` or with `find`, and the `jump` that its neighbours are within."""
    read, starmap = _sector(visit.data, visit.file_name)
    world, parsecs = _world(visit, starmap), int(pick(visit.query.get("jump", "2"), _JUMPS, "jump"))
    book = rulebook(visit.site.overrides)
    local = [other for other in read.worlds if other.sector == world.sector]
    return render(
        "files/sector.html",
        sector=read,
        world=world,
        jump=parsecs,
        jumps=[(number, number) for number in _JUMPS],
        map=hex_map(starmap, world, parsecs),
        neighbours=starmap.neighbours(world, parsecs),
        limit=None if world.size is None else jump.limit(book, "size", world.size),
        healing=None if world.tech_level is None else _healing(visit, world.tech_level),
        subsectors=dict(sorted({subsector_of(other.hex): other for other in reversed(local)}.items())),
        subsector=subsector_of(world.hex),
        sectors=list({other.sector: other for other in read.worlds}.values())[:_MOST_SHOWN],
        names=[other.label for other in local[: 10 * _MOST_SHOWN]],
        say=wording,
    )


# The page sends its file again for each world that is picked.
@lru_cache(maxsize=1)
def _sector(data: bytes, name: str) -> tuple[Sector, Starmap]:
    read = read_sector(data, name)
    return read, Starmap(read.worlds)


def _world(visit: Visit, starmap: Starmap) -> World:
    if word := visit.query.get("find"):
        return starmap.find(word)
    if (hex := visit.query.get("hex")) is None:
        return starmap.worlds[0]
    sector = visit.query.get("sector") or None
    for world in starmap.worlds:
        if (world.sector, world.hex) == (sector, hex):
            return world
    raise MalformedError(f"There is no world at {quote(hex)}.")


def _healing(visit: Visit, tech_level: int) -> str:
    rules = people_rules(visit.site.overrides).micro
    period = rules.medicine[medicine_at(tech_level, rules)].care_period
    return f"{rules.healing.care_dice}D every {format_period(period)}"


ROOM = Room(routes=(page, characters, ships, kind, sector), nav=Nav("Files", "/files", place=60))
