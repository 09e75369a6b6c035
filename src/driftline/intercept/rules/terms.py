"""The rulebook's fixed words."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

# Bounds well beyond any real table, so that a slip in a user's file cannot stall a game.
Value = Annotated[int, Meta(ge=-999, le=999)]
Count = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Percent = Annotated[float, Meta(ge=0, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
Prose = Annotated[str, Meta(max_length=2000)]
MOST_G = 12
MOST_POOL = 12

Degree = Literal["very-bad", "bad", "miss", "fair", "good", "very-good"]
DEGREES: tuple[Degree, ...] = get_args(Degree)
Hit = Literal["fair", "good", "very-good"]
HITS: tuple[Hit, ...] = get_args(Hit)

Level = Literal["none", "scratch", "light", "severe", "critical", "destroyed"]
LEVELS: tuple[Level, ...] = get_args(Level)
RANK: dict[Level, int] = {level: rank for rank, level in enumerate(LEVELS)}
DISABLED: frozenset[Level] = frozenset({"critical", "destroyed"})

Location = Literal["hull", "crew", "core", "surface", "power", "thrust"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
# PEN, or None for a weapon that ignores ARM.
Pen = int | None
Aspect = Literal["front", "side", "rear"]

# How a damage or location die is picked. "one" and "six" roll nothing.
Die = Literal["one", "lowest-of-3", "lower-of-2", "single", "higher-of-2", "six"]

Scale = Literal["normal", "large"]
PlanetKind = Literal["small-planet", "large-planet", "small-gas-giant", "large-gas-giant"]
RockKind = Literal["asteroid", "comet"]
BodyKind = Literal[PlanetKind, "moon", RockKind]
DebrisKind = Literal["ring", "belt"]
# What a ship can make hydrogen from.
Feed = Literal["water", "ammonia", "methane"]
FEEDS: tuple[Feed, ...] = get_args(Feed)
Store = Literal["hydrogen", Feed]
Face = Literal["sunside", "darkside"]

Hull = Literal["airframe", "streamlined", "normal", "open-frame"]
HullClass = Literal["airframe", "streamlined", "normal", "open-frame", "forced-open-frame"]
SLEEK: frozenset[Hull] = frozenset({"airframe", "streamlined"})
Radiators = Literal["protected", "vulnerable", "fragile"]
Lander = Literal["belly", "tail"]
Rocket = Literal["fission", "fusion", "chemical", "hedm", "electric"]
DriveKind = Literal["none", "floater", "grav", "impulse", "fission", "fusion", "chemical", "hedm", "electric"]
ROCKETS: frozenset[DriveKind] = frozenset(get_args(Rocket))

Sensor = Literal["visual", "ir", "radar", "neutrino", "mass"]
SENSORS: tuple[Sensor, ...] = get_args(Sensor)
Area = Literal["square", "3x3-squares", "box", "3x3-boxes", "5x5-boxes"]
AREAS: tuple[Area, ...] = get_args(Area)

Mount = Literal["top", "bottom", "left", "right", "fixed"]
MOUNTS: tuple[Mount, ...] = get_args(Mount)
MissileKind = Literal["snap", "regular", "cruise"]
BeamKind = Literal["laser", "particle", "meson", "gun"]
WeaponKind = Literal[BeamKind, MissileKind, "sand", "meson-screen", "damper"]
WEAPON_KINDS: tuple[WeaponKind, ...] = get_args(WeaponKind)
AttackKind = Literal[WeaponKind, "ram"]
