"""Errands for the steps of a story, and for a side that knows the steps of its enemy's."""

from collections.abc import Iterator, Sequence
from math import hypot, inf
from typing import assert_never

from driftline.bots import navigation
from driftline.bots.bunkering import landing_on, refuelling
from driftline.bots.errands import Errand, Lead, beaten, cruising_g, expected, friendly, run_for, within_sheet
from driftline.bots.memo import seeded_number
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.deeds import GoalRule, Zone, known_as
from driftline.intercept.rules.fuel import hydrogen_in_hand, sources_for, turns_to_make
from driftline.intercept.rules.goals import is_stepped
from driftline.intercept.rules.grid import AHEAD, ZERO, Square, distance, minus, plus, vectors_within
from driftline.intercept.rules.jump import jump_fuel, outside_jump_limits, why_no_jump
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Body, Space, blocker, body_at, place_named, pull_at
from driftline.intercept.rules.weapons import can_ever_attack

# Squares: how far behind it follows a ship that it must track, and how far from the edge it hides.
_SHADOWING = 8
_MARGIN = 5
# In turns: how much it may fancy one goal over another, and what an enemy at the place adds.
_FANCY = 6
_GUARDED = 8
_NEAR = 8
# In turns: a step that the enemy has a say in.
_HUNT = 10
# A body between it and the enemy is worth this many squares.
_COVER = 12
_SKIMMED_A_TURN = 3


def quest_for(view: View, ship: Ship, lead: Lead | None, seed: int) -> Errand | None:
    """What the most promising of the side's stories asks of this ship. None leaves it to fight or keep watch."""
    goals = [(at, view.goals[at]) for at in range(len(view.briefing.goals)) if _is_quest(view, ship, at)]
    if not (goals and (g := cruising_g(view, ship))):
        return None
    plans = [(_turns_for(view, ship, rule, g) + seeded_number(seed, "goal", at) % _FANCY, at) for at, rule in goals]
    rule = view.goals[min(plans)[1]]
    return _next_errand(view, ship, rule.steps, rule.made.step, g, lead, seed) if min(plans)[0] < inf else None


def _is_quest(view: View, ship: Ship, index: int) -> bool:
    goal = view.briefing.goals[index]
    if goal.kind == "jump" and ship.stores.hydrogen < jump_fuel(view.rules, 1):
        return view.space.fuel_for_sale or any(place.offers for place in sources_for(view.space, ship.design))
    return is_stepped(goal) or (goal.kind == "land" and bool(goal.body))


def place_of(step: GoalRule) -> Zone | None:
    if step.goal.kind == "land" and step.body:
        return Zone(step.body.at, step.body.solid, step.body.name)
    return step.zone() if step.goal.kind == "reach" else None


def _turns_for(view: View, ship: Ship, rule: GoalRule, g: float) -> float:
    """Roughly, with a price on going where the enemy is."""
    at, vector, turns = ship.course.at, ship.course.vector, 0.0
    for index, step in [*enumerate(rule.steps)][rule.made.step :]:
        if place := place_of(step):
            turns += navigation.meeting(place.centre, ZERO, g)(at, vector) * (not place.holds(at))
            at, vector = place.centre, ZERO
            turns += _GUARDED * any(distance(enemy, at) <= _NEAR for enemy in _enemy_squares(view))
        elif step.goal.kind == "fuel" and hydrogen_in_hand(view.rules, ship) < step.goal.percent:
            source = place_named(view.space, _source(rule.steps, index) or "")
            feed, short = source and source.offers, step.goal.percent - ship.stores.hydrogen
            made = turns_to_make(view.rules, view.space, ship, feed, step.goal.percent) if feed else None
            turns += short / _SKIMMED_A_TURN if made is None else made
        elif step.goal.kind in ("track", "untracked", "put-out", "board"):
            turns += _HUNT + step.goal.turns - step.made.turns
        elif step.goal.kind == "jump" and step.set_for(ship) and why_no_jump(ship) and len(view.ships) == 1:
            return inf
    return turns


def _source(steps: Sequence[GoalRule], index: int) -> str | None:
    """The body that an earlier step has led to."""
    return next((step.goal.body for step in reversed(steps[:index]) if step.goal.body), None)


def _threats(view: View) -> list[Track]:
    return [track for track in view.tracks.values() if not (beaten(track) or friendly(view, track))]


