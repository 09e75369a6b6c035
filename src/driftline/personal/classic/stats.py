"""STR, DEX and END, written in extended hex."""

from typing import Literal

from driftline.core.ehex import from_ehex, to_ehex
from driftline.core.errors import MalformedError, fold, pick, quote

Stats = tuple[int, int, int]
Stat = Literal["str", "dex", "end"]
STATS: tuple[Stat, ...] = ("str", "dex", "end")
State = Literal["standing", "out-of-action", "seriously-wounded", "dead"]
STATES: tuple[State, ...] = ("standing", "out-of-action", "seriously-wounded", "dead")

_LONG_NAMES = {"strength": "str", "dexterity": "dex", "endurance": "end"}


def parse_stats(text: str) -> Stats:
    """`867`, or a whole UPP such as `867A95`, of which the first three count."""
    digits = text.strip()
    if len(digits) not in (3, 6):
        raise MalformedError(f"{quote(text)} is not STR, DEX and END. Write three digits, like 867 or 9AB.")
    values = [from_ehex(digit) for digit in digits]
    if None in values:
        raise MalformedError(
            f"{quote(text)}: {quote(digits[values.index(None)])} is not extended hex (0-9, then A-Z without I and O)."
        )
    return values[0] or 0, values[1] or 0, values[2] or 0


def format_stats(stats: Stats) -> str:
    return "".join(map(to_ehex, stats))


def stat_named(text: str) -> Stat:
    return STATS[STATS.index(pick(_LONG_NAMES.get(fold(text), text), STATS, "stat"))]


def state_of(stats: Stats) -> State:
    return STATES[stats.count(0)]


def living(stats: Stats) -> list[int]:
    """The stats that can still take damage."""
    return [index for index in range(3) if stats[index]]


def lowered(stats: Stats, index: int, points: int) -> tuple[Stats, int]:
    """Take points from one stat. What it cannot absorb is returned, never lost."""
    taken = min(points, stats[index])
    values = list(stats)
    values[index] -= taken
    return (values[0], values[1], values[2]), points - taken
