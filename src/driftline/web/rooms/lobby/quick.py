"""The quick battle's form. It only writes a scenario, which then starts as any other does."""

from functools import lru_cache
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.catalog.library import Library
from driftline.catalog.quick_battles import (
    BATTLEGROUNDS,
    GOALS,
    MOST_ON_A_SIDE,
    SIDES,
    Goal,
    Place,
    quick_scenario,
    why_not_there,
)
from driftline.core.documents import convert
from driftline.core.toml_edits import rewritten
from driftline.core.words import capitalised
from driftline.intercept.rules.scenario import BodyEntry, Scenario, Setup
from driftline.intercept.rules.terms import Name
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.rooms.lobby.games import KIND
from driftline.web.rooms.lobby.thumbnails import thumbnail
from driftline.web.shelf import open_shelf, ship_groups
from driftline.web.visit import Visit

_FILE = "quick-battle.toml"


class Force(Struct, forbid_unknown_fields=True):
    player: Name
    ships: Annotated[list[Name], Meta(max_length=MOST_ON_A_SIDE)]


class QuickBattle(Struct, forbid_unknown_fields=True):
    sides: Annotated[list[Force], Meta(min_length=2, max_length=len(SIDES))]
    place: Place
    goal: Goal


class QuickScenario(Struct):
    """`html` is the form. `seats` has each side's player."""

    html: str
    file: str
    text: str
    seats: dict[str, str]


@lru_cache(maxsize=2)
def _pictures(library: Library) -> dict[Place, Markup]:
    def setup(place: Place) -> Setup:
        bodies = convert(list(BATTLEGROUNDS[place].bodies), tuple[BodyEntry, ...], _FILE)
        scenario = Scenario(name=place, sheet=(35, 35), bodies=bodies, sides={})
        return Setup(rules=library.rules, scenario=scenario, cards={})

    return {place: thumbnail(setup(place)) for place in BATTLEGROUNDS}


def _problem(library: Library, asked: QuickBattle, text: str) -> str | None:
    """A goal that the first side cannot meet is only a warning in a file, but is never what was wanted here."""
    if empty := [name for name, side in zip(SIDES, asked.sides, strict=False) if not side.ships]:
        return f"Give side {empty[0]} a ship."
    causes = (capitalised(problem.cause) for problem in library.scenario_problems(text, _FILE))
    return why_not_there(asked.goal, asked.place) or next(causes, None)


@route("POST", "/api/lobby/quick", Access.HOST, body=QuickBattle, reply=QuickScenario)
def quick(visit: Visit) -> QuickScenario:
    """A scenario from each side's ships, a place and a goal."""
    asked, library = visit.body(QuickBattle), open_shelf(visit.site).library
    text = rewritten("", quick_scenario([side.ships for side in asked.sides], asked.place, asked.goal))
    html = render(
        "lobby/quick.html",
        asked=asked,
        names=SIDES,
        most=MOST_ON_A_SIDE,
        groups=ship_groups(library),
        bots=visit.site.table.kind_named(KIND).bots,
        settings=BATTLEGROUNDS,
        pictures=_pictures(library),
        goals=GOALS,
        problem=_problem(library, asked, text),
    )
    seats = {name: side.player for name, side in zip(SIDES, asked.sides, strict=False)}
    return QuickScenario(str(html), _FILE, text, seats)


ROUTES = (quick,)
