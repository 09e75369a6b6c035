"""`puzzles`: the book, one puzzle with its answer, and a day's puzzle and mission."""

from datetime import date, datetime
from typing import Annotated

import typer

from driftline.cli.app import PLAY, app
from driftline.cli.options import Json
from driftline.cli.output import print_json, print_table, say
from driftline.core.errors import pick
from driftline.core.words import counted
from driftline.puzzles.book import book, mission_seed, puzzle_of
from driftline.puzzles.puzzle import Puzzle

_FACTS = ("name", "title", "theme", "turns", "grade", "difficulty", "task", "firsts", "lines")


@app.command(rich_help_panel=PLAY)
def puzzles(
    name: Annotated[str | None, typer.Argument(metavar="[PUZZLE]", help="One to show.")] = None,
    answer: Annotated[bool, typer.Option("--answer", help="Give the answers too.")] = False,
    day: Annotated[
        datetime | None,
        typer.Option("--date", formats=["%Y-%m-%d"], help="The day to name a puzzle and a mission for."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the puzzles, or show one. Play them at the table."""
    # Imported late, since it brings the referee and the chart's words.
    from driftline.web.battle.answers import answer_to

    found = list(book().values()) if name is None else [book()[pick(name, book(), "puzzle")]]
    today = day.date() if day else date.today()
    daily, seed = puzzle_of(today).name, mission_seed(today)
    if as_json:
        facts = [{key: getattr(puzzle, key) for key in _FACTS} for puzzle in found]
        for each in facts if answer else ():
            each["answer"] = [move.order for move in answer_to(each["name"])]
        print_json({"puzzles": facts, "day": {"date": today.isoformat(), "puzzle": daily, "mission": seed}})
    elif name is None and not answer:
        rows = [[it.name, it.title, it.turns, it.grade, it.difficulty] for it in found]
        print_table(["Puzzle", "Title", "Turns", "Grade", "Difficulty"], rows)
        say("", f"For {today}, the puzzle is {daily}, and the mission is that of `driftline generate --seed {seed}`.")
    else:
        for puzzle in found:
            moves = enumerate(answer_to(puzzle.name) if answer else (), 1)
            say(*_shown(puzzle), *(f"  {turn}. {move.words}" for turn, move in moves), "")


def _shown(puzzle: Puzzle) -> list[str]:
    ways = f"{counted(puzzle.lines, 'line')}, from {counted(puzzle.firsts, 'first move')}"
    return [f"{puzzle.title} ({puzzle.name}, {puzzle.grade})", puzzle.task, f"It is won by {ways}."]
