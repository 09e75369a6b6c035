"""One jump, from planet to planet: the runs to and from the jump limits, and what may stand in its way."""

from collections.abc import Sequence

from msgspec.structs import replace

from driftline.campaign.party.fleet import crewed_ship, in_company, own_ship, thrust_of
from driftline.campaign.party.places import cell_of, jump_limit, starmap_of
from driftline.campaign.state.model import Jump, Party, Place, Run, Stage, Vessel
from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.intercept.rules.jump import why_no_jump
from driftline.intercept.rules.terms import DISABLED
from driftline.personal.calendar import DAY, MINUTE
from driftline.voyage.jump import fuel_for_jump
from driftline.voyage.jump_routes import LARGEST_TANK
from driftline.voyage.worlds import World


def pace_of(party: Party) -> float:
    """The G of the slowest ship."""
    return min(thrust_of(party, ship) for ship in in_company(party))


def runs(party: Party, planet: Place, inward: bool) -> list[Stage]:
    """Going out, nobody needs to stop."""
    if reason := why_no_thrust(party):
        raise IllegalError(reason)
    limit = jump_limit(party, planet, pace_of(party))
    if inward:
        return [Run(what=f"Run in to {planet.name}", seconds=whole_minutes(limit.hours_to_rest), to=planet)]
    to = replace(planet, out=True, moon="")
    return [Run(what=f"Run out to the jump limit of {planet.planet}", seconds=whole_minutes(limit.hours), to=to)]


def whole_minutes(hours: float) -> int:
    return max(1, round(hours * 60)) * MINUTE


def why_no_thrust(party: Party, ships: Sequence[Vessel] | None = None) -> str | None:
    company = in_company(party)
    stuck = next((ship for ship in (company if ships is None else ships) if not thrust_of(party, ship)), None)
    leave = ", or leave it behind" if company[1:] else ""
    return f"{stuck.name} cannot thrust. Repair or refuel it{leave}." if stuck else None


def parsecs_aboard(party: Party) -> int:
    """Of fuel, in the ship that has least, counting what is still being made ready."""
    return parsecs_in(party, min((_held(ship, True) for ship in in_company(party)), default=0))


def parsecs_in(party: Party, hydrogen: float) -> int:
    return int(min(LARGEST_TANK, (hydrogen + 1e-9) / max(1e-9, fuel_for_jump(party.rules.ships, 1))))


def _held(ship: Vessel, counting_batches: bool) -> float:
    state = ship.condition
    return state.stores.hydrogen + (state.batch.percent if state.batch and counting_batches else 0)


def worlds_within(party: Party, jump: int) -> list[tuple[World, int]]:
    """With their distances from the party, nearest first."""
    return starmap_of(party).around(cell_of(party, party.place), jump) if jump else []


def distance_to(party: Party, world: str) -> int | None:
    """None if its sector is not joined to the party's."""
    return starmap_of(party).distance(cell_of(party, party.place), party.worlds[world])


def plan_jump(party: Party, to: Place, given: int | None = None, at_once: bool = False) -> list[Stage]:
    """Out to the jump limit, the jump, and in from the other limit. A ship that cannot thrust stays at that one."""
    known, here = distance_to(party, to.world), party.place
    if (far := given if known is None else known) is None:
        there = party.worlds[to.world].label
        raise IllegalError(f"{there} is in another sector, so its distance is unknown. Give it in parsecs.")
    own_ship(party)
    if (here.world, here.planet) == (to.world, to.planet):
        raise IllegalError(f"The party is at {to.planet} already.")
    if reason := why_not_jump(party, far, counting_batches=True):
        raise IllegalError(reason)
    week = round(party.rules.ships.voyage.jump.days * DAY)
    return [
        *([] if at_once or here.clear else runs(party, here, inward=False)),
        Jump(what=f"Jump to {to.planet}", seconds=week, to=replace(to, out=True, moon=""), parsecs=far),
        *([] if why_no_thrust(party) else runs(party, to, inward=True)),
    ]


def why_not_jump(party: Party, far: int, counting_batches: bool = False, ships: Sequence[Vessel] = ()) -> str | None:
    need = fuel_for_jump(party.rules.ships, far)
    for ship in ships or in_company(party):
        state, rating = ship.condition, ship.card.design.jump
        held = _held(ship, counting_batches)
        if reason := why_no_jump(crewed_ship(party.rules, party, ship)):
            return reason
        if state.plant == 0 or state.damage.power in DISABLED:
            return f"{ship.name} cannot jump without power."
        if far > rating:
            return f"That is {counted(far, 'parsec')}, and {ship.name} has jump-{rating}."
        if held + 1e-9 < need:
            return f"{ship.name} has {held:g}% of hydrogen, and the jump needs {need:g}%."
    return None
