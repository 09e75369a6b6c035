"""The puzzles that come with Driftline, and each day's."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import cache
from typing import Any

import msgspec

from driftline.core.documents import parse_toml
from driftline.core.jsonable import non_defaults
from driftline.core.text import built_in_text
from driftline.core.toml import toml_lines
from driftline.missions.lots import Lots
from driftline.puzzles.puzzle import Puzzle

_FILE = "puzzles/data/puzzles.toml"
# Monday to Sunday take their puzzles from these sevenths of the book, easiest first.
_DAYS = 7


@cache
def book() -> dict[str, Puzzle]:
    """By name: theme by theme, each from its easiest."""
    document = parse_toml(built_in_text(_FILE), _FILE)
    return {puzzle.name: puzzle for puzzle in msgspec.convert(document["puzzles"], list[Puzzle])}


def book_text(puzzles: Iterable[Puzzle], comment: str) -> str:
    lines = [f"# {comment}"]
    for puzzle in puzzles:
        lines += ["", "[[puzzles]]", *toml_lines(_said(puzzle))]
    return "\n".join([*lines, ""])


def _said(value: Any) -> Any:
    """As plain data, without the defaults."""
    if isinstance(value, msgspec.Struct):
        return {key: _said(item) for key, item in non_defaults(value).items()}
    return [_said(item) for item in value] if isinstance(value, tuple) else value


def _ranked() -> list[Puzzle]:
    return sorted(book().values(), key=lambda puzzle: (puzzle.difficulty, puzzle.name))


def next_after(puzzle: Puzzle, solved: Collection[str]) -> Puzzle:
    """The next harder of any theme, and after the hardest the easiest. It skips the solved while others are left."""
    ranked = _ranked()
    place = ranked.index(puzzle)
    later = ranked[place + 1 :] + ranked[:place]
    return next((each for each in later if each.name not in solved), later[0])


def puzzle_of(day: date) -> Puzzle:
    """They grow harder from Monday to Sunday, and each comes round within seven weeks."""
    ranked = _ranked()
    week, weekday = divmod(day.toordinal() - 1, _DAYS)
    share = ranked[weekday * len(ranked) // _DAYS : (weekday + 1) * len(ranked) // _DAYS]
    names = Lots(weekday).shuffled("weeks", [puzzle.name for puzzle in share])
    return book()[names[week % len(names)]]


def mission_seed(day: date) -> int:
    """Such as 20270131, which can be given to `generate`."""
    return day.year * 10_000 + day.month * 100 + day.day
