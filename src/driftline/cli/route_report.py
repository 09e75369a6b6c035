"""What `route` prints."""

from collections.abc import Sequence

from driftline.cli.output import print_table, say
from driftline.core.odds import percent
from driftline.core.words import counted
from driftline.core.working import explain, mark
from driftline.intercept.rules.grid import pair_text
from driftline.voyage import wording
from driftline.voyage.flight import Flight, hours_flown
from driftline.voyage.routes import Gap, Leg, Passage, Plan, Route
from driftline.voyage.tables import Rulebook


def print_plan(passage: Passage, plan: Plan, detailed: Sequence[Route]) -> None:
    trip, craft, scale, tables = passage.trip, passage.craft, passage.chart.scale, passage.book.voyage
    say(
        f"From {pair_text(trip.start)} to {pair_text(trip.destination)}, habitable orbit {trip.habitable}. "
        f"A square is {scale.au:g} AU and a turn {scale.hours} hours{mark(tables.origin(f'maps.{trip.map}.hours'))}.",
        f"Ship: {craft.g:g}G {craft.drive}, {craft.hull} hull, {craft.radiators} radiators.",
    )
    if craft.rocket:
        tank = "no limit" if craft.reaction_mass is None else f"{craft.reaction_mass} G-turns"
        say(f"Reaction mass: {tank}, at {scale.burn} for each G{mark(tables.origin(f'maps.{trip.map}.burn'))}.")
    say("")
    headings = ["Turns", "Days", "Risk", "Exactly", "Any damage", *["G-turns"] * craft.rocket]
    print_table(headings, [_route_row(route)[: len(headings)] for route in plan.routes])
    say("", f"Risk is the number of Light or worse hits to expect. {wording.proof(plan)}")
    for route in detailed:
        say("", f"{route.turns} turns, {counted(route.days, 'day')}, risk {float(route.risk):.2f}")
        print_table(["Turn", "Square", "Thrust", "Heat", "Cooling", "Damage"], map(_leg_row, route.legs))


def _route_row(route: Route) -> list[object]:
    risk = f"{float(route.risk):.2f}"
    return [route.turns, f"{route.days:g}", risk, route.risk, percent(route.any_damage), route.reaction_mass]


def _leg_row(leg: Leg) -> list[object]:
    thrust = wording.thrust(leg) + (f" ({pair_text(leg.thrust)})" if leg.g else "")
    heat, chance = (f"+{leg.heat}", percent(leg.chance)) if leg.heat else ("", "")
    return [leg.turn, pair_text(leg.square), thrust, heat, wording.cooling(leg), chance]


def print_gap(gap: Gap) -> None:
    say("", f"Your route: {wording.verdict(gap)}")


def print_flight(book: Rulebook, flight: Flight) -> None:
    say("")
    for entry in flight.log:
        workings = [*(entry.hurt.workings if entry.hurt else ()), *entry.repairs]
        say(f"Turn {entry.leg.turn}: {wording.move(entry.leg)}")
        say(*(f"  {line}" for line in (*map(explain, workings), *entry.notes)))
    damage = ", ".join(f"{part.title()} {wound.level}" for part, wound in flight.ship.damage.parts.items())
    days = counted(hours_flown(book, flight) / 24, "day")
    say("", f"{flight.ship.name}: {flight.state} after {days}. Damage: {damage or 'none'}.")


def flight_json(book: Rulebook, flight: Flight) -> dict[str, object]:
    return {
        "state": flight.state,
        "hours": hours_flown(book, flight),
        "damage": {part: wound.level for part, wound in flight.ship.damage.parts.items()},
        "log": flight.log,
    }
