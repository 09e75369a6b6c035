"""What a lesson marks on the chart: its zone, where the lookouts scan, and where they see badly."""

from collections.abc import Iterator

from markupsafe import Markup

from driftline.draw.chart.geometry import caption, filled, outlined, overlap, placed, rect, squares_of, whole, within
from driftline.intercept.messages.view import View
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.scenario import Lookout
from driftline.intercept.rules.sensors import INSTRUMENT, Bounds, bounds, in_glare


def lesson_marks(view: View) -> Iterator[Markup]:
    if view.over or (lesson := view.current_lesson) is None:
        return
    for lookout in lesson.lookouts:
        for area in _watched_areas(view, lookout):
            yield rect(area, class_="their-zone watched")
            yield caption(((area.west + area.east) / 2, area.south - 0.5), "it scans here", "zone-name below")
        if lookout.at is None and lookout.on == "pupil" and INSTRUMENT[lookout.sensor] == "optical":
            yield from _glare(view, lookout)
    for track in view.tracks.values() if lesson.goal == "hide" else ():
        if astern := [at for at in squares_of(whole(view.space.sheet)) if on_aft_centerline(track.course, at)]:
            yield filled(astern, class_="cover")
    if lesson.zone:
        (x, y), radius, name = lesson.zone
        yield outlined(within((x, y), radius, view.space.sheet), "goal-zone beacon")
        yield caption((x, y + radius + 0.5), name, "goal-name above")
        yield placed((x, y), data_called=name)


def _watched_areas(view: View, lookout: Lookout) -> list[Bounds]:
    """As far as the pupil can tell: a fixed area, or the one round the square that its radar has just given away."""
    pings = (it for it in view.sweeps if it.turn == view.turn - 1 and it.scan.sensor == "radar" and it.locks)
    heard = [sweep.scanner.at for sweep in pings if lookout.on == "contact"]
    centres = [lookout.at] if isinstance(lookout.at, tuple) else heard
    return [overlap(bounds(lookout.area, at), whole(view.space.sheet)) for at in centres]


def _glare(view: View, lookout: Lookout) -> Iterator[Markup]:
    for track in view.tracks.values():
        sheet = squares_of(whole(view.space.sheet))
        if lane := [at for at in sheet if in_glare(view.space, track.course, bounds(lookout.area, at))]:
            yield filled(lane, class_="cover")
            yield caption((track.course.at[0], track.course.at[1] + 7), "out of the sun", "goal-name")
