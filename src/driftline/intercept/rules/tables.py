"""The shape of `data/rules.toml`."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct, field

from driftline.core.tables import Origins
from driftline.core.working import Modifier, Origin, Source
from driftline.intercept.rules.terms import (
    MOST_G,
    Area,
    Aspect,
    Count,
    Degree,
    Die,
    DriveKind,
    Hit,
    HullClass,
    Level,
    Percent,
    PlanetKind,
    Positive,
    Radiators,
    Scale,
    Value,
    WeaponKind,
)

_AboveZero = Annotated[float, Meta(gt=0, le=1e12)]
# A key of a table that is read "from this number upward".
_From = Annotated[int, Meta(ge=0, le=1_000_000)]
_Few = Annotated[int, Meta(ge=0, le=12)]
_Slower = Annotated[int, Meta(ge=-MOST_G, le=0)]


class ScaleRow(Struct, frozen=True):
    km: Annotated[int, Meta(ge=1, le=10**9)]
    minutes: Positive
    burn: Positive


class BodyRow(Struct, frozen=True):
    solid: _Few
    band: Count
    gravity: Count
    shadow: Count


class PilotTable(Struct, frozen=True):
    default: Value
    roll_steps: Count
    late_turn_cost: Positive
    crash_per_speed: Count
    docking: Value
    docking_adrift: Value
    steps: dict[Degree, Count]


class AerobrakeTable(Struct, frozen=True):
    dam_per_step: Count
    allowance: dict[HullClass, Value]
    safe_speed: dict[HullClass, Annotated[float, Meta(ge=0.01, le=999)]]
    die: dict[Degree, Die]
    location: dict[Degree, Die]


class SkimmingRow(Struct, frozen=True):
    braking: Percent
    hovering: Percent


class PlacesTable(Struct, frozen=True):
    debris_signal: Value = -2
    debris_speed: Positive = 3
    hand_over: Percent = 10


class FuelTable(Struct, frozen=True):
    """A battle's copy of the voyage's values: hydrogen for each volume of feed, and the hours that fill a tank."""

    water: _AboveZero = 1.5
    ammonia: _AboveZero = 2
    methane: _AboveZero = 3
    fill_hours: _AboveZero = 1


class JumpTable(Struct, frozen=True):
    planet_km: _AboveZero
    planet_size: Positive
    star_au: _AboveZero
    fuel_per_parsec: Percent


class SensorTable(Struct, frozen=True):
    range: Count
    scans: _Few
    radar_area_factor: Value
    longest_watch: _Few
    longest_contact: Count
    glare: Value
    sense_target: Value
    dual_role: Value
    areas: dict[Area, Value]
    track_from: dict[Degree, Value]


class SignatureTable(Struct, frozen=True):
    hull: Value
    habitable_sun: Count
    unstreamlined: Value
    no_floor_field: Value
    gravitic_thrust: Value
    acceleration: dict[_From, Value]
    rockets: dict[DriveKind, Value]


class AttackTable(Struct, frozen=True):
    target_drifting: Value
    attacker_drifting: Value
    underpowered: Value
    missile_target: Value
    most_spare_thrust: Count
    fall_off: Value
    cold_start_g: _Slower
    magazine: Count
    volley: dict[_From, Value]
    beam_target: dict[_From, Value]
    vector_to_hit: dict[_From, Value]
    vector_damage: dict[_From, Value]
    meson_to_hit: Value = -3


class BeamRow(Struct, frozen=True):
    pen: Value
    dam: Value
    range: Count


# For a campaign that was saved without these tables, and is given a ship that needs them.
_PARTICLE_BEAMS = {
    "5MW": BeamRow(26, 23, 1),
    "10MW": BeamRow(27, 24, 3),
    "20MW": BeamRow(28, 25, 10),
    "100MW": BeamRow(30, 27, 30),
}
_MESON_GUNS = {"100MW": BeamRow(27, 27, 30), "1000MW": BeamRow(30, 30, 30)}
_GUNS = {"light": BeamRow(22, 22, 1), "heavy": BeamRow(25, 25, 1)}


class Missile(Struct, frozen=True):
    g: Annotated[int, Meta(ge=0, le=MOST_G)]
    pen: Value
    dam: Value
    endurance: Positive = 1
    range: Count = 0
    size: Value = 0


class NuclearTable(Struct, frozen=True):
    g: _Slower = -2
    price: Positive = 10
    direct: Value = 12
    burst_to_hit: Value = 3
    burst: Value = -6


class HomingTable(Struct, frozen=True):
    g: _Slower = -1
    skill: Value = 0


class RammingTable(Struct, frozen=True):
    target_drifting: Value
    over_dab: Value


class UnmannedTable(Struct, frozen=True):
    control_range: Count = 30


class DefenceTable(Struct, frozen=True):
    sand_target: Value
    laser_target: Value
    canisters: Count
    lowers: dict[Degree, Count]
    screen_target: Value = 7
    damper_target: Value = 7


class DamageTable(Struct, frozen=True):
    row: Positive
    pass_on_rows: _Few
    worsens_to: Count
    stops_from: Count
    between_converted: Value
    helpless_turns: Positive
    penetration: dict[Hit, Value]
    die: dict[Hit, Die]
    aspect: dict[Aspect, Die]
    levels: dict[Level, Annotated[int, Meta(ge=0, le=99)]]


class EffectTable(Struct, frozen=True):
    penalty: dict[Level, Value]
    thrust: dict[Level, Annotated[float, Meta(ge=0, le=1)]]
    crew_wound_dice: dict[Level, _Few]


class RepairTable(Struct, frozen=True):
    target: dict[Level, Value]
    outside_thrusting: Value


class HeatTable(Struct, frozen=True):
    sunstance: Value
    radiators: dict[Radiators, Value]
    die: dict[_From, Die]


class DicelessTable(Struct, frozen=True):
    task: Value
    pool_die: Value
    other_damage: Value
    damage: dict[Hit, Value]


class Options(Struct, frozen=True):
    diceless: bool = False
    # Attacks end at the hit, and the referee enters the damage that GURPS's own rules give.
    stop_at_hit: bool = False


class Rules(Struct, frozen=True):
    scales: dict[Scale, ScaleRow]
    bodies: dict[PlanetKind, BodyRow]
    margins: dict[Degree, Value]
    pilot: PilotTable
    aerobrake: AerobrakeTable
    skimming: dict[Scale, SkimmingRow]
    jump: JumpTable
    sensors: SensorTable
    signatures: SignatureTable
    attack: AttackTable
    lasers: dict[str, BeamRow]
    missiles: dict[WeaponKind, Missile]
    defence: DefenceTable
    damage: DamageTable
    effects: EffectTable
    repair: RepairTable
    heat: HeatTable
    diceless: DicelessTable
    origins: Origins
    options: Options = Options()
    places: PlacesTable = PlacesTable()
    fuel: FuelTable = FuelTable()
    particle_beams: dict[str, BeamRow] = field(default_factory=_PARTICLE_BEAMS.copy)
    meson_guns: dict[str, BeamRow] = field(default_factory=_MESON_GUNS.copy)
    guns: dict[str, BeamRow] = field(default_factory=_GUNS.copy)
    nuclear: NuclearTable = NuclearTable()
    homing: HomingTable = HomingTable()
    # Nobody rams in a game that was saved without this table.
    ramming: RammingTable | None = None
    unmanned: UnmannedTable = UnmannedTable()

    # Its dicts have no hash, so a cache knows it by identity.
    __hash__ = object.__hash__

    def origin(self, key: str) -> Origin:
        return self.origins.get(key, "house")

    def modifier(self, name: str, value: int, key: str) -> Modifier:
        return Modifier(name, value, self.origins.get(key, "house"))

    def source(self, name: str, key: str) -> Source:
        return Source(name, self.origins.get(key, "house"))


def rung(table: Mapping[int, object], value: float) -> int:
    """The key that holds `value`, in a table that is read "from this number upward"."""
    keys = sorted(table)
    return keys[bisect_right(keys, value, lo=1) - 1]
