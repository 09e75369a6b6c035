"""What only a replay may show: whole courses, and where the unseen really were."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from driftline.draw.chart.geometry import caption, layer, line, placed
from driftline.draw.svg import tag
from driftline.intercept.messages.view import View
from driftline.intercept.rules.ship import Course, Ship


def course(courses: Sequence[Course], turn: int, tone: str) -> Markup:
    """A ship's course at the end of each turn from the set-up on. What comes after `turn` is faint."""
    parts = []
    for when, each in enumerate(courses):
        kind = "flown" if when <= turn else "flown later"
        parts.append(line([each.last if when else each.at, each.at], kind))
        parts.append(placed(each.at, tag("circle", r=2, class_=kind)))
    return layer(parts, class_=tone)


def unseen(view: View, others: Iterable[Ship]) -> Markup:
    """A ring where each ship that the side did not track really was."""
    tracked = {track.course.at for track in view.tracks.values()}
    parts = []
    for ship in others:
        if (at := ship.course.at) not in tracked:
            ring = placed(at, tag("g", tag("circle", r=7, class_="really"), class_="glyph"))
            parts += [ring, caption(at, f"{ship.name}, unseen", "name below")]
    return layer(parts, class_="plain")
