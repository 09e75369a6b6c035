"""All that one seat knows, drawn from its view alone."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from driftline.core.game import REFEREE
from driftline.draw.chart.backdrop import backdrop
from driftline.draw.chart.counters import Counter, aft_centerline, contact_mark, drift_mark, set_out, wake
from driftline.draw.chart.geometry import UNIT, box, box_text, caption, layer, octagon, outlined, rect, whole, within
from driftline.draw.chart.lessons import lesson_marks
from driftline.draw.silhouettes import silhouette
from driftline.draw.svg import tag
from driftline.intercept.messages.prompts import PlacePrompt
from driftline.intercept.messages.view import Contact, Track, View
from driftline.intercept.planning.outlook import all_found, contact_reach, lost_reach
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.sensors import Bounds, bounds
from driftline.intercept.rules.ship import Course, Ship, volley_name
from driftline.intercept.rules.space import Space

TONES = ("ours", "theirs", "third", "fourth", "fifth", "sixth")
# Turns after which a Contact or a lost track has faded away.
FADES_IN = 6
_SCANS_FADE_IN = 3
_ZONES_SHOWN_TO = 3


def chart(space: Space, label: str, frame: Bounds, /, *layers: str, **attributes: object) -> Markup:
    """The backdrop with `layers` over it, showing `frame`."""
    return tag(
        "svg",
        backdrop(space),
        *layers,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=box_text(frame),
        class_="chart",
        role="img",
        aria_label=label,
        data_keep="viewBox",
        data_unit=UNIT,
        data_sheet=box_text(whole(space.sheet)),
        data_frame=box_text(frame),
        **attributes,
    )


def side_tone(view: View, side: str) -> str:
    """A seat's own side is "ours". To the referee, that is the first side."""
    sides = [each.name for each in view.briefing.sides]
    if view.seat != REFEREE:
        sides.sort(key=lambda name: name != view.seat)
    return TONES[sides.index(side)]


def clues(view: View) -> Markup:
    """Goals, the enemy's starting area, recent scans, and how far what was once seen may have gone."""
    # A nested drawing clips its contents to the sheet, and needs no id to do it.
    x, y, width, height = box(sheet := whole(view.space.sheet))
    clipped = tag("svg", *_sweeps(view), *_reaches(view), x=x, y=y, width=width, height=height, viewBox=box_text(sheet))
    return layer([clipped, *_starting_areas(view), *goal_zones(view), *lesson_marks(view)], class_="clues")


def goal_zones(view: View) -> Iterator[Markup]:
    """The places of its own steps that are still to be done, and of others' goals as far as it is told them."""
    theirs = [goal for side in view.briefing.sides if side.name != view.seat for goal in view.goals_of(side)]
    steps = [step for goal in (*view.goals, *theirs) for step in goal.steps[goal.made.step :]]
    names = {
        zone: "scoring zone" if step.wins == "on-turns" else step.goal.zone for step in steps if (zone := step.zone())
    }
    for ((x, y), radius, _), name in sorted(names.items()):
        yield outlined(within((x, y), radius, view.space.sheet), "goal-zone")
        if name:
            yield caption((x, y + radius + 0.5), name, "goal-name above")


def _starting_areas(view: View) -> Iterator[Markup]:
    if view.turn > _ZONES_SHOWN_TO or view.tracks or view.over or view.seat == REFEREE:
        return
    titles = view.briefing.side_titles
    zones = {(force.side, zone): None for force in view.briefing.forces for zone in force.zones}
    named = set()
    for side, zone in zones:
        yield rect(zone, class_="their-zone")
        if side not in named:
            named.add(side)
            middle = (zone.west + zone.east) / 2, (zone.south + zone.north) / 2
            yield caption(middle, f"{titles[side]} starts here", "zone-name")


def _sweeps(view: View) -> Iterator[Markup]:
    for sweep in view.sweeps:
        if (age := view.turn - sweep.turn) < _SCANS_FADE_IN and not all_found(view):
            area = bounds(sweep.scan.area, sweep.scan.at)
            yield rect(area, class_=f"swept age-{2 * age}{' stirred' if sweep.indication else ''}")
            if sweep.indication and age <= 1:
                yield caption(
                    ((area.west + area.east) / 2, area.north + 0.5), "something is in here", "zone-name below"
                )


def _contacts(view: View) -> list[Contact]:
    """The latest Contact on each square."""
    return list({contact.at: contact for contact in view.contacts}.values())


def _latest_sign(view: View) -> int:
    return max([0, *(each.turn for each in view.contacts), *(each.course.turn for each in view.lost_tracks)])


