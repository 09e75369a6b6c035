"""From a GURPS design to the author's 2011 values, and from those to a card. Every step is recorded."""

import math
from fractions import Fraction
from typing import NamedTuple, assert_never

from msgspec.structs import asdict, replace

from driftline.core.errors import quote
from driftline.core.working import Origin
from driftline.formats.gurps.ship import Armament, Engine, Ship, damage_of
from driftline.formats.gurps.tables import Tables, exactly, ladder_rung
from driftline.intercept.calculators.card import SIGNATURES, signatures_at
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.design import (
    Armour,
    Card,
    Crew,
    Design,
    Drive,
    Plant,
    Sections,
    Sensors,
    Stealth,
    Warhead,
    Weapon,
)
from driftline.intercept.rules.helm import in_cycle
from driftline.intercept.rules.tables import BeamRow, Rules, rung
from driftline.intercept.rules.terms import MOST_G, ROCKETS, BeamKind, DriveKind
from driftline.shipyard.ledger import figure

_LONGEST_RANGE = 999
_SCIENCE, _TACTICAL = ("science", "scientific", "multipurpose"), ("tactical", "multipurpose")


class Step(NamedTuple):
    """`value` is the author's, and `card` what the card has where that differs. None is something that is absent."""

    name: str
    working: str
    value: int | None
    card: int | None
    origin: Origin


class Conversion(NamedTuple):
    """`facts` are the 2011 values, for programs."""

    card: Card
    facts: dict[str, object]
    steps: list[Step]
    warnings: list[str]


def convert_ship(rules: Rules, tables: Tables, ship: Ship, name: str, sun: int | None = None) -> Conversion:
    """`name` serves if the design has none. `sun` is the Sun factor that the signatures are shown for."""
    return _Converter(rules, tables, ship).run(
        ship.name or name, rules.signatures.habitable_sun if sun is None else sun
    )


def _plain(number: float | Fraction) -> str:
    return "∞" if number == math.inf else figure(float(number))


def _drive_kind(engine: Engine) -> DriveKind:
    return "impulse" if engine == "reactionless" else "grav" if engine == "contragravity" else engine


