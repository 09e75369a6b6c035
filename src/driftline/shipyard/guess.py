"""A specification from a card, so that any ship can start a design."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import asdict, replace

from driftline.core.errors import MalformedError
from driftline.intercept.calculators.card import title_of
from driftline.intercept.rules.design import Card, Design, Sensors, Stealth, Weapon, beam_of, tons_of
from driftline.intercept.rules.terms import ROCKETS, SLEEK, Mount
from driftline.shipyard.assessment import assess
from driftline.shipyard.card import dab_of
from driftline.shipyard.specification import LEAST_TONS, MOST_TONS, WEAPONS_IN_A_TURRET, Specification, Turret
from driftline.shipyard.tables import Engine, SensorGrade, Yard, YardTables
from driftline.shipyard.weapons import Fitted, read_weapon

_USUAL_TL, _MOST_ARMOUR, _BEST_COMPUTER = 12, 15, 7
_NO_SENSOR = -12


def specification_from(yard: Yard, card: Card) -> Specification:
    """The nearest that the yard can say. A card was held to no budget, so this may not fit."""
    tables, design = yard.tables, card.design
    drive, fuel, tons = design.laden or design.drive, design.fuel, design.tons or float(f"{tons_of(design):.0e}")
    engine: Engine = drive.kind if drive.kind in tables.drives else "fusion" if drive.kind in ROCKETS else "grav"
    spec = Specification(
        name=title_of(design.name),
        summary=design.summary,
        tons=max(LEAST_TONS, min(MOST_TONS, round(tons))),
        civilian=design.civilian,
        hull=design.hull,
        armour=max(0, min(_MOST_ARMOUR, 2 * (design.arm.hull - tables.card.hull_arm))),
        reinforced=design.dab > dab_of(tables, tons),
        stealth=design.stealth != Stealth(),
        wings=design.wings,
        drive=engine,
        g=drive.g,
        reaction_mass=drive.reaction_mass,
        floater=drive.kind in ROCKETS and drive.floater > 0,
        lander=drive.lander,
        jump=design.jump,
        plant="fission" if design.plant.kind == "fission" else "fusion",
        underpowered=design.plant.underpowered,
        computer=max(1, design.jump, min(_BEST_COMPUTER, 2 * design.pool - 1)),
        sensors=_grade(tables, design.sensors),
        **asdict(fuel) | {"scoops": fuel.scoops and design.hull not in (*SLEEK, "open-frame")},
        staterooms=design.berths.staterooms if design.berths else 0,
        low_berths=design.berths.low if design.berths else 0,
        hangar=min(MOST_TONS, design.hangar),
        unmanned=design.unmanned,
        turrets=tuple(_turrets(yard, design)),
    )
    found = assess(yard, spec)
    skill = None if found.card.crew.skill == card.crew.skill else card.crew.skill
    return replace(spec, tl=max(_USUAL_TL, spec.armour, *(part.tl for part in found.parts)), skill=skill)


def _grade(tables: YardTables, sensors: Sensors) -> SensorGrade:
    def apart(grade: SensorGrade) -> int:
        ours, theirs = (
            [_NO_SENSOR if value is None else value for value in asdict(each).values()]
            for each in (tables.sensors[grade].gives, sensors)
        )
        return sum(abs(a - b) for a, b in zip(ours, theirs, strict=True))

    return min(tables.sensors, key=apart)


def _turrets(yard: Yard, design: Design) -> Iterator[Turret]:
    """Each mount's weapons, three to a turret."""
    mounts: dict[Mount, list[Weapon]] = {}
    for weapon in design.weapons:
        mounts.setdefault(weapon.mount, []).append(weapon)
    turrets: Counter[Turret] = Counter()
    for mount, weapons in mounts.items():
        for start in range(0, len(weapons), WEAPONS_IN_A_TURRET):
            held = weapons[start : start + WEAPONS_IN_A_TURRET]
            rounds = {weapon.traits.rounds: weapon.magazine for weapon in held if weapon.magazine is not None}
            words = tuple(_fitted(yard, weapon).word for weapon in held)
            magazine, canisters = rounds.get("missiles"), rounds.get("canisters")
            turrets[Turret(mount=mount, weapons=words, magazine=magazine, canisters=canisters)] += 1
    return (replace(turret, count=count) for turret, count in turrets.items())


def _fitted(yard: Yard, weapon: Weapon) -> Fitted:
    if not weapon.traits.ratings:
        return Fitted(weapon.kind, nuclear=weapon.nuclear, homing=weapon.homing)
    dam = beam_of(yard.rules, weapon).dam
    if (table := yard.tables.beams.get(weapon.kind)) is None:
        guns = [rating for rating in yard.tables.guns if rating in yard.rules.guns]
        return Fitted(weapon.kind, rating=min(guns, key=lambda rating: abs(yard.rules.guns[rating].dam - dam)))
    with suppress(MalformedError):
        if mw := read_weapon(yard, weapon.rating or "").mw:
            return Fitted(weapon.kind, max(table.least_mw, mw))
    # A beam with a name of its own gets the power that gives its DAM, to one figure.
    mw = math.pow(10, min(6, (dam - table.strength) / 3))
    return Fitted(weapon.kind, max(table.least_mw, float(f"{mw:.0e}")))
