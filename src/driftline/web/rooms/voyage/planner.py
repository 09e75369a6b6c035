"""The planner's routes: its page, the stream of answers, and the files that it opens."""

from collections.abc import Iterator
from pathlib import PurePath
from threading import Semaphore
from typing import Annotated

from litestar.response import Stream
from markupsafe import Markup
from msgspec import Meta, Struct, field

from driftline.catalog.library import Library
from driftline.catalog.voyages import read_system, system_named
from driftline.core.documents import LARGEST_TOML
from driftline.core.errors import DriftlineError
from driftline.core.jsonable import to_json
from driftline.core.text import check_size, decode_text
from driftline.voyage.routes import MOST_EXTRA, Plan
from driftline.web.room import Access, route
from driftline.web.rooms.voyage.board import Board, Found, draw
from driftline.web.rooms.voyage.setup import Berth, CheckedTrip, TripSetup, check_trip, setup_of
from driftline.web.visit import Visit

# A large search takes a whole core and much memory, so only this many run at once.
_SEARCHES = Semaphore(2)


class Search(Struct, frozen=True):
    setup: TripSetup = field(name="desk")
    extra: Annotated[int, Meta(ge=0, le=MOST_EXTRA)] | None = None


@route("GET", "/voyage", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    setup = setup_of(system_named("mertactor"))
    return visit.page("voyage/planner.html", setup=setup, board=draw(Board(setup=setup), visit.site.overrides))


@route("POST", "/voyage/board", Access.PUBLIC)
def board(visit: Visit) -> Markup:
    return draw(visit.body(Board), visit.site.overrides)


@route("POST", "/voyage/routes", Access.PUBLIC)
def routes(visit: Visit) -> Stream:
    """A line of JSON for each route as it is proven, and a last one that is `done`."""
    search = visit.body(Search)
    answers = _answers(check_trip(search.setup, visit.site.overrides), search.setup, search.extra)
    return Stream((to_json(found) + b"\n" for found in answers), media_type="application/x-ndjson")


def _answers(checked: CheckedTrip, setup: TripSetup, extra: int | None) -> Iterator[Found]:
    from driftline.voyage.planner import Planner

    planner, problem = None, None
    try:
        for end in setup.start, setup.destination:
            checked.passage.chart.place(checked.system, setup.planets[end].name)
        planner = Planner(checked.passage)
        search = planner.routes(extra)
        while True:
            with _SEARCHES:
                if next(search, None) is None:
                    break
            yield _found(planner.plan, False, None)
    except DriftlineError as error:
        problem = str(error)
    yield _found(planner.plan if planner else Plan((), 0, False), True, problem)


def _found(plan: Plan, done: bool, problem: str | None) -> Found:
    paths = tuple(route.path[1:] for route in plan.routes)
    return Found(paths=paths, searched=plan.searched, safest=plan.safest, done=done, problem=problem)


@route("POST", "/voyage/card", Access.PUBLIC, upload=True)
def card(visit: Visit) -> Berth:
    check_size(len(visit.data), visit.file_name, LARGEST_TOML // 4)
    Library(visit.site.overrides).add_card(visit.data, visit.file_name)
    return Berth(PurePath(visit.file_name).stem[:80] or "card", decode_text(visit.data, visit.file_name))


@route("POST", "/voyage/system", Access.PUBLIC, upload=True)
def system(visit: Visit) -> TripSetup:
    return setup_of(read_system(visit.data, visit.file_name))


ROUTES = (page, board, routes, card, system)
