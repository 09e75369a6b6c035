"""Where unseen enemies may be: a particle filter, run afresh over all that the view remembers.

Each turn's clouds are cached under the evidence up to that turn, so in play a turn costs one step.
"""

from functools import lru_cache
from typing import NamedTuple, assert_never

import numpy as np
from numpy.random import Generator, default_rng

from driftline.bots.captain.cloud import Cloud, Intent, Suspect, advance, in_hiding, pinned, scatter, signatures_from
from driftline.bots.captain.geometry import Array, terrain, within
from driftline.bots.memo import Key, key_of
from driftline.bots.quests import enemy_places
from driftline.core.game import REFEREE
from driftline.core.working import total_of
from driftline.intercept.messages.view import MEMORY, Force, Track, View
from driftline.intercept.rules.attack import missile_g
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import ZERO, Square
from driftline.intercept.rules.scenario import Aim
from driftline.intercept.rules.sensors import Bounds, bounds
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space, on_turn
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Sensor

# Guesses shared among the enemies, and the most and fewest for one.
_GUESSES, _MOST, _FEWEST = 3600, 1500, 150
# The odds left to a guess that the evidence rules out, since the model of the enemy may be wrong.
_DOUBT = 0.004
_LEAST_SHOWN = 0.0002


class Unseen(NamedTuple):
    """An untracked enemy, as it may be when this turn's moves are done."""

    suspect: Suspect
    cloud: Cloud
    # The latest turn on which its square was known, or 0.
    fixed: int = 0


class _Case(NamedTuple):
    rules: Key[Rules]
    space: Space
    suspects: tuple[Suspect, ...]
    # The turn after which the evidence begins.
    opened: int


class _Look(NamedTuple):
    scanner: Course
    sensor: Sensor
    area: Bounds
    strength: int
    # Something answered from a square that it did not give.
    stirred: bool


class _Clues(NamedTuple):
    """What one turn told."""

    looks: list[_Look]
    contacts: list[Square]
    lost: list[tuple[Key[Design], Course]]
    ambushes: list[Square]


_Frozen = tuple[tuple[_Look, ...], tuple[Square, ...], tuple[tuple[Key[Design], Course], ...], tuple[Square, ...]]


def enemy_map(view: View) -> dict[Square, float]:
    """The chance of an unseen enemy on each square when this turn's moves are done. It is empty if none is unseen."""
    ground = terrain(view.space)
    empty = np.ones(ground.solid.shape)
    for enemy in unseen_enemies(view):
        grid = np.zeros(empty.shape)
        np.add.at(grid, ground.cells(enemy.cloud.x, enemy.cloud.y), enemy.cloud.weight)
        if view.step != "setup" and view.turn - enemy.fixed > 1:
            grid = _smoothed(grid, ground.solid)
        empty *= 1 - grid
    shown = np.argwhere(1 - empty >= _LEAST_SHOWN).tolist()
    return {(x - ground.east, y - ground.north): round(min(1, 1 - float(empty[x, y])), 5) for x, y in shown}


def _smoothed(grid: Array, solid: Array) -> Array:
    """A wide cloud has too few guesses for each square, so neighbours share theirs."""
    wide = np.pad(grid, 1)
    wide = wide[:-2] + 2 * wide[1:-1] + wide[2:]
    found: Array = np.where(solid, 16 * grid, wide[:, :-2] + 2 * wide[:, 1:-1] + wide[:, 2:])
    found /= found.sum()
    return found