def _reaches(view: View) -> Iterator[Markup]:
    if all_found(view) or view.over or view.seat == REFEREE:
        return
    latest = _latest_sign(view)
    for track in view.lost_tracks:
        if latest == track.course.turn > view.turn - FADES_IN and not view.briefing.lessons:
            yield octagon(*lost_reach(view, track), f"reach age-{view.turn - latest}")
    for contact in _contacts(view):
        if contact.turn == latest and 0 < view.turn - latest < FADES_IN:
            yield octagon(*contact_reach(view, contact), f"reach age-{view.turn - latest}")


def pieces(view: View, prefix: str = "", own_tone: str | None = None) -> Markup:
    """Every counter that the seat knows of.

    `prefix` keeps the ids of several charts on one page apart. `own_tone` lets a side keep one colour on all of them.
    """
    space, marks, counters = view.space, list(_memories(view)), []
    placing = view.prompt.ship if isinstance(view.prompt, PlacePrompt) else None
    for ship in (*view.ships.values(), *view.revealed):
        if ship.id != placing and ship.record.charted:
            tone = own_tone or side_tone(view, ship.side)
            own = [wake(ship.course, ship.leg.trail, tone)]
            if not (ship.record.gone or view.over):
                own += [drift_mark(space, ship.course, tone), layer([aft_centerline(ship.course)], class_=tone)]
            marks.append(layer(own, data_of=ship.id))
            counters.append(_ship_counter(prefix, ship, tone))
    for volley in view.volleys.values():
        tone, name = own_tone or side_tone(view, volley.side), volley_name(volley.id)
        marks.append(_flight(space, volley.course, [volley.course.last], tone, volley.id))
        counters.append(Counter(f"{prefix}volley-{volley.id}", volley.course, "volley", name, tone, of=volley.id))
    foe = foe_tone(view, own_tone)
    for label, track in view.tracks.items() if not view.revealed else ():
        # A puzzle states the other ship's course, so where it would drift to means nothing.
        drifting = "" if view.briefing.puzzle else drift_mark(space, track.course, foe)
        marks.append(layer([wake(track.course, track.trail, foe), drifting], data_of=label))
        marks.append(layer([aft_centerline(track.course)], class_=foe, data_of=label))
        counters.append(_track_counter(prefix, track, foe))
    for label, seen in view.volley_tracks.items():
        marks.append(_flight(space, seen.course, [seen.course.last], foe, label))
        name = f"{label} {seen.missile} ×{seen.count}"
        counters.append(Counter(f"{prefix}track-{label}", seen.course, "volley", name, foe, called=label, of=label))
    return layer([layer(marks), layer(set_out(counters))], class_="pieces")


def _flight(space: Space, course: Course, trail: Sequence[Square], tone: str, of: str) -> Markup:
    return layer([wake(course, trail, tone), drift_mark(space, course, tone)], data_of=of)


def foe_tone(view: View, own_tone: str | None) -> str:
    """A track does not say whose it is."""
    return "theirs" if own_tone in (None, "ours") else "ours" if len(view.briefing.sides) == 2 else "plain"


def shape_of(tone: str) -> str:
    return "ours" if tone == "ours" else "theirs"


def _is_station(ship: Ship | Track) -> bool:
    """A hull with no drive and nothing else is only a target."""
    design = ship.design
    return design.drive.kind == "none" and bool(design.weapons or design.hangar or ship.sells or ship.course.anchored)


def _ship_counter(prefix: str, ship: Ship, tone: str) -> Counter:
    state = ship.record.gone or ship.record.out
    kind = tone + (" out" if state else "" if ship.stance.power else " dark")
    name = f"{ship.name}, {state}" if state else ship.name
    ringed, called = ship.tracked and not state, None if state else ship.name
    counter = Counter(f"{prefix}ship-{ship.id}", ship.course, shape_of(tone), name, kind, ringed, called)
    return counter._replace(station=_is_station(ship), likeness=silhouette(ship.design, ship.damage), of=ship.id)


def _track_counter(prefix: str, track: Track, tone: str) -> Counter:
    label = track.label
    name, kind = f"{label} {track.design.name.replace('-', ' ')}", f"{tone} out" if track.surrendered else tone
    counter = Counter(f"{prefix}track-{label}", track.course, shape_of(tone), name, kind, called=label)
    return counter._replace(station=_is_station(track), likeness=silhouette(track.design, track.hits), of=label)


def _memories(view: View) -> Iterator[Markup]:
    if view.revealed or all_found(view):
        return
    latest = _latest_sign(view)
    for contact in _contacts(view):
        if (age := view.turn - contact.turn) < FADES_IN:
            yield contact_mark(contact, age, named=contact.turn == latest and not view.tracks)
    for track in view.lost_tracks:
        if (age := view.turn - track.course.turn) < FADES_IN:
            name = f"{track.label} lost, turn {track.course.turn}"
            yield from set_out([Counter(None, track.course, "theirs", name, f"theirs ghost age-{age}")])
