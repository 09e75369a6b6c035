"""What each choice takes in tons, money, surface and power."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from driftline.core.words import capitalised, counted
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.terms import SLEEK
from driftline.shipyard.ledger import Part, banded, begun, figure, nearest, row_for
from driftline.shipyard.specification import Specification
from driftline.shipyard.tables import Fitting, Item, Yard, YardTables
from driftline.shipyard.weapons import Battery, weapon_parts

TANKS = ("water", "ammonia", "methane")
MACHINES = ("cracker", "converter", "purifier")


class Power(NamedTuple):
    """In MW. The jump drive never runs beside the others."""

    drive: float
    weapons: float
    jump: float
    plant: float

    @property
    def needed(self) -> float:
        return max(self.jump, self.drive + self.weapons)


def parts_of(yard: Yard, spec: Specification, battery: Battery) -> tuple[list[Part], Power]:
    tables, weapons = yard.tables, list(weapon_parts(yard, battery))
    power = _power(tables, spec, weapons)
    return [
        *_structure(tables, spec),
        *_drives(tables, spec),
        _plant(tables, spec, power),
        *_fuel(yard, spec),
        *_controls(tables, spec),
        *_several(tables.parts["turret"], sum(turret.count for turret in spec.turrets), "turret", "turrets"),
        *_fire_control(tables, spec, battery),
        *weapons,
        *_quarters(tables, spec),
    ], power


def surface_of(tables: YardTables, spec: Specification) -> int:
    area = tables.hulls[spec.hull].surface * spec.tons ** (2 / 3) / tables.hull.tons_per_surface
    return max(tables.hull.least_surface, nearest(round(area, 9)))


def _structure(tables: YardTables, spec: Specification) -> Iterator[Part]:
    hull = tables.hulls[spec.hull].price * banded(tables.hull.price, spec.tons)

    def fitted(name: str, key: str, row: Fitting, count: int) -> Iterator[Part]:
        if count:
            price = row.price * spec.tons + row.hull_price * hull / 100
            yield Part(name, key, count * row.share * spec.tons / 100, count * price, tl=row.tl)

    yield Part(f"Hull, {spec.hull.replace('-', ' ')}", "hull", price=hull)
    yield from fitted("Reinforced frame", "reinforced", tables.fittings["reinforced"], spec.reinforced)
    share, price = spec.armour * row_for(tables.armour.share, spec.tl), banded(tables.armour.hull_price, spec.armour)
    name = f"Armour, {counted(spec.armour, 'point')}"
    yield from fitted(name, "armour", Fitting(share, hull_price=price), bool(spec.armour))
    yield from fitted("Stealth", "stealth", tables.fittings["stealth"], spec.stealth)
    yield from fitted("Wings", "wings", tables.fittings["wings"], spec.wings)
    yield from fitted("Floater", "floater", tables.fittings["floater"], spec.rocket and spec.floater)


def _units(tables: YardTables, spec: Specification, rating: float) -> float:
    return spec.tons * rating / tables.power.tons_per_unit


def _drives(tables: YardTables, spec: Specification) -> Iterator[Part]:
    if drive := _units(tables, spec, spec.g):
        row, kind = tables.drives[spec.drive], "rocket" if spec.rocket else "drive"
        name = f"{capitalised(spec.drive)} {kind}, {figure(spec.g)}G"
        yield Part(name, "drive", drive * row.tons, drive * row.price, tl=row.tl)
        if spec.rocket and spec.reaction_mass:
            tons = spec.reaction_mass * row.reaction_mass * spec.tons / 100
            yield Part(f"Reaction mass, {counted(spec.reaction_mass, 'G-turn')}", "reaction_mass", tons)
    if leap := _units(tables, spec, spec.jump):
        jump = tables.jump
        tons, tl = jump.base_tons + leap * jump.tons, row_for(jump.tl, spec.jump)
        yield Part(f"Jump-{spec.jump} drive", "jump", tons, leap * jump.price, tl=tl)


def _power(tables: YardTables, spec: Specification, weapons: Sequence[Part]) -> Power:
    unit = tables.power.mw_per_unit
    drive = 0 if spec.rocket else unit * _units(tables, spec, spec.g)
    power = Power(drive, sum(part.mw for part in weapons), unit * _units(tables, spec, spec.jump), plant=0)
    return power._replace(plant=max(power) if spec.underpowered else power.needed)


def _plant(tables: YardTables, spec: Specification, power: Power) -> Part:
    row, units = tables.plants[spec.plant], power.plant / tables.power.mw_per_unit
    tons = row.base_tons + units * row.tons
    name = f"{capitalised(spec.plant)} plant, {figure(power.plant)} MW"
    return Part(name, "plant", tons, units * row.price, begun(tons / row.tons_per_surface), tl=row.tl)


def _fuel(yard: Yard, spec: Specification) -> Iterator[Part]:
    table = yard.tables.fuel
    hydrogen = spec.jump * yard.rules.jump.fuel_per_parsec if spec.hydrogen is None else spec.hydrogen
    for key, share in {"hydrogen": hydrogen, **{key: getattr(spec, key) for key in TANKS}}.items():
        if share:
            yield Part(f"{capitalised(key)} tank, {figure(share)}%", key, share * spec.tons / 100)
    for key in MACHINES:
        if hours := getattr(spec, key):
            tons = table.machine_share * spec.tons / 100 / hours
            yield Part(capitalised(key), key, tons, tons * table.machine_price)
    if spec.scoops and spec.hull not in SLEEK:
        yield Part("Scoops", "scoops", price=table.scoops_price)


def _controls(tables: YardTables, spec: Specification) -> Iterator[Part]:
    bridge = tables.bridge
    tons = max(row_for(bridge.tons, spec.tons), bridge.share * spec.tons / 100)
    if spec.unmanned:
        yield _part("Remote control", "unmanned", tables.parts["remote_control"])
    else:
        yield Part("Bridge", "tons", tons, bridge.price * spec.tons)
    yield _part(f"Computer, model {spec.model}", "computer", row_for(tables.computers, spec.model))
    yield _part(f"Sensors, {spec.sensors.replace('-', ' ')}", "sensors", tables.sensors[spec.sensors])


def _fire_control(tables: YardTables, spec: Specification, battery: Battery) -> Iterator[Part]:
    part = _part("Fire control", "turrets", tables.parts["fire_control"])
    price = part.price - _units(tables, spec, spec.jump) * tables.jump.price
    if price > 0 and any(TRAITS[one.kind].attacks for _, one in battery):
        yield part._replace(price=price)


def _quarters(tables: YardTables, spec: Specification) -> Iterator[Part]:
    yield from _several(tables.parts["stateroom"], spec.staterooms, "stateroom", "staterooms")
    yield from _several(tables.parts["low_berth"], spec.low_berths, "low berth", "low_berths")
    if spec.hangar:
        row, name = tables.hangar, f"Hangar, for {figure(spec.hangar)} tons"
        yield Part(name, "hangar", spec.hangar * row.tons, spec.hangar * row.tons * row.price, row.surface, tl=row.tl)


def _several(item: Item, count: int, thing: str, key: str) -> Iterator[Part]:
    if count:
        yield _part(counted(count, thing), key, item, count)


def _part(name: str, key: str, item: Item, count: int = 1) -> Part:
    return Part(name, key, count * item.tons, count * item.price, count * item.surface, tl=item.tl)
