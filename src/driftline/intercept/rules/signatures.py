"""How loud a ship or volley is to each sensor."""

from functools import lru_cache

from msgspec import Struct

from driftline.intercept.rules.design import Armour, Design, Drive
from driftline.intercept.rules.ship import Ship, Volley
from driftline.intercept.rules.space import Space, heat_of, sunlit
from driftline.intercept.rules.tables import Rules, rung
from driftline.intercept.rules.terms import ROCKETS, SLEEK, Sensor

_NO_ARMOUR = Armour(hull=0, crew=0, core=0, surface_out=0, surface_in=0, power_on=0, power_off=0, thrust=0)
_NUCLEAR = ("fission", "fusion")


class Glow(Struct, frozen=True, gc=False):
    """What a ship is doing, as far as sensors care. `sun` is 0 in shadow; `thrust` is the G used."""

    sun: int
    power: bool = True
    thrust: float = 0
    floating: bool = False


def signatures(rules: Rules, design: Design, glow: Glow) -> dict[tuple[Sensor, str], int]:
    """Every signature that applies, by sensor and by its cause: hull, power or thrust."""
    table, size, stealth, drive = rules.signatures, design.size, design.stealth, design.drive.kind
    floor_field = design.floor_field and glow.power
    found: dict[tuple[Sensor, str], int] = {
        ("visual", "hull"): size + table.hull + glow.sun - stealth.hull,
        ("ir", "hull"): size + table.hull + heat_of(rules, glow.sun) - stealth.hull,
        ("radar", "hull"): size - stealth.hull + (0 if design.hull in SLEEK else table.unstreamlined),
        ("mass", "hull"): size - stealth.mass + (0 if floor_field else table.no_floor_field),
    }
    if glow.power:
        found["ir", "power"] = size + design.plant.signature - stealth.hull
        if design.plant.kind in _NUCLEAR:
            found["neutrino", "power"] = size + design.plant.signature - stealth.neutrino
    if glow.floating:
        found["mass", "thrust"] = size + table.gravitic_thrust
    if glow.thrust:
        acceleration = table.acceleration[rung(table.acceleration, glow.thrust)]
        if drive in ROCKETS:
            found["visual", "thrust"] = found["ir", "thrust"] = size + table.rockets[drive] + acceleration
            if drive in _NUCLEAR:
                found["neutrino", "thrust"] = found["ir", "thrust"]
        else:
            found["mass", "thrust"] = size + table.gravitic_thrust + (acceleration if drive == "impulse" else 0)
    return found


@lru_cache(maxsize=256)
def signature(rules: Rules, design: Design, glow: Glow, sensor: Sensor) -> int | None:
    """The highest that applies, or None where this sensor has nothing to find."""
    return max([value for (kind, _), value in signatures(rules, design, glow).items() if kind == sensor], default=None)


def signature_of(rules: Rules, space: Space, thing: Ship | Volley, sensor: Sensor) -> int | None:
    sun = space.sun if sunlit(space, thing.course) else 0
    if isinstance(thing, Ship):
        glow = Glow(sun, thing.stance.power, thing.leg.g, thing.leg.floating)
        return signature(rules, thing.design, glow, sensor)
    size = rules.missiles[thing.missile].size
    missile = Design(
        name=thing.missile, size=size, hull="streamlined", dab=0, drive=Drive(kind="fission"), arm=_NO_ARMOUR
    )
    return signature(rules, missile, Glow(sun, False, thing.thrust), sensor)
