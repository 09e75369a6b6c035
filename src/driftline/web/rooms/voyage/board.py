"""The planner's page, drawn from what its script holds: the setup, the routes so far, a hand plot and a flight."""

from collections.abc import Sequence
from typing import Annotated, get_args

from markupsafe import Markup
from msgspec import Meta, Struct, field

from driftline.catalog.library import Library
from driftline.catalog.overrides import Overrides
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.draw.voyage.risk_chart import risk_chart
from driftline.draw.voyage.system_map import MapContents, system_map
from driftline.intercept.rules.grid import Square, Vector
from driftline.intercept.rules.terms import LEVELS, LOCATIONS, MOST_G, Count, Hull, Name, Prose, Radiators
from driftline.voyage import wording
from driftline.voyage.flight import Flight, depart, fly_turn, legs_of
from driftline.voyage.routes import MOST_EXTRA, Leg, Passage, Plan, Route, risk_of
from driftline.voyage.ships import new_ship, refitted
from driftline.voyage.system import MOST_PLANETS
from driftline.web.pages import render
from driftline.web.rooms.voyage.setup import CheckedTrip, TripSetup, check_trip


class Found(Struct, frozen=True, kw_only=True):
    """One line of the planner's stream: each route's squares after the start, and how far the search has gone."""

    paths: Annotated[tuple[tuple[Square, ...], ...], Meta(max_length=MOST_EXTRA + 1)] = ()
    searched: Count = 0
    safest: bool = False
    done: bool = False
    problem: Prose | None = None


class Flying(Struct, frozen=True):
    """The same seed rolls the same dice, so a flight is flown again from its start for each turn shown."""

    seed: Name
    turns: Count


class Board(Struct, frozen=True, kw_only=True):
    """`chosen` is a route's number of turns. With a `plot`, the player is plotting by hand."""

    setup: TripSetup = field(name="desk")
    found: Found = Found()
    chosen: Count | None = None
    plot: tuple[Square, ...] | None = None
    flying: Flying | None = None


def draw(board: Board, overrides: Overrides) -> Markup:
    checked = check_trip(board.setup, overrides)
    passage, by_hand = checked.passage, board.plot is not None
    plan = Plan(tuple(map(passage.route, board.found.paths)), board.found.searched, board.found.safest)
    if board.plot is not None:
        legs = passage.plot(board.plot)
        route = passage.route(board.plot) if legs and legs[-1].landed else None
    else:
        route = next((route for route in plan.routes if route.turns == board.chosen), next(iter(plan.routes), None))
        legs = route.legs if route else ()
    flight = _flown(checked, route, board.flying) if route and board.flying else None
    choices = passage.choices(legs) if by_hand else []
    shown = MapContents(
        passage.chart, passage.trip, checked.system.planets, plan.routes, legs, None, choices, by_hand, True
    )
    if flight:
        shown = shown._replace(routes=(), legs=legs_of(passage.book, flight), flown=len(flight.log), live=False)
    elif by_hand and not route:
        # The best routes would give the puzzle away.
        shown = shown._replace(routes=())
    chosen, own = (None, route) if by_hand else (route.turns if route else None, None)
    return render(
        "voyage/board.html",
        board=board,
        setup=board.setup,
        passage=passage,
        card=checked.card,
        cards=Library(overrides).card_names(),
        plan=plan,
        route=route,
        legs=legs,
        risk=risk_of(legs),
        pad=_pad(passage, legs, choices),
        verdict=_verdict(passage, route) if by_hand and route and not flight else None,
        flight=flight,
        map=system_map(shown),
        chart=risk_chart(plan.routes, chosen, own) if plan.routes else None,
        say=wording,
        terms=_TERMS,
    )


_TERMS = {
    "hulls": get_args(Hull),
    "radiators": get_args(Radiators),
    "levels": LEVELS,
    "locations": LOCATIONS,
    "most_g": MOST_G,
    "most_planets": MOST_PLANETS,
}


def _flown(checked: CheckedTrip, route: Route, flying: Flying) -> Flight:
    book, dice = checked.passage.book, KeyedDice(secret_from_seed(flying.seed))
    flight = depart(
        book, checked.passage.trip, new_ship(book.intercept, refitted(checked.card, checked.passage.craft)), route
    )
    while flight.state == "under-way" and len(flight.log) < flying.turns:
        flight = fly_turn(book, flight, dice)
    return flight


def _pad(passage: Passage, legs: Sequence[Leg], choices: Sequence[Leg]) -> list[list[Leg | None]]:
    """The choices by thrust, north at the top."""
    by_thrust: dict[Vector, Leg] = {leg.thrust: leg for leg in choices}
    g = passage.g(len(legs) + 1)
    return [[by_thrust.get((x, y)) for x in range(-g, g + 1)] for y in range(g, -g - 1, -1)] if choices else []


def _verdict(passage: Passage, route: Route) -> str:
    from driftline.voyage.planner import gap_to_best

    return wording.verdict(gap_to_best(passage, route))
