"""What a lesson adds to the page."""

from driftline.draw.chart.geometry import around, corners
from driftline.intercept.messages.view import View
from driftline.intercept.rules.arcs import why_unseen
from driftline.intercept.rules.drills import drill_flown
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.ship import Course
from driftline.web.battle.log import SETBACKS
from driftline.web.battle.words import Remark


def lesson_remark(view: View, course: Course) -> Remark | None:
    """For a move that ends like this, if that counts towards the lesson."""
    if (lesson := view.current_lesson) is None:
        return None
    watchers = view.tracks.values()
    hidden = bool(watchers) and all(
        it.course.turn == view.turn and why_unseen(view.space, it.course, course) for it in watchers
    )
    if not drill_flown(view.space, lesson.goal, lesson.amount, course, hidden=hidden, zone=lesson.zone):
        return None
    return Remark(
        "good",
        "This passes, if you are not seen."
        if lesson.unseen and lesson.goal == "reach"
        else "This is what the lesson asks for.",
    )


def landmarks(view: View) -> list[Square]:
    """What the chart should keep in its frame."""
    zone = view.current_lesson and view.current_lesson.zone
    return corners(around([zone.centre], zone.radius)) if zone else []


def setback(view: View) -> tuple[str, str] | None:
    """Why the last try failed, and the lesson's advice, for the first turn of the next."""
    lesson, why = view.current_lesson, view.setback
    if lesson is None or why is None or why == "left" or view.turn != view.lesson_began:
        return None
    return SETBACKS[why], lesson.if_seen if why in ("found", "tracked") else lesson.if_late
