"""Ships, tracks, volleys and Contacts. Ours are plain arrows and theirs have wings, so colour is not the only sign."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from driftline.draw.chart.geometry import caption, layer, line, placed, rim, rotation
from driftline.draw.svg import tag
from driftline.intercept.messages.view import Contact
from driftline.intercept.rules.grid import Square, pair_text, turned
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space, drift_of

SHAPES = {
    "ours": "M0-9.5 6.5 8 0 4.2-6.5 8z",
    "theirs": "M0-10.5 3-2 8 2.5V8.5L3.2 4.2H-3.2L-8 8.5V2.5L-3-2z",
    "volley": "M0-7 2.2-3V3L4.5 6.5h-9L-2.2 3V-3z",
}
_WHEEL = "M0-11 9.5-5.5V5.5L0 11-9.5 5.5V-5.5z"
_FLAME = "M-2.6 6 0 16 2.6 6 0 4.2z"
_CROSS = "M-4.5-4.5l9 9m0-9-9 9"
_DIAMOND = "M0-7.5 7.5 0 0 7.5-7.5 0z"
_ASTERN = 9
_SHARED_WIDTH = 1.2


def glyph(course: Course, shape: str, likeness: str = "") -> Markup:
    """From close up, a `likeness` takes the arrow's place, and the arrow stands small before its nose."""
    parts = [tag("path", d=_FLAME, class_="flame")] if course.thrusting else []
    parts.append(tag("path", d=SHAPES[shape], class_="hull"))
    if likeness:
        prow = tag("path", d=SHAPES[shape], transform="translate(0 -15.5) scale(.27)", class_="prow")
        parts.append(tag("g", tag("g", likeness, transform="scale(.25)"), prow, class_="likeness"))
    if course.rolled:
        parts.append(tag("path", d="M0-5V3", class_="keel"))
    if course.braking:
        parts.append(tag("path", d="M-9-4Q0-19 9-4", class_="shock"))
    return tag("g", tag("g", *parts, transform=rotation(course.facing), class_="turning"), class_="glyph")


class Counter(NamedTuple):
    """With a `key`, a page keeps the element from one drawing to the next, and it glides."""

    key: str | None
    course: Course
    shape: str
    name: str
    kind: str
    ringed: bool = False
    # With this, the chart's edge points to it when it is out of the frame.
    called: str | None = None
    station: bool = False
    likeness: str = ""
    # The id or label by which reports name it.
    of: str | None = None


def set_out(counters: Sequence[Counter]) -> Iterator[Markup]:
    """Counters that share a square stand side by side, with their names on lines of their own."""
    crowds: dict[Square, list[Counter]] = defaultdict(list)
    for counter in counters:
        crowds[counter.course.at].append(counter)
    for counter in counters:
        (x, y), crowd = counter.course.at, crowds[counter.course.at]
        place, above = crowd.index(counter), counter.shape == "theirs"
        row = sum((other.shape == "theirs") == above for other in crowd[:place])
        aside = (place - (len(crowd) - 1) / 2) * _SHARED_WIDTH / len(crowd)
        wheel = tag("path", d=_WHEEL, class_="wheel") if counter.station else ""
        ring = tag("g", wheel, tag("circle", r=13, class_="lock") if counter.ringed else "", class_="glyph")
        side, lines = ("above", -row) if above else ("below", row)
        label = tag("text", counter.name, dy=f"{1.2 * lines:g}em", class_=f"caption name {side}")
        kind = f"counter {counter.kind}{' crowded' if len(crowd) > 1 else ''}"
        parts = ring, glyph(counter.course, counter.shape, counter.likeness), label
        yield placed(
            (x + aside, y), *parts, id=counter.key, class_=kind, data_called=counter.called, data_of=counter.of
        )


def wake(course: Course, trail: Sequence[Square], kind: str) -> Markup:
    """The Past position in outline and the Last one dashed, as the paper counters are."""
    past = zip(reversed(trail), ("past", "last"), strict=False)
    marks = [placed(at, tag("circle", r=3.4, class_=age)) for at, age in past if at != course.at]
    return layer([line([*trail, course.at], "wake"), *marks], class_=kind)


def cross(at: Square, kind: str = "cross") -> Markup:
    return placed(at, tag("path", d=_CROSS, class_=kind))


def drift_mark(space: Space, course: Course, kind: str) -> Markup:
    """Where the last move leads next, and the step that gravity adds."""
    drifted = drift_of(space, course)
    if course.landed or (drifted.at == course.at and not drifted.pull):
        return Markup()
    pull = line([drifted.straight, drifted.at], "pull") if drifted.pull else ""
    return layer([line([course.at, drifted.straight], "heading"), pull, cross(drifted.at)], class_=kind)


def aft_centerline(course: Course) -> Markup:
    if not course.thrusting:
        return Markup()
    return line([course.at, rim(course.at, _ASTERN, turned(course.facing, 4))], "centerline")


def contact_mark(contact: Contact, age: int, named: bool) -> Markup:
    what = "Jump" if contact.jump else "Radar" if contact.signal is None else "Contact"
    diamond = tag("g", tag("path", d=_DIAMOND, class_="diamond"), tag("text", "?"), class_="glyph")
    mark = placed(contact.at, diamond, data_called=what if named else None)
    label = caption(contact.at, f"{what}, turn {contact.turn}", "name above") if named else ""
    return layer([mark, label], class_=f"contact theirs age-{age}", data_of=pair_text(contact.at))
