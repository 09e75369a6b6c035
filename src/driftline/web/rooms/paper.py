"""The Paper page: choose a sheet, see it, and print it."""

from collections.abc import Callable
from typing import TypeVar

from litestar import Response
from markupsafe import Markup
from msgspec import Struct

from driftline import printouts
from driftline.catalog.people import people_rules
from driftline.catalog.voyages import system_named, system_names
from driftline.core.documents import convert
from driftline.draw.paper.page import STYLE, Printout
from driftline.intercept.calculators.card import title_of
from driftline.web.pages import render
from driftline.web.room import Access, Nav, Room, Route, route
from driftline.web.shelf import library_for
from driftline.web.visit import Visit, download

T = TypeVar("T")


class CardOrder(printouts.Order, frozen=True, kw_only=True):
    """Without a `card`, every one is printed."""

    card: str = ""


class Printable(Struct):
    """The title of each, by its name."""

    cards: dict[str, str]
    scenarios: dict[str, str]


@route("GET", "/paper", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    goals = people_rules(visit.site.overrides).micro.characters.goals
    return visit.page("paper/page.html", systems=system_names(), bodies=visit.site.library.rules.bodies, goals=goals)


@route("GET", "/paper/sheets.css", Access.PUBLIC)
async def style(_: Visit) -> Response[bytes]:
    return Response(STYLE.encode(), media_type="text/css")


@route("GET", "/api/paper", Access.PUBLIC, reply=Printable)
def printable(visit: Visit) -> Printable:
    """The cards and scenarios that can be printed. Here and for each sheet, the host's token adds the host's own."""
    library = library_for(visit)
    cards = {name: title_of(card.design.name) for name, card in library.cards().items()}
    return Printable(cards, {name: title_of(name) for name in library.scenario_names()})


def _reply(visit: Visit, printout: Printout) -> Markup | Response[bytes]:
    if "download" in visit.query:
        return download(printout.html(), f"{printout.title.lower()}.html", "text/html")
    return render("paper/sheets.html", printout=printout)


def _sheet(name: str, order: type[T], make: Callable[[Visit, T], Printout]) -> Route:
    def sheets(visit: Visit) -> Markup | Response[bytes]:
        """Pages to print, as HTML. With `?download`, as a whole file."""
        return _reply(visit, make(visit, visit.body(order)))

    return route("POST", f"/api/paper/{name}", Access.PUBLIC, body=order)(sheets)


def _cards(visit: Visit, order: CardOrder) -> Printout:
    library = library_for(visit)
    cards = [library.card(order.card)] if order.card else list(library.cards().values())
    return printouts.ship_cards(library, order, cards)


def _system(visit: Visit, order: printouts.SystemOrder) -> Printout:
    return printouts.system_map(visit.site.overrides, order, system_named(order.system) if order.system else None)


@route("POST", "/api/paper/roster", Access.PUBLIC, upload=True)
def roster(visit: Visit) -> Markup | Response[bytes]:
    """Classic sheets for the file of characters that is the body. The query has `name`, `paper` and `ink`."""
    order = convert(
        {key: visit.query[key] for key in ("paper", "ink") if key in visit.query}, printouts.Order, "The query"
    )
    return _reply(visit, printouts.classic_roster(visit.site.overrides, order, visit.data, visit.file_name))


_SHEETS = (
    _sheet("map", printouts.MapOrder, lambda visit, order: printouts.battle_map(library_for(visit), order)),
    _sheet("counters", printouts.CountersOrder, lambda visit, order: printouts.counters(library_for(visit), order)),
    _sheet("card", CardOrder, _cards),
    _sheet("system", printouts.SystemOrder, _system),
    _sheet("micro", printouts.MicroOrder, lambda visit, order: printouts.micro_character(visit.site.overrides, order)),
    _sheet(
        "classic", printouts.ClassicOrder, lambda visit, order: printouts.classic_character(visit.site.overrides, order)
    ),
)

ROOM = Room(routes=(page, style, printable, roster, *_SHEETS), nav=Nav("Paper", "/paper", place=45))
