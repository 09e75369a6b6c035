"""Paste or upload a sector, characters or ships, and see what was read. Nothing is saved."""

from collections import deque
from collections.abc import Sequence
from secrets import token_hex

from markupsafe import Markup
from msgspec import Struct

from driftline.catalog.imported import FileKind, import_ships, kind_of
from driftline.catalog.people import people_rules
from driftline.catalog.voyages import rulebook
from driftline.core.errors import StaleError, naming, pick
from driftline.core.forms import Field, read_field
from driftline.formats.card_file import card_file_name
from driftline.formats.characters import read_characters
from driftline.formats.sector_sets import read_sectors
from driftline.formats.sectors import Sector
from driftline.intercept.calculators.card import panels
from driftline.personal.calendar import format_period
from driftline.personal.micro.scales import medicine_at
from driftline.shipyard.ledger import figure
from driftline.shipyard.specification import specification_file
from driftline.voyage import jump
from driftline.voyage.jump_routes import (
    LARGEST_TANK,
    POLICIES,
    USUAL_TONS,
    Aim,
    Drive,
    JumpPlanner,
    JumpRoute,
    Policy,
    Start,
    avoided,
)
from driftline.voyage.worlds import LONGEST_JUMP, Starmap, World
from driftline.web.pages import render
from driftline.web.room import Access, Nav, Room, route
from driftline.web.star_map import files_in, star_map, worlds_in_view
from driftline.web.visit import Visit

_MOST_SHOWN = 200
_JUMPS = [str(parsecs) for parsecs in range(1, LONGEST_JUMP + 1)]
_SHIP = {
    "tank": Field("Tank, in parsecs", kind="whole", least=1, most=LARGEST_TANK, hint="One jump"),
    "tons": Field("Hull, in tons", kind="number", least=1, most=10**9, hint=str(USUAL_TONS)),
    "purifier": Field("It has a fuel purifier", kind="flag"),
}
# The sectors last sent, each under a name that only its sender knows, so that a map need not send them at every pan.
_READ: deque[tuple[str, Sector, Starmap]] = deque(maxlen=2)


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
    """The star map of the files that are the body, or with `?read=` of those that were sent lately."""
    handle, read, starmap = _sectors(visit)
    if "view" in visit.query:
        return worlds_in_view(visit.query, starmap)
    book, query = rulebook(visit.site.overrides), visit.query
    start = starmap.find(query["start"]) if query.get("start") else starmap.worlds[0]
    here, parsecs = starmap.cell_of(start), int(pick(query.get("jump", "2"), _JUMPS, "jump"))
    ship = {key: field._replace(value=query.get(key, field.value)) for key, field in _SHIP.items()}

    def plan(end: World, policy: Policy, avoid: Sequence[str]) -> dict[Aim, JumpRoute]:
        with naming("Tank"):
            tank = read_field(ship["tank"], ship["tank"].value) or parsecs
        with naming("Hull"):
            tons = read_field(ship["tons"], ship["tons"].value) or USUAL_TONS
        drive = Drive(jump=parsecs, tank=tank, sources=POLICIES[policy], tons=tons, purifier="purifier" in query)
        return JumpPlanner(
            book, starmap, drive, Start(cell=here, aboard=drive.tank), end, avoided(starmap, avoid, start)
        ).routes()

    drawn = star_map(query, starmap, here, start, parsecs, plan)
    world = drawn["world"]
    return render(
        "files/sector.html",
        **drawn,
        sector=read,
        handle=handle,
        ship=ship,
        jumps=[(number, number) for number in _JUMPS],
        limit=None if world.size is None else jump.limit(book, "size", world.size),
        healing=None if world.tech_level is None else _healing(visit, world.tech_level),
        sectors=list({other.sector: other for other in reversed(read.worlds)}.values())[::-1][:_MOST_SHOWN],
    )


def _sectors(visit: Visit) -> tuple[str, Sector, Starmap]:
    if handle := visit.query.get("read"):
        if (found := next((it for it in _READ.copy() if it[0] == handle), None)) is None:
            raise StaleError("Those files are no longer open. Send them again.")
        return found
    read = read_sectors(files_in(visit))
    _READ.append(found := (token_hex(16), read, Starmap(read.worlds)))
    return found


def _healing(visit: Visit, tech_level: int) -> str:
    rules = people_rules(visit.site.overrides).micro
    period = rules.medicine[medicine_at(tech_level, rules)].care_period
    return f"{rules.healing.care_dice}D every {format_period(period)}"


ROOM = Room(routes=(page, characters, ships, kind, sector), nav=Nav("Files", "/files", place=60))
