"""The floor plan of a fight, drawn at the size that it is shown so that its words stay readable."""

import math
from itertools import combinations
from typing import NamedTuple

from markupsafe import Markup

from driftline.draw.svg import number, picture, points, tag
from driftline.personal.fight.people import Person, Point, metres_between
from driftline.personal.fight.scene import FightScene
from driftline.personal.rules import status

_SMALLEST_SPAN = 10
_GRID_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_RADIUS = 14
# The room that a token needs with its name and distance under it, and without.
_LABELLED, _BARE = (64, 68), (33, 33)
_LONGEST_LABEL = 10
_MARKS = {"serious": "!", "critical": "!!", "out-of-action": "z", "seriously-wounded": "!!"}
_SHAPES = 4


class Marks(NamedTuple):
    """Distances are measured from `focus`, who can move `pace` metres. `spot` is a place picked on the floor."""

    focus: Person | None = None
    target: Person | None = None
    pace: float = 0
    burst: float = 0
    spot: Point | None = None


class _Frame(NamedTuple):
    width: int
    height: int
    scale: float
    origin: Point

    def pixel(self, at: Point) -> Point:
        return self.origin[0] + at[0] * self.scale, self.origin[1] + at[1] * self.scale


def floor_plan(scene: FightScene, marks: Marks, width: int, height: int) -> Markup:
    people, sides = list(scene.people.values()), scene.sides()
    labelled = len(people) * _LABELLED[0] * _LABELLED[1] < 0.25 * width * height
    room = _LABELLED if labelled else _BARE
    frame = _fit([person.at for person in people], marks.pace, room[0], width, height)
    places = _spread([frame.pixel(person.at) for person in people], room, frame)
    drawn = {person.id: place for person, place in zip(people, places, strict=True)}
    tethers = [
        tag("path", class_="tether", d=f"M{points([frame.pixel(person.at)])}L{points([drawn[person.id]])}")
        for person in people
        if math.dist(frame.pixel(person.at), drawn[person.id]) > _RADIUS
    ]
    tokens = [_token(person, sides, drawn[person.id], marks, labelled) for person in people]
    return picture(
        width,
        height,
        tag("g", *_grid(frame), *_overlays(frame, marks, drawn), *tethers),
        *tokens,
        id="floor-plan",
        role="img",
        aria_label="Floor plan. The list of people gives the same distances.",
        data_scale=f"{frame.scale:.5f}",
        data_origin=points([frame.origin]),
    )


def _fit(spots: list[Point], pace: float, margin: int, width: int, height: int) -> _Frame:
    xs, ys = zip(*spots or [(0.0, 0.0)], strict=True)
    across, down = (max(_SMALLEST_SPAN, max(values) - min(values) + pace / 4) for values in (xs, ys))
    scale = min(max(width - 3 * margin, width / 2) / across, (height - 1.5 * margin) / down)
    middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
    return _Frame(width, height, scale, (width / 2 - middle[0] * scale, height / 2 - margin / 6 - middle[1] * scale))


def _spread(pixels: list[Point], room: tuple[int, int], frame: _Frame) -> list[Point]:
    """Push apart the tokens that would cover each other. A tether shows where each truly is."""
    places = [list(pixel) for pixel in pixels]
    for turn in range(60):
        crowded = False
        for one, other in combinations(places, 2):
            overlap = [room[axis] - abs(one[axis] - other[axis]) for axis in (0, 1)]
            if min(overlap) > 1:
                # A column that has met the frame can only ease sideways.
                axis = 0 if turn > 20 and turn % 4 == 0 else overlap.index(min(overlap))
                push = overlap[axis] / 2 * (1 if one[axis] > other[axis] else -1)
                one[axis], other[axis], crowded = one[axis] + push, other[axis] - push, True
        for place in places:
            place[0] = min(max(place[0], room[0] / 2), frame.width - room[0] / 2)
            place[1] = min(max(place[1], _RADIUS + 8), frame.height - room[1] + _RADIUS)
        if not crowded:
            break
    return [(x, y) for x, y in places]


