"""Taking on fuel: from the ground, from the ship's own tanks, and from a docked ship. All is in percent of hull."""

from collections.abc import Iterable
from math import ceil, inf
from typing import NamedTuple

from msgspec.structs import replace

from driftline.intercept.rules.design import Design, hydrogen_tank, tons_of
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.ship import Course, Ship, Stores
from driftline.intercept.rules.space import Body, Debris, Space, debris_by_square, ground_under
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import FEEDS, Feed, Store


class Work(NamedTuple):
    """One turn of a ship's pumps and converters."""

    stores: Stores
    source: Body | Debris | None
    loaded: float
    made: float


def machine_for(store: Store) -> str:
    return {"hydrogen": "purifier", "water": "water cracker"}.get(store, "ammonia and methane converter")


def rating_for(design: Design, store: Store) -> float | None:
    """Of the machine that works on a store. None if the ship lacks it."""
    fuel = design.fuel
    return {"hydrogen": fuel.purifier, "water": fuel.cracker}.get(store, fuel.converter)


def tank_of(rules: Rules, design: Design, store: Store) -> float:
    return hydrogen_tank(rules, design) if store == "hydrogen" else float(getattr(design.fuel, store))


def room_for(rules: Rules, ship: Ship, store: Store) -> float:
    return max(0, tank_of(rules, ship.design, store) - float(getattr(ship.stores, store)))


def with_more(stores: Stores, store: Store, percent: float) -> Stores:
    """A sum of thirds must come to the whole, or a jump would wait a turn for a millionth."""
    total = getattr(stores, store) + percent
    return replace(stores, **{store: round(total, 2) + 0.0 if abs(total - round(total, 2)) < 1e-7 else total})


def source_under(space: Space, course: Course) -> Body | Debris | None:
    """The body that a ship has landed on, or the debris that it is at rest in, if that offers anything."""
    resting = space.debris and course.vector == ZERO
    place = ground_under(space, course) or (debris_by_square(space).get(course.at) if resting else None)
    return place if place and place.offers else None


def hydrogen_a_turn(rules: Rules, space: Space, design: Design, feed: Store) -> float:
    rating = rating_for(design, feed)
    return _hours(rules, space) / rating if rating else 0


def _hours(rules: Rules, space: Space) -> float:
    return rules.scales[space.scale].minutes / 60


def fuel_work(rules: Rules, space: Space, ship: Ship) -> Work | None:
    """What this End step does, if anything. The machines run side by side, and draw on the ground before the tanks."""
    stores, source = ship.stores, source_under(space, ship.course)
    if not (source or stores.water or stores.ammonia or stores.methane) or not (ship.powered and ship.crewed):
        return None
    offered = source.offers if source else None
    room, loaded, made = room_for(rules, ship, "hydrogen"), 0.0, 0.0
    # The share of each machine's turn that is still free.
    free = {machine_for(feed): 1.0 for feed in FEEDS}
    for feed in sorted(FEEDS, key=lambda feed: feed != offered):
        rate, yields = hydrogen_a_turn(rules, space, ship.design, feed), getattr(rules.fuel, feed)
        make = min(room - made, rate * free[machine_for(feed)], inf if feed == offered else _held(rules, stores, feed))
        if make > 0:
            free[machine_for(feed)] -= make / rate
            made += make
            stores = with_more(stores, feed, 0 if feed == offered else -make / yields)
    if offered:
        pumped = tank_of(rules, ship.design, offered) * _hours(rules, space) / rules.fuel.fill_hours
        stores = with_more(stores, offered, loaded := min(pumped, room_for(rules, ship, offered)))
    return Work(with_more(stores, "hydrogen", made), source, loaded, made) if loaded or made else None


def _held(rules: Rules, stores: Stores, feed: Feed) -> float:
    return float(getattr(stores, feed) * getattr(rules.fuel, feed))


def hydrogen_in_hand(rules: Rules, ship: Ship) -> float:
    """What it will have once its converters have worked through its tanks."""
    held = sum(_held(rules, ship.stores, feed) for feed in FEEDS if rating_for(ship.design, feed))
    return ship.stores.hydrogen + min(held, room_for(rules, ship, "hydrogen"))


def turns_to_make(rules: Rules, space: Space, ship: Ship, feed: Store, percent: float) -> float:
    """Turns of converting until it holds this much hydrogen. Infinite without the machine."""
    rate = hydrogen_a_turn(rules, space, ship.design, feed)
    return max(0, ceil((percent - ship.stores.hydrogen) / rate - 1e-7)) if rate else inf


def handed_over(rules: Rules, giver: Ship, taker: Ship) -> tuple[float, float]:
    """The hydrogen that passes in one turn, in percent of the giver's hull and of the taker's."""
    ratio = tons_of(giver.design) / tons_of(taker.design)
    given = min(rules.places.hand_over, giver.stores.hydrogen, room_for(rules, taker, "hydrogen") / ratio)
    return given, given * ratio


def why_not_from(design: Design, place: Body | Debris) -> str | None:
    """What keeps a ship from making hydrogen here, in words that follow its name."""
    if isinstance(place, Body) and place.giant:
        if not design.fuel.scoops:
            return "has no scoops"
        if place.offers and not getattr(design.fuel, place.offers):
            return f"has no {place.offers} tank"
    elif not place.offers:
        return f"finds no fuel on {place.name}"
    return f"has no {machine_for(place.offers)}" if place.offers and not rating_for(design, place.offers) else None


def sources_for(space: Space, design: Design) -> list[Body | Debris]:
    places: tuple[Body | Debris, ...] = (*space.bodies, *space.debris)
    return [place for place in places if why_not_from(design, place) is None]


def why_no_fuel(rules: Rules, space: Space, ship: Ship, percent: float, friends: Iterable[Ship] = ()) -> str | None:
    """Why the ship can never hold this much hydrogen in this battle. Its `friends` could hand theirs over."""
    if hydrogen_in_hand(rules, ship) >= percent:
        return None
    if (tank := hydrogen_tank(rules, ship.design)) < percent:
        return f"{ship.name}'s hydrogen tank holds only {tank:g}%."
    others = [it for it in friends if it.id != ship.id and hydrogen_tank(rules, it.design)]
    tons = sum(hydrogen_in_hand(rules, it) * tons_of(it.design) for it in others)
    spare = hydrogen_in_hand(rules, ship) + tons / tons_of(ship.design) >= percent
    if spare or space.fuel_for_sale or any(sources_for(space, it.design) for it in (ship, *others)):
        return None
    return f"{ship.name} has too little hydrogen, and can get no more."
