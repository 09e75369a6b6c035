"""Dice notation as Traveller players write it: `3D`, `2d6+3`, `3d6k2`, `2d6kl1`, `2D+1 8+`."""

import re
from collections import Counter
from fractions import Fraction

from msgspec import Struct

from driftline.core.dice import Roller
from driftline.core.errors import MalformedError, quote
from driftline.core.odds import Distribution, dice_odds
from driftline.core.working import Modifier, Working

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST_EXPRESSION = 200
# Exact odds list every total, so they stop sooner than rolling does.
MOST_FACES_FOR_ODDS = 1200
MOST_KEPT_FACES_FOR_ODDS = 240

_TARGET = re.compile(r"(?<=[^\s+-])(?:\s+|\s*>=\s*)(?P<plus>\d+)\s*\+$|\s*>=\s*(?P<least>-?\d+)$", re.ASCII)
_TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:(?P<count>\d*)d(?P<sides>\d*)(?:k(?P<end>[hl]?)(?P<keep>\d+))?|(?P<number>\d+))\s*",
    re.ASCII,
)


class Pool(Struct, frozen=True):
    """Like dice that are rolled together."""

    count: int
    sides: int
    keep: int
    lowest: bool
    sign: int


class Expression(Struct, frozen=True):
    text: str
    pools: tuple[Pool, ...]
    bonus: int
    target: int | None


def parse(text: str) -> Expression:
    if len(text) > LONGEST_EXPRESSION:
        raise MalformedError(f"A dice expression may be at most {LONGEST_EXPRESSION} characters long.")
    body = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    target = None
    if found := _TARGET.search(body):
        target, body = int(found["plus"] or found["least"]), body[: found.start()]
    pools, bonus, position = [], 0, 0
    while position < len(body):
        term = _TERM.match(body, position)
        if not term or (position and not term["sign"]):
            raise _not_notation(text)
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            bonus += sign * int(term["number"])
        else:
            pools.append(_pool(term, sign))
        position = term.end()
    if not pools:
        raise _not_notation(text)
    if sum(pool.count for pool in pools) > MOST_DICE:
        raise MalformedError(f"Too many dice in {quote(text)}: the most is {MOST_DICE}.")
    return Expression(" ".join(text.split()), tuple(pools), bonus, target)


def _not_notation(text: str) -> MalformedError:
    return MalformedError(f"{quote(text)} is not dice notation. Write it like 3D, 2d6+3, 3d6k2, 2d6kl1 or '2D+1 8+'.")


def _pool(term: re.Match[str], sign: int) -> Pool:
    count, sides = int(term["count"] or 1), int(term["sides"] or 6)
    keep = int(term["keep"] or count)
    shown = quote(term[0].strip())
    if count < 1:
        raise MalformedError(f"{shown} rolls no dice.")
    if not 2 <= sides <= MOST_SIDES:
        raise MalformedError(f"{shown}: dice have 2 to {MOST_SIDES} sides.")
    if not 1 <= keep <= count:
        raise MalformedError(f"{shown} cannot keep {keep} of {count} dice.")
    return Pool(count, sides, keep, term["end"] == "l", sign)


def roll(expression: Expression, roller: Roller) -> Working:
    dice: list[int] = []
    kept: list[int] = []
    for pool in expression.pools:
        faces = roller(pool.count, pool.sides)
        dice += faces
        counted = faces if pool.keep == pool.count else sorted(faces, reverse=not pool.lowest)[: pool.keep]
        kept += [pool.sign * face for face in counted]
    total = sum(kept) + expression.bonus
    return Working(
        label=expression.text,
        dice=tuple(dice),
        kept=tuple(kept),
        modifiers=(Modifier("modifier", expression.bonus),) if expression.bonus else (),
        total=total,
        target=expression.target,
        outcome="" if expression.target is None else "success" if total >= expression.target else "failure",
    )


def odds(expression: Expression) -> Distribution[int]:
    """The exact chance of each total, in rising order."""
    pools = expression.pools
    if sum(pool.count * pool.sides for pool in pools) > MOST_FACES_FOR_ODDS or any(
        pool.keep < pool.count and pool.keep * pool.sides > MOST_KEPT_FACES_FOR_ODDS for pool in pools
    ):
        raise MalformedError(
            f"Too many dice in {quote(expression.text)} for exact odds: dice times sides may be at most "
            f"{MOST_FACES_FOR_ODDS}, and {MOST_KEPT_FACES_FOR_ODDS} for the dice kept from a larger pool."
        )
    # Throws are counted in whole numbers, since fractions would be reduced at every step.
    ways = Counter({expression.bonus: 1})
    for pool in pools:
        ways = _with_pool(ways, pool)
    throws = ways.total()
    return {total: Fraction(ways[total], throws) for total in sorted(ways)}


def _with_pool(ways: Counter[int], pool: Pool) -> Counter[int]:
    joined: Counter[int] = Counter()
    for value, chance in dice_odds(pool.count, pool.sides, pool.keep, pool.lowest).items():
        throws = int(chance * pool.sides**pool.count)
        for total, count in ways.items():
            joined[total + pool.sign * value] += count * throws
    return joined
