"""The ways in which a ship can refuel in the wilderness, compared in hours, mass and risk."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Dice, Roller
from driftline.core.errors import IllegalError
from driftline.core.working import Working
from driftline.intercept.rules.aerobrake import Aerobrake, aerobrake_hazard, skimmed_in_pass
from driftline.intercept.rules.design import Card, Fuel, hydrogen_tank
from driftline.intercept.rules.fuel import machine_for, rating_for
from driftline.intercept.rules.helm import pilot_task, rated_g, steerable
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tasks import attempt, degree_of, pool_left, task_odds
from driftline.intercept.rules.terms import DISABLED, Store
from driftline.voyage.fuel import UNPURIFIED, conversion
from driftline.voyage.routes import light_or_worse
from driftline.voyage.ships import new_ship, suffer
from driftline.voyage.tables import Rulebook

Method = Literal["skimming", "gentle-skimming", "hovering", "water", "ammonia", "methane", "skimming-ammonia"]

# Percent of hull volume. A smaller one would take passes beyond counting.
_SMALLEST_TANK = 0.001


class Passes(Struct, frozen=True):
    count: int
    speed: int
    brake: int


class Way(Struct, frozen=True, kw_only=True):
    """One way to refuel. `why_not` says what the ship lacks for it, and then it has no figures.

    `hours` are spent at the source. By `ready_hours` all is converted and purified, with the machines running side by
    side. `mass` is what the ship leaves with, as in `fuel`. `risk` sums each pass's chance of Light damage or worse.
    """

    method: Method
    why_not: str | None = None
    hours: float | None = None
    ready_hours: float | None = None
    feed_percent: float | None = None
    mass: float | None = None
    risk: Fraction | None = None
    passes: Passes | None = None


class Refuelling(Struct, frozen=True, kw_only=True):
    need_percent: float
    purified: bool
    ways: tuple[Way, ...]
    warnings: tuple[str, ...]


class Refuelled(Struct, frozen=True):
    ship: Ship
    hours: float
    workings: tuple[Working, ...]


def dry_ship(book: Rulebook, card: Card, fuel: Fuel) -> Ship:
    """A ship of this card, with these tanks and machines, and no hydrogen."""
    ship = new_ship(book.intercept, replace(card, design=replace(card.design, fuel=fuel)))
    return replace(ship, stores=replace(ship.stores, hydrogen=0))


def room_in_tank(book: Rulebook, ship: Ship) -> float:
    return max(hydrogen_tank(book.intercept, ship.design) - ship.stores.hydrogen, 0)


def refuelling(book: Rulebook, ship: Ship, need: float | None = None) -> Refuelling:
    """Every way to take on `need` percent of liquid hydrogen, or to fill the tank."""
    room = room_in_tank(book, ship)
    if not room:
        state = "a full" if ship.stores.hydrogen else "no"
        raise IllegalError(f"{ship.name} has {state} hydrogen tank.")
    need = room if need is None else need
    if not 0 < need <= room + 1e-9:
        raise IllegalError(f"{ship.name} has room for {room:g}% of hydrogen, and cannot take on {need:g}%.")
    ways = (
        *_skimming(book, ship, need),
        _hovering(book, ship, need),
        *(_loading(book, ship, store, need) for store in ("water", "ammonia", "methane")),
        _skimming_ammonia(book, ship, need),
    )
    purified = ship.design.fuel.purifier is not None
    return Refuelling(need_percent=need, purified=purified, ways=ways, warnings=() if purified else (UNPURIFIED,))


def refuel(book: Rulebook, ship: Ship, need: float, way: Way, dice: Dice) -> Refuelled:
    """Carry out a way. Each pass rolls the Pilot task, then any location and damage; a ship that can no longer be
    flown stops with what it has."""
    if way.ready_hours is None:
        raise IllegalError(way.why_not)
    rules, workings, share = book.intercept, list[Working](), 1.0
    passes = way.passes or Passes(0, 0, 0)
    for number in range(1, passes.count + 1):
        roll = Roller(dice, "skimming", ship.id, number)
        workings.append(attempt(rules, pilot_task(rules, ship), pool_left(ship), roll))
        run = Aerobrake(passes.speed, passes.brake)
        if hazard := aerobrake_hazard(rules, "normal", ship.design.hull, run, degree_of(workings[-1])):
            ship, hurt = suffer(rules, ship, hazard, roll)
            workings += hurt.workings
        if not rated_g(rules, ship):
            share = number / passes.count
            break
    stores = replace(ship.stores, hydrogen=min(ship.stores.hydrogen + need * share, 100))
    return Refuelled(replace(ship, stores=stores), way.ready_hours * share, tuple(workings))


def _way(book: Rulebook, ship: Ship, method: Method, store: Store, need: float, gathering: float) -> Way:
    """What does not fit in the store's own tank must be converted before the ship leaves."""
    fuel, hydrogen = ship.design.fuel, store == "hydrogen"
    made = conversion(book.voyage, store, need, 0 if hydrogen else rating_for(ship.design, store) or 0)
    carried = 0 if hydrogen else min(getattr(fuel, store) / made.feed_percent, 1)
    hours = max(gathering, made.hours * (1 - carried))
    return Way(
        method=method,
        hours=hours,
        ready_hours=max(hours, made.hours, conversion(book.voyage, "hydrogen", need, fuel.purifier or 0).hours),
        feed_percent=made.feed_percent,
        mass=made.feed_mass * carried + made.make_mass * (1 - carried),
        risk=Fraction(0),
    )


