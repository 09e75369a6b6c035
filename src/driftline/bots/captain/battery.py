"""What one ship's weapons would do to another, for every pair of poses at once."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from driftline.bots.captain.geometry import ASPECT, ASPECTS, ASTERN, BEARS, Array, bearings, lengths
from driftline.bots.captain.poses import Poses
from driftline.bots.captain.ramming import rammed
from driftline.bots.gunnery import Guns, Mark, Parry, aimed, hit_odds, hit_worth, mark_of, shot_worth
from driftline.bots.memo import Key, key_of
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.attack import Gunnery, defence_task
from driftline.intercept.rules.design import Design, Weapon
from driftline.intercept.rules.helm import pilot_task, under_power
from driftline.intercept.rules.ship import Damage, Ship, Stance, Wound
from driftline.intercept.rules.tables import Rules, rung
from driftline.intercept.rules.terms import HITS, MOUNTS, AttackKind, Mount, Pen
from driftline.intercept.rules.weapons import alike, gunnery, working_weapons

# The tables stop at this range and this attack vector.
FURTHEST = 31
_FASTEST = 10
_USUAL_VECTOR = 3
_SIDE = ASPECTS.index("side")
_OPEN, _DEFENDED = 0, 1
# A laser that could attack first is seldom kept for defence.
_TRIGGER_HAPPY = 0.8


class Approach(NamedTuple):
    """How a shot comes in. Its fields are the first four axes of a group's `worth`, and so index it."""

    range: Array | slice
    # For a beam, 1 if the firer drifts. For a missile, the attack vector.
    motion: Array | int
    target_drifting: Array | int
    aspect: Array | int


class Group(NamedTuple):
    """Like weapons on one mount."""

    mount: Mount
    kind: AttackKind
    # The mounts from which the target can defend against them.
    guards: tuple[Mount, ...]
    # By `Approach`, and then `_OPEN` or `_DEFENDED`.
    worth: Array
    # A seeker needs no arc, and nor does a ram.
    all_round: bool = False

    @property
    def beam(self) -> bool:
        return TRAITS[self.kind].use == "beam"


class Battery(NamedTuple):
    """One ship's weapons against one target."""

    groups: tuple[Group, ...]
    # A fair turn's shooting by range, at a target that cannot defend and at one that does.
    ambush: Array
    parried: Array


def _armed(ship: Ship) -> dict[tuple[int, ...], Weapon]:
    """The working weapons, in groups that fire together, each with the first of them."""
    weapons, ready = ship.design.weapons, working_weapons(ship)
    groups = (
        tuple(n for n in ready if weapons[n].mount == weapons[first].mount and alike(weapons[n], weapons[first]))
        for first in ready
    )
    return {group: weapons[group[0]] for group in groups}


def _crew_of(ship: Ship, group: tuple[int, ...]) -> Key[Gunnery]:
    """Only what changes the aim is kept, so that more shots share a table."""
    levels = {part: getattr(ship.damage, part) for part in ("crew", "surface", "power")}
    telling = {part: level for part, level in levels.items() if level not in ("none", "scratch")}
    crew, damage = (
        gunnery(ship, group),
        Damage(parts={part: Wound(level) for part, level in telling.items()}, **telling),
    )
    return key_of(replace(crew, weapon=replace(crew.weapon, mount="top"), damage=damage))


def battery(rules: Key[Rules], ship: Ship, target: Ship, pool: int, missiles: float, reserve: float) -> Battery:
    """`missiles` is the chance that it has any left, and `reserve` what one is worth unfired."""
    mark, defences, groups = mark_of(target)._replace(stance=Stance()), _armed(target), []

    def guarded(kind: AttackKind) -> tuple[Key[Gunnery] | None, tuple[Mount, ...]]:
        """Who defends against it, and from which mounts."""
        guards = {guard: it for guard, it in defences.items() if it.kind == TRAITS[kind].stopped_by}
        for guard, first in guards.items():
            all_round = first.traits.defence and first.traits.defence.all_round
            return _crew_of(target, guard), MOUNTS if all_round else tuple(it.mount for it in guards.values())
        return None, ()

    for group, weapon in _armed(ship).items():
        if not (traits := weapon.traits).attacks:
            continue
        guns, (guard, mounts) = Guns(rules, _crew_of(ship, group), key_of(ship.design)), guarded(weapon.kind)
        worth = _worth(guns, mark, pool, guard)
        if traits.rounds:
            worth = np.maximum(worth - reserve, 0) * missiles
        groups.append(Group(weapon.mount, weapon.kind, mounts, worth, weapon.homing))
    # A ship with a crew does not plan to ram, though it may take the chance.
    if ship.design.unmanned and rules.value.ramming and under_power(rules.value, ship):
        (guard, mounts), needs = guarded("ram"), pilot_task(rules.value, ship).needs
        worth = _ram_worth(rules, key_of(ship.design), needs, mark, pool, guard)
        groups.append(Group("top", "ram", mounts, worth, all_round=True))
    return Battery(tuple(groups), *_reach(groups).T)


def _reach(groups: list[Group]) -> Array:
    """By range, and whether it is defended. Opposite mounts seldom bear together, but any others can."""
    by_mount = {mount: np.zeros((FURTHEST + 1, 2)) for mount in BEARS}
    for group in groups:
        thrusting, drifting = (
            group.worth[Approach(slice(None), drifts if group.beam else _USUAL_VECTOR, drifts, _SIDE)]
            for drifts in (0, 1)
        )
        by_mount[group.mount] += (thrusting + drifting) / 2
    found: Array = np.maximum(by_mount["top"], by_mount["bottom"]) + np.maximum(by_mount["left"], by_mount["right"])
    return found + by_mount["fixed"] / 2


