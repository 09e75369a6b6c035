"""A ship card: the design, which a track reveals, and the crew, which it does not."""

from typing import Annotated, Literal, assert_never

from msgspec import Meta, Struct, field

from driftline.core.errors import MalformedError, naming, pick
from driftline.core.tables import Origins
from driftline.intercept.rules.armament import TRAITS, Traits
from driftline.intercept.rules.tables import BeamRow, Rules
from driftline.intercept.rules.terms import (
    MOST_G,
    MOST_POOL,
    ROCKETS,
    Count,
    DriveKind,
    Hull,
    Lander,
    Mount,
    Name,
    Percent,
    Prose,
    Radiators,
    Value,
    WeaponKind,
)

MOST_WEAPONS = 60

Skill = Annotated[int, Meta(ge=-6, le=12)]
# Hours to deliver 1% of hull volume.
Rating = Annotated[float, Meta(gt=0, le=10_000)]
_Many = Annotated[int, Meta(ge=0, le=10**9)]
_Amount = Annotated[float, Meta(ge=0, le=1e15)]
SectionUse = Literal["none", "crew", "core", "surface", "power", "thrust"]
_Six = Annotated[tuple[SectionUse, ...], Meta(min_length=6, max_length=6)]


class Drive(Struct, frozen=True, kw_only=True):
    kind: DriveKind
    g: Annotated[float, Meta(ge=0, le=MOST_G)] = 0
    # G-turns, for a rocket.
    reaction_mass: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    # The share of the ship's weight that its floater cancels; 0 is no floater.
    floater: Percent = 100
    lander: Lander = "belly"


class Sensors(Struct, frozen=True, kw_only=True):
    """Sensitivities. An instrument that is left out is not fitted."""

    optical: Value | None = None
    radar: Value | None = None
    neutrino: Value | None = None
    mass: Value | None = None


class Stealth(Struct, frozen=True, kw_only=True):
    hull: Count = 0
    neutrino: Count = 0
    mass: Count = 0


class Plant(Struct, frozen=True, kw_only=True):
    kind: Literal["fusion", "fission", "other"] = "fusion"
    signature: Value = -2
    radiators: Radiators = "protected"
    underpowered: bool = False


class Armour(Struct, frozen=True, kw_only=True):
    hull: Value
    crew: Value
    core: Value
    surface_out: Value
    surface_in: Value
    power_on: Value
    power_off: Value
    thrust: Value


class Warhead(Struct, frozen=True):
    pen: Value
    dam: Value


class Weapon(Struct, frozen=True, kw_only=True):
    mount: Mount
    kind: WeaponKind
    # A beam names a row of its table, or is any name beside values of its own. So is a missile's, by a warhead.
    rating: Name | None = None
    values: BeamRow | None = None
    magazine: Count | None = None
    # A missile's own PEN and DAM, in place of its class's.
    warhead: Warhead | None = None
    nuclear: bool = False
    homing: bool = False

    @property
    def traits(self) -> Traits:
        return TRAITS[self.kind]


class Fuel(Struct, frozen=True, kw_only=True):
    """Tanks are in percent of hull volume. A hydrogen tank that is left out holds one full jump."""

    hydrogen: Percent | None = None
    water: Percent = 0
    ammonia: Percent = 0
    methane: Percent = 0
    scoops: bool = True
    cracker: Rating | None = None
    converter: Rating | None = None
    purifier: Rating | None = None


class Layout(Struct, frozen=True, kw_only=True):
    """The 20 hull sections of a GURPS ship, each with the location whose effects it has."""

    front: _Six
    central: _Six
    rear: _Six
    core: tuple[SectionUse, SectionUse]


class Sections(Layout, frozen=True, kw_only=True):
    # Front, central and rear. The core sections lie behind the central armour.
    arm: tuple[Value, Value, Value]


class Berths(Struct, frozen=True, kw_only=True):
    """`crew` is how many people it needs. They live in some of the staterooms."""

    staterooms: _Many = 0
    low: _Many = 0
    crew: _Many = 0


class Design(Struct, frozen=True, kw_only=True):
    name: Name
    summary: Prose = ""
    size: Annotated[int, Meta(ge=0, le=30)]
    hull: Hull
    wings: Annotated[int, Meta(ge=0, le=4)] = 0
    pool: Annotated[int, Meta(ge=0, le=MOST_POOL)] = 0
    dab: Value
    jump: Annotated[int, Meta(ge=0, le=6)] = 0
    jump_turns: Annotated[int, Meta(ge=1, le=4)] = 2
    civilian: bool = False
    floor_field: bool = True
    converted: bool = False
    # Displacement. Left out, it is reckoned from the Size.
    tons: Annotated[float, Meta(gt=0, le=1e12)] | None = None
    # Tons of craft that it can carry.
    hangar: Annotated[float, Meta(ge=0, le=1e12)] = 0
    # No battle reads these three. Cargo is in tons, and the price in MCr.
    cargo: _Amount | None = None
    price: _Amount | None = None
    berths: Berths | None = None
    drive: Drive
    # The drive with a full load, on a card that is made for less.
    laden: Drive | None = None
    plant: Plant = Plant()
    sensors: Sensors = Sensors()
    stealth: Stealth = Stealth()
    arm: Armour
    fuel: Fuel = Fuel()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)] = ()
    sections: Sections | None = None
    unmanned: bool = False
    # How far an unmanned ship may be from a crewed friend. Left out, it is the rules'.
    control_range: Count | None = None
    origins: Origins = field(default_factory=dict)

    # Its dicts have no hash, so a cache knows it by identity.
    __hash__ = object.__hash__