def unseen_enemies(view: View, *, hiding: bool = False) -> list[Unseen]:
    """With `hiding`, it expects them to make good use of cover."""
    briefing = view.briefing
    missing = len(briefing.forces) + _strangers(view) - len(view.tracks) - view.seen_gone
    if view.seat == REFEREE or not view.ships or (briefing.open_forces and missing <= 0):
        return []
    # A view forgets old turns. The window moves in jumps, so that the cache serves between them.
    opened = 0 if view.turn <= MEMORY else (view.turn // (MEMORY // 2) - 1) * (MEMORY // 2)
    suspects = tuple(in_hiding(it) if hiding else it for it in _suspects(view, opened))
    case = _Case(key_of(view.rules), on_turn(view.space, 0), suspects, opened)
    evidence = () if view.step == "setup" else _evidence(view, opened)
    found = list(_after(case, evidence))
    for track in view.tracks.values():
        if found and (briefing.open_forces or len(found) > 1 or found[0].fixed):
            del found[_likeliest(found, track.course.at, key_of(track.design))]
    if briefing.open_forces:
        # The view does not say which ships have left play. The trail of one that has is the coldest.
        found = sorted(found, key=lambda enemy: -enemy.fixed)[:missing]
    return found


def _strangers(view: View) -> int:
    """Ships that open forces did not list: those felt to jump in, or else one more than it has found."""
    if view.knows_the_forces:
        return 0
    return max(view.jumps_felt, len(view.tracks) + view.seen_gone + 1 - len(view.briefing.forces))


def suspect_for(view: View, track: Track) -> Suspect:
    force = next((force for force in view.briefing.forces if force.design.name == track.design.name), None)
    design = key_of(track.design)
    return _suspect(view, force)._replace(design=design) if force else Suspect(design, "hunt", (), ZERO)


def _suspects(view: View, opened: int) -> tuple[Suspect, ...]:
    ground = terrain(view.space)
    anywhere = (Bounds(-ground.east, -ground.north, ground.east, ground.north),)
    like_us = Suspect(key_of(next(iter(view.ships.values())).design), "hunt", anywhere, ZERO)
    if view.briefing.open_forces:
        listed = [_suspect(view, force) for force in view.briefing.forces] + [like_us] * _strangers(view)
        return tuple(it._replace(zones=anywhere, vector=ZERO) if opened else it for it in listed)
    # Told nothing, it supposes that each other side has a ship like its own.
    return (like_us,) * (len(view.briefing.sides) - 1 + view.jumps_felt)


def _suspect(view: View, force: Force) -> Suspect:
    goals = view.goals_of(next(side for side in view.briefing.sides if side.name == force.side))
    if bound := tuple(place.centre for place in enemy_places(view, force.side)):
        return Suspect(key_of(force.design), "land", force.zones, force.vector, bound=bound)
    intent: Intent = "land" if force.prize else next(filter(None, (_intent(goal.now.goal) for goal in goals)), "hunt")
    suspect = Suspect(key_of(force.design), intent, force.zones, force.vector)
    zones = (goal.zone() for goal in goals)
    return next((suspect._replace(roams=zone.radius) for zone in zones if zone), suspect)


def _intent(goal: Aim) -> Intent | None:
    """Where a goal takes a ship, if not after its enemy."""
    match goal.kind:
        case "land" | "skim":
            return goal.kind
        case "jump" | "escape":
            return "leave"
        case "board" | "hold" | "deny" | "points" | "steps":
            return None
        case "reach" | "fuel" | "track" | "untracked" | "survive" | "protect" | "put-out":
            return None
        case _:
            assert_never(goal.kind)


def _evidence(view: View, opened: int) -> tuple[_Frozen, ...]:
    turns = {turn: _Clues([], [], [], []) for turn in range(opened + 1, view.turn + 1)}
    for sweep in view.sweeps:
        if clues := turns.get(sweep.turn):
            scan, stirred = sweep.scan, sweep.indication or sweep.locks > 0
            area = bounds(scan.area, scan.at)
            clues.looks.append(_Look(sweep.scanner, scan.sensor, area, total_of(sweep.strength), stirred))
    for contact in view.contacts:
        if (clues := turns.get(contact.turn)) and contact.at not in clues.contacts:
            clues.contacts.append(contact.at)
    for track in view.lost_tracks:
        if clues := turns.get(track.course.turn):
            clues.lost.append((key_of(track.design), track.course))
    if (clues := turns.get(view.ambushed)) and len(view.ships) == 1:
        (ship,) = view.ships.values()
        squares = (*ship.leg.trail, ship.course.at)
        if (ago := ship.course.turn - view.ambushed) < len(squares):
            clues.ambushes.append(squares[-1 - ago])
    return tuple((tuple(a), tuple(b), tuple(c), tuple(d)) for a, b, c, d in turns.values())


def _count(case: _Case) -> int:
    return max(_FEWEST, min(_MOST, _GUESSES // max(1, len(case.suspects))))


@lru_cache(maxsize=64)
def _moved(case: _Case, earlier: tuple[_Frozen, ...]) -> tuple[Unseen, ...]:
    """The clouds after the next turn's moves, before any scan."""
    turn = case.opened + len(earlier) + 1
    random, looks = default_rng([turn, 0]), earlier[-1][0] if earlier else ()
    prey = looks[0].scanner.at if looks else None
    return tuple(
        Unseen(suspect, advance(case.space, suspect, cloud.thinned(_count(case)), turn, random, prey), fixed)
        for suspect, cloud, fixed in _after(case, earlier)
    )


@lru_cache(maxsize=64)
def _after(case: _Case, evidence: tuple[_Frozen, ...]) -> tuple[Unseen, ...]:
    turn, count = case.opened + len(evidence), _count(case)
    if not evidence:
        random = default_rng([turn, 1])
        return tuple(Unseen(suspect, scatter(case.space, suspect, count, random)) for suspect in case.suspects)
    enemies = list(_moved(case, evidence[:-1]))
    if not any(evidence[-1]):
        return tuple(enemies)
    (looks, contacts, lost, ambushes), random = evidence[-1], default_rng([turn, 1])
    placed: list[Unseen] = []
    for design, course in lost:
        if enemies:
            suspect = enemies.pop(_likeliest(enemies, course.at, design)).suspect._replace(design=design)
            placed.append(Unseen(suspect, pinned(case.space, suspect, course, count, random, None), turn))
    for square in contacts:
        if enemies and all(square != course.at for _, course in lost):
            placed.append(_found_at(enemies.pop(_likeliest(enemies, square)), square, turn))
    for look in looks:
        enemies = _looked_at(case, enemies, look, random)
    for square in ambushes:
        enemies = _ambushed(case, enemies, square)
    return (*placed, *enemies)


def _nearness(enemy: Unseen, square: Square) -> Array:
    found: Array = (1.0 + enemy.cloud.away_from(square)) ** -4
    return found


def _likeliest(enemies: list[Unseen], square: Square, design: Key[Design] | None = None) -> int:
    """Which of them something seen on this square is."""
    fits = [(it.suspect.design is design, float(it.cloud.weight @ _nearness(it, square))) for it in enemies]
    return fits.index(max(fits))


def _found_at(enemy: Unseen, square: Square, turn: int) -> Unseen:
    """Each guess is put on the square, with the vector that a steady burn since the last fix would have given it."""
    cloud, share = enemy.cloud.weighed(_nearness(enemy, square)), 2 / (turn - enemy.fixed + 1)
    dx, dy = square[0] - cloud.x, square[1] - cloud.y
    vx, vy = cloud.vx + np.rint(dx * share).astype(int), cloud.vy + np.rint(dy * share).astype(int)
    return Unseen(enemy.suspect, cloud._replace(x=cloud.x + dx, y=cloud.y + dy, vx=vx, vy=vy), turn)


def _looked_at(case: _Case, enemies: list[Unseen], look: _Look, random: Generator) -> list[Unseen]:
    """A signal of 0 or more always gives something, so an empty scan rules out every guess that would give one."""

    def heard(enemy: Unseen) -> Array:
        loud = signatures_from(
            case.rules,
            on_turn(case.space, look.scanner.turn),
            enemy.suspect.design,
            enemy.cloud,
            look.scanner,
            look.sensor,
        )
        found: Array = enemy.cloud.inside(look.area) & (loud + look.strength >= 0)
        return found

    answers = [heard(enemy) for enemy in enemies]
    if not (look.stirred and enemies):
        return [
            enemy._replace(cloud=enemy.cloud.weighed(np.where(answer, _DOUBT, 1)))
            for enemy, answer in zip(enemies, answers, strict=True)
        ]
    chances = [float(enemy.cloud.weight @ answer) for enemy, answer in zip(enemies, answers, strict=True)]
    which = chances.index(max(chances))
    enemy, answer = enemies[which], answers[which]
    if chances[which] < _DOUBT:
        ground, count, area = terrain(case.space), len(answer), look.area
        x, y = random.integers(area.west, area.east + 1, count), random.integers(area.south, area.north + 1, count)
        enemy = enemy._replace(cloud=enemy.cloud._replace(x=within(x, ground.east), y=within(y, ground.north)))
        answer = heard(enemy)
    stirring = enemy._replace(cloud=enemy.cloud.weighed(np.where(answer, 1, _DOUBT**2)))
    return [*enemies[:which], stirring, *enemies[which + 1 :]]


def _ambushed(case: _Case, enemies: list[Unseen], square: Square) -> list[Unseen]:
    """What attacks and stays untracked has most likely fired a Snap missile, from close by."""
    if len(enemies) != 1:
        return enemies
    (enemy,) = enemies
    silent = [it for it in enemy.suspect.design.value.weapons if it.traits.direct and not it.traits.gives_away]
    reach = [missile_g(case.rules.value, it, cold=False) + 1 for it in silent if it.traits.use == "missile"]
    # A meson gun could have been anywhere.
    if not reach or len(reach) < len(silent):
        return enemies
    beyond = np.maximum(enemy.cloud.away_from(square) - max(reach), 0)
    return [enemy._replace(cloud=enemy.cloud.weighed((1.0 + beyond) ** -3))]
