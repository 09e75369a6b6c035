import runpy
from datetime import date, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from driftline import Battle
from driftline.catalog.library import Library, puzzle_setup
from driftline.catalog.overrides import read_overrides
from driftline.puzzles.book import book, next_after, puzzle_of
from driftline.puzzles.grading import played
from driftline.puzzles.mining import mine

MONDAY = date(2027, 1, 4)


def test_the_miner_finds_the_books_first_puzzle_again():
    script, library = runpy.run_path(str(Path(__file__).parents[2] / "scripts/mine-puzzles")), Library()
    (found,) = mine(script["WANTED"][:1], library.rules, library.cards(), script["cadets_play"], seed=1)
    (kept,) = [puzzle for puzzle in book().values() if puzzle.title == found.title]
    assert replace(found, name=kept.name) == kept


def test_seven_weeks_of_days_offer_every_puzzle_and_each_week_grows_harder():
    days = [puzzle_of(MONDAY + timedelta(day)) for day in range(7 * 7)]
    assert {puzzle.name for puzzle in days} == set(book())
    week = [puzzle.difficulty for puzzle in days[:7]]
    assert week == sorted(week)


def test_the_next_puzzle_is_the_next_harder_that_is_unsolved():
    first, second, third, *_, last = sorted(book().values(), key=lambda puzzle: (puzzle.difficulty, puzzle.name))
    assert next_after(first, ()) == next_after(first, book()) == second
    assert next_after(first, {second.name}) == third
    assert next_after(last, ()) == first


def test_a_failure_names_its_cause():
    def reasons(theme):
        names = [name for name, puzzle in book().items() if puzzle.theme == theme]
        return {played(puzzle_setup(name), ())[-1].result.reason for name in names}

    assert "The picket saw you." in reasons("slip")
    assert "The missile caught you." in reasons("shake")
    assert any(reason.startswith("Time ran out: you ended") for reason in reasons("land"))


def test_a_puzzle_keeps_its_own_rules_whatever_is_overridden(tmp_path):
    (tmp_path / "rules.toml").write_text("intercept.pilot.steps.fair = 1\ncards.scout.drive.g = 1\n")
    library = Library(read_overrides(tmp_path / "rules.toml"))
    assert library.rules.pilot.steps["fair"] == 1
    assert library.setup("LAND-1", stop_at_hit=True) is puzzle_setup("land-1")
    assert "land-1" not in library.scenario_names()


def test_the_command_gives_answers_that_solve_a_battle_of_that_name(cli):
    listed = cli.json("puzzles --date 2027-01-04")
    assert [each["name"] for each in listed["puzzles"]] == list(book())
    assert "answer" not in listed["puzzles"][0]
    assert listed["day"] == {"date": "2027-01-04", "puzzle": puzzle_of(MONDAY).name, "mission": 20270104}

    battle = Battle("shake-5")
    for order in cli.json("puzzles shake-5 --answer")["puzzles"][0]["answer"]:
        battle.order("A", order)
    assert battle.result.winners == ("A",)
    assert "Did you mean" in cli.refusal("puzzles shake5x")
    assert "--date" in cli.refusal("puzzles --date 2027-02-30")


@pytest.mark.parametrize("name", ["land-3", "slip-1", "behind-1", "shake-3", "match-1"])
def test_bots_can_be_set_a_puzzle(cli, name):
    ran = cli.json(f"simulate {name} --games 1 --bots cadet --jobs 1")
    assert (ran["games"], ran["refused_orders"]) == (1, 0)
