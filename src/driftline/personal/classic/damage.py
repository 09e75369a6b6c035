"""Damage dice, and where they fall: at random for first blood, and by the victim's choice afterwards."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from driftline.core import notation
from driftline.core.dice import Faces, Roll
from driftline.core.errors import IllegalError, MalformedError, quote
from driftline.core.working import Modifier, Working
from driftline.personal.classic.stats import STATS, Stat, Stats, living, lowered
from driftline.personal.limits import MOST_DAMAGE_DICE, within

MOST_BONUS = 99

# Names the stat, by index, that takes these points from these stats.
Chooser = Callable[[Stats, int], int]


class Damage(Struct, frozen=True):
    dice: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.dice}D{self.bonus:+d}" if self.bonus else f"{self.dice}D"


class Placement(Struct, frozen=True):
    """A die, or what was left of one, on a stat. `excess` is what the stat could not take."""

    points: int
    stat: Stat
    excess: int
    after: Stats


def parse_damage(text: str) -> Damage:
    """`3D`, `2d6+2` or `4D-8`. A bare number is so many dice."""
    expression = notation.parse(f"{text}D" if text.strip().isdigit() else text)
    plain = all(
        pool.sides == 6 and pool.keep == pool.count and pool.times == 1 and not pool.spread for pool in expression.pools
    )
    if not plain or expression.target is not None:
        raise MalformedError(f"{quote(text)} is not damage. Write six-sided dice, like 3D, 2D+2 or 4D-8.")
    return Damage(
        within(sum(pool.count for pool in expression.pools), 1, MOST_DAMAGE_DICE, "The number of damage dice"),
        within(expression.bonus, -MOST_BONUS, MOST_BONUS, "A damage modifier"),
    )


def modified(faces: Faces, bonus: int) -> Faces:
    """A plus is one more die. A minus comes off the last dice first."""
    if bonus >= 0:
        return (*faces, bonus) if bonus else faces
    dice, owed = list(faces), -bonus
    while dice and owed >= dice[-1]:
        owed -= dice.pop()
    return (*dice[:-1], dice[-1] - owed) if dice else ()


def roll_damage(damage: Damage, roll: Roll) -> tuple[Faces, Working]:
    """The dice to be placed, and how they came about."""
    faces, bonus = roll(damage.dice), (Modifier("modifier", damage.bonus),) if damage.bonus else ()
    total = sum(faces) + damage.bonus
    working = Working(label=f"Damage ({damage})", dice=faces, kept=faces, modifiers=bonus, total=total)
    return modified(faces, damage.bonus), working


def place(stats: Stats, dice: Iterable[int], choose: Chooser) -> tuple[Placement, ...]:
    """Give each die whole to a stat above zero, and any excess in the same way."""
    placements = []
    for points in dice:
        while points and any(stats):
            index = choose(stats, points)
            if not stats[index]:
                raise IllegalError(f"{STATS[index].upper()} is already at zero, so it cannot take the {points}.")
            stats, excess = lowered(stats, index, points)
            placements.append(Placement(points, STATS[index], excess, stats))
            points = excess
    return tuple(placements)


def first_blood(stats: Stats, dice: Iterable[int], pick_stat: Callable[[Stats], int]) -> tuple[Placement, ...]:
    """The dice fall on one random stat until it is zero. All that follows goes to stats picked afresh."""
    first: list[int] = []

    def choose(now: Stats, points: int) -> int:
        if not first:
            first.append(pick_stat(now))
        return first[0] if now[first[0]] else pick_stat(now)

    return place(stats, dice, choose)


def rolled_stat(stats: Stats, roll: Roll, seen: list[int]) -> int:
    """1-2 STR, 3-4 DEX, 5-6 END, again for a stat at zero. The last stat needs no roll. `seen` collects the faces."""
    if len(left := living(stats)) == 1:
        return left[0]
    while True:
        seen += roll(1)
        if (index := STATS.index(_stat_on(seen[-1]))) in left:
            return index


def assigned(stats: Stats, dice: Faces, choices: Sequence[Stat]) -> tuple[Placement, ...]:
    """Place dice as the victim chose. Choices may be left off the end once only one stat is left."""
    waiting = list(choices)

    def choose(now: Stats, points: int) -> int:
        if waiting:
            return STATS.index(waiting.pop(0))
        if len(living(now)) == 1:
            return living(now)[0]
        raise MalformedError(f"Too few stats: {len(choices)} given, and a {points} is still to be placed.")

    placements = place(stats, dice, choose)
    if waiting and (not placements or any(placements[-1].after)):
        raise MalformedError(f"Too many stats: {len(choices)} given, and {len(placements)} needed.")
    return placements


def partly(stats: Stats, dice: Faces, choices: Sequence[Stat]) -> tuple[Stats, Faces]:
    """The stats after the victim's first few choices, and the dice still to be placed, any excess first."""
    for stat in choices:
        if not (dice and stats[STATS.index(stat)]):
            raise IllegalError(f"{stat.upper()} cannot take a die: it is at zero, or no die is left.")
        stats, excess = lowered(stats, STATS.index(stat), dice[0])
        dice = (excess, *dice[1:]) if excess else dice[1:]
    return stats, dice if any(stats) else ()


