"""The roll to hit, for beams and missiles, and the defence against it."""

from functools import lru_cache
from typing import assert_never

from msgspec import Struct, field

from driftline.core.errors import IllegalError
from driftline.core.working import Modifier, Origin, total_of
from driftline.intercept.rules.design import Weapon, beam_key, beam_of
from driftline.intercept.rules.ship import Damage
from driftline.intercept.rules.tables import Rules, rung
from driftline.intercept.rules.tasks import Task, damage_modifiers, dual_role_modifier
from driftline.intercept.rules.terms import DEGREES, HITS, Degree, Hit, Location, Pen


class Gunnery(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Who is shooting, in attack or defence."""

    weapon: Weapon
    count: int = 1
    skill: Modifier
    damage: Damage = field(default_factory=Damage)
    # One crew serves both sensors and guns, and has made a Sense task this turn.
    distracted: bool = False


class Shot(Struct, frozen=True, kw_only=True):
    """The bare facts of an attack. For a missile, `range` is the thrust that it used."""

    gunnery: Gunnery
    range: int
    size: int
    size_origin: Origin = "published"
    vector: int = 0
    cold: bool = False
    target_drifting: bool = False
    attacker_drifting: bool = False
    # An underpowered ship that is thrusting.
    underpowered: bool = False
    # A nuclear missile's proximity burst.
    burst: bool = False


class AttackRoll(Struct, frozen=True, gc=False):
    """The roll to hit, and what a hit would strike with."""

    task: Task
    pen: Pen
    dam: int
    # DAM, as the terms that add up to it.
    dam_terms: tuple[Modifier, ...]


@lru_cache(maxsize=4096)
def aim(rules: Rules, shot: Shot) -> AttackRoll:
    match use := shot.gunnery.weapon.traits.use:
        case "beam":
            return _beam(rules, shot)
        case "missile" | "volley":
            return _missile(rules, shot)
        case "screen":
            raise IllegalError(f"A {weapon_name(shot.gunnery.weapon)} only defends.")
        case _:
            assert_never(use)


@lru_cache(maxsize=256)
def weapon_name(weapon: Weapon) -> str:
    rating = (weapon.rating or "").replace("MW", " MW").replace("  ", " ")
    name = rating if (weapon.values or weapon.warhead) and rating else f"{rating} {weapon.traits.name}".strip()
    return "homing " * weapon.homing + "nuclear " * weapon.nuclear + name


def missile_g(rules: Rules, weapon: Weapon, cold: bool) -> int:
    burdens = cold * rules.attack.cold_start_g + weapon.nuclear * rules.nuclear.g + weapon.homing * rules.homing.g
    return max(0, rules.missiles[weapon.kind].g + burdens)


def missile_force(rules: Rules, weapon: Weapon, burst: bool = False) -> tuple[int, tuple[Modifier, ...]]:
    """PEN, and the terms of DAM, before the attack vector."""
    base, table, extra = weapon.warhead or rules.missiles[weapon.kind], rules.nuclear, []
    if weapon.nuclear:
        extra.append(rules.modifier("nuclear", table.direct, "nuclear.direct"))
    if burst:
        extra.append(rules.modifier("proximity burst", table.burst, "nuclear.burst"))
    key = "" if weapon.warhead else f"missiles.{weapon.kind}.dam"
    return base.pen + total_of(extra), (rules.modifier("DAM", base.dam, key), *extra)


def force_in_words(pen: Pen, dam: int) -> str:
    return f"DAM {dam}, ignores ARM" if pen is None else f"PEN {pen}, DAM {dam}"


def _beam(rules: Rules, shot: Shot) -> AttackRoll:
    table, weapon = rules.attack, shot.gunnery.weapon
    beam, key = beam_of(rules, weapon), beam_key(rules, weapon)
    band, effective = rung(table.beam_target, shot.range), rung(table.beam_target, beam.range)
    modifiers = _to_hit(rules, shot)
    if shot.attacker_drifting:
        modifiers.append(rules.modifier("attacker drifting", table.attacker_drifting, "attack.attacker_drifting"))
    if shot.underpowered:
        modifiers.append(rules.modifier("underpowered", table.underpowered, "attack.underpowered"))
    traits = weapon.traits
    if traits.to_hit:
        modifiers.append(rules.modifier(traits.name, getattr(table, traits.to_hit), f"attack.{traits.to_hit}"))
    terms = [rules.modifier("DAM", beam.dam, f"{key}.dam")]
    if loss := table.fall_off * sum(effective < start <= band for start in table.beam_target):
        terms.append(rules.modifier("past effective range", loss, f"{key}.range"))
    sources = (rules.source("beam target number", f"attack.beam_target.{band}"),)
    task = Task("Beam attack", table.beam_target[band], tuple(modifiers), sources)
    return AttackRoll(task, None if traits.ignores_arm else beam.pen + loss, beam.dam + loss, tuple(terms))


def _missile(rules: Rules, shot: Shot) -> AttackRoll:
    table, weapon = rules.attack, shot.gunnery.weapon
    g = missile_g(rules, weapon, shot.cold)
    if shot.range > g:
        raise IllegalError(f"Range {shot.range} is too far: a {weapon_name(weapon)} has {g}G, which is its range.")
    modifiers = [*_to_hit(rules, shot), *vector_to_hit(rules, shot.vector)]
    if spare := min(g - shot.range, table.most_spare_thrust):
        modifiers.append(rules.modifier("unused thrust", spare, "attack.most_spare_thrust"))
    if shot.burst:
        modifiers.append(rules.modifier("proximity burst", rules.nuclear.burst_to_hit, "nuclear.burst_to_hit"))
    (pen, terms), shift = missile_force(rules, weapon, shot.burst), vector_damage(rules, shot.vector)
    sources = (rules.source("missile target number", "attack.missile_target"),)
    task = Task("Missile attack", table.missile_target, tuple(modifiers), sources)
    return AttackRoll(task, pen + total_of(shift), total_of(terms + shift), terms + shift)


def _to_hit(rules: Rules, shot: Shot) -> list[Modifier]:
    modifiers = [Modifier("target's Size", shot.size, shot.size_origin), *_gunnery(rules, shot.gunnery)]
    if shot.target_drifting:
        modifiers.append(rules.modifier("target drifting", rules.attack.target_drifting, "attack.target_drifting"))
    return modifiers


def _gunnery(rules: Rules, gunnery: Gunnery) -> list[Modifier]:
    power: tuple[Location, ...] = ("power",) if gunnery.weapon.traits.needs_power else ()
    skill = rules.modifier("seeker", rules.homing.skill, "homing.skill") if gunnery.weapon.homing else gunnery.skill
    modifiers = [skill, *damage_modifiers(rules, gunnery.damage, "crew", "surface", *power)]
    row = rung(rules.attack.volley, gunnery.count)
    if bonus := rules.attack.volley[row]:
        modifiers.append(rules.modifier(f"volley of {gunnery.count}", bonus, f"attack.volley.{row}"))
    if gunnery.distracted:
        modifiers.append(dual_role_modifier(rules))
    return modifiers


def vector_damage(rules: Rules, vector: int) -> tuple[Modifier, ...]:
    """What the attack vector adds to PEN and DAM."""
    row = rung(rules.attack.vector_damage, vector)
    value = rules.attack.vector_damage[row]
    return (rules.modifier(f"attack vector {vector}", value, f"attack.vector_damage.{row}"),) if value else ()


def vector_to_hit(rules: Rules, vector: int) -> list[Modifier]:
    row = rung(rules.attack.vector_to_hit, vector)
    value = rules.attack.vector_to_hit[row]
    return [rules.modifier(f"attack vector {vector}", value, f"attack.vector_to_hit.{row}")] if value else []


@lru_cache(maxsize=1024)
def defence_task(rules: Rules, gunnery: Gunnery, vector: int) -> Task:
    """Against an attack that comes in with this attack vector."""
    modifiers, defence = _gunnery(rules, gunnery), gunnery.weapon.traits.defence
    assert defence is not None
    if defence.by_vector:
        modifiers += vector_to_hit(rules, vector)
    source = rules.source(defence.target_name, f"defence.{defence.target}")
    return Task(defence.task, getattr(rules.defence, defence.target), tuple(modifiers), (source,))


def as_hit(result: Degree) -> Hit | None:
    return result if result in HITS else None


def lowered(rules: Rules, hit: Hit, defence: Degree) -> Hit | None:
    """What is left of a hit. None is a miss."""
    return as_hit(DEGREES[max(0, DEGREES.index(hit) - rules.defence.lowers.get(defence, 0))])
