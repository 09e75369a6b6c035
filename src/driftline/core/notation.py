"""Dice notation as Traveller players write it: `3D`, `2d6+3`, `3d6k2`, `D66`, `2Dx5`, `flux`, `2D+1 8+`."""

import re
from collections import Counter
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Roller
from driftline.core.errors import MalformedError, quote
from driftline.core.odds import Distribution, chance_of, dice_odds, mapped
from driftline.core.working import Modifier, Working

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST_EXPRESSION = 200
# Exact odds list every total, so they stop sooner than rolling does.
MOST_FACES_FOR_ODDS = 1200
MOST_KEPT_FACES_FOR_ODDS = 240
MOST_TOTALS_FOR_ODDS = 5000
EXAMPLES = "3D, 2d6+3, 3d6k2, D66, 3DD, 2Dx5, flux, boon, '2D+1 8+' or '2D 7-'"

_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "x", "✕": "x", "*": "x", "≥": ">=", "≤": "<="})
_TARGET = re.compile(
    r"(?<=[^ +-]) ?(?:(?P<compare>[<>]=?) ?(?P<bound>-?\d+)\+?"
    r"|(?:,? (?:vs\.? |for )?|,)(?P<number>\d+) ?(?P<way>[+-]|or (?:more|higher|better|less|lower|under)))$",
    re.ASCII,
)
# A boon or a bane may follow the throw that it changes: `2D+1 8+ with a boon`.
_EXTRA_DIE = re.compile(r"^2 ?d6?(?!\w)(?P<before>.*?),? ?(?:with (?:a )?)?\(?(?P<kind>boon|bane)\)?(?P<after>.*)")
_SIGN = re.compile(r" ?(?:,? ?dm ?(?=[+-]))?([+-]?) ?")
_TIMES = re.compile(" ?x ?")
_FACTOR = re.compile(
    r"(?P<open>\( ?)|(?:(?P<lean>good|bad)[ -]?)?(?P<flux>flux)|(?P<extra>boon|bane)"
    r"|(?P<count>\d*)(?P<gap> )?d(?:(?P<destructive>d)|(?(gap) ?)(?P<sides>\d+|%))?"
    r"(?: ?(?P<end>k[hl]?|d[hl]) ?(?P<some>\d+))?"
    r"|(?P<number>\d{1,3}(?:,\d{3})+(?!\d)|\d+)",
    re.ASCII,
)


