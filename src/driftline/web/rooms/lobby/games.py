"""The host's routes for games: start, list, link, export, import and delete."""

from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Annotated

from litestar import Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.errors import MalformedError, fold, naming, pick
from driftline.core.game import REFEREE
from driftline.core.text import decode_text
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.scenario import Setup
from driftline.table import Summary
from driftline.web.deadlines import DeadlineBody
from driftline.web.links import LinkBody
from driftline.web.room import Access, route
from driftline.web.shelf import OwnFile, add_to_shelf, open_shelf
from driftline.web.transfer import Arrived, exported_file, take_in
from driftline.web.visit import Link, NewGame, Visit, flag_in

KIND = "intercept"


class GameBody(Struct, forbid_unknown_fields=True):
    """`seats` gives each side `human` or a bot. `ships` gives a side other cards, in the order of its ships.

    `hot_seat` says that its people share one screen. With the `text` of a scenario file, `scenario` is its name.
    A game that the host does not play is not `on_record`.
    """

    scenario: str
    seats: Annotated[dict[str, str], Meta(max_length=20)]
    seed: int | None = None
    referee: bool = False
    diceless: bool = False
    stop_at_hit: bool = False
    ships: dict[str, list[str]] = {}
    title: Annotated[str, Meta(max_length=80)] = ""
    hot_seat: bool = False
    text: str | None = None
    deadline: DeadlineBody | None = None
    on_record: bool = True


class VisitBody(Struct, forbid_unknown_fields=True):
    seat: str


class Saved(Struct):
    games: list[Summary]


class Deleted(Struct):
    deleted: str


@route("POST", "/api/games", Access.HOST, body=GameBody, reply=NewGame, status=201)
def new_game(visit: Visit) -> NewGame:
    """Start a battle. The reply has a link for each seat that a person plays."""
    body, library = visit.body(GameBody), open_shelf(visit.site).library
    referee = body.referee or REFEREE in map(fold, body.seats)
    setup = library.setup(body.scenario) if body.text is None else library.read_scenario(body.text, body.scenario)
    setup = library.with_options(setup, referee=referee, diceless=body.diceless, stop_at_hit=body.stop_at_hit)
    setup = _refitted(library, setup, body.ships)
    title = body.title.strip() or setup.scenario.title or setup.scenario.name
    deadline = body.deadline.read(visit.site.table.kind_named(KIND).bots) if body.deadline else None
    started = visit.site.table.start(
        KIND,
        setup,
        body.seats,
        title=title,
        seed=body.seed,
        deadline=deadline,
        hot_seat=body.hot_seat,
        listed=not setup.puzzle,
        on_record=body.on_record,
    )
    if deadline:
        visit.site.timekeeper.watch(started.id)
    return visit.new_game(started)


def _refitted(library: Library, setup: Setup, ships: Mapping[str, list[str]]) -> Setup:
    if setup.puzzle:
        if ships:
            raise MalformedError("key 'ships': a puzzle is played with its own.")
        return setup
    sides, cards = dict(setup.scenario.sides), dict(setup.cards)
    with naming("key 'ships'"):
        for typed, chosen in ships.items():
            side = pick(typed, sides, "side")
            if len(chosen) != len(sides[side].ships):
                raise MalformedError(f"side {side} has {len(sides[side].ships)} ships, not {len(chosen)}.")
            names = [pick(name, [*cards, *library.card_names()], "ship card") for name in chosen]
            cards |= {name: library.card(name) for name in names if name not in cards}
            entries = tuple(replace(entry, card=name) for entry, name in zip(sides[side].ships, names, strict=True))
            sides[side] = replace(sides[side], ships=entries)
        fleets = [*(side.ships for side in sides.values()), *(trigger.ships for trigger in setup.scenario.triggers)]
        used = {entry.card: cards[entry.card] for fleet in fleets for entry in fleet}
        # Lessons give their ships other cards.
        kept = cards if setup.scenario.lessons else used
        refitted = replace(setup, scenario=replace(setup.scenario, sides=sides), cards=kept)
        check_setup(refitted)
    return refitted


@route("GET", "/api/games", Access.HOST, reply=Saved)
def list_games(visit: Visit) -> Saved:
    """Every game, newest first. It does not say who is awaited."""
    return Saved(visit.site.table.summaries())


@route("POST", "/api/games/{game_id}/links", Access.HOST, body=LinkBody, reply=Link, status=201)
def new_link(visit: Visit) -> Link:
    """One more link to a seat, or with `replace` its only one. The game's players are told."""
    body = visit.body(LinkBody)
    return visit.link(visit.game_id, visit.site.table.link(visit.game_id, body.seat, replace=body.replace))


@route("POST", "/api/games/{game_id}/visits", Access.HOST, body=VisitBody, reply=VisitBody)
def announce_visit(visit: Visit) -> VisitBody:
    """Tell the game's players that the host is opening a link that was made for somebody else."""
    body = visit.body(VisitBody)
    visit.site.table.announce_visit(visit.game_id, body.seat)
    return body


@route("GET", "/api/saved/{id}/export", Access.HOST)
def export(visit: Visit) -> Response[bytes]:
    """A game, or a campaign with its games, as one file. An unfinished game needs `?reveal=true`."""
    return exported_file(visit.site.table, visit.path["id"], reveal=flag_in(visit.query, "reveal"))


@route("POST", "/api/imports", Access.HOST, reply=Arrived, status=201, spooled=True)
def import_file(visit: Visit) -> Arrived:
    """Add an exported game or campaign, with new links."""
    return take_in(visit.site.table, visit.file, visit.file_name, visit.origin)


@route("POST", "/api/files", Access.HOST, reply=OwnFile, status=201, upload=True)
def add_file(visit: Visit) -> OwnFile:
    """Add a scenario or a ship card, named by `?name=`. It replaces any of that name, unless `?replace=no`."""
    file = PureWindowsPath(visit.file_name).name or "file"
    return add_to_shelf(visit.site, file, decode_text(visit.data, file), replace=flag_in(visit.query, "replace", True))


@route("DELETE", "/api/saved/{id}", Access.HOST, reply=Deleted)
def delete(visit: Visit) -> Deleted:
    """Delete a game, a campaign with its games, or an uploaded file, for good."""
    visit.site.logbook.catch_up()
    visit.site.table.delete(visit.path["id"])
    return Deleted(visit.path["id"])


ROUTES = (new_game, list_games, new_link, announce_visit, export, import_file, add_file, delete)
