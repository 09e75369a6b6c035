"""The signs of winning that a view holds, as numbers of about -1 to 1."""

from collections.abc import Iterator, Sequence
from math import log

from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.outlook import known_deeds
from driftline.intercept.rules.courses import can_recover
from driftline.intercept.rules.deeds import Deeds, GoalRule, beaten
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.helm import can_ever_thrust, rated_g
from driftline.intercept.rules.jump import outside_jump_limits
from driftline.intercept.rules.ship import Damage, Ship
from driftline.intercept.rules.terms import LOCATIONS, Level, Location
from driftline.intercept.rules.weapons import can_ever_attack

Signs = Iterator[tuple[str, float]]

_HARM: dict[Level, float] = {"none": 0, "scratch": 0.05, "light": 0.2, "severe": 0.5, "critical": 1, "destroyed": 1.3}
# A place this far off counts as half near.
_HALF_NEAR = 8


def role_of(view: View) -> str:
    """How the side is to win. The same sign may mean different things to different roles."""
    ways = {goal.wins for goal in view.goals}
    return next((way for way in ("on-points", "by-lasting", "at-once", "on-turns") if way in ways), "by-fighting")


def signs_of(view: View) -> dict[str, float]:
    """Those that are left out are 0."""
    clock = min(1, (view.turn - 1) / view.briefing.turns)
    ships = [ship for ship in view.ships.values() if ship.fighting]
    signs = {"base": 1, "clock": clock, "late": clock**4, "opening": 1 / view.turn}
    signs |= [*_our_state(view, ships), *_their_state(view), *_sight(view, ships), *_goals(view, ships, clock)]
    signs |= {name: value * (1 - clock) for name, value in _forces(view)}
    return {name: float(value) for name, value in signs.items() if value}


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0


def _near(squares: Sequence[Square], centre: Square, radius: int = 0) -> float:
    gaps = [max(0, distance(at, centre) - radius) for at in squares]
    return _HALF_NEAR / (_HALF_NEAR + min(gaps)) if gaps else 0


def _armed(design: Design) -> int:
    return sum(weapon.traits.attacks for weapon in design.weapons)


def _our_state(view: View, ships: list[Ship]) -> Signs:
    yield "beaten", not ships
    yield "ships_lost", _mean([beaten(ship) for ship in view.ships.values()])
    yield "armed", any(map(can_ever_attack, ships))
    if hurt := [ship for ship in ships if ship.damage.parts]:
        share, rules = 1 / len(ships), view.rules
        for location in LOCATIONS:
            yield f"our_{location}", share * sum(_HARM[getattr(ship.damage, location)] for ship in hurt)
        yield "our_worst", share * sum(_worst(ship.damage) for ship in hurt)
        yield "disarmed", share * sum(bool(_armed(ship.design)) and not can_ever_attack(ship) for ship in hurt)
        yield "adrift", share * sum(not can_ever_thrust(rules, view.space, ship) for ship in hurt)
        yield "helpless", share * sum(ship.record.helpless_turns > 0 for ship in hurt)
        yield "burning", share * sum(any(it.continuing for it in ship.damage.parts.values()) for ship in hurt)
    yield "doomed", _mean([_doomed(view, ship) for ship in ships])


def _worst(damage: Damage) -> float:
    return max(_HARM[getattr(damage, location)] for location in LOCATIONS)


def _doomed(view: View, ship: Ship) -> bool:
    course = ship.course
    if course.landed or course.anchored or not ship.damage.parts:
        return False
    return not can_recover(view.space, course.at, course.vector, int(rated_g(view.rules, ship)))


def _their_state(view: View) -> Signs:
    """A ship that is found again has a new track, so the hits on all tracks of one design are taken together."""
    tracks = [*view.lost_tracks, *view.tracks.values()]
    designs = {track.design.name for track in tracks}
    enemies = max(1, len(view.briefing.forces), len(designs), len(view.tracks) + view.seen_gone)

    def harm(name: str, location: Location) -> float:
        return max(_HARM[getattr(track.hits, location)] for track in tracks if track.design.name == name)

    for location in LOCATIONS:
        yield f"their_{location}", sum(harm(name, location) for name in designs) / enemies
    yield "their_worst", sum(max(harm(name, location) for location in LOCATIONS) for name in designs) / enemies
    yield "seen_gone", (view.seen_gone + sum(track.surrendered for track in view.tracks.values())) / enemies
    yield "they_drift", sum(map(_limps, view.tracks.values())) / enemies


def _limps(track: Track) -> bool:
    return bool(track.hits.parts) and track.course.drifting


