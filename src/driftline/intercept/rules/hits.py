"""After a hit: where it lands, whether it gets through, and what it rolls for damage."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from driftline.core.dice import Roll
from driftline.core.odds import mapped
from driftline.core.working import Modifier, Source, Working
from driftline.intercept.rules.arcs import aspect_from
from driftline.intercept.rules.damage import SECTIONS, Blow, pick_die, pick_odds, standing_in
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square, minus, octant, steps_between
from driftline.intercept.rules.ship import Seen, popped_in
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import LOCATIONS, Aspect, Die, Hit, Pen

_FACING_THE_ATTACK: dict[Aspect, slice] = {"front": slice(0, 3), "side": slice(1, 5), "rear": slice(3, 6)}


class Exposure(Struct, frozen=True, cache_hash=True):
    """The table that an attack's location is rolled on, and the parts that face it in diceless play."""

    table: tuple[str, ...]
    die: Die
    facing: tuple[str, ...]
    every: tuple[str, ...]
    sources: tuple[Source, ...] = ()


HULL_ALONE = Exposure(("hull",), "one", ("hull",), ("hull",))


def _once(parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(parts))


@lru_cache(maxsize=64)
def exposure_of(rules: Rules, aspect: Aspect, unmanned: bool = False) -> Exposure:
    """The six locations."""
    source = rules.source(f"location from the {aspect}", f"damage.aspect.{aspect}")
    table = tuple(standing_in(location, unmanned) for location in LOCATIONS)
    facing = _once(table[_FACING_THE_ATTACK[aspect]])
    return Exposure(table, rules.damage.aspect[aspect], facing, _once(table), (source,))


def exposure(rules: Rules, target: Seen, origin: Square, collides: bool = False) -> Exposure:
    course = target.course
    if collides:
        return HULL_ALONE
    if target.design.sections is None:
        return exposure_of(rules, aspect_from(course, origin), target.design.unmanned)
    # Each octant from the nose moves the six sections half of a third further aft.
    steps = 2 if origin == course.at else steps_between(course.facing, octant(minus(origin, course.at)))
    table = SECTIONS[3 * steps : 3 * steps + 6]
    return Exposure(table, "single", table, SECTIONS)


def roll_location(rules: Rules, exposed: Exposure, hit: Hit, roll: Roll) -> tuple[tuple[str, ...], Working | None]:
    """The parts that the hit may land on, and the roll if there was one."""
    if unrolled := _unrolled(rules, exposed, hit):
        return unrolled, None
    dice, face = pick_die(exposed.die, roll)
    outcome = exposed.table[face - 1]
    working = Working(label="Location", dice=dice, kept=(face,), total=face, outcome=outcome, sources=exposed.sources)
    return _about(exposed, hit, face), working


@lru_cache(maxsize=256)
def location_odds(rules: Rules, exposed: Exposure, hit: Hit) -> dict[tuple[str, ...], Fraction]:
    if unrolled := _unrolled(rules, exposed, hit):
        return {unrolled: Fraction(1)}
    return mapped(pick_odds(exposed.die), lambda face: _about(exposed, hit, face))


def _unrolled(rules: Rules, exposed: Exposure, hit: Hit) -> tuple[str, ...]:
    if hit == "very-good" or exposed is HULL_ALONE:
        return exposed.every
    return exposed.facing if rules.options.diceless else ()


def _about(exposed: Exposure, hit: Hit, face: int) -> tuple[str, ...]:
    return _once(exposed.table[max(0, face - 2) : face + 1]) if hit == "good" else (exposed.table[face - 1],)


def target_picks(rules: Rules, hit: Hit) -> bool:
    return rules.options.diceless and hit == "fair"


def armour(target: Seen, part: str) -> int:
    design, arm = target.design, target.design.arm
    if design.sections is not None and part in SECTIONS:
        return design.sections.arm[0 if part.startswith("front") else 2 if part.startswith("rear") else 1]
    if part == "surface":
        return arm.surface_in if popped_in(target) else arm.surface_out
    if part == "power":
        return arm.power_on if target.stance.power or target.stance.radiators else arm.power_off
    value: int = getattr(arm, part)
    return value


def penetrates(rules: Rules, pen: Pen, arm: int, hit: Hit) -> bool:
    return pen is None or pen - arm >= rules.damage.penetration[hit]


@lru_cache(maxsize=1024)
def penetration(rules: Rules, pen: Pen, arm: int, hit: Hit) -> tuple[Working, ...]:
    """The working of it, where ARM counts."""
    if pen is None:
        return ()
    working = Working(
        label=f"Penetration, PEN {pen} less ARM {arm}",
        total=pen - arm,
        target=rules.damage.penetration[hit],
        outcome="penetrates" if penetrates(rules, pen, arm, hit) else "stopped",
        sources=(rules.source("penetration", f"damage.penetration.{hit}"),),
    )
    return (working,)


@lru_cache(maxsize=1024)
def weapon_blow(rules: Rules, hit: Hit, terms: tuple[Modifier, ...]) -> Blow:
    """`terms` add up to DAM less DAB."""
    return Blow("Damage", terms, rules.damage.die[hit], hit=hit)


@lru_cache(maxsize=1024)
def damage_terms(rules: Rules, dam: tuple[Modifier, ...], attacker: Design, target: Design) -> tuple[Modifier, ...]:
    terms = (*dam, Modifier("DAB", -target.dab, target.origins.get("dab", "house")))
    if attacker.converted and target.converted:
        terms += (rules.modifier("both ships converted", rules.damage.between_converted, "damage.between_converted"),)
    return terms
