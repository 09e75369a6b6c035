"""What only a replay may show: whole courses, and where the unseen really were."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from driftline.draw.chart.geometry import caption, centre, layer, placed
from driftline.draw.svg import points, tag
from driftline.intercept.messages.view import View
from driftline.intercept.rules.ship import Course, Ship


def course(flown: Sequence[Course], later: Sequence[Course], tone: str) -> Markup:
    """A ship's course at the end of each turn from the set-up on. What comes `later` is faint."""
    legs = [(each.last if when else each.at, each.at) for when, each in enumerate([*flown, *later])]
    parts = []
    for kind, some in (("flown", legs[: len(flown)]), ("flown later", legs[len(flown) :])):
        parts.append(tag("path", d="".join(f"M{points(map(centre, leg))}" for leg in some), class_=kind))
        parts.append(tag("path", d="".join(f"M{points([centre(at)])}h0" for _, at in some), class_=f"{kind} halts"))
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