@lru_cache(maxsize=512)
def _odds(guns: Guns, mark: Mark, pool: int, guard: Key[Gunnery] | None) -> tuple[Array, Array, list[tuple[Pen, int]]]:
    """For each kind of shot, the chance of each hit, and which of the listed pairs of PEN and damage it has."""
    rules, weapon = guns.rules.value, guns.gunnery.value.weapon
    table, beam = rules.attack, weapon.traits.use == "beam"
    shape = FURTHEST + 1, 2 if beam else _FASTEST + 1, 2
    odds, which = np.zeros((*shape, 2, len(HITS))), np.zeros(shape, int)
    blows: dict[tuple[Pen, int], int] = {(0, 0): 0}
    for motion in range(shape[1]):
        vector = 0 if beam else max(rung(table.vector_to_hit, motion), rung(table.vector_damage, motion))
        parry = Parry(defence_task(rules, guard.value, vector).needs, 0) if guard else None
        for away in range(shape[0]):
            for steady in (0, 1):
                band = rung(table.beam_target, away) if beam else away
                solved = aimed(guns, mark.design, band, vector, beam and motion == 1, steady == 1, weapon.nuclear)
                if solved:
                    odds[away, motion, steady] = [hit_odds(guns.rules, solved[0], pool, it) for it in (None, parry)]
                    which[away, motion, steady] = blows.setdefault(solved[1:], len(blows))
            if not solved:
                break
    return odds, which, list(blows)


@lru_cache(maxsize=512)
def _worth(guns: Guns, mark: Mark, pool: int, guard: Key[Gunnery] | None) -> Array:
    odds, which, blows = _odds(guns, mark._replace(wounds=()), pool, guard)
    hits = [[[hit_worth(guns.rules, mark, aspect, hit, *blow) for hit in HITS] for aspect in ASPECTS] for blow in blows]
    found: Array = np.array(hits)[which] @ odds.swapaxes(-1, -2)
    return found


@lru_cache(maxsize=128)
def _ram_worth(
    rules: Key[Rules], design: Key[Design], needs: int, mark: Mark, pool: int, guard: Key[Gunnery] | None
) -> Array:
    worth = np.zeros((FURTHEST + 1, _FASTEST + 1, 2, len(ASPECTS), 2))
    for vector, steady in np.ndindex(_FASTEST + 1, 2):
        solved, _ = rammed(rules, design, needs, mark.design, vector, steady == 1)
        parry = Parry(defence_task(rules.value, guard.value, vector).needs, 0) if guard else None
        worth[0, vector, steady] = [shot_worth(rules, mark, solved, pool, None, it) for it in (None, parry)]
    return worth


def covered(mounts: tuple[Mount, ...], poses: Poses, bearing: Array) -> Array:
    """One of these mounts bears that way."""
    found = np.zeros(bearing.shape, bool)
    for mount in mounts:
        found |= BEARS[mount][poses.attitude, bearing]
    return found


def blind(poses: Poses, bearing: Array) -> Array:
    found: Array = ASTERN[poses.attitude, bearing] & (poses.thrusting > 0)
    return found


class Line(NamedTuple):
    """One group's line of fire, for each pair of poses."""

    group: Group
    able: Array
    # What it is worth at a target that does not defend, and at one that does.
    open: Array
    defended: Array
    # The target has a defence that bears, and that weapon could attack the firer instead.
    guarded: Array
    tempted: Array | int


def lines_of_fire(guns: Battery, firer: Poses, target: Poses) -> Iterator[Line]:
    dx, dy = target.x - firer.x, target.y - firer.y
    toward, back, steady = bearings(dx, dy), bearings(-dx, -dy), 1 - target.thrusting

    def incoming(group: Group) -> tuple[Approach, Array, Array | int]:
        if group.beam:
            away, origin, motion = lengths(dx, dy), back, 1 - firer.thrusting
        else:
            from_x, from_y = firer.drift_x - target.x, firer.drift_y - target.y
            away, origin = lengths(from_x, from_y), bearings(from_x, from_y)
            motion = np.minimum(lengths(firer.last_x - target.last_x, firer.last_y - target.last_y), _FASTEST)
            if TRAITS[group.kind].collides:
                away, origin = lengths(dx, dy), bearings(firer.last_x - target.x, firer.last_y - target.y)
        guarded, guard = covered(group.guards, target, origin), TRAITS[group.kind].stopped_by
        if guard and TRAITS[guard].needs_power:
            guarded = guarded * target.powered
        tempted = covered(group.guards, target, back) if guard and TRAITS[guard].attacks else 0
        return Approach(np.minimum(away, FURTHEST), motion, steady, ASPECT[target.attitude, origin]), guarded, tempted

    by_kind = {kind: incoming(group) for kind, group in {group.kind: group for group in guns.groups}.items()}
    for group in guns.groups:
        approach, guarded, tempted = by_kind[group.kind]
        worth = group.worth[approach]
        bearing = 1 if group.all_round else BEARS[group.mount][firer.attitude, toward]
        able = np.asarray(bearing * (firer.powered if TRAITS[group.kind].needs_power else 1))
        yield Line(group, able, worth[..., _OPEN], worth[..., _DEFENDED], guarded, tempted)


def fire(guns: Battery, firer: Poses, target: Poses, wary: Array, late: Array | float) -> Array:
    """All that bears. `wary` is the chance that the target tracks the firer, and `late` that it fired first."""
    total = np.zeros((target.x - firer.x).shape)
    for line in lines_of_fire(guns, firer, target):
        defends = wary * line.guarded * (1 - _TRIGGER_HAPPY * late * line.tempted)
        total += line.able * (line.open + defends * (line.defended - line.open))
    return total