class Crew(Struct, frozen=True, kw_only=True):
    """`skill` serves at every station that has no skill of its own."""

    skill: Skill = 2
    pilot: Skill | None = None
    sensors: Skill | None = None
    gunners: dict[Mount, Skill] = field(default_factory=dict)
    mechanical: Skill | None = None
    electronic: Skill | None = None
    engineer: Skill | None = None
    tactics: Skill = 0
    stations: Literal["limited", "full", "bridge"] = "limited"
    # One crew serves both sensors and guns.
    dual_role: bool = False
    # Left out, it is one crew, or two from Size 10.
    repair_crews: Annotated[int, Meta(ge=0, le=6)] | None = None
    origins: Origins = field(default_factory=dict)

    __hash__ = object.__hash__

    def skill_at(self, station: Literal["pilot", "sensors", "mechanical", "electronic", "engineer"]) -> int:
        own: int | None = getattr(self, station)
        return self.skill if own is None else own


class Card(Struct, frozen=True):
    design: Design
    crew: Crew

    @property
    def repair_crews(self) -> int:
        if self.design.unmanned:
            return 0
        if self.crew.repair_crews is not None:
            return self.crew.repair_crews
        return 2 if self.design.size >= 10 else 1


def ratings_of(rules: Rules, kind: WeaponKind) -> dict[str, BeamRow]:
    table: dict[str, BeamRow] = getattr(rules, TRAITS[kind].ratings)
    return table


def beam_rating(rules: Rules, kind: WeaponKind, typed: str) -> str:
    """The table's own spelling of `10 MW`, `10mw` or `10`."""
    if typed in (ratings := ratings_of(rules, kind)):
        return typed
    word = typed.replace(" ", "").replace("-", "")
    return pick(word + "MW" if word.isdigit() else word, ratings, TRAITS[kind].name)


def beam_of(rules: Rules, weapon: Weapon) -> BeamRow:
    return weapon.values or ratings_of(rules, weapon.kind)[beam_rating(rules, weapon.kind, weapon.rating or "")]


def beam_key(rules: Rules, weapon: Weapon) -> str:
    """Where the origins of its values are kept. Values of its own have none there."""
    return f"{weapon.traits.ratings}.{'' if weapon.values else beam_rating(rules, weapon.kind, weapon.rating or '')}"


def control_range(rules: Rules, design: Design) -> int:
    return rules.unmanned.control_range if design.control_range is None else design.control_range


def full_load(rules: Rules, weapon: Weapon) -> int:
    match rounds := weapon.traits.rounds:
        case None:
            return 0
        case "missiles":
            usual = rules.attack.magazine
        case "canisters":
            usual = rules.defence.canisters
        case _:
            assert_never(rounds)
    return usual if weapon.magazine is None else weapon.magazine


def hydrogen_tank(rules: Rules, design: Design) -> float:
    one_jump = min(100, design.jump * rules.jump.fuel_per_parsec)
    return one_jump if design.fuel.hydrogen is None else design.fuel.hydrogen


def tons_of(design: Design) -> float:
    """A card that states none is taken to lie in the middle of its Size."""
    return design.tons or 10 ** ((design.size - 2.5) / 2) / 5


def check_design(rules: Rules, design: Design) -> None:
    """Refuse a design whose values are each valid and cannot work together."""
    drive = design.drive
    if drive.kind in ROCKETS and drive.g and not drive.reaction_mass:
        raise MalformedError(f"key 'drive.reaction_mass': a {drive.kind} rocket needs reaction mass, in G-turns.")
    if drive.kind in ("none", "floater") and drive.g:
        raise MalformedError(f"key 'drive.g': a drive of kind '{drive.kind}' gives no thrust.")
    if design.control_range is not None and not design.unmanned:
        raise MalformedError("key 'control_range': only an unmanned ship has one.")
    for index, weapon in enumerate(design.weapons):
        key, traits = f"key 'weapons[{index}]", weapon.traits
        if design.civilian and traits.military:
            raise MalformedError(f"{key}.kind': a civilian ship carries only Snap missiles.")
        launcher = traits.rounds == "missiles"
        keys = {"magazine": traits.rounds, "values": traits.ratings, "warhead": launcher}
        for name, used in {"rating": traits.ratings or weapon.warhead, **keys}.items():
            if not used and getattr(weapon, name) is not None:
                raise MalformedError(f"{key}.{name}': a weapon of kind '{weapon.kind}' has none.")
        for name in ("nuclear", "homing"):
            if getattr(weapon, name) and not launcher:
                raise MalformedError(f"{key}.{name}': only a missile can be {name}.")
        if design.civilian and weapon.nuclear:
            raise MalformedError(f"{key}.nuclear': a civilian ship carries no nuclear missiles.")
        if traits.ratings:
            with naming(f"{key}.rating'"):
                beam_of(rules, weapon)
