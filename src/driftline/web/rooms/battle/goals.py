"""What a side is playing for, and how far it has got."""

from collections.abc import Iterator
from typing import NamedTuple

from driftline.core.words import counted
from driftline.intercept.messages.view import View
from driftline.intercept.rules.scenario import Goal
from driftline.web.rooms.battle.words import term


class Aim(NamedTuple):
    text: str
    progress: str = ""


def aims(view: View) -> Iterator[Aim]:
    briefing = view.briefing
    if lesson := view.current_lesson:
        yield Aim(
            f"Lesson {view.lesson + 1} of {len(briefing.lessons)}: {lesson.title}",
            f"turn {view.turn - view.lesson_began + 1}, par {lesson.par}",
        )
    elif view.seat in (side.name for side in briefing.sides) and not briefing.lessons:
        if all(goal.kind == "hold" for goal in briefing.goals):
            yield Aim("Put the enemy out of the fight")
        yield from (_aim(view, goal) for goal in briefing.goals)


def _aim(view: View, goal: Goal) -> Aim:
    ships = list(view.ships.values())
    match goal.kind:
        case "hold":
            near = f"Or stay longest within {goal.within} of {view.space.bodies[0].name}"
            return Aim(near, counted(view.held, "turn"))
        case "land":
            return Aim(f"Land with the Hull no worse than {term(goal.hull)}")
        case "skim":
            skimmed = max(ship.record.skimmed for ship in ships)
            return Aim(f"Skim {goal.percent:g}%, then leave the sheet", f"{skimmed:g}% skimmed")
        case "jump":
            ship = max(ships, key=lambda ship: ship.record.jump_turns)
            ready = min(ship.record.jump_turns, ship.design.jump_turns)
            return Aim("Jump, from outside the limit", f"prepared {ready} of {ship.design.jump_turns}")
        case "points":
            worth = {"a landing": goal.landed, "a docking": goal.docked, "a ship put out": goal.out}
            prizes = [view.ships[key] for key in view.briefing.prizes]
            down = sum(bool(ship.course.landed and ship.fighting and not ship.record.crashed) for ship in prizes)
            scoring = ", ".join(f"{points} for {deed}" for deed, points in worth.items() if points)
            return Aim(f"Points: {scoring}", f"{down} of {len(prizes)} landed" if prizes else "counted at the end")
    return Aim({"escape": "Leave the sheet", "board": "Dock with the enemy", "deny": "Let nobody through"}[goal.kind])


def scoring(view: View) -> str:
    """What the sides' scores count."""
    goals = [*view.briefing.goals, *(goal for side in view.briefing.sides for goal in side.goals)]
    kinds = {goal.kind for goal in goals}
    if "hold" in kinds and "points" not in kinds:
        return "Turns in the scoring zone"
    return "Points" if "points" in kinds else "Scores"


def verdict(view: View) -> tuple[str, str]:
    """The result's heading, and its tone."""
    winners = view.result.winners if view.result else ()
    titles = {side.name: side.title for side in view.briefing.sides}
    if not winners:
        return "A draw", "warn"
    if view.seat in winners:
        return "You have your wings" if view.briefing.lessons else "Victory", "good"
    return ("Defeat", "danger") if view.seat in titles else (f"{titles[winners[0]]} wins", "ours")