def _loading(book: Rulebook, ship: Ship, store: Literal["water", "ammonia", "methane"], need: float) -> Way:
    rating = rating_for(ship.design, store)
    if rating is None:
        return Way(method=store, why_not=f"It has no {machine_for(store)}.")
    fill = book.voyage.refuelling.fill_hours if getattr(ship.design.fuel, store) else 0
    return _way(book, ship, store, store, need, min(fill, conversion(book.voyage, store, need, rating).hours))


def _why_no_skimming(book: Rulebook, ship: Ship) -> str | None:
    if not ship.design.fuel.scoops:
        return "It has no scoops."
    if not steerable(ship) or not rated_g(book.intercept, ship):
        return "It has no thrust to climb out again."
    return None


def _hovering(book: Rulebook, ship: Ship, need: float) -> Way:
    rules = book.intercept
    floats = ship.design.drive.floater == 100 and ship.damage.power not in DISABLED
    why_not = _why_no_skimming(book, ship)
    if not why_not and not (floats or rated_g(rules, ship) >= 1):
        why_not = "It needs a full floater or 1G to hold still."
    if why_not or not rules.skimming["normal"].hovering:
        return Way(method="hovering", why_not=why_not or "By these tables it gathers nothing.")
    turns = _times(need, rules.skimming["normal"].hovering)
    return _way(book, ship, "hovering", "hydrogen", need, turns * rules.scales["normal"].minutes / 60)


def _skimming(book: Rulebook, ship: Ship, need: float) -> list[Way]:
    """The quickest way, and the safest where that is another."""
    why_not = _why_no_skimming(book, ship)
    ways = [] if why_not else list(_by_passes(book, ship, "skimming", "hydrogen", need))
    if not ways:
        return [Way(method="skimming", why_not=why_not or "By these tables it gathers nothing.")]
    quickest, safest = min(ways, key=_quick), min(ways, key=_safe)
    return [quickest] if quickest.risk == safest.risk else [quickest, replace(safest, method="gentle-skimming")]


def _skimming_ammonia(book: Rulebook, ship: Ship, need: float) -> Way:
    fuel, why_not = ship.design.fuel, _why_no_skimming(book, ship)
    if not (fuel.converter and fuel.ammonia >= _SMALLEST_TANK):
        why_not = "It needs an ammonia tank and a converter."
    ways = [] if why_not else _by_passes(book, ship, "skimming-ammonia", "ammonia", need)
    closed = Way(method="skimming-ammonia", why_not=why_not or "By these tables it gathers nothing.")
    return min(ways, key=_safe, default=closed)


def _quick(way: Way) -> tuple[object, ...]:
    return way.hours, way.risk


def _safe(way: Way) -> tuple[object, ...]:
    return way.risk, way.hours


def _by_passes(book: Rulebook, ship: Ship, method: Method, store: Store, need: float) -> Iterator[Way]:
    """A way for each speed and brake. The pilot rolls, with the whole pool."""
    rules, table = book.intercept, book.voyage.refuelling
    pilot = task_odds(rules, pilot_task(rules, ship), pool_left(ship))
    feed = conversion(book.voyage, store, need, 0).feed_percent
    room = need if store == "hydrogen" else getattr(ship.design.fuel, store)
    for run in (Aerobrake(speed, brake) for speed in range(1, table.fastest_pass + 1) for brake in range(1, speed + 1)):
        if gathered := min(skimmed_in_pass(rules, "normal", run), room):
            count = _times(feed, gathered)
            between = _times(run.brake, rated_g(rules, ship)) + table.turns_to_come_round
            hours = (count + (count - 1) * between) * rules.scales["normal"].minutes / 60
            chance = sum(
                odds * light_or_worse(rules, aerobrake_hazard(rules, "normal", ship.design.hull, run, result))
                for result, odds in pilot.items()
            )
            way = _way(book, ship, method, store, need, hours)
            yield replace(way, risk=count * chance, passes=Passes(count, run.speed, run.brake))


def _times(whole: float, part: float) -> int:
    """How many parts make up the whole. The small term keeps rounding from adding one."""
    return max(ceil(whole / part - 1e-9), 1)
