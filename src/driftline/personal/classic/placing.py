"""A later wound half placed, for pages that show the result before it is committed."""

from collections.abc import Sequence
from typing import NamedTuple

from driftline.core.dice import Faces
from driftline.personal.classic.damage import assigned, automatic, partly
from driftline.personal.classic.rules import ClassicRules
from driftline.personal.classic.stats import STATS, Stat, Stats, living
from driftline.personal.classic.wounds import Wounds, wounded


class Placing(NamedTuple):
    """`offers` is what each stat would be with the next die on it. `best` is the automatic choice.

    `result` is None until no die is `left`.
    """

    before: Wounds
    choices: tuple[Stat, ...]
    now: Stats
    left: Faces
    offers: dict[Stat, int]
    best: tuple[Stat, ...]
    result: Wounds | None


def placing(before: Wounds, dice: Faces, choices: Sequence[Stat], rules: ClassicRules) -> Placing:
    now, left = partly(before.current, dice, choices)
    offers = {STATS[index]: partly(now, left, [STATS[index]])[0][index] for index in living(now) if left}
    best = tuple(placed.stat for placed in automatic(before.current, dice))
    result = None if left else wounded(before, assigned(before.current, dice, choices), rules)
    return Placing(before, tuple(choices), now, left, offers, best, result)
