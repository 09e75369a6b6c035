"""A ship card in words, as the command line, the Ships page and the printed card all show it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, assert_never

from driftline.core.words import phrase
from driftline.core.working import ORIGINS, Origin, total_of
from driftline.intercept.rules.attack import force_in_words, missile_force, missile_g, weapon_name
from driftline.intercept.rules.design import (
    Card,
    Design,
    Weapon,
    beam_key,
    beam_of,
    control_range,
    full_load,
    hydrogen_tank,
)
from driftline.intercept.rules.helm import in_cycle
from driftline.intercept.rules.signatures import Glow, signatures
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import ROCKETS

SIGNATURES = {
    "visual_hull": "Visual, in sunlight",
    "visual_hull_shadow": "Visual, in shadow",
    "visual_thrust": "Visual, thrusting",
    "ir_hull": "IR, hull",
    "ir_power": "IR, power on",
    "ir_thrust": "IR, thrusting",
    "radar_hull": "Radar",
    "neutrino_power": "Neutrino, power on",
    "neutrino_thrust": "Neutrino, thrusting",
    "mass_hull_off": "Mass, no floor field",
    "mass_hull_on": "Mass, floor field on",
    "mass_thrust": "Mass, thrusting",
}
_ARMOUR = {
    "hull": "Hull",
    "crew": "Crew",
    "core": "Core",
    "surface_out": "Surface, popped out",
    "surface_in": "Surface, popped in",
    "power_on": "Power, on",
    "power_off": "Power, off",
    "thrust": "Thrust",
}
_STATIONS = ("pilot", "sensors", "mechanical", "electronic", "engineer")


class CardLine(NamedTuple):
    label: str
    value: str
    origin: Origin


class Panel(NamedTuple):
    title: str
    entries: tuple[CardLine, ...]


def title_of(name: str) -> str:
    """Our cards are named like files; a user's keep the name that they were given."""
    return phrase(name) if name.islower() else name


def signed(value: int) -> str:
    return f"{value:+d}" if value else "0"


def signatures_at(rules: Rules, design: Design, sun: int, g: float) -> dict[str, int | None]:
    """Each of the `SIGNATURES`, at this Sun factor and thrust. None is one that the design does not have."""
    floats = not g and design.drive.kind != "none" and design.drive.floater > 0
    lit = signatures(rules, design, Glow(sun, thrust=g, floating=floats))
    dark = signatures(rules, design, Glow(0, power=False))
    found = {f"{sensor}_{cause}": value for (sensor, cause), value in lit.items()}
    found |= {"visual_hull_shadow": dark["visual", "hull"], "mass_hull_off": dark["mass", "hull"]}
    if design.floor_field:
        found["mass_hull_on"] = found["mass_hull"]
    return {key: found.get(key) for key in SIGNATURES}


def panels(rules: Rules, card: Card) -> list[Panel]:
    design = card.design
    found = {
        "Weapons": (_weapon(rules, design, *like) for like in Counter(design.weapons).items()),
        "Ship": _ship(rules, design),
        "ARM": _armour(design),
        "Drive and fuel": _drive(rules, design),
        "Sensors and crew": _crew(card),
        "Signatures": _signatures(rules, design),
        "Sections": _sections(design),
    }
    return [Panel(title, entries) for title, listed in found.items() if (entries := tuple(listed))]


def _entry(design: Design, label: str, value: object, key: str) -> CardLine:
    return CardLine(label, str(value), design.origins.get(key, "house"))


def _least_sure(*origins: Origin) -> Origin:
    return max(origins, key=ORIGINS.index)


def _ship(rules: Rules, design: Design) -> Iterator[CardLine]:
    plant = design.plant
    yield _entry(design, "Size", design.size, "size")
    for label, key, shown in (("Tons", "tons", "{}"), ("Cargo", "cargo", "{} tons"), ("Price", "price", "MCr {}")):
        if (amount := getattr(design, key)) is not None:
            yield _entry(design, label, shown.format(f"{round(amount, 2):,.15g}"), key)
    yield _entry(design, "Hull", design.hull.replace("-", " "), "hull")
    if design.unmanned:
        yield _entry(design, "Unmanned", f"control range {control_range(rules, design)}", "control_range")
    if design.wings:
        yield _entry(design, "Wings", design.wings, "wings")
    yield _entry(design, "DAB", design.dab, "dab")
    yield _entry(design, "Pool dice", design.pool, "pool")
    yield _entry(design, "Plant", plant.kind, "plant.kind")
    if plant.underpowered:
        yield _entry(design, "Underpowered", "yes", "plant.underpowered")
    yield _entry(design, "Radiators", plant.radiators, "plant.radiators")
    for kind in design.stealth.__struct_fields__:
        if value := getattr(design.stealth, kind):
            yield _entry(design, f"Stealth, {kind}", value, f"stealth.{kind}")