def _grid(frame: _Frame) -> list[Markup]:
    metres = next((step for step in _GRID_STEPS if step * frame.scale >= 34), _GRID_STEPS[-1])
    gap = metres * frame.scale
    downs = (f"M{number(frame.origin[0] % gap + n * gap)} 0V{frame.height}" for n in range(int(frame.width / gap) + 1))
    rows = (f"M0 {number(frame.origin[1] % gap + n * gap)}H{frame.width}" for n in range(int(frame.height / gap) + 1))
    return [
        tag("path", class_="grid-lines", d="".join([*downs, *rows])),
        tag("path", class_="ruler", d=f"M12 10v5h{number(gap)}v-5"),
        tag("text", f"{metres} m", class_="ruler-label", x=12 + gap / 2, y=28),
    ]


def _overlays(frame: _Frame, marks: Marks, drawn: dict[str, Point]) -> list[Markup]:
    parts = []
    for kind, person, metres in (("pace", marks.focus, marks.pace), ("burst", marks.target, marks.burst)):
        if person and metres:
            x, y = frame.pixel(person.at)
            parts.append(tag("circle", class_=kind, cx=x, cy=y, r=metres * frame.scale))
    if marks.focus and marks.target and not marks.spot:
        parts.append(tag("polyline", class_="aim", points=points([drawn[marks.focus.id], drawn[marks.target.id]])))
    if marks.focus and marks.spot:
        x, y = frame.pixel(marks.spot)
        parts.append(tag("polyline", class_="walk", points=points([drawn[marks.focus.id], (x, y)])))
        parts.append(tag("circle", class_="spot", cx=x, cy=y, r=_RADIUS - 4))
    return parts


def emblem(person: Person, sides: list[str]) -> Markup:
    """A person's token, standing alone."""
    box = "-20 -20 40 40"
    return tag(
        "svg", *_figure(person, sides), viewBox=box, class_=f"emblem {_classes(person, sides)}", aria_hidden="true"
    )


def _classes(person: Person, sides: list[str]) -> str:
    side = "object" if person.is_object else f"side-{sides.index(person.side) % _SHAPES}"
    return side if person.standing or (person.is_object and not person.body.dead) else f"{side} fallen"


def _figure(person: Person, sides: list[str]) -> list[Markup]:
    """Each side has a shape as well as a colour."""
    corners = 4 if person.is_object else (0, 4, 6, 5)[sides.index(person.side) % _SHAPES]
    turn = math.pi / 4 if person.is_object else -math.pi / 2
    angles = [turn + math.tau * corner / corners for corner in range(corners)]
    outline = points((math.cos(angle) * (_RADIUS + 3), math.sin(angle) * (_RADIUS + 3)) for angle in angles)
    shape = tag("polygon", class_="shape", points=outline) if corners else tag("circle", class_="shape", r=_RADIUS)
    last = person.name.split()[-1]
    initial = "✕" if person.body.dead else last[:2] if last.isdigit() else person.name[0].upper()
    return [shape, tag("text", initial, class_="initial", y=4.5)]


def _token(person: Person, sides: list[str], at: Point, marks: Marks, labelled: bool) -> Markup:
    parts = [tag("title", person.name), tag("circle", class_="halo", r=_RADIUS + 7), *_figure(person, sides)]
    if mark := _MARKS.get(status(person.body)):
        parts += [tag("circle", class_="badge", cx=13, cy=-12, r=8), tag("text", mark, class_="sign", x=13, y=-8)]
    if labelled:
        name = person.name if len(person.name) <= _LONGEST_LABEL else person.name[: _LONGEST_LABEL - 1] + "…"
        parts.append(tag("text", name, class_="name", y=_RADIUS + 17))
    if labelled and marks.focus and marks.focus.id != person.id:
        metres = f"{metres_between(marks.focus.at, person.at):g} m"
        parts.append(tag("text", metres, class_="metres", y=_RADIUS + 29))
    roles = [role for role, who in (("focus", marks.focus), ("target", marks.target)) if who and who.id == person.id]
    classes = " ".join(["token", _classes(person, sides), *roles, *["evading"] * (person.evading or person.cover)])
    moved = f"translate({points([at])})"
    return tag("g", *parts, id=f"token-{person.id}", class_=classes, transform=moved, data_person=person.id)