class _Converter:
    def __init__(self, rules: Rules, tables: Tables, ship: Ship) -> None:
        self.rules, self.tables, self.ship = rules, tables, ship
        self.steps: list[Step] = []
        self.warnings: list[str] = []
        self.points = int(ship.reactor != "none") if ship.power_points is None else ship.power_points

    def run(self, name: str, sun: int) -> Conversion:
        ship, shift = self.ship, self.tables.card.shift
        arms, dab = self._armour(), self._laddered("DAB", f"dHP {_plain(ship.dhp)}", ship.dhp, "dab")
        weapons, sensors = [self._weapon(given) for given in ship.weapon], self._sensors()
        front, central, rear = (arm + shift for arm in (arms * 3)[:3])
        design = Design(
            name=name,
            summary=f"A TL{ship.tl} GURPS Spaceships design, converted.",
            size=ship.sm,
            hull="streamlined" if ship.streamlined else "normal",
            pool=self.tables.card.pool,
            dab=dab + shift,
            floor_field=ship.artificial_gravity,
            converted=True,
            drive=self._drive(),
            plant=self._plant(),
            sensors=Sensors(**{key: self._on_card(key, value) for key, value in sensors.items()}),
            stealth=Stealth(**{kind: self._stealth(kind) for kind in Stealth.__struct_fields__}),
            # Without sections, each third of the hull covers the two locations that face its way.
            arm=Armour(
                hull=front,
                crew=front,
                core=central,
                surface_out=central,
                surface_in=central,
                power_on=rear,
                power_off=rear,
                thrust=rear,
            ),
            weapons=tuple(
                weapon for (weapon, _), given in zip(weapons, ship.weapon, strict=True) for _ in range(given.count)
            ),
            sections=Sections(**asdict(ship.sections), arm=(front, central, rear)) if ship.sections else None,
        )
        facts = {
            "name": name,
            "size": ship.sm,
            "arm": arms if len(arms) > 1 else arms[0],
            "dab": dab,
            "weapons": [values for _, values in weapons],
            "sensors": {"visual_ir" if key == "optical" else key: value for key, value in sensors.items()},
            "signatures": self._signatures(design, sun),
        }
        return Conversion(Card(design, Crew(skill=self.tables.card.skill)), facts, self.steps, self.warnings)

    def _step(self, name: str, working: str, value: int | None, key: str, card: int | None = None) -> None:
        self.steps.append(Step(name, working, value, card, self.tables.origins.get(key, "house")))

    def _laddered(self, name: str, given: str, points: float | Fraction, key: str) -> int:
        (number, height), offset = ladder_rung(self.tables, points), int(getattr(self.tables, key))
        working = f"{given} reaches {_plain(height)}, rung {number}; {offset:+d}"
        self._step(name, working, number + offset, key, number + offset + self.tables.card.shift)
        return number + offset

    def _armour(self) -> list[int]:
        ddr, arms = self.ship.ddr, []
        thirds = ("ARM, front", "ARM, central", "ARM, rear")
        for name, points in zip(thirds, ddr, strict=True) if isinstance(ddr, tuple) else [("ARM", ddr)]:
            if points < 1:
                self._step(name, f"dDR {_plain(points)} is no armour", 0, "", self.tables.card.shift)
            arms.append(0 if points < 1 else self._laddered(name, f"dDR {_plain(points)}", points, "arm"))
        return arms

    def _weapon(self, given: Armament) -> tuple[Weapon, dict[str, object]]:
        """As the card has it, and as the author's values give it."""
        (pen, dam), shift = self._punch(given), self.tables.card.shift
        facts: dict[str, object] = {"name": given.title, "dam": dam, "pen": pen}
        match given.kind:
            case "beam" | "gun":
                values = BeamRow(pen + shift, dam + shift, self._range(given))
                kind: BeamKind = "laser" if given.kind == "beam" else "gun"
                weapon = Weapon(mount=given.mount, kind=kind, rating=given.title, values=values)
                return weapon, facts | {"effective_squares": values.range}
            case "missile":
                weapon = self._launcher(given, Warhead(pen + shift, dam + shift))
                return weapon, facts | {"effective_squares": None, "class": weapon.kind}
            case _:
                assert_never(given.kind)

    def _punch(self, given: Armament) -> tuple[int, int]:
        """PEN and DAM."""
        tables, (average, divisor) = self.tables, damage_of(given)
        dice = f"{given.damage} averages {_plain(average)}, which" if isinstance(given.damage, str) else _plain(average)
        dam = self._laddered(f"{given.title}: DAM", dice, average, "dam")
        bonus = sum(divisor >= least for least in tables.divisors)
        working = f"DAM {dam}; {bonus:+d} for an armour divisor of {_plain(divisor)}"
        self._step(f"{given.title}: PEN", working, dam + bonus, "dam", dam + bonus + tables.card.shift)
        return dam + bonus, dam

    def _range(self, given: Armament) -> int:
        miles = given.half_damage_miles or 0
        km = exactly(miles) * exactly(self.tables.km_per_mile)
        squares = min(km // self.rules.scales["normal"].km, _LONGEST_RANGE)
        working = f"1/2D of {_plain(miles)} miles counts as {_plain(km)} km"
        self._step(f"{given.title}: range", working, squares, "km_per_mile")
        return squares

    def _launcher(self, given: Armament, warhead: Warhead) -> Weapon:
        classes = self.rules.missiles
        kind = min(classes, key=lambda kind: (abs(classes[kind].dam - warhead.dam), classes[kind].dam))
        working = f"DAM {warhead.dam} is nearest to the {classes[kind].dam} of a {TRAITS[kind].name}, and flies as one"
        self._step(f"{given.title}: G", working, classes[kind].g, "")
        if given.half_damage_miles is not None:
            self.warnings.append(f"The 1/2D of {quote(given.title)} is not used: a missile has the reach of its class.")
        return Weapon(mount=given.mount, kind=kind, rating=given.title, warhead=warhead, magazine=given.shots)

    def _sensors(self) -> dict[str, int | None]:
        table, level, array = self.tables.sensors, self.ship.sensor_level, self.ship.array
        found = {
            "optical": level + table.optical,
            "radar": table.radar_times * (level + table.radar),
            "neutrino": level + table.neutrino if array in _SCIENCE else None,
            "mass": level + table.mass if array in _TACTICAL else None,
        }
        for key, value in found.items():
            working = f"sensor level {level} {getattr(table, key):+d}"
            working = f"{table.radar_times} × ({working})" if key == "radar" else working
            working = f"not in this array ({array})" if value is None else working
            self._step(f"Sensor, {key}", working, value, f"sensors.{key}", self._on_card(key, value))
        return found

    def _on_card(self, instrument: str, sensitivity: int | None) -> int | None:
        card = self.tables.card
        return (
            None if sensitivity is None else sensitivity + (card.radar if instrument == "radar" else card.sensitivity)
        )

    def _stealth(self, kind: str) -> int:
        if not self.ship.stealth:
            return 0
        table, tl = self.tables.stealth, self.ship.tl
        value = max(0, table.per_level * (tl - int(getattr(table, kind))))
        working = f"{table.per_level} × (TL {tl} - {getattr(table, kind)}), and never below 0"
        self._step(f"Stealth, {kind}", working, value, f"stealth.{kind}")
        return value

    def _plant(self) -> Plant:
        ship = self.ship
        if not self.points:
            if any(given.kind == "beam" for given in ship.weapon) or ship.drive in ("reactionless", "contragravity"):
                self.warnings.append("It has no power points, but its card can still use its beams and its drive.")
            # Switched on, it then shows no more than the bare hull.
            return Plant(kind="other", signature=self.rules.signatures.hull)
        row = rung(self.tables.plant, self.points)
        self._step("Plant signature", f"power points: {self.points}", self.tables.plant[row], f"plant.{row}")
        plant = Plant(kind="other", signature=self.tables.plant[row])
        kind = ship.reactor.removeprefix("super-")
        return replace(plant, kind=kind) if kind in ("fusion", "fission") else plant

    def _drive(self) -> Drive:
        ship, kind, g = self.ship, _drive_kind(self.ship.drive), min(self.ship.acceleration, MOST_G)
        if ship.acceleration > g:
            self.warnings.append(f"Its {_plain(ship.acceleration)}G is more than the map allows: the card has {g}G.")
        if not in_cycle(g, 1):
            self.warnings.append(f"At {_plain(g)}G it cannot change its course on the map. That takes 0.25G.")
        if kind not in ROCKETS:
            return Drive(kind=kind, g=g, floater=0 if kind == "none" else 100)
        mass = ship.reaction_mass or math.ceil(g * self.tables.card.burn_turns)
        if ship.reaction_mass is None:
            working = f"not given, so enough for {self.tables.card.burn_turns} turns at {_plain(g)}G"
            self._step("Reaction mass, G-turns", working, mass, "card.burn_turns")
        return Drive(kind=kind, g=g, reaction_mass=mass, floater=0)

    def _signatures(self, design: Design, sun: int) -> dict[str, int | None]:
        ship, table = self.ship, self.rules.signatures
        found = signatures_at(self.rules, design, sun, ship.acceleration)
        if not self.points:
            found["ir_power"] = None
        thrust = f"the {ship.drive} drive at {_plain(ship.acceleration)}G"
        causes = {
            "visual_hull": f"a hull at Sun factor {sun}",
            "ir_hull": "a hull" if sun <= table.habitable_sun else f"a hull at Sun factor {sun}",
            "radar_hull": "a streamlined hull" if ship.streamlined else "an unstreamlined hull",
            "mass_hull_on": "artificial gravity",
        }
        for key, value in found.items():
            sensor, cause = key.split("_")[:2]
            hidden = 0 if cause == "thrust" else getattr(design.stealth, sensor, design.stealth.hull)
            why = causes.get(key) or {"thrust": thrust, "power": f"the {ship.reactor} plant"}.get(cause, "a hull")
            working = "it has none"
            if value is not None:
                working = f"SM {ship.sm}; {value + hidden - ship.sm:+d} for {why}" + (
                    f"; -{hidden} stealth" * bool(hidden)
                )
            ours = cause == "thrust" and self.rules.origins.get(f"signatures.rockets.{design.drive.kind}") == "house"
            self.steps.append(Step(SIGNATURES[key], working, value, None, "house" if ours else "published"))
        return found
