"""A puzzle's terms on the chart, and its answer."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup
from msgspec.structs import replace

from driftline.draw.chart.counters import glyph
from driftline.draw.chart.geometry import caption, filled, layer, line, outlined, placed, rect, squares_of, within
from driftline.intercept.messages.view import View
from driftline.intercept.rules.attack import missile_g
from driftline.intercept.rules.feats import OTHER, SOLVERS_SHIP, Feat, goal_squares, is_watched
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.sensors import bounds
from driftline.intercept.rules.ship import Course, Stance
from driftline.intercept.rules.space import body_at, drift_of


def terms(view: View, feat: Feat) -> Markup:
    """What is to be reached, where the other ship will fly, and where this turn is dangerous."""
    parts = [*_watch(view, feat), *_missile_reach(view, feat)]
    if feat.theme in ("behind", "match"):
        parts.append(outlined(goal_squares(feat, view.briefing.turns), "goal-zone"))
    for track in view.tracks.values():
        parts.append(numbered(track.course.at, feat.course[track.course.turn :], "theirs"))
    return layer(parts, class_="terms")


def numbered(start: Square, courses: Sequence[Course], tone: str) -> Markup:
    """Moves to come, each with its turn."""
    stops = [
        placed(at, glyph(last, tone)) + caption(at, ", ".join(str(it.turn) for it in courses if it.at == at), "stop")
        for at, last in {course.at: course for course in courses}.items()
    ]
    return layer([line([start, *(course.at for course in courses)], "route"), *stops], class_=f"stated {tone}")


def _watch(view: View, feat: Feat) -> Iterator[Markup]:
    if not feat.watch:
        return
    area, ship = bounds(feat.watch.area, feat.watch.at), view.ships[SOLVERS_SHIP]
    design = next(force.design for force in view.briefing.forces if force.side == OTHER)
    picket = replace(ship, design=design, course=feat.course[view.turn - 1])
    seen = (
        at
        for at in squares_of(area)
        if not body_at(view.space, at)
        and is_watched(view.rules, view.space, picket, feat.watch, replace(ship, course=Course(at=at), stance=Stance()))
    )
    yield filled(seen, class_="peril")
    yield rect(area, class_="watched")


def _missile_reach(view: View, feat: Feat) -> Iterator[Markup]:
    for missile in view.volley_tracks.values() if feat.missile and not view.over else ():
        assert feat.missile is not None
        launcher = next(force.design for force in view.briefing.forces if force.side == OTHER)
        g = missile_g(view.rules, launcher.weapons[feat.missile.weapons[0]], cold=False)
        reach = within(drift_of(view.space, missile.course).at, g, view.space.sheet)
        yield filled(reach, class_="peril") + outlined(reach, "watched")
