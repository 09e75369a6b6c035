"""A scenario of lessons: marking each turn, and setting the pupil up for the next one."""

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.game import Result
from driftline.intercept.messages import reports
from driftline.intercept.messages.view import View
from driftline.intercept.referee import events
from driftline.intercept.referee.instructors import looks_taken, pupil_of
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import BattleJob, Side
from driftline.intercept.referee.tracking import drop_everywhere, end_volleys, gain_tracks, tell_the_tracked
from driftline.intercept.rules.deployment import muster
from driftline.intercept.rules.drills import Setback, drill_flown, ship_for_lesson, turns_running
from driftline.intercept.rules.scenario import LessonStart

_RENEWED = ("stance", "leg", "damage", "stores", "record")
_REFITTED = ("design", "crew", "name")


def mark_lesson(play: Play) -> Result | None:
    state, ship = play.state, pupil_of(play)
    view = play.views[ship.side]
    lesson, turns = view.briefing.lessons[view.lesson], state.turn - view.lesson_began + 1
    looks = list(looks_taken(play))
    for look in looks:
        play.emit(events.Taught(look))
    seen: Setback | None = "found" if any(look.found for look in looks) else "tracked" if ship.tracked else None
    setback: Setback | None = "wrecked" if not ship.fighting or ship.record.crashed else seen if lesson.unseen else None
    tracking, hit = bool(state.sides[ship.side].tracks), bool(state.blame)
    flown = drill_flown(state.space, lesson.goal, lesson.amount, ship.course, tracking, hit, not seen, lesson.zone)
    play.update(streak=state.streak + 1 if flown and not setback else 0)
    if play.state.streak >= turns_running(lesson.goal, lesson.amount):
        play.emit(events.Taught(reports.LessonPassed(view.lesson, turns)))
        if view.lesson + 1 == len(view.briefing.lessons):
            return _graduation(play.views[ship.side])
        begin_lesson(play, view.lesson + 1, state.turn + 1)
    elif setback == "wrecked" and not (lesson.turns or lesson.unseen):
        begin_lesson(play, view.lesson, state.turn + 1, again=True)
    elif setback or turns == lesson.turns:
        _drop(play, setback or "late", view.lesson)
    return Result((), "Time ran out.") if state.turn >= state.setup.scenario.turns else None


def _graduation(view: View) -> Result:
    taken, count = view.lesson_turns, len(view.briefing.lessons)
    on_par = sum(0 < used <= lesson.par for used, lesson in zip(taken, view.briefing.lessons, strict=True))
    if all(taken):
        return Result((view.seat,), f"Every lesson passed, {on_par} of {count} at par or better.")
    return Result((view.seat,), f"You passed {count - taken.count(0)} of {count} lessons, {on_par} at par or better.")


def take_lesson(play: Play, number: int) -> None:
    """The turn is given up wherever it has got to."""
    scenario, turn = play.state.setup.scenario, play.state.turn
    if not scenario.lessons:
        raise IllegalError("This scenario has no lessons.")
    if number >= len(scenario.lessons):
        raise IllegalError(f"The lessons are numbered from 0 to {len(scenario.lessons) - 1}.")
    if turn >= scenario.turns:
        raise IllegalError("This is the game's last turn. Start a new game for another lesson.")
    for seat, view in play.views.copy().items():
        if view.prompt:
            play.emit(events.PromptClosed(seat))
    play.agenda, play.queues = (BattleJob("helm-step"),), {}
    _drop(play, "left", number)
    play.update(turn=turn + 1, typed={}, strike=None, firers=(), asking_to_dock=())


def _drop(play: Play, why: Setback, following: int) -> None:
    play.emit(events.Taught(reports.LessonDropped(play.views[pupil_of(play).side].lesson, why)))
    begin_lesson(play, following, play.state.turn + 1, again=True, afresh=True)


def begin_lesson(play: Play, number: int, turn: int, again: bool = False, afresh: bool = False) -> None:
    """A second try starts where the latest lesson that placed each ship did. A timed lesson inherits no knowledge."""
    setup, space = play.state.setup, play.state.space
    berths, lessons = muster(setup, space), setup.scenario.lessons
    courses = {name: berth.ship.course for name, berth in berths.items() if again}
    starts = {name: LessonStart(at=it.at, vector=it.vector, facing=it.facing) for name, it in courses.items()}
    for lesson in lessons[0 if again else number : number + 1]:
        starts |= lesson.starts | (lesson.restarts if again else {})
    if afresh := afresh or lessons[number].turns is not None:
        _clear_the_sky(play)
    for name, start in starts.items():
        old, fresh = play.state.ships[name], ship_for_lesson(setup, space, berths[name], start)
        drop_everywhere(play, name, "lost")
        changed = [*_RENEWED, *(part for part in _REFITTED if getattr(fresh, part) != getattr(old, part))]
        play.change(name, course=replace(fresh.course, turn=turn - 1), **{it: getattr(fresh, it) for it in changed})
    tell_the_tracked(play)
    play.update(streak=0, blame={})
    play.emit(events.Taught(reports.LessonBegan(number, turn, again, afresh)))
    if shown := [play.state.ships[name] for name, start in starts.items() if start.tracked]:
        for side in play.state.sides:
            gain_tracks(play, side, [ship.id for ship in shown if ship.side != side])
        tell_the_tracked(play)


def _clear_the_sky(play: Play) -> None:
    end_volleys(play, [(volley, "is called off") for volley in play.state.volleys.values()])
    sides = play.state.sides.items()
    kept = {name: Side(tracks=side.tracks, labels=side.labels, launches=side.launches) for name, side in sides}
    play.update(sides=kept, docked=())
