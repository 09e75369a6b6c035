"""The shape of `data/rules.toml`."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from driftline.core.tables import Origins
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.design import Sensors, Skill
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Count, Hull, WeaponKind

Engine = Literal["impulse", "grav", "fusion", "fission"]
PlantKind = Literal["fusion", "fission"]
SensorGrade = Literal["basic", "civilian", "military", "advanced", "very-advanced"]

_Amount = Annotated[float, Meta(ge=0, le=1e6)]
_Divisor = Annotated[float, Meta(ge=0.001, le=1e9)]
_From = Annotated[int, Meta(ge=0, le=10**9)]
# Small enough that whatever is made from it is a value that a card can hold.
_Term = Annotated[int, Meta(ge=-99, le=99)]


class Item(Struct, frozen=True, kw_only=True):
    tons: _Amount = 0
    price: _Amount = 0
    surface: Count = 0
    tl: Count = 0


class CardTable(Struct, frozen=True):
    size: Annotated[int, Meta(ge=-3, le=17)]
    dab: _Term
    reinforced_dab: _Term
    hull_arm: _Term
    core_arm: _Term
    surface_arm: _Term
    machinery_arm: _Term
    load_weight: _Amount
    protected_radiators: _Amount
    vulnerable_radiators: _Amount
    plant_signature: dict[_From, _Term]
    price_per_repair_crew: _Divisor


class HullTable(Struct, frozen=True):
    price: dict[_From, _Amount]
    least_surface: Count
    tons_per_surface: _Divisor


class HullRow(Struct, frozen=True):
    price: _Amount
    surface: _Amount


class Fitting(Struct, frozen=True):
    share: _Amount
    price: _Amount = 0
    hull_price: _Amount = 0
    tl: Count = 0


class ArmourTable(Struct, frozen=True):
    share: dict[_From, _Amount]
    hull_price: dict[_From, _Amount]


class StealthTable(Struct, frozen=True):
    per_level: Annotated[float, Meta(ge=0, le=20)]
    above: dict[Literal["hull", "neutrino", "mass"], Count]


class PowerTable(Struct, frozen=True):
    tons_per_unit: _Divisor
    mw_per_unit: _Divisor
    beam_rate: dict[_From, _Amount]


class DriveRow(Item, frozen=True):
    reaction_mass: _Amount = 0


class JumpTable(Struct, frozen=True):
    base_tons: _Amount
    tons: _Amount
    price: _Amount
    least_hull: _From
    tl: dict[_From, Count]


class PlantRow(Item, frozen=True):
    base_tons: _Amount
    tons_per_surface: _Divisor


class FuelTable(Struct, frozen=True):
    machine_share: _Amount
    machine_price: _Amount
    scoops_price: _Amount


class BridgeTable(Struct, frozen=True):
    tons: dict[_From, _Amount]
    share: _Amount
    price: _Amount


class SensorRow(Item, frozen=True):
    gives: Sensors


class BeamTable(Struct, frozen=True):
    tons: _Amount
    price: _Amount
    strength: _Term
    range: dict[_From, Count]
    surface: dict[_From, Count]
    tl: Count = 0
    pen: _Term = 0
    least_mw: _Divisor = 1


class Launcher(Item, frozen=True):
    """Or a screen, which has no rounds and draws power."""

    round_tons: _Amount = 0
    round_price: _Amount = 0
    mw: _Amount = 0


class MissileOption(Item, frozen=True):
    times: _Amount = 1


class CrewTable(Struct, frozen=True):
    civilian_skill: Skill
    skill: Skill
    tactics: Skill
    least_hull: _From
    lone_gunner: Annotated[int, Meta(ge=-6, le=0)]
    machinery_per_engineer: _Divisor
    tons_per_deckhand: _Divisor
    per_stateroom: Annotated[int, Meta(ge=1, le=99)]


class YardTables(Struct, frozen=True):
    card: CardTable
    hull: HullTable
    hulls: dict[Hull, HullRow]
    fittings: dict[Literal["reinforced", "stealth", "floater", "wings"], Fitting]
    armour: ArmourTable
    stealth: StealthTable
    power: PowerTable
    drives: dict[Engine, DriveRow]
    jump: JumpTable
    plants: dict[PlantKind, PlantRow]
    fuel: FuelTable
    bridge: BridgeTable
    computers: dict[_From, Item]
    sensors: dict[SensorGrade, SensorRow]
    parts: dict[Literal["turret", "stateroom", "low_berth", "fire_control", "remote_control"], Item]
    hangar: Item
    beams: dict[WeaponKind, BeamTable]
    launchers: dict[WeaponKind, Launcher]
    guns: dict[str, Launcher]
    missiles: dict[Literal["nuclear", "homing"], MissileOption]
    crew: CrewTable
    origins: Origins

    def __post_init__(self) -> None:
        for name, table, beams in (("beams", self.beams, True), ("launchers", self.launchers, False)):
            for kind in table:
                if bool(TRAITS[kind].ratings) != beams:
                    raise ValueError(f"'{kind}' does not belong in '{name}'")


class Yard(NamedTuple):
    """All that the shipyard reads: Intercept's tables, and its own."""

    rules: Rules
    tables: YardTables