def _drive(rules: Rules, design: Design) -> Iterator[CardLine]:
    drive, fuel = design.drive, design.fuel
    yield _entry(design, "Drive", drive.kind, "drive.kind")
    yield _entry(design, "Thrust", f"{drive.g:g}G", "drive.g")
    if drive.g % 1:
        cycle = ", ".join(str(in_cycle(drive.g, turn)) for turn in (1, 2, 3, 4))
        yield CardLine("G, turn by turn", cycle, _least_sure("inferred", design.origins.get("drive.g", "house")))
    if drive.kind in ROCKETS:
        yield _entry(design, "Reaction mass", f"{drive.reaction_mass} G-turns", "drive.reaction_mass")
    if drive.floater and drive.kind != "none":
        yield _entry(design, "Floater", f"{drive.floater:g}%", "drive.floater")
        yield _entry(design, "Lands on its", drive.lander, "drive.lander")
    yield _entry(design, "Jump", design.jump or "none", "jump")
    if design.jump:
        yield _entry(design, "Turns to prepare", design.jump_turns, "jump_turns")
    tanks = {"hydrogen": hydrogen_tank(rules, design), "water": fuel.water, "ammonia": fuel.ammonia}
    for kind, percent in (tanks | {"methane": fuel.methane}).items():
        if percent:
            yield _entry(design, f"{kind.title()} tank", f"{percent:g}%", f"fuel.{kind}")
    yield _entry(design, "Scoops", "yes" if fuel.scoops else "no", "fuel.scoops")
    for machine in ("cracker", "converter", "purifier"):
        if hours := getattr(fuel, machine):
            yield _entry(design, machine.title(), f"{hours:g} h for 1%", f"fuel.{machine}")


def _weapon(rules: Rules, design: Design, weapon: Weapon, count: int) -> CardLine:
    traits, aboard = weapon.traits, full_load(rules, weapon)
    match traits.use:
        case "beam":
            beam = beam_of(rules, weapon)
            figures = f"{force_in_words(None if traits.ignores_arm else beam.pen, beam.dam)}, range {beam.range}"
            figures += f", {traits.note}" if traits.note else ""
            figures += f", {signed(getattr(rules.attack, traits.to_hit))} to hit" if traits.to_hit else ""
            keys = [f"{beam_key(rules, weapon)}.{name}" for name in ("pen", "dam", "range")]
        case "missile" | "volley":
            (pen, dam), g = missile_force(rules, weapon), missile_g(rules, weapon, cold=False)
            flight = f"{g}G" if traits.direct else f"{g}G for {rules.missiles[weapon.kind].endurance} turns"
            figures = f"{force_in_words(pen, total_of(dam))}, {flight}, {aboard} aboard"
            if weapon.nuclear:
                figures += f"; burst {signed(rules.nuclear.burst)}, {signed(rules.nuclear.burst_to_hit)} to hit"
            keys = [f"missiles.{'' if weapon.warhead else weapon.kind}.{name}" for name in ("pen", "dam", "g")]
            keys += ["nuclear.direct", "nuclear.g", "nuclear.burst"] * weapon.nuclear + ["homing.g"] * weapon.homing
        case "screen" if traits.rounds:
            figures, keys = f"{aboard} {traits.rounds}", [f"defence.{traits.rounds}"]
        case "screen":
            assert traits.defence is not None
            figures = f"against {traits.defence.against}, at {getattr(rules.defence, traits.defence.target)}"
            keys = [f"defence.{traits.defence.target}"]
        case _:
            assert_never(traits.use)
    origin = _least_sure(design.origins.get("weapons", "house"), *map(rules.origin, keys))
    return CardLine(f"{weapon.mount.title()}: {f'{count} × ' * (count > 1)}{weapon_name(weapon)}", figures, origin)


def _armour(design: Design) -> Iterator[CardLine]:
    if design.sections is None:
        return (_entry(design, label, getattr(design.arm, key), f"arm.{key}") for key, label in _ARMOUR.items())
    thirds = zip(("Front", "Central and core", "Rear"), design.sections.arm, strict=True)
    return (_entry(design, third, arm, "sections.arm") for third, arm in thirds)


def _crew(card: Card) -> Iterator[CardLine]:
    design, crew = card.design, card.crew
    for instrument in design.sensors.__struct_fields__:
        if (sensitivity := getattr(design.sensors, instrument)) is not None:
            yield _entry(design, instrument.title(), signed(sensitivity), f"sensors.{instrument}")
    own = [(f"Skill, {station}", getattr(crew, station), station) for station in _STATIONS]
    own += [(f"Skill, {mount} gunner", skill, f"gunners.{mount}") for mount, skill in crew.gunners.items()]
    rows = [
        ("Crew skill", crew.skill, "skill"),
        *own,
        ("Ship tactics", crew.tactics or None, "tactics"),
        ("Stations", crew.stations, "stations"),
        ("Sensors and guns", "one crew" if crew.dual_role else None, "dual_role"),
        ("Repair crews", card.repair_crews, "repair_crews"),
    ]
    for label, value, key in rows:
        if value is not None:
            yield CardLine(label, str(value), crew.origins.get(key, "house"))


def _signatures(rules: Rules, design: Design) -> Iterator[CardLine]:
    """In the habitable orbit, at full thrust."""
    hull = _least_sure(design.origins.get("size", "house"), rules.origin("signatures.hull"))
    power = _least_sure(hull, design.origins.get("plant.signature", "house"))
    for key, value in signatures_at(rules, design, rules.signatures.habitable_sun, design.drive.g).items():
        if value is not None:
            yield CardLine(SIGNATURES[key], signed(value), power if key.endswith("power") else hull)


def _sections(design: Design) -> Iterator[CardLine]:
    for third in ("front", "central", "rear", "core") if design.sections else ():
        uses = (use.title() if use != "none" else "–" for use in getattr(design.sections, third))
        yield _entry(design, third.title(), ", ".join(uses), f"sections.{third}")
