"""`route`: plan a trip between planets, judge one plotted by hand, and fly either."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import asdict, replace

from driftline.catalog.library import Library
from driftline.catalog.overrides import read_overrides
from driftline.catalog.voyages import rulebook, system_or_file
from driftline.cli import route_report
from driftline.cli.app import CALCULATE, app
from driftline.cli.options import Json, RealDice, RulesFile, Seed, naming, rolling
from driftline.cli.output import print_json, write_file
from driftline.cli.quantities import option_within, word
from driftline.core.errors import MalformedError
from driftline.draw.voyage.risk_chart import risk_chart
from driftline.draw.voyage.system_map import MapContents, system_map
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import Square, parse_vector
from driftline.intercept.rules.terms import MOST_G, DriveKind, Hull, Radiators
from driftline.voyage.flight import depart, fly_on
from driftline.voyage.routes import FARTHEST, MOST_EXTRA, Craft, Passage, Plan, Route, Trip, check_end, craft_of
from driftline.voyage.ships import STAND_IN, new_ship, refitted
from driftline.voyage.system import SOL, Chart, System
from driftline.voyage.tables import Map, Rulebook


def _option(panel: str, help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel=panel, show_default=False)


@app.command(rich_help_panel=CALCULATE)
def route(
    start: Annotated[str | None, _option("Trip", "A square, or a planet of --system.", "--from", metavar="X,Y")] = None,
    end: Annotated[str | None, _option("Trip", "Likewise. The star is at 0,0.", "--to", metavar="X,Y")] = None,
    system: Annotated[str | None, _option("Trip", "mertactor, or a system file.", metavar="NAME")] = None,
    habitable: Annotated[int | None, _option("Trip", f"The habitable orbit: {SOL.habitable} unless given.")] = None,
    map: Annotated[str | None, _option("Trip", "inner, unless it is outer.")] = None,
    ship: Annotated[str | None, _option("Ship", "A card's name or file. The rest alter it.", metavar="CARD")] = None,
    g: Annotated[float | None, _option("Ship", "Acceleration.")] = None,
    hull: Annotated[str | None, _option("Ship", "normal, or else airframe, streamlined or open-frame.")] = None,
    radiators: Annotated[str | None, _option("Ship", "protected, or else vulnerable or fragile.")] = None,
    drive: Annotated[str | None, _option("Ship", "impulse, or else a rocket: fission or fusion.")] = None,
    reaction_mass: Annotated[int | None, _option("Ship", "A rocket's G-turns. Left out, there is no limit.")] = None,
    extra: Annotated[int | None, _option("Answer", "Turns past the fastest to search: up to 8 unless given.")] = None,
    plot: Annotated[str | None, _option("Answer", "Your own route: each turn's square.", metavar="'X,Y X,Y'")] = None,
    turns: Annotated[int | None, _option("Answer", "The route to draw or fly. Left out, it is the safest.")] = None,
    fly: Annotated[bool, _option("Answer", "Fly it, rolling for heat.", "--fly")] = False,
    svg: Annotated[Path | None, _option("Answer", "Draw the system map.", metavar="FILE")] = None,
    chart: Annotated[Path | None, _option("Answer", "Draw days against risk.", metavar="FILE")] = None,
    real: RealDice = None,
    seed: Seed = None,
    rules: RulesFile = None,
    as_json: Json = False,
) -> None:
    """The fastest route between two planets, and each slower one that is safer. Try --system mertactor.

    With --fly, --dice gives each turn's heat location, then its damage, then two dice for each jury-rig.
    """
    from driftline.voyage.planner import gap_to_best

    if real is not None and not fly:
        raise MalformedError("--dice: nothing is rolled without --fly.")
    overrides = read_overrides(rules)
    book, library = rulebook(overrides), Library(overrides)
    with naming("--system"):
        place = SOL if system is None else system_or_file(system)
        card = library.card(place.ship) if place.ship and not ship else None
    with naming("--ship"):
        card = library.card_or_file(ship) if ship else card
    craft = _craft(card, g, hull, radiators, drive, reaction_mass)
    passage = Passage(book, _trip(book, place, start, end, habitable, map), craft)
    with naming("--from, --to" if passage.trip.start == passage.trip.destination else "--ship, --drive"):
        passage.check()
    with naming("--plot"):
        own = None if plot is None else _plotted(passage, plot)
    found = _planned(passage, None if extra is None else option_within(extra, "--extra", 0, MOST_EXTRA))
    gap, chosen, flight = own and gap_to_best(passage, own), own or _chosen(found, turns), None
    if fly:
        flown = new_ship(book.intercept, refitted(card or library.card(STAND_IN), craft))
        with rolling(real, seed) as dice:
            flight = fly_on(
                book, depart(book, passage.trip, flown if card else replace(flown, name="The ship"), chosen), dice
            )
    if svg:
        write_file(svg, system_map(MapContents(passage.chart, passage.trip, place.planets, found.routes, chosen.legs)))
    if chart:
        write_file(chart, risk_chart(found.routes, None if own else chosen.turns, own))
    if as_json:
        extras = {"plotted": own, "gap": gap, "flight": flight and route_report.flight_json(book, flight)}
        print_json({"trip": passage.trip, "ship": craft, **asdict(found), **extras})
        return
    route_report.print_plan(passage, found, [chosen] if own or fly or turns else found.routes)
    if gap:
        route_report.print_gap(gap)
    if flight:
        route_report.print_flight(book, flight)


def _planned(passage: Passage, extra: int | None) -> Plan:
    from driftline.voyage.planner import Planner

    planner = Planner(passage)
    with naming("--from, --to" if passage.fuel is None else "--from, --to, --reaction-mass"):
        planner.find_fastest()
    with naming("--extra"):
        list(planner.routes(extra))
    return planner.plan


def _craft(
    card: Card | None, g: float | None, hull: str | None, radiators: str | None, drive: str | None, tank: int | None
) -> Craft:
    if card is None and g is None:
        raise MalformedError("Give the ship as --g and its other numbers, or as --ship. Or try --system mertactor.")
    craft = craft_of(card.design) if card else Craft(g=0)
    craft = replace(
        craft,
        g=craft.g if g is None else option_within(g, "--g", 0.25, MOST_G),
        hull=word(hull or craft.hull, "--hull", Hull),
        radiators=word(radiators or craft.radiators, "--radiators", Radiators),
        drive=word("fusion" if (drive or "").lower() == "rocket" else drive or craft.drive, "--drive", DriveKind),
    )
    if tank is not None and not craft.rocket:
        raise MalformedError("--reaction-mass: only a rocket has any. Add --drive fusion or --drive fission.")
    return craft if tank is None else replace(craft, reaction_mass=option_within(tank, "--reaction-mass", 0, 1_000_000))


def _trip(
    book: Rulebook, system: System, start: str | None, end: str | None, habitable: int | None, map: str | None
) -> Trip:
    on = word(map or system.map, "--map", Map)
    with naming("--system" if habitable is None else "--habitable"):
        chart = Chart(book.voyage, on, system.habitable if habitable is None else habitable)
    squares = []
    for option, typed in ("--from", start or system.start), ("--to", end or system.destination):
        with naming(option):
            if typed is None:
                raise MalformedError("give a square such as 16,0, or a planet of --system.")
            is_square = not system.planets or (typed not in system.planets and not re.search(r"[^\W\d]", typed))
            squares.append(check_end(_square(typed) if is_square else chart.place(system, typed)))
    return Trip(start=squares[0], destination=squares[1], habitable=chart.habitable, map=on)


def _square(text: str) -> Square:
    square = parse_vector(text)
    if max(map(abs, square)) > FARTHEST:
        raise MalformedError(f"{text} is beyond the limit of {FARTHEST:,} squares from the star.")
    return square


def _plotted(passage: Passage, text: str) -> Route:
    squares = [_square(pair) for pair in re.sub(r"\s*,\s*", ",", re.sub(r"\)\s*,?|[(;]", " ", text)).split()]
    # A route's printed path begins with the start, and nobody plots a first turn of standing still.
    return passage.route(squares[1:] if squares[:1] == [passage.trip.start] else squares)


def _chosen(found: Plan, turns: int | None) -> Route:
    for route in reversed(found.routes):
        if turns in (None, route.turns):
            return route
    offered = ", ".join(str(route.turns) for route in found.routes)
    raise MalformedError(f"--turns: no route of {turns} turns is worth flying. Choose from: {offered}.")
