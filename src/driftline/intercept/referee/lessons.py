"""A scenario of lessons: marking each turn, and setting the pupil up for the next one."""

from msgspec.structs import replace

from driftline.core.game import Result
from driftline.intercept.messages import reports
from driftline.intercept.referee import events
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.tracking import drop_everywhere, tell_the_tracked
from driftline.intercept.rules.deployment import muster, starting_course
from driftline.intercept.rules.drills import drill_flown, turns_running
from driftline.intercept.rules.scenario import Start


def mark_lesson(play: Play) -> Result | None:
    state, scenario = play.state, play.state.setup.scenario
    view = play.views[scenario.seats[0]]
    lesson, ship = scenario.lessons[view.lesson], state.ships[next(iter(view.ships))]
    wrecked = not ship.fighting or ship.record.crashed
    tracking, hit = bool(state.sides[ship.side].tracks), bool(state.blame)
    done = not wrecked and drill_flown(state.space, lesson.goal, lesson.amount, ship.course, tracking, hit)
    play.update(streak=state.streak + 1 if done else 0)
    if play.state.streak >= turns_running(lesson.goal, lesson.amount):
        turns = state.turn - view.lesson_began + 1
        play.emit(events.Taught(reports.LessonPassed(view.lesson, turns)))
        if view.lesson + 1 == len(scenario.lessons):
            taken = zip((*view.lesson_turns, turns), scenario.lessons, strict=True)
            on_par = sum(used <= each.par for used, each in taken)
            return Result((ship.side,), f"Every lesson passed, {on_par} of {len(scenario.lessons)} at par or better.")
        begin_lesson(play, view.lesson + 1, state.turn + 1)
    elif wrecked:
        begin_lesson(play, view.lesson, state.turn + 1, again=True)
    return Result((), "Time ran out.") if state.turn >= scenario.turns else None


def begin_lesson(play: Play, number: int, turn: int, again: bool = False) -> None:
    """A second try starts where the latest lesson that placed each ship did."""
    setup, space = play.state.setup, play.state.space
    berths, lessons = muster(setup, space), setup.scenario.lessons
    courses = {name: berth.ship.course for name, berth in berths.items() if again}
    starts = {name: Start(at=it.at, vector=it.vector, facing=it.facing) for name, it in courses.items()}
    for lesson in lessons[0 if again else number : number + 1]:
        starts |= lesson.starts | (lesson.restarts if again else {})
    for name, start in starts.items():
        fresh, course = berths[name].ship, replace(starting_course(space, start), turn=turn - 1)
        drop_everywhere(play, name, "lost")
        parts = {part: getattr(fresh, part) for part in ("stance", "damage", "stores", "record")}
        play.change(name, course=course, leg=replace(fresh.leg, drift=course.at), **parts)
    tell_the_tracked(play)
    play.update(streak=0, blame={})
    play.emit(events.Taught(reports.LessonBegan(number, turn, again)))
