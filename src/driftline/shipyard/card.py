"""The values on a designed ship's card."""

import math

from msgspec.structs import replace

from driftline.intercept.rules.design import Armour, Berths, Crew, Design, Drive, Fuel, Plant, Stealth, Weapon
from driftline.intercept.rules.terms import Radiators
from driftline.shipyard.ledger import begun, nearest, row_for
from driftline.shipyard.loading import weight
from driftline.shipyard.parts import Power
from driftline.shipyard.specification import Specification
from driftline.shipyard.tables import YardTables

_MOST_REPAIR_CREWS = 6
_LEAST_SKILL = -6


def size_of(tables: YardTables, tons: float) -> int:
    return math.floor(2 * math.log10(5 * tons)) + tables.card.size


def dab_of(tables: YardTables, tons: float) -> int:
    return tables.card.dab + nearest(3 * math.log10(tons))


def design_of(
    tables: YardTables,
    spec: Specification,
    *,
    plant: Plant,
    weapons: tuple[Weapon, ...],
    cargo: float,
    price: float,
    crew: int,
) -> Design:
    """With a full load."""
    design = Design(
        name=spec.name,
        summary=spec.summary,
        size=size_of(tables, spec.tons),
        hull=spec.hull,
        wings=spec.wings,
        pool=(spec.model + 1) // 2,
        dab=dab_of(tables, spec.tons) + tables.card.reinforced_dab * spec.reinforced,
        jump=spec.jump,
        civilian=spec.civilian,
        drive=_drive(spec),
        plant=plant,
        sensors=tables.sensors[spec.sensors].gives,
        stealth=_stealth(tables, spec),
        arm=_armour(tables, spec),
        fuel=Fuel(**{key: getattr(spec, key) for key in Fuel.__struct_fields__} | {"scoops": spec.has_scoops}),
        weapons=weapons,
        tons=spec.tons,
        hangar=spec.hangar,
        unmanned=spec.unmanned,
        cargo=cargo,
        price=price,
        berths=Berths(staterooms=spec.staterooms, low=spec.low_berths, crew=crew),
    )
    if spec.rocket and spec.floater:
        floater = round(100 / weight(tables.card.load_weight, design, 100), 1)
        return replace(design, drive=replace(design.drive, floater=floater))
    return design


def _drive(spec: Specification) -> Drive:
    if not spec.g:
        floats = spec.rocket and spec.floater
        return Drive(kind="floater" if floats else "none", floater=100 * floats, lander=spec.lander)
    if spec.rocket:
        return Drive(kind=spec.drive, g=spec.g, reaction_mass=spec.reaction_mass, floater=0, lander=spec.lander)
    return Drive(kind=spec.drive, g=spec.g, lander=spec.lander)


def plant_of(tables: YardTables, spec: Specification, power: Power, tons: float) -> Plant:
    table, share = tables.card, round(100 * tons / spec.tons, 9)
    radiators: Radiators = "fragile" if share > table.vulnerable_radiators else "vulnerable"
    return Plant(
        kind=spec.plant,
        signature=row_for(table.plant_signature, power.plant / tables.power.mw_per_unit),
        radiators=radiators if share > table.protected_radiators else "protected",
        underpowered=power.plant < power.needed,
    )


def _stealth(tables: YardTables, spec: Specification) -> Stealth:
    table = tables.stealth
    levels = {str(kind): max(0, spec.tl - above) for kind, above in table.above.items() if spec.stealth}
    return Stealth(**{kind: math.floor(table.per_level * count) for kind, count in levels.items()})


def _armour(tables: YardTables, spec: Specification) -> Armour:
    table, bonus = tables.card, math.ceil(spec.armour / 2)
    hull, surface = table.hull_arm + bonus, table.surface_arm + math.ceil(bonus / 2)
    return Armour(
        hull=hull,
        crew=hull,
        core=hull + table.core_arm,
        surface_out=surface,
        surface_in=hull,
        power_on=surface + table.machinery_arm,
        power_off=hull,
        thrust=surface + table.machinery_arm,
    )


def crew_of(tables: YardTables, spec: Specification, price: float) -> Crew:
    table = tables.crew
    usual = table.civilian_skill if spec.civilian else table.skill
    skill, alone = usual if spec.skill is None else spec.skill, spec.tons < table.least_hull
    short_handed = spec.civilian or alone
    return Crew(
        skill=skill,
        gunners={turret.mount: max(_LEAST_SKILL, skill + table.lone_gunner) for turret in spec.turrets if alone},
        tactics=0 if short_handed else table.tactics,
        stations="limited" if short_handed else "full",
        dual_role=short_handed,
        repair_crews=max(1, min(_MOST_REPAIR_CREWS, begun(price / tables.card.price_per_repair_crew))),
    )


def posts_of(tables: YardTables, spec: Specification, machinery: float) -> dict[str, int]:
    """The crew, by post. `machinery` is the tons of its drives and plant."""
    table = tables.crew
    if spec.unmanned:
        return {}
    if spec.crew:
        return {"hand": spec.crew}
    if spec.tons < table.least_hull:
        return {"pilot": 1}
    posts = {
        "pilot": 1,
        "navigator": int(spec.jump > 0),
        "sensor operator": int(not spec.civilian),
        "engineer": begun(machinery / table.machinery_per_engineer),
        "gunner": sum(turret.count for turret in spec.turrets if turret.weapons),
        "deckhand": int(spec.tons / table.tons_per_deckhand),
    }
    return {post: count for post, count in posts.items() if count}