def _enemy_squares(view: View) -> list[Square]:
    """Where it tracks them, or else the middle of where they started."""
    starts = (force.zones[0] for force in view.briefing.forces)
    return [it.course.at for it in _threats(view)] or [
        ((it.west + it.east) // 2, (it.south + it.north) // 2) for it in starts
    ]


def _next_errand(
    view: View, ship: Ship, steps: Sequence[GoalRule], index: int, g: float, lead: Lead | None, seed: int
) -> Errand | None:
    if index >= len(steps):
        return None
    step, aim = steps[index], steps[index].goal
    if not step.set_for(ship):
        return _escorting(view, ship, aim.ship, g)
    match aim.kind:
        case "land":
            return landing_on(view, ship, step.body, g) if step.body else run_for(view, ship, aim, g, seed)
        case "reach":
            return _reaching(view, ship, step, g)
        case "fuel":
            fetching = refuelling(view, ship, aim.percent, g, _source(steps, index))
            if fetching or hydrogen_in_hand(view.rules, ship) < aim.percent or index + 1 == len(steps):
                return fetching
            # Its converters will make the rest on the way, so long as it does not leave first.
            onward = _next_errand(view, ship, steps, index + 1, g, lead, seed)
            patient = onward and onward.purpose == "jump" and aim.percent <= jump_fuel(view.rules, 1)
            return (
                _loitering(view, ship, g) if onward and onward.purpose in ("jump", "leave") and not patient else onward
            )
        case "jump":
            if not ship.design.jump or why_no_jump(ship):
                return None
            if hydrogen_in_hand(view.rules, ship) < (needed := jump_fuel(view.rules, 1)):
                return refuelling(view, ship, needed, g, _source(steps, index))
            return Errand("jump", navigation.leaving_limits(view.space, g, ZERO))
        case "escape" | "skim":
            return run_for(view, ship, aim, g, seed)
        case "track":
            return _shadowing(view, ship, aim.ship, g, lead)
        case "untracked":
            return _hiding(view, ship, g, lead)
        case "survive":
            return None if _fighter(ship) else _hiding(view, ship, g, lead)
        case "protect":
            return _hiding(view, ship, g, lead) if ship.name == aim.ship else _escorting(view, ship, aim.ship, g)
        case "board" | "put-out" | "hold" | "deny" | "points" | "steps":
            return None
        case _:
            assert_never(aim.kind)


def _fighter(ship: Ship) -> bool:
    return can_ever_attack(ship) and not ship.design.civilian


def _loitering(view: View, ship: Ship, g: float) -> Errand:
    """It waits near an edge, and outside the jump limits if it can."""
    places = sorted(_edges(view.space), key=lambda at: distance(at, plus(ship.course.at, ship.course.vector)))
    there = next((at for at in places if outside_jump_limits(view.space, at)), places[0])
    return Errand("reach", navigation.meeting(there, ZERO, g))


def _edges(space: Space) -> list[Square]:
    return [within_sheet(space, (x * space.sheet[0], y * space.sheet[1]), _MARGIN) for x, y in AHEAD.values()]


def _reaching(view: View, ship: Ship, step: GoalRule, g: float) -> Errand | None:
    zone, course = step.zone(), ship.course
    assert zone is not None
    body = step.body
    if body and body.giant and zone.radius <= (body.band or body.solid + 1):
        return Errand("skim", navigation.skimming(view.space, body, course.at, g))
    if body and not zone.radius:
        return landing_on(view, ship, body, g)
    # Just inside the zone, on the near side and in open space.
    squares = [plus(zone.centre, offset) for offset in vectors_within(min(zone.radius, _NEAR))]
    free = [at for at in squares if body_at(view.space, at) is None] or squares
    there = min(free, key=lambda at: hypot(*minus(at, course.at)) + 1.5 * distance(at, zone.centre))
    way = navigation.meeting(there, body.vector if body else ZERO, g)
    return Errand("reach", lambda at, vector: way(at, vector) + (not zone.holds(at)))


def _escorting(view: View, ship: Ship, name: str | None, g: float) -> Errand | None:
    """Unless there is an enemy to go for."""
    own = [it.course for it in view.ships.values() if it.name == name and it.fighting]
    wards = own or [track.course for track in view.tracks.values() if known_as(track.design) == name]
    if not wards or (_threats(view) and can_ever_attack(ship)):
        return None
    at, vector = expected(view, wards[0])
    return Errand("escort", navigation.meeting(_beside(view, at), vector, g))


def _beside(view: View, at: Square) -> Square:
    body = body_at(view.space, at)
    return within_sheet(view.space, (at[0], at[1] + max(body.gravity, body.solid) + 1), 1) if body else at


def _shadowing(view: View, ship: Ship, name: str | None, g: float, lead: Lead | None) -> Errand | None:
    quarry = next((track for track in view.tracks.values() if name in (None, known_as(track.design))), None)
    if quarry is None:
        return lead and Errand("search", navigation.meeting(within_sheet(view.space, lead.at, _MARGIN), ZERO, g))
    at, vector = expected(view, quarry.course)
    x, y = minus(ship.course.at, at)
    away = max(1, distance((x, y)))
    post = within_sheet(view.space, plus(at, (x * _SHADOWING // away, y * _SHADOWING // away)), 1)
    return Errand("shadow", navigation.meeting(post, vector, g), quarry)


def _hiding(view: View, ship: Ship, g: float, lead: Lead | None) -> Errand:
    here = ship.course.at
    enemies = [lead.at] if lead and not _threats(view) else _enemy_squares(view)

    def safety(at: Square) -> float:
        gaps = (distance(at, enemy) + _COVER * bool(blocker(view.space, at, enemy)) for enemy in enemies)
        return min(gaps, default=0) - distance(at, here) * (0.4 if ship.tracked else 1.1)

    return Errand("hide", navigation.meeting(max(_hiding_places(view, here), key=safety), ZERO, g))


def _hiding_places(view: View, here: Square) -> Iterator[Square]:
    space = view.space
    lees = [_lee(body, way) for body in space.bodies for way in AHEAD.values()]
    places = [within_sheet(space, at, 1) for at in (here, *_edges(space), *lees)]
    free = [at for at in places if body_at(space, at) is None] or places
    yield from [at for at in free if not pull_at(space, at)] or free


def _lee(body: Body, way: Square) -> Square:
    away = body.solid + min(body.gravity, _MARGIN + 1) + 1
    return plus(body.at, (way[0] * away, way[1] * away))


def enemy_places(view: View, side: str | None = None) -> list[Zone]:
    """Where the briefing says that other sides' stories lead, or one side's."""
    sides = [it for it in view.briefing.sides if it.name != view.seat and side in (None, it.name)]
    steps = [step for it in sides for goal in view.goals_of(it) for step in goal.steps]
    own = {known_as(ship.design): ship.course.at for ship in view.ships.values() if not ship.design.drive.g}
    raided = [Zone(own[step.goal.ship], 1) for step in steps if step.goal.ship in own]
    return list(dict.fromkeys([*filter(None, map(place_of, steps)), *raided]))
