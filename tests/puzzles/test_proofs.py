"""Every puzzle is proved here. All of it is played with dice that raise if they are rolled."""

from contextlib import suppress
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from driftline.catalog.library import puzzle_setup
from driftline.core.errors import IllegalError
from driftline.intercept.messages.orders import Move
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.arcs import why_unseen
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.feats import is_watched
from driftline.intercept.rules.grid import FACINGS, vectors_within
from driftline.intercept.rules.movement import Manoeuvre
from driftline.intercept.rules.sensors import bounds
from driftline.intercept.rules.ship import Course, Stance
from driftline.intercept.rules.space import in_shadow
from driftline.puzzles import search
from driftline.puzzles.book import book
from driftline.puzzles.grading import graded, is_solved, played
from driftline.puzzles.mining import MOST_FIRSTS, most_lines
from driftline.puzzles.puzzle import GRADES, THEMES, NoDice


@cache
def lines_of(name):
    return search.winning_lines(puzzle_setup(name))


def first_of(theme, turns):
    return next(name for name, puzzle in book().items() if (puzzle.theme, puzzle.turns) == (theme, turns))


def test_the_book_has_forty_puzzles_of_every_theme_length_and_grade():
    puzzles = book().values()
    assert len({(it.ship, it.other, it.bodies) for it in puzzles}) == len({it.title for it in puzzles}) == len(puzzles)
    assert len(puzzles) >= 40
    assert {it.turns for it in puzzles} == {1, 2, 3, 4}
    for values, wanted in (([it.theme for it in puzzles], THEMES), ([it.grade for it in puzzles], GRADES)):
        assert all(values.count(each) >= 5 for each in wanted)


@pytest.mark.parametrize("name", book())
def test_the_answer_wins_and_the_search_finds_few_others_and_none_sooner(name):
    puzzle, setup, lines = book()[name], puzzle_setup(name), lines_of(name)
    end = played(setup, puzzle.answer)[-1]
    assert (is_solved(end), end.turn) == (True, puzzle.turns)
    assert not is_solved(played(setup, ())[-1])
    assert not is_solved(played(setup, [Manoeuvre()] * puzzle.turns)[-1])

    assert {len(line) for line in lines} == {puzzle.turns}
    assert graded(puzzle, setup, lines) == puzzle
    assert puzzle.firsts <= MOST_FIRSTS
    assert puzzle.lines <= most_lines(puzzle)
    for line, moves in lines.items():
        views = played(setup, moves)
        assert is_solved(views[-1])
        assert tuple(view.ships["A1"].course.at for view in views[1:]) == line


def won_before_the_referee(state, manners):
    """The runs of squares that win, found by sending the referee every move. It shares nothing with the search."""
    if state.result:
        return {()} if state.result.winners else set()
    after = {}
    for thrust, floating, manner in product(vectors_within(3), (False, True), manners[state.turn - 1]):
        with suppress(IllegalError):
            later = INTERCEPT.apply(state, "A", Move(thrust=thrust, floating=floating, **manner), NoDice()).state
            ship = later.ships["A1"]
            after[ship.course, ship.stance, ship.helm, later.result] = later
    return {(key[0].at, *rest) for key, later in after.items() for rest in won_before_the_referee(later, manners)}


@pytest.mark.parametrize("name", [name for name, puzzle in book().items() if puzzle.turns == 1])
def test_no_roll_or_stance_wins_where_the_search_says_that_nothing_does(name):
    stances = [Stance(popped_in=popped, power=power) for popped, power in product((False, True), repeat=2)]
    ways = product((None, *FACINGS), (False, True), stances)
    manners = [{"facing": facing, "roll": roll, "stance": stance} for facing, roll, stance in ways]
    assert won_before_the_referee(INTERCEPT.start(puzzle_setup(name), NoDice()).state, [manners]) == set(lines_of(name))


@pytest.mark.parametrize("theme", THEMES)
def test_the_search_agrees_with_trying_every_pair_of_moves_on_the_referee(theme):
    name = first_of(theme, 2)
    facings = [{"facing": facing} for facing in (None, *FACINGS)]
    dark = [{"stance": Stance(power=False)}] * (theme == "slip")
    manners = [facings + dark, (facings if theme == "behind" else [{}]) + dark]
    assert won_before_the_referee(INTERCEPT.start(puzzle_setup(name), NoDice()).state, manners) == set(lines_of(name))


@pytest.mark.parametrize("theme", ["land", "match"])
def test_the_squares_that_the_search_passes_over_hold_no_answer(theme, monkeypatch):
    name = first_of(theme, 3)
    found = lines_of(name)
    monkeypatch.setattr(search._Search, "_hopeful", lambda *_: True)
    assert search.winning_lines(puzzle_setup(name)).keys() == found.keys()


@pytest.mark.parametrize("name", [name for name, puzzle in book().items() if puzzle.sensor])
def test_a_picket_sees_just_what_the_task_says(name):
    setup = puzzle_setup(name)
    (space, berths), watch = check_setup(setup), setup.puzzle.watch
    area = bounds(watch.area, watch.at)
    squares = product(range(area.west, area.east + 1), range(area.south, area.north + 1))
    for course, at, power in product(setup.puzzle.course, squares, (False, True)):
        ship = replace(berths["A1"].ship, course=Course(at=at), stance=Stance(power=power))
        shows = {"visual": not in_shadow(space, at), "ir": power, "radar": True}[watch.sensor]
        said = shows and why_unseen(space, course, ship.course) is None
        assert is_watched(setup.rules, space, replace(berths["B1"].ship, course=course), watch, ship) == said
