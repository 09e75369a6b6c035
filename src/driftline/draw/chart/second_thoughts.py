"""An order that was given beside a better one, on the chart as the seat then knew it."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from driftline.core.game import Message
from driftline.draw.chart import plans
from driftline.draw.chart.geometry import HALF, around, caption, corners, layer, overlap, placed, rect, whole
from driftline.draw.chart.knowledge import chart, clues, pieces
from driftline.draw.svg import tag
from driftline.intercept.messages import orders, prompts
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.planning.volleys import plan_missiles
from driftline.intercept.rules.courses import coast
from driftline.intercept.rules.deployment import facing_inward
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.sensors import Bounds, bounds
from driftline.intercept.rules.ship import Course

# Squares across a chart. The stylesheet knows each, so that words keep their size with no script.
SPANS = (11, 15, 21, 29, 41, 61)
_NEARBY = 12
_TURNS_AHEAD = 2


class _Drawn(NamedTuple):
    """A part of an order, the squares that it needs in the frame, and where its name may stand."""

    shape: Markup
    squares: list[Square]
    named_at: tuple[float, float]


def second_thoughts(view: View, played: Message, better: Message | None, beliefs: str, key: str) -> Markup:
    """`key` keeps the ids of several charts on one page apart."""
    drawn = {"played": list(_parts(view, played)), "better": list(_parts(view, better)) if better else []}
    frame = _frame(view, [at for parts in drawn.values() for part in parts for at in part.squares])
    # The names stand away from each other.
    named = sorted((parts[0].named_at[1], -place, kind) for place, (kind, parts) in enumerate(drawn.items()) if parts)
    layers = [
        layer([*(it.shape for it in drawn[kind]), _name(drawn[kind][0].named_at, kind, side)], class_=kind)
        for (_, _, kind), side in zip(named, ("below", "above"), strict=False)
    ]
    label = f"What you knew on turn {view.turn}, with your order{' and a better one' if better else ''}."
    over = layer(layers, class_="thoughts")
    return chart(view.space, label, frame, beliefs, clues(view), pieces(view, key), over, data_span=_span(frame))


def _name(at: tuple[float, float], text: str, side: str) -> Markup:
    """The browser may move the words, round their unseen anchor, to keep them clear of others."""
    return layer(
        [placed(at, tag("circle", r=HALF, class_="anchor")), caption(at, text, f"name {side}")], class_="named"
    )


def _parts(view: View, order: Message) -> Iterator[_Drawn]:
    match view.prompt, order:
        case _, orders.Place(at=at, facing=facing):
            yield _Drawn(plans.ghost(at, Course(at=at, facing=facing or facing_inward(at))), [at], at)
        case prompts.MovePrompt(ship=name), orders.Move() as move:
            planned = plot_move(view, view.ships[name], move)
            course, shape = planned.course, plans.ghost(view.ships[name].course.at, planned.course)
            if planned.ending == "flying":
                shape = plans.course_ahead(course.at, coast(view.space, course.at, course.vector, _TURNS_AHEAD)) + shape
            yield _Drawn(shape, [course.at], course.at)
        case _, orders.Scans(scans=scans):
            for scan in scans:
                area = overlap(bounds(scan.area, scan.at), whole(view.space.sheet))
                middle = (area.west + area.east) / 2, (area.south + area.north) / 2
                yield _Drawn(rect(area, class_="scan-area"), [*corners(area), view.ships[scan.ship].course.at], middle)
        case prompts.AttackPrompt(ship=name), orders.Fire(attacks=attacks):
            for attack in attacks:
                start = (view.volleys[attack.volley] if attack.volley else view.ships[name]).course.at
                end = (view.tracks | view.volley_tracks)[attack.target].course.at
                middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
                yield _Drawn(plans.shot(start, end, "aim"), [start, end], middle)
        case _, orders.Missiles() as missiles:
            for course in (volley.course for volley in plan_missiles(view, missiles)):
                yield _Drawn(plans.ghost(course.last, course, "volley"), [course.last, course.at], course.at)


def _span(frame: Bounds) -> int:
    return frame.east - frame.west + 1


def _frame(view: View, needed: list[Square]) -> Bounds:
    asked = view.ships.get(getattr(view.prompt, "ship", ""))
    if not isinstance(view.prompt, prompts.PlacePrompt):
        needed += [ship.course.at for ship in view.ships.values() if ship is asked or not (asked or needed)]
    others = [each.course.at for each in (view.tracks | view.volley_tracks).values()]
    others += [contact.at for contact in view.contacts if view.turn - contact.turn <= 1]
    others += [body.at for body in view.space.bodies]
    area = around([*needed, *(at for at in others if distance(at, needed[0]) <= _NEARBY)], 2)
    wanted = max(_span(area), area.north - area.south + 1)
    span = next((span for span in SPANS if span >= wanted), wanted)
    return around([((area.west + area.east) // 2, (area.south + area.north) // 2)], span // 2)
