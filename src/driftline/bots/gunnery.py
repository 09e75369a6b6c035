"""What a shot is worth, as a share of winning the fight. It is the exact odds in floating point, and cached."""

from functools import lru_cache
from typing import NamedTuple

from driftline.bots.memo import Key, key_of
from driftline.core.working import Modifier, total_of
from driftline.intercept.messages.view import Track
from driftline.intercept.rules.attack import Gunnery, Shot, aim, lowered, missile_g
from driftline.intercept.rules.damage import blow_odds, location_of, stacked
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import ZERO, Square
from driftline.intercept.rules.hits import (
    armour,
    damage_terms,
    exposure,
    location_odds,
    penetrates,
    target_picks,
    weapon_blow,
)
from driftline.intercept.rules.ship import Course, Ship, Stance, popped_in
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import Task, task_odds
from driftline.intercept.rules.terms import HITS, RANK, Aspect, Degree, Hit, Level, Location, Pen

# How much of the fight a ship has lost with a location at each level, from none to Destroyed.
LOSS: dict[Location | None, tuple[float, ...]] = {
    "hull": (0, 0.01, 0.06, 0.18, 0.45, 1),
    "crew": (0, 0.02, 0.12, 0.35, 0.85, 1),
    "core": (0, 0.01, 0.04, 0.10, 0.12, 0.14),
    "surface": (0, 0.02, 0.10, 0.28, 0.55, 0.70),
    "power": (0, 0.02, 0.07, 0.22, 0.55, 0.70),
    "thrust": (0, 0.01, 0.04, 0.10, 0.25, 0.32),
    None: (0, 0, 0, 0, 0, 0.01),
}
_ORIGINS: dict[Aspect, Square] = {"front": (0, 1), "side": (1, 0), "rear": (0, -1)}


# What the dice must show, PEN, and DAM less DAB.
Solved = tuple[int, Pen, int]


class Mark(NamedTuple):
    """A target, as far as damage cares."""

    design: Key[Design]
    stance: Stance
    wounds: tuple[tuple[str, Level], ...] = ()


class Guns(NamedTuple):
    """Like weapons that fire as one volley, with their crew and their ship."""

    rules: Key[Rules]
    gunnery: Key[Gunnery]
    design: Key[Design]


class Parry(NamedTuple):
    """A defence: what its dice must show, and its pool."""

    needs: int
    pool: int


class _Silhouette(NamedTuple):
    design: Design
    course: Course
    stance: Stance


def mark_of(target: Ship | Track) -> Mark:
    damage = target.damage if isinstance(target, Ship) else target.hits
    stance = Stance(popped_in=popped_in(target), power=target.stance.power, radiators=target.stance.radiators)
    return Mark(key_of(target.design), stance, tuple([(part, wound.level) for part, wound in damage.parts.items()]))


@lru_cache(maxsize=1024)
def chances(rules: Key[Rules], needs: int, pool: int) -> dict[Degree, float]:
    return {result: float(chance) for result, chance in task_odds(rules.value, Task("", needs, ()), pool).items()}


@lru_cache(maxsize=4096)
def _levels(rules: Key[Rules], hit: Hit, base: int, location: Location | None) -> tuple[tuple[Level, float], ...]:
    odds = blow_odds(rules.value, weapon_blow(rules.value, hit, (Modifier("", base),)), location)
    return tuple((level, float(chance)) for level, chance in odds.items())


@lru_cache(maxsize=8192)
def _loss(rules: Key[Rules], hit: Hit, base: int, location: Location | None, old: Level) -> float:
    loss = LOSS[location]
    after = sum(chance * loss[RANK[stacked(old, level)]] for level, chance in _levels(rules, hit, base, location))
    return after - loss[RANK[old]]


@lru_cache(maxsize=8192)
def part_worth(rules: Key[Rules], mark: Mark, part: str, hit: Hit, pen: Pen, base: int) -> float:
    """A hit on one part. `base` is DAM less DAB."""
    design, wounds, table = mark.design.value, dict(mark.wounds), rules.value.damage
    if not penetrates(rules.value, pen, armour(_Silhouette(design, Course(at=ZERO), mark.stance), part), hit):
        return 0
    old = wounds.get(part, "none")
    if old == "destroyed":
        return _loss(rules, hit, base - table.pass_on_rows * table.row, "hull", wounds.get("hull", "none"))
    return _loss(rules, hit, base, location_of(design, part), old)


@lru_cache(maxsize=8192)
def hit_worth(rules: Key[Rules], mark: Mark, aspect: Aspect | None, hit: Hit, pen: Pen, base: int) -> float:
    """With no `aspect` it is a collision, which strikes the Hull."""
    if aspect is None:
        return part_worth(rules, mark, "hull", hit, pen, base)
    pick = min if target_picks(rules.value, hit) else max
    return sum(
        chance * pick(part_worth(rules, mark, part, hit, pen, base) for part in parts)
        for parts, chance in _locations(rules, mark.design, aspect, hit)
    )


@lru_cache(maxsize=512)
def _locations(rules: Key[Rules], design: Key[Design], aspect: Aspect, hit: Hit) -> list[tuple[tuple[str, ...], float]]:
    exposed = exposure(rules.value, _Silhouette(design.value, Course(at=ZERO), Stance()), _ORIGINS[aspect])
    return [(parts, float(chance)) for parts, chance in location_odds(rules.value, exposed, hit).items()]


@lru_cache(maxsize=20_000)
def aimed(
    guns: Guns, target: Key[Design], away: int, vector: int, drifting: bool, target_drifting: bool, burst: bool = False
) -> Solved | None:
    """None where a missile cannot fly so far."""
    rules, gunnery, design = guns.rules.value, guns.gunnery.value, guns.design.value
    if gunnery.weapon.traits.use != "beam" and away > missile_g(rules, gunnery.weapon, cold=False):
        return None
    shot = Shot(
        gunnery=gunnery,
        range=away,
        size=target.value.size,
        vector=vector,
        target_drifting=target_drifting,
        attacker_drifting=drifting,
        underpowered=design.plant.underpowered and not drifting,
        burst=burst,
    )
    solved = aim(rules, shot)
    return solved.task.needs, solved.pen, total_of(damage_terms(rules, solved.dam_terms, design, target.value))


@lru_cache(maxsize=50_000)
def shot_worth(
    rules: Key[Rules],
    mark: Mark,
    solved: Solved | None,
    pool: int,
    aspect: Aspect | None = "side",
    parry: Parry | None = None,
    damper: Parry | None = None,
) -> float:
    if solved is None:
        return 0
    needs, pen, base = solved
    odds = zip(HITS, hit_odds(rules, needs, pool, damper, parry), strict=True)
    return sum(chance * hit_worth(rules, mark, aspect, hit, pen, base) for hit, chance in odds if chance)


@lru_cache(maxsize=4096)
def hit_odds(rules: Key[Rules], needs: int, pool: int, *parries: Parry | None) -> tuple[float, ...]:
    """The chance of each degree of hit, after each defence that there is."""
    left = {hit: chances(rules, needs, pool).get(hit, 0.0) for hit in HITS}
    for parry in filter(None, parries):
        before, left = left, dict.fromkeys(HITS, 0.0)
        for hit in HITS:
            for result, chance in chances(rules, *parry).items():
                if lower := lowered(rules.value, hit, result):
                    left[lower] += before[hit] * chance
    return tuple(left.values())
