"""A trip between planets: what each move allows, and the heat that it risks."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from driftline.core.errors import IllegalError, MalformedError
from driftline.core.odds import chance_of
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import ZERO, Facing, Square, Vector, distance, minus, octant, plus, vectors_within
from driftline.intercept.rules.hazards import Hazard, hazard_odds
from driftline.intercept.rules.heat import heat_hazard, may_take_sunstance, sun_aspect
from driftline.intercept.rules.helm import in_cycle
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import MOST_G, RANK, ROCKETS, Aspect, Count, DriveKind, Hull, Radiators
from driftline.voyage.system import STAR, Chart, sunward
from driftline.voyage.tables import Map, Orbit, Rulebook

FARTHEST = 10_000
MOST_TURNS = 300
MOST_EXTRA = 100


class Craft(Struct, frozen=True, kw_only=True):
    """As much of a ship as a route depends on."""

    g: Annotated[float, Meta(ge=0, le=MOST_G)]
    hull: Hull = "normal"
    radiators: Radiators = "protected"
    drive: DriveKind = "impulse"
    # G-turns. None is no limit.
    reaction_mass: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None

    @property
    def rocket(self) -> bool:
        return self.drive in ROCKETS


def craft_of(design: Design) -> Craft:
    drive = design.drive
    tank = drive.reaction_mass if drive.kind in ROCKETS else None
    return Craft(g=drive.g, hull=design.hull, radiators=design.plant.radiators, drive=drive.kind, reaction_mass=tank)


class Trip(Struct, frozen=True, kw_only=True):
    """`vector` and `turn` are for a ship that is already under way."""

    start: Square
    destination: Square
    habitable: Orbit
    map: Map = "inner"
    vector: Vector = ZERO
    turn: Count = 0


class Leg(Struct, frozen=True, kw_only=True):
    """One turn. `heat` is 0 where nothing is rolled, and `chance` is that of Light damage or worse."""

    turn: int
    square: Square
    vector: Vector
    thrust: Vector
    g: int
    facing: Facing
    heat: int
    sunstance: bool
    radiators: bool
    chance: Fraction
    landed: bool


class Route(Struct, frozen=True, kw_only=True):
    """`risk` is the sum of the legs' chances. `path` is the start and then each leg's square."""

    turns: int
    days: float
    risk: Fraction
    any_damage: Fraction
    # G-turns burnt. None without a rocket.
    reaction_mass: int | None
    path: tuple[Square, ...]
    legs: tuple[Leg, ...]


class Plan(Struct, frozen=True):
    """No route of up to `searched` turns is better than these. If `safest`, no longer one is either."""

    routes: tuple[Route, ...]
    searched: int
    safest: bool


class Gap(Struct, frozen=True):
    """How far a route is behind the fastest in turns, and behind `best`, the safest that is no slower, in risk."""

    turns: int
    risk: Fraction
    # The turns that `best` saves.
    spare_turns: int
    best: Route
    # False where the limits stopped the search short of the route's own length.
    proven: bool


class Cooling(NamedTuple):
    sunstance: bool
    radiators: bool


class Passage:
    """The rules of one craft's trip. The planner, a hand plot and a flight all ask it."""

    def __init__(self, book: Rulebook, trip: Trip, craft: Craft) -> None:
        self.book, self.trip, self.craft = book, trip, craft
        self.chart = Chart(book.voyage, trip.map, trip.habitable)
        # The thrust, in G, that the tank holds.
        limited = craft.rocket and craft.reaction_mass is not None
        self.fuel = (craft.reaction_mass or 0) // self.chart.scale.burn if limited else None
        self._chances: dict[tuple[int, Cooling], Fraction] = {}

    def check(self) -> None:
        """Refuse a trip that cannot begin."""
        trip, craft = self.trip, self.craft
        check_end(trip.start)
        check_end(trip.destination)
        if trip.start == trip.destination and not trip.turn:
            raise IllegalError("The start and the destination are the same square.")
        if not (craft.rocket or craft.drive == "impulse"):
            raise IllegalError(f"A drive of kind '{craft.drive}' gives no thrust between the planets.")
        if not in_cycle(craft.g, 1):
            raise IllegalError(f"{craft.g:g}G never comes to a whole square of thrust. The least that does is 0.25G.")

    def g(self, turn: int) -> int:
        """The most thrust on a turn, counted from this trip's start."""
        return in_cycle(self.craft.g, self.trip.turn + turn)

    def cooling(self, thrusting: bool, aspect: Aspect) -> Cooling:
        """Every way to shed heat that is open, and that a user's tables have not made harmful."""
        craft, table = self.craft, self.book.intercept.heat
        return Cooling(
            may_take_sunstance(craft.hull, aspect) and table.sunstance <= 0,
            (craft.rocket or not thrusting) and table.radiators[craft.radiators] <= 0,
        )

    def hazard(self, heat: int, cooling: Cooling, aspect: Aspect = "front") -> Hazard | None:
        radiators = self.craft.radiators if cooling.radiators else None
        return heat_hazard(self.book.intercept, heat, self.chart.scale.hours * 60, aspect, cooling.sunstance, radiators)

    def chance(self, heat: int, cooling: Cooling) -> Fraction:
        """Of Light damage or worse."""
        if (heat, cooling) not in self._chances:
            self._chances[heat, cooling] = light_or_worse(self.book.intercept, self.hazard(heat, cooling))
        return self._chances[heat, cooling]

    def leg(self, last: Leg | None, thrust: Vector, held: Facing | None = None) -> Leg:
        """The move after `last`, legal or not. A coasting ship faces the star, unless damage has `held` its facing."""
        at, vector = (last.square, last.vector) if last else (self.trip.start, self.trip.vector)
        vector = plus(vector, thrust)
        square = plus(at, vector)
        to_star = sunward(square) if square != STAR else "n"
        facing = octant(thrust) if thrust != ZERO else held or to_star
        landed = at == square == self.trip.destination and bool(last or self.trip.turn)
        heat = 0 if landed else self.chart.heat(square)
        cooling = self.cooling(thrust != ZERO, sun_aspect(facing, to_star)) if heat else Cooling(False, False)
        return Leg(
            turn=(last.turn if last else self.trip.turn) + 1,
            square=square,
            vector=vector,
            thrust=thrust,
            g=distance(thrust),
            facing=facing,
            heat=heat,
            sunstance=cooling.sunstance,
            radiators=cooling.radiators,
            chance=self.chance(heat, cooling),
            landed=landed,
        )

    def _why_not(self, legs: Sequence[Leg], leg: Leg) -> str | None:
        if legs and legs[-1].landed:
            return "the ship has already landed"
        if leg.square == STAR:
            return "no move may end on the star"
        if leg.g > (most := self.g(len(legs) + 1)):
            return f"{leg.square[0]},{leg.square[1]} needs {leg.g}G, and the ship has {most}G this turn"
        if self.fuel is not None and sum(earlier.g for earlier in legs) + leg.g > self.fuel:
            return f"the ship's {self.craft.reaction_mass} G-turns of reaction mass have run out"
        return None

    def choices(self, legs: Sequence[Leg]) -> list[Leg]:
        """Every legal move after these."""
        moves = (self.leg(legs[-1] if legs else None, thrust) for thrust in vectors_within(self.g(len(legs) + 1)))
        return [leg for leg in moves if self._why_not(legs, leg) is None]

    def plot(self, squares: Sequence[Square]) -> tuple[Leg, ...]:
        """The legs that end each turn on these squares. They need not reach the destination."""
        if len(squares) > MOST_TURNS:
            raise MalformedError(f"A route may have at most {MOST_TURNS} turns, not {len(squares)}.")
        legs: list[Leg] = []
        drift = plus(self.trip.start, self.trip.vector)
        for square in squares:
            leg = self.leg(legs[-1] if legs else None, minus(square, drift))
            if cause := self._why_not(legs, leg):
                raise IllegalError(f"Turn {leg.turn}: {cause}.")
            legs.append(leg)
            drift = plus(square, leg.vector)
        return tuple(legs)

    def route(self, squares: Sequence[Square]) -> Route:
        """A whole route, from the square of each turn's end."""
        legs = self.plot(squares)
        if not legs or not legs[-1].landed:
            x, y = self.trip.destination
            raise IllegalError(f"The route does not land: its last two turns must both end on {x},{y}.")
        return Route(
            turns=len(legs),
            days=self.days(len(legs)),
            risk=risk_of(legs),
            any_damage=1 - Fraction(prod(1 - leg.chance for leg in legs)),
            reaction_mass=self.burnt(legs),
            path=(self.trip.start, *squares),
            legs=legs,
        )

    def days(self, turns: int) -> float:
        return turns * self.chart.scale.hours / 24

    def burnt(self, legs: Sequence[Leg]) -> int | None:
        """G-turns of reaction mass. None without a rocket."""
        return sum(leg.g for leg in legs) * self.chart.scale.burn if self.craft.rocket else None


def check_end(square: Square) -> Square:
    if square == STAR:
        raise IllegalError("A trip can neither start nor end on the star, at 0,0.")
    return square


def risk_of(legs: Sequence[Leg]) -> Fraction:
    return sum((leg.chance for leg in legs), Fraction(0))


def light_or_worse(rules: Rules, hazard: Hazard | None) -> Fraction:
    return chance_of(hazard_odds(rules, hazard), lambda level: RANK[level] >= RANK["light"])
