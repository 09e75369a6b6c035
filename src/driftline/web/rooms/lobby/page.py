"""The lobby's page. Its shell is public; all that is in it needs the host's token."""

from typing import NamedTuple

from markupsafe import Markup
from msgspec import Struct

from driftline.catalog.library import Library
from driftline.core.errors import DriftlineError
from driftline.intercept.rules.scenario import Setup
from driftline.logbook.standing import PlayerStanding
from driftline.logbook.suggestions import suggest
from driftline.table import Summary
from driftline.web.links import KeptLinks, working_tokens
from driftline.web.pages import qr_code, render
from driftline.web.room import Access, found_rooms, route
from driftline.web.rooms.lobby.games import KIND
from driftline.web.rooms.lobby.record import draw_record
from driftline.web.rooms.lobby.thumbnails import thumbnail
from driftline.web.shelf import ScenarioFile, open_shelf, ship_groups
from driftline.web.visit import Visit

_MOST_LISTED = 100


class Drawn(Struct):
    html: str
    styles: list[str]
    scripts: list[str]


class Playbill(NamedTuple):
    """A scenario's card. It shows only what the scenario's file says, and nothing of any game."""

    name: str
    setup: Setup
    thumbnail: Markup


def _playbills(library: Library) -> tuple[list[Playbill], list[str]]:
    """With the problems of any scenario that an added card has made unplayable, which must not close the lobby."""
    bills, problems = [], []
    for name in library.scenario_names():
        try:
            setup = library.setup(name)
        except DriftlineError as error:
            problems.append(str(error))
        else:
            bills.append(Playbill(name, setup, thumbnail(setup)))
    return bills, problems


def _next_up(
    visit: Visit, standing: PlayerStanding, playing: list[Summary], playbills: list[Playbill]
) -> dict[str, object]:
    chosen = suggest(standing, visit.site.table.kind_named(KIND).bots, [game.title for game in playing])
    # The host's own file of that name may have other sides.
    bills = [bill for bill in playbills if chosen and bill.name == chosen.scenario]
    if not (chosen and bills and bills[0].setup.scenario.seats == chosen.seats):
        return {"next": None}
    seats = {seat: "@here" if seat == chosen.side else chosen.bot for seat in chosen.seats}
    game = {"scenario": chosen.scenario, "seats": seats}
    return {"next": chosen, "next_picture": bills[0].thumbnail, "next_game": game}


@route("GET", "/", Access.PUBLIC)
def shell(visit: Visit) -> Markup:
    return visit.page("lobby/shell.html")


@route("GET", "/api/lobby", Access.HOST, reply=Drawn)
def lobby(visit: Visit) -> Drawn:
    """The lobby's HTML."""
    site = visit.site
    library, files = open_shelf(site)
    playbills, problems = _playbills(library)
    offers = sorted((room.offer for room in found_rooms() if room.offer), key=lambda offer: offer.place)
    games = [game for game in site.table.summaries() if game.owner is None and game.listed]
    playing, standing = [game for game in games if not game.over], site.logbook.standing()
    shelves: dict[str, list[Markup]] = {"makers": [], "today": [], "career": [], "referee": []}
    for offer in offers:
        shelves["makers" if offer.tile else offer.shelf].append(offer.render(visit))
    html = render(
        "lobby/lobby.html",
        playbills=playbills,
        problems=problems,
        files=files,
        built_in=(*site.library.scenario_names(), *site.library.card_names()),
        newcomer=not (games or standing.results or site.campaigns.headings()),
        playing=playing,
        follows={game.rematch.game: game.id for game in games if game.rematch},
        finished=[game for game in games if game.over],
        most=_MOST_LISTED,
        offers=shelves,
        standing=standing,
        record=draw_record(standing),
        **_next_up(visit, standing, playing, playbills),
        rules=site.overrides.source,
        no_backup=site.store.database.backups.problem,
        unalerted=[site.table.summary(game_id) for game_id in site.store.addresses.failed_games()],
    )
    styles = [name for offer in offers for name in offer.styles]
    return Drawn(str(html), styles, [name for offer in offers for name in offer.scripts])


@route("GET", "/api/lobby/setup", Access.HOST)
def setup_form(visit: Visit) -> Markup:
    """The form that starts `?scenario=`, as HTML."""
    library, name = open_shelf(visit.site).library, visit.query.get("scenario", "")
    return _setup_form(visit, library, name, library.setup(name), None)


@route("POST", "/api/lobby/setup", Access.HOST, body=ScenarioFile)
def setup_form_for_file(visit: Visit) -> Markup:
    """The form that starts a scenario which is not in the lobby, as HTML."""
    library, body = open_shelf(visit.site).library, visit.body(ScenarioFile)
    return _setup_form(visit, library, body.file, library.read_scenario(body.text, body.file), body.text)


def _setup_form(visit: Visit, library: Library, name: str, setup: Setup, text: str | None) -> Markup:
    bots = visit.site.table.kind_named(KIND).bots
    return render("lobby/setup.html", name=name, setup=setup, text=text, groups=ship_groups(library), bots=bots)


@route("POST", "/api/lobby/links/{game_id}", Access.HOST, body=KeptLinks)
def links(visit: Visit) -> Markup:
    """A game's links with their QR codes, as HTML. The server has only hashes, so the browser brings the tokens."""
    game = visit.site.table.summary(visit.game_id)
    urls = {
        seat: visit.link(game.id, token).url for seat, token in working_tokens(visit, game.id, game.players).items()
    }
    return render("lobby/links.html", game=game, urls=urls, qr_code=qr_code, public_url=visit.site.public_url)


ROUTES = (shell, lobby, setup_form, setup_form_for_file, links)