def _sight(view: View, ships: list[Ship]) -> Signs:
    seeing, seen = bool(view.tracks), any(ship.tracked for ship in ships)
    yield "stalking", seeing and not seen
    yield "stalked", seen and not seeing
    yield "engaged", seeing and seen
    yield "contact", not seeing and any(view.turn - contact.turn <= 1 for contact in view.contacts)
    yield "never_found", (view.turn - 1) / view.briefing.turns * (not (seeing or view.lost_tracks))
    yield "our_volleys", min(1, len(view.volleys) / 2)
    yield "their_volleys", min(1, len(view.volley_tracks) / 2)
    yield (
        "close",
        max((_near([ship.course.at for ship in ships], it.course.at) for it in view.tracks.values()), default=0),
    )


def _forces(view: View) -> Signs:
    ours = [ship.design for ship in view.ships.values()]
    theirs = [force.design for force in view.briefing.forces] or [track.design for track in view.tracks.values()]
    yield "rivals", len(view.briefing.sides) > 2
    if theirs:

        def weigh(designs: list[Design]) -> dict[str, float]:
            return {
                "more_guns": log(1 + sum(map(_armed, designs))),
                "tougher": max(design.dab for design in designs) / 6,
                "faster": log(1 + max(design.drive.g for design in designs)),
            }

        against = weigh(theirs)
        yield from ((name, max(-1.5, min(1.5, value - against[name]))) for name, value in weigh(ours).items())


def _goals(view: View, ships: list[Ship], clock: float) -> Signs:
    deeds, squares, goals = known_deeds(view), [ship.course.at for ship in ships], view.goals
    enemies = [track.course.at for track in view.tracks.values()]
    if races := [goal for goal in goals if goal.wins == "at-once"]:
        headway = max((goal.made.step + _headway(view, goal.now, deeds)) / len(goal.steps) for goal in races)
        yield "headway", headway
        yield "nearly_there", headway**4
        yield "behind", clock * (1 - headway)
        yield "blocked", all(goal.obstacle(deeds) for goal in races)
    for goal in goals:
        if goal.wins == "on-turns" and (zone := goal.zone()):
            missed = min(1.5, (view.turn - 1 - view.held) / 10)
            yield "missed", missed
            yield "missed_late", missed * clock**2
            yield "zone_near", _near(squares, zone.centre, zone.radius)
            yield "zone_theirs", clock * any(map(zone.holds, enemies))
            yield "zone_not_theirs", clock * (bool(enemies) and not any(map(zone.holds, enemies)))
        elif goal.wins == "on-points":
            yield "points", min(2, goal.score(deeds) / 5)
            yield "scored", goal.score(deeds) > 0
            prizes = [view.ships[name] for name in view.briefing.prizes]
            yield "prizes_lost", _mean([beaten(ship) for ship in prizes])
            yield "prizes_near", _mean([_landfall(view, [ship.course.at]) for ship in prizes if ship.fighting])
    if enemies:
        yield "they_near", _landfall(view, enemies)


def _landfall(view: View, squares: list[Square]) -> float:
    return max((_near(squares, body.at) for body in view.space.bodies), default=0)


def _headway(view: View, step: GoalRule, deeds: Deeds) -> float:
    """How much of one step is done, from 0 to 1."""
    goal, ships = step.goal, [ship for ship in deeds.ships if ship.fighting and step.set_for(ship)]
    if not ships:
        return 0
    squares, counted = [ship.course.at for ship in ships], step.made.turns / goal.turns
    match goal.kind:
        case "land":
            return _near(squares, step.body.at) if step.body else _landfall(view, squares)
        case "reach" if zone := step.zone():
            return 0.7 * _near(squares, zone.centre, zone.radius) + 0.3 * counted
        case "escape":
            return _way_out(view, squares)
        case "skim":
            skimmed = min(1, max(ship.record.skimmed for ship in ships) / (goal.percent or 1))
            return (
                0.2 * _landfall(view, squares) + 0.4 * skimmed if skimmed < 1 else 0.6 + 0.4 * _way_out(view, squares)
            )
        case "jump":
            ready = max(min(1, ship.record.jump_turns / (ship.design.jump_turns or 1)) for ship in ships)
            return 0.7 * ready + 0.3 * any(outside_jump_limits(view.space, at) for at in squares)
        case "fuel":
            return min(1, max(ship.stores.hydrogen for ship in ships) / (goal.percent or 1))
        case "survive" | "protect":
            return min(1, deeds.turn / (goal.turn or view.briefing.turns))
        case "board" | "put-out":
            return max((_worst(track.hits) / 2 for track in view.tracks.values()), default=0)
    return counted


def _way_out(view: View, squares: list[Square]) -> float:
    east, north = view.space.sheet[0] // 2, view.space.sheet[1] // 2
    return _HALF_NEAR / (_HALF_NEAR + max(0, min(min(east - abs(x), north - abs(y)) for x, y in squares)))
