"""The damage die, levels, and how harm lands on a ship."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Faces, Roll, joined
from driftline.core.odds import Distribution, dice_odds, mapped
from driftline.core.working import Modifier, Source, Working, total_of
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.ship import Damage, Wound
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import LEVELS, LOCATIONS, RANK, Die, Hit, Level, Location

_THIRDS = ("front", "central", "rear")
SECTIONS = (*(f"{third}-{number}" for third in _THIRDS for number in range(1, 7)), "core-1", "core-2")
UNHARMED = Wound()

_FIXED = {"one": 1, "six": 6}
_DICE = {"lowest-of-3": 3, "lower-of-2": 2, "single": 1, "higher-of-2": 2}
_FRAGILE = ("surface", "power", "thrust")


class Blow(Struct, frozen=True, cache_hash=True):
    """Damage that is about to be rolled. `hit` is set for a weapon, and for nothing else."""

    label: str
    modifiers: tuple[Modifier, ...]
    die: Die
    sources: tuple[Source, ...] = ()
    hit: Hit | None = None
    explodes: bool = True


class Harm(Struct, frozen=True, gc=False):
    part: str
    level: Level
    # What strikes the Hull as well, if the part is destroyed by this or was already.
    pass_on: Level
    continuing: bool
    working: Working


def pick_die(die: Die, roll: Roll) -> tuple[Faces, int]:
    """The dice rolled, and the one that counts."""
    if die in _FIXED:
        # A roll of no dice still takes its number, so every later roll is known to be an explosion.
        return roll(0), _FIXED[die]
    dice = roll(_DICE[die])
    return dice, max(dice) if die == "higher-of-2" else min(dice)


def pick_odds(die: Die) -> Distribution[int]:
    if die in _FIXED:
        return {_FIXED[die]: Fraction(1)}
    return dice_odds(_DICE[die], 6, 1, die != "higher-of-2")


@cache
def damage_die_odds(die: Die, ceiling: int) -> Distribution[int]:
    """The exploding die. The highest key, `ceiling` or a little above, stands for every value beyond it too."""
    odds = dict(pick_odds(die))
    value, running = 6, odds.pop(6, Fraction(0))
    while running and value < ceiling:
        for face in range(1, 6):
            odds[value + face // 2] = odds.get(value + face // 2, Fraction(0)) + running / 6
        value, running = value + 3, running / 6
    if running:
        odds[value] = running
    return odds


@lru_cache(maxsize=256)
def level_of(rules: Rules, total: int) -> Level:
    for level in LEVELS[:0:-1]:
        if total >= rules.damage.levels[level]:
            return level
    return "none"


def worse(level: Level, rows: int = 1) -> Level:
    return LEVELS[max(0, min(RANK[level] + rows, len(LEVELS) - 1))]


def blow_level(rules: Rules, blow: Blow, location: Location | None, total: int) -> Level:
    level = level_of(rules, total)
    return worse(level) if blow.hit and level != "none" and location in _FRAGILE else level


def roll_blow(rules: Rules, blow: Blow, part: str, location: Location | None, roll: Roll) -> Harm:
    sources = blow.sources
    dice: Faces = ()
    if rules.options.diceless:
        kept = [_diceless_die(rules, blow)]
        sources += (rules.source("diceless damage", "diceless.other_damage"),)
    else:
        dice, face = pick_die(blow.die, roll)
        kept = [face]
        while face == 6 and blow.explodes:
            dice = joined(dice, roll(1))
            face = dice[-1]
            kept.append(face // 2)
    total = sum(kept) + total_of(blow.modifiers)
    level = blow_level(rules, blow, location, total)
    if (unshifted := level_of(rules, total)) != "none":
        sources += (rules.source("damage levels", f"damage.levels.{unshifted}"),)
    working = Working(
        label=blow.label,
        dice=dice,
        kept=tuple(kept),
        modifiers=blow.modifiers,
        total=total,
        outcome=level if level == unshifted else f"{unshifted}, one row worse on the {str(location).title()}: {level}",
        sources=sources,
    )
    pass_on = level_of(rules, total - rules.damage.pass_on_rows * rules.damage.row)
    continuing = bool(blow.hit and dice) and kept[0] == 1 and level != "none"
    return Harm(part, level, pass_on, continuing, working)


def blow_odds(rules: Rules, blow: Blow, location: Location | None) -> dict[Level, Fraction]:
    """The exact chance of each level that `roll_blow` can give."""
    base = total_of(blow.modifiers)
    die: Distribution[int]
    if rules.options.diceless:
        die = {_diceless_die(rules, blow): Fraction(1)}
    elif blow.explodes:
        die = damage_die_odds(blow.die, max(rules.damage.levels.values()) - base)
    else:
        die = pick_odds(blow.die)
    return mapped(die, lambda value: blow_level(rules, blow, location, base + value))


@lru_cache(maxsize=1024)
def can_do_damage(rules: Rules, blow: Blow) -> bool:
    face = _diceless_die(rules, blow) if rules.options.diceless else max(pick_odds(blow.die))
    unbounded = face == 6 and blow.explodes and not rules.options.diceless
    return unbounded or level_of(rules, face + total_of(blow.modifiers)) != "none"


def _diceless_die(rules: Rules, blow: Blow) -> int:
    return rules.diceless.damage[blow.hit] if blow.hit else rules.diceless.other_damage


def parts_of(design: Design) -> tuple[str, ...]:
    return LOCATIONS if design.sections is None else ("hull", *SECTIONS)


@lru_cache(maxsize=1024)
def location_of(design: Design, part: str) -> Location | None:
    """The location whose effects a part has. Armour, cargo and fuel sections have none."""
    if part in LOCATIONS:
        return part
    third, _, number = part.partition("-")
    use = getattr(design.sections, third)[int(number) - 1]
    return None if use == "none" else standing_in(cast(Location, use), design.unmanned)


def standing_in(location: Location, unmanned: bool) -> Location:
    """With no crew aboard, Crew hits strike the Core."""
    return "core" if unmanned and location == "crew" else location


def part_for(design: Design, location: Location) -> str:
    """Where harm that no attacker aimed lands: on a ship with sections, the first that serves the location."""
    location = standing_in(location, design.unmanned)
    return next((part for part in parts_of(design) if location_of(design, part) == location), "hull")


def with_wound(design: Design, damage: Damage, part: str, wound: Wound) -> Damage:
    parts = {**damage.parts, part: wound}
    if wound.level == "none":
        del parts[part]
    if design.sections is None:
        return replace(damage, parts=parts, **{part: wound.level})
    location = location_of(design, part)
    if location is None:
        return replace(damage, parts=parts)
    levels = [wound.level for name, wound in parts.items() if location_of(design, name) == location]
    return replace(damage, parts=parts, **{location: max(levels, key=RANK.__getitem__, default="none")})


def stacked(old: Level, new: Level) -> Level:
    """A higher level replaces, an equal one raises by one, and a lower one does nothing."""
    if new == "none" or RANK[new] < RANK[old]:
        return old
    return worse(old) if new == old else new


def struck(design: Design, damage: Damage, part: str, level: Level, continuing: bool = False) -> Damage:
    old = damage.parts.get(part, UNHARMED)
    now = stacked(old.level, level)
    burning = (old.continuing or continuing) and now != "destroyed"
    return with_wound(design, damage, part, Wound(now, burning, old.rigged and now == old.level))


def passed_on(damage: Damage, harm: Harm) -> Level:
    """The level that also strikes the Hull, given the damage before this harm."""
    destroyed = "destroyed" in (harm.level, damage.parts.get(harm.part, UNHARMED).level)
    return harm.pass_on if destroyed and harm.part != "hull" else "none"


def harmed(design: Design, damage: Damage, harm: Harm) -> Damage:
    after = struck(design, damage, harm.part, harm.level, harm.continuing)
    onward = passed_on(damage, harm)
    return after if onward == "none" else struck(design, after, "hull", onward)


def burned(rules: Rules, wound: Wound, roll: Roll) -> tuple[Wound, Working]:
    """One End step of continuing damage."""
    dice = roll(1)
    outcome = "burns on"
    if dice[0] <= rules.damage.worsens_to:
        level = worse(wound.level)
        wound, outcome = Wound(level, level != "destroyed"), f"worsens to {level}"
    elif dice[0] >= rules.damage.stops_from:
        wound, outcome = replace(wound, continuing=False), "stops"
    return wound, Working(label="Continuing damage", dice=dice, kept=dice, total=dice[0], outcome=outcome)