class Pool(Struct, frozen=True):
    """Like dice that are rolled together. Each that is kept counts `times` its face."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    times: int = 1
    # The lower of two dice is taken from the higher.
    spread: bool = False


class Expression(Struct, frozen=True):
    """The `target` is the least that succeeds, or with `under` the most."""

    text: str
    pools: tuple[Pool, ...]
    bonus: int
    target: int | None
    under: bool

    def succeeds(self, total: int) -> bool:
        return self.target is not None and (total <= self.target if self.under else total >= self.target)

    @property
    def goal(self) -> str:
        return f"{self.target} or {'less' if self.under else 'more'}"


_Sum = tuple[list[Pool], int]


def parse(text: str) -> Expression:
    if len(text) > LONGEST_EXPRESSION:
        raise MalformedError(f"A dice expression may be at most {LONGEST_EXPRESSION} characters long.")
    body = _EXTRA_DIE.sub(r"\g<kind>\g<before>\g<after>", " ".join(text.lower().translate(_SIGNS).split()))
    target, under = None, False
    if found := _TARGET.search(body):
        way, body = found["compare"] or found["way"], body[: found.start()]
        target = int(found["bound"] or found["number"]) + {">": 1, "<": -1}.get(way, 0)
        under = way in ("<", "<=", "-", "or less", "or lower", "or under")
    pools, bonus = _Parser(text, body).sum(until=re.compile(" ?$"))
    if not pools:
        raise _not_notation(text)
    if sum(pool.count for pool in pools) > MOST_DICE:
        raise MalformedError(f"Too many dice in {quote(text)}: the most is {MOST_DICE}.")
    return Expression(" ".join(text.split()), tuple(pools), bonus, target, under)


def _not_notation(text: str) -> MalformedError:
    return MalformedError(f"{quote(text)} is not dice notation. Write it like {EXAMPLES}.")


class _Parser:
    def __init__(self, text: str, body: str) -> None:
        self.text, self.body, self.position = text, body, 0

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.body, self.position):
            self.position = found.end()
        return found

    def sum(self, until: re.Pattern[str]) -> _Sum:
        terms: list[_Sum] = []
        while not terms or not self._take(until):
            sign = self._take(_SIGN)
            if not sign or (terms and not sign[1]):
                raise _not_notation(self.text)
            terms.append(self._product(-1 if sign[1] == "-" else 1))
        return [pool for pools, _ in terms for pool in pools], sum(bonus for _, bonus in terms)

    def _product(self, times: int) -> _Sum:
        factors = [self._factor()]
        while self._take(_TIMES):
            factors.append(self._factor())
        (pools, bonus), *numbers = sorted(factors, key=lambda factor: not factor[0])
        if numbers and not pools:
            raise MalformedError(f"{quote(self.text)} needs brackets around what is multiplied, as in (2D+1)x10.")
        for dice, number in numbers:
            if dice:
                raise MalformedError(f"{quote(self.text)} multiplies dice by dice. Roll them one after the other.")
            times *= number
        return [replace(pool, times=pool.times * times) for pool in pools], bonus * times

    def _factor(self) -> _Sum:
        if not (found := self._take(_FACTOR)):
            raise _not_notation(self.text)
        if found["open"]:
            return self.sum(until=re.compile(r" ?\)"))
        if found["number"]:
            return [], int(found["number"].replace(",", ""))
        if found["lean"]:
            return [Pool(2, 6, 2, times=1 if found["lean"] == "good" else -1, spread=True)], 0
        if found["flux"]:
            return [Pool(1, 6, 1), Pool(1, 6, 1, times=-1)], 0
        return [Pool(3, 6, 2, lowest=found["extra"] == "bane")] if found["extra"] else _pools(found), 0


def _pools(term: re.Match[str]) -> list[Pool]:
    count, sides = int(term["count"] or 1), 100 if term["sides"] == "%" else int(term["sides"] or 6)
    end, shown = term["end"] or "", quote(term[0].strip())
    keep = count - int(term["some"]) if end.startswith("d") else int(term["some"] or count)
    if count < 1:
        raise MalformedError(f"{shown} rolls no dice.")
    if not 2 <= sides <= MOST_SIDES:
        raise MalformedError(f"{shown}: dice have 2 to {MOST_SIDES} sides.")
    if not 1 <= keep <= count or (sides in (66, 666) and keep < count):
        raise MalformedError(f"{shown} cannot keep {keep} of {count} dice.")
    if sides in (66, 666):
        # A die for each digit.
        return [Pool(1, 6, 1, times=times) for times in (100, 10, 1) if times < sides] * min(count, MOST_DICE)
    return [Pool(count, sides, keep, end in ("kl", "dh"), 10 if term["destructive"] else 1)]


def roll(expression: Expression, roller: Roller) -> Working:
    dice: list[int] = []
    kept: list[int] = []
    for pool in expression.pools:
        faces = roller(pool.count, pool.sides)
        dice += faces
        counted = faces if pool.keep == pool.count else sorted(faces, reverse=not pool.lowest)[: pool.keep]
        kept += [pool.times * face for face in ((max(faces), -min(faces)) if pool.spread else counted)]
    total = sum(kept) + expression.bonus
    return Working(
        label=expression.text,
        dice=tuple(dice),
        kept=tuple(kept),
        modifiers=(Modifier("modifier", expression.bonus),) if expression.bonus else (),
        total=total,
        target=expression.target,
        outcome="" if expression.target is None else "success" if expression.succeeds(total) else "failure",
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
        if len(ways) > MOST_TOTALS_FOR_ODDS:
            raise MalformedError(
                f"{quote(expression.text)} has over {MOST_TOTALS_FOR_ODDS:,} totals, too many to list."
            )
    throws = ways.total()
    return {total: Fraction(ways[total], throws) for total in sorted(ways)}


def chance_of_success(expression: Expression, totals: Distribution[int]) -> Fraction | None:
    return None if expression.target is None else chance_of(totals, expression.succeeds)


def _with_pool(ways: Counter[int], pool: Pool) -> Counter[int]:
    joined: Counter[int] = Counter()
    values = dice_odds(pool.count, pool.sides, pool.keep, pool.lowest)
    # One die less another is as likely to be n as their sum is to be 7 + n.
    for value, chance in (mapped(values, lambda total: abs(total - 7)) if pool.spread else values).items():
        throws = int(chance * pool.sides**pool.count)
        for total, count in ways.items():
            joined[total + pool.times * value] += count * throws
    return joined
