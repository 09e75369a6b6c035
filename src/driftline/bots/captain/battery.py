"""What one ship's weapons would do to another, for every pair of poses at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from driftline.bots.captain.geometry import ASPECT, ASPECTS, ASTERN, BEARS, Array, bearings, lengths
from driftline.bots.captain.poses import Poses
from driftline.bots.gunnery import Guns, Mark, Parry, aimed, hit_odds, hit_worth, mark_of
from driftline.bots.memo import Key, key_of
from driftline.intercept.rules.attack import Gunnery, defence_task
from driftline.intercept.rules.ship import Damage, Ship, Stance, Wound
from driftline.intercept.rules.tables import Rules, rung
from driftline.intercept.rules.terms import DISABLED, HITS, Mount, WeaponKind
from driftline.intercept.rules.weapons import alike, gunnery

# The tables stop at this range and this attack vector.
FURTHEST = 31
_FASTEST = 10
_USUAL_VECTOR = 3
_SIDE = ASPECTS.index("side")
# A laser that could attack first is seldom kept for defence.
_TRIGGER_HAPPY = 0.8


class Group(NamedTuple):
    """Like weapons on one mount."""

    mount: Mount
    beam: bool
    # By range, attack vector or the firer's drifting, the target's drifting, aspect, and whether it is defended.
    worth: Array


class Battery(NamedTuple):
    """One ship's weapons against one target, with the mounts that the target can defend from."""

    groups: tuple[Group, ...]
    sand: tuple[Mount, ...]
    lasers: tuple[Mount, ...]
    # A fair turn's shooting by range, at a target that cannot defend and at one that does.
    ambush: Array
    parried: Array


def _armed(ship: Ship, kinds: tuple[WeaponKind, ...]) -> list[tuple[int, ...]]:
    """The working weapons of these kinds, in groups that fire together."""
    weapons, damage = ship.design.weapons, ship.damage
    if damage.crew in DISABLED or damage.surface in DISABLED:
        return []
    ready = [
        index
        for index, weapon in enumerate(weapons)
        if weapon.kind in kinds
        and (damage.power not in DISABLED if weapon.kind == "laser" else ship.stores.ammunition[index])
    ]
    groups = (
        tuple(n for n in ready if weapons[n].mount == weapons[first].mount and alike(weapons[n], weapons[first]))
        for first in ready
    )
    return list(dict.fromkeys(groups))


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
    sand, lasers = _armed(target, ("sand",)), _armed(target, ("laser",))
    mark, groups = mark_of(target)._replace(stance=Stance()), []
    for group in _armed(ship, ("laser", "snap", "regular", "cruise")):
        weapon = ship.design.weapons[group[0]]
        beam = weapon.kind == "laser"
        guards = sand if beam else lasers
        guns = Guns(rules, _crew_of(ship, group), key_of(ship.design))
        worth = _worth(guns, mark, pool, _crew_of(target, guards[0]) if guards else None)
        groups.append(Group(weapon.mount, beam, worth if beam else np.maximum(worth - reserve, 0) * missiles))
    return Battery(
        tuple(groups),
        tuple(target.design.weapons[group[0]].mount for group in sand),
        tuple(target.design.weapons[group[0]].mount for group in lasers),
        *_reach(groups).T,
    )


def _reach(groups: list[Group]) -> Array:
    """By range, and whether it is defended. Opposite mounts seldom bear together, but any others can."""
    by_mount = {mount: np.zeros((FURTHEST + 1, 2)) for mount in BEARS}
    for mount, beam, worth in groups:
        usual = worth[:, 0, 0, _SIDE] + worth[:, 1, 1, _SIDE] if beam else worth[:, _USUAL_VECTOR, :, _SIDE].sum(axis=1)
        by_mount[mount] += usual / 2
    found: Array = np.maximum(by_mount["top"], by_mount["bottom"]) + np.maximum(by_mount["left"], by_mount["right"])
    return found + by_mount["fixed"] / 2


