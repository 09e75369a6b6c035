"""What a side is playing for and how far it has got, from its own view. The rules and words are in `rules.goals`."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from driftline.core.game import REFEREE
from driftline.core.words import capitalised, counted
from driftline.intercept.messages.view import View
from driftline.intercept.planning.outlook import after_move, known_deeds
from driftline.intercept.rules.deeds import Deeds, GoalRule, Meaning, beaten
from driftline.intercept.rules.goals import Points
from driftline.intercept.rules.jump import why_jump_is_futile, why_no_jump
from driftline.intercept.rules.movement import Ending, Plot
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.steps import words_of


class GoalLine(NamedTuple):
    text: str
    progress: str = ""
    # What now keeps the side from it.
    obstacle: str | None = None


class StepLine(NamedTuple):
    text: str
    state: Literal["done", "now", "later"]
    progress: str = ""


class Quest(NamedTuple):
    heading: str
    steps: list[StepLine]
    obstacle: str | None


class Verdict(NamedTuple):
    heading: str
    tone: str
    # Which side the seat was, and who won.
    sides: str


def aims(view: View) -> Iterator[GoalLine]:
    briefing = view.briefing
    if lesson := view.current_lesson:
        limit = f" of {lesson.turns}" if lesson.turns else ""
        yield GoalLine(
            f"Lesson {view.lesson + 1} of {len(briefing.lessons)}: {lesson.title}",
            f"turn {view.turn - view.lesson_began + 1}{limit}, par {lesson.par}",
        )
    elif view.seat in (side.name for side in briefing.sides) and not briefing.lessons:
        deeds = known_deeds(view)
        if all(goal.wins == "on-turns" for goal in view.goals) and not briefing.puzzle:
            yield GoalLine("Put the enemy out of the fight")
        stories = [goal for goal in view.goals if len(goal.steps) > 1]
        yield from _in_hand(stories, deeds)
        for goal in (goal for goal in view.goals if len(goal.steps) == 1):
            settled = view.over and goal.wins == "on-points" and view.seat in view.scores
            progress = counted(view.scores[view.seat], "point") if settled else goal.progress(deeds)
            yield GoalLine(goal.text(), progress, goal.obstacle(deeds))
        yield from _rivals(view)


def _in_hand(stories: list[GoalRule], deeds: Deeds) -> Iterator[GoalLine]:
    """One line for them all: the next step of the one that is furthest on, or else the choice."""
    furthest = [goal for goal in stories if goal.made.step == max(it.made.step for it in stories)]
    if len(furthest) > 1:
        yield GoalLine(f"{len(furthest)} ways to win")
    for goal in furthest if len(furthest) == 1 else ():
        step = f"Step {min(goal.made.step + 1, len(goal.steps))} of {len(goal.steps)}"
        yield GoalLine(f"{step}: {words_of(goal.now)}", goal.progress(deeds), goal.obstacle(deeds))


def quests(view: View) -> list[Quest]:
    """Each goal with all its steps, where there is a story to tell. The referee is shown what the sides began with."""
    sides = view.briefing.sides if view.seat == REFEREE else ()
    goals = [(side.title, goal) for side in sides for goal in view.goals_of(side)] or [("", it) for it in view.goals]
    if not (view.letters or any(len(goal.steps) > 1 for _, goal in goals)):
        return []
    deeds, found = known_deeds(view), []
    for number, (title, goal) in enumerate(goals):
        now = -1 if title else goal.made.step
        steps = [
            StepLine(words_of(step), "now", goal.progress(deeds))
            if index == now
            else StepLine(words_of(step), "done" if index < now else "later")
            for index, step in enumerate(goal.steps)
        ]
        heading = ": ".join(filter(None, [title, capitalised(goal.goal.name or "")]))
        found.append(Quest(heading or ("Or" if number else "To win"), steps, None if title else goal.obstacle(deeds)))
    return found


def _rivals(view: View) -> Iterator[GoalLine]:
    """How other sides score, where the briefing tells. Of their scores, a side knows only its own losses."""
    titles: dict[str, list[str]] = defaultdict(list)
    hunted = set()
    for side in view.briefing.sides:
        for goal in view.goals_of(side) if side.name != view.seat else ():
            if isinstance(goal, Points):
                titles[goal.rates()].append(side.title)
                hunted |= {goal.rates()} if goal.goal.out else set()
    lost = sum(map(beaten, view.ships.values()))
    for rates, names in titles.items():
        scoring = f"{' and '.join(names)} {'scores' if len(names) == 1 else 'each score'} {rates}"
        yield GoalLine(scoring, f"{lost} of yours out" if lost and rates in hunted else "")


def meanings(view: View, ship: Ship, planned: Plot, ending: Ending | None = None) -> list[Meaning]:
    """What a move means for the side's goals, or would mean with another `ending`."""
    record = replace(ship.record, skimmed=ship.record.skimmed + planned.skimmed)
    moved = replace(after_move(ship, planned), record=record)
    said = (goal.meaning(moved, ending or planned.ending) for goal in view.goals)
    return list(dict.fromkeys(filter(None, said)))


def offers_jump(view: View, ship: Ship) -> bool:
    """It could jump in this battle, or has a preparation to call off."""
    futile = ship.id not in view.standing.jump and why_jump_is_futile(view.rules, view.space, ship, view.ships.values())
    return not (futile or why_no_jump(ship))


def scoring(view: View) -> str:
    """What the sides' scores count."""
    ways = {goal.wins for side in view.briefing.sides for goal in view.goals_of(side)}
    return "Points" if "on-points" in ways else "Turns in the scoring zone" if "on-turns" in ways else "Scores"


def verdict(view: View) -> Verdict:
    winners = view.result.winners if view.result else ()
    titles = view.briefing.side_titles
    played = f"You played {titles[view.seat]}." if view.seat in titles and not view.briefing.lessons else ""
    finish = view.result.finish_of(view.seat) if view.result else "drawn"
    if finish == "drawn":
        return Verdict("A draw", "warn", played)
    if finish == "won":
        passed = "You have your wings" if all(view.lesson_turns) else "School is out"
        return Verdict(passed if view.briefing.lessons else "Victory", "good", played)
    how = f"{titles[winners[0]]} wins" if winners else "The others drew"
    return Verdict("Defeat", "danger", f"{played} {how}.") if view.seat in titles else Verdict(how, "ours", "")