def preference(stats: Stats) -> tuple[int, ...]:
    """Higher is better: the fewest zeros, the highest lowest stat, the highest middle one, then END, then DEX."""
    low, middle, _ = sorted(stats)
    return -stats.count(0), low, middle, stats[2], stats[1]


@lru_cache(maxsize=1024)
def _candidates(stats: Stats, total: int) -> list[Stats]:
    """Every way to be `total` points lower, best first."""
    left = max(0, sum(stats) - total)
    splits = ((one, two, left - one - two) for one in range(stats[0] + 1) for two in range(stats[1] + 1))
    return sorted((split for split in splits if 0 <= split[2] <= stats[2]), key=preference, reverse=True)


def best_stats(stats: Stats, dice: Faces) -> Stats:
    """The best that the victim can make of these dice. Their order makes no difference to it."""
    # Bit x + y * stride says that some dice add up to x while others add up to y.
    stride, shares = sum(dice) + 1, 1
    for die in dice:
        shares |= shares << die | shares << die * stride

    def possible(after: Stats) -> bool:
        losses = [stats[index] - after[index] for index in living(after)]
        if len(losses) == 3:
            return bool(shares >> losses[0] + losses[1] * stride & 1)
        # A stat that reaches zero splits one die, and its excess goes to only one of the others.
        return len(losses) < 2 or any(shares >> loss & 1 for loss in losses)

    return next(filter(possible, _candidates(stats, sum(dice))))


def automatic(stats: Stats, dice: Faces) -> tuple[Placement, ...]:
    """The placing that reaches `best_stats`, for those whom nobody plays."""
    goal = best_stats(stats, dice)

    @cache
    def route(now: Stats, rest: Faces) -> tuple[Stat, ...] | None:
        if not rest or not any(now):
            return () if now == goal else None
        for index in living(now):
            after, excess = lowered(now, index, rest[0])
            onward = route(after, (excess, *rest[1:]) if excess else rest[1:]) if after[index] >= goal[index] else None
            if onward is not None:
                return (STATS[index], *onward)
        return None

    return assigned(stats, dice, route(stats, dice) or ())


def describe(placements: Iterable[Placement]) -> str:
    return ", ".join(
        f"{placed.points} on {placed.stat.upper()}" + (f" ({placed.excess} over)" if placed.excess else "")
        for placed in placements
    )


def stat_working(face: int) -> Working:
    return Working(label="Random stat", dice=(face,), kept=(face,), total=face, outcome=_stat_on(face).upper())


def _stat_on(face: int) -> Stat:
    return STATS[(face - 1) // 2]