@lru_cache(maxsize=512)
def _odds(guns: Guns, mark: Mark, pool: int, guard: Key[Gunnery] | None) -> tuple[Array, Array, list[tuple[int, int]]]:
    """For each kind of shot, the chance of each hit, and which of the listed pairs of PEN and damage it has."""
    rules, beam = guns.rules.value, guns.gunnery.value.weapon.kind == "laser"
    table = rules.attack
    shape = FURTHEST + 1, 2 if beam else _FASTEST + 1, 2
    odds, which, blows = np.zeros((*shape, 2, len(HITS))), np.zeros(shape, int), {(0, 0): 0}
    for second in range(shape[1]):
        vector = 0 if beam else max(rung(table.vector_to_hit, second), rung(table.vector_damage, second))
        parry = Parry(defence_task(rules, guard.value, vector).needs, 0) if guard else None
        for away in range(shape[0]):
            for steady in (0, 1):
                band = rung(table.beam_target, away) if beam else away
                solved = aimed(guns, mark.design, band, vector, beam and second == 1, steady == 1)
                if solved:
                    odds[away, second, steady] = [hit_odds(guns.rules, solved[0], pool, it) for it in (None, parry)]
                    which[away, second, steady] = blows.setdefault(solved[1:], len(blows))
            if not solved:
                break
    return odds, which, list(blows)


@lru_cache(maxsize=512)
def _worth(guns: Guns, mark: Mark, pool: int, guard: Key[Gunnery] | None) -> Array:
    odds, which, blows = _odds(guns, mark._replace(wounds=()), pool, guard)
    hits = [[[hit_worth(guns.rules, mark, aspect, hit, *blow) for hit in HITS] for aspect in ASPECTS] for blow in blows]
    found: Array = np.array(hits)[which] @ odds.swapaxes(-1, -2)
    return found


def covered(mounts: tuple[Mount, ...], poses: Poses, bearing: Array) -> Array:
    """One of these mounts bears that way."""
    found = np.zeros(bearing.shape, bool)
    for mount in mounts:
        found |= BEARS[mount][poses.attitude, bearing]
    return found


def blind(poses: Poses, bearing: Array) -> Array:
    found: Array = ASTERN[poses.attitude, bearing] & (poses.thrusting > 0)
    return found


def fire(guns: Battery, firer: Poses, target: Poses, wary: Array, late: Array | float) -> Array:
    """All that bears. `wary` is the chance that the target tracks the firer, and `late` that it fired first."""
    dx, dy = target.x - firer.x, target.y - firer.y
    toward, back = bearings(dx, dy), bearings(-dx, -dy)
    steady, total = 1 - target.thrusting, np.zeros(dx.shape)
    beam_facts = missile_facts = None
    for mount, beam, worth in guns.groups:
        if beam:
            beam_facts = beam_facts or (
                (np.minimum(lengths(dx, dy), FURTHEST), 1 - firer.thrusting, steady, ASPECT[target.attitude, back]),
                wary * covered(guns.sand, target, back),
            )
        elif not missile_facts:
            from_x, from_y = firer.drift_x - target.x, firer.drift_y - target.y
            origin = bearings(from_x, from_y)
            vector = np.minimum(lengths(firer.last_x - target.last_x, firer.last_y - target.last_y), _FASTEST)
            unspent = 1 - _TRIGGER_HAPPY * late * covered(guns.lasers, target, back)
            missile_facts = (
                (np.minimum(lengths(from_x, from_y), FURTHEST), vector, steady, ASPECT[target.attitude, origin]),
                wary * covered(guns.lasers, target, origin) * target.powered * unspent,
            )
        facts = beam_facts if beam else missile_facts
        assert facts is not None
        both, defended = worth[facts[0]], facts[1]
        able = BEARS[mount][firer.attitude, toward] * (firer.powered if beam else 1)
        total += able * (both[..., 0] + defended * (both[..., 1] - both[..., 0]))
    return total
