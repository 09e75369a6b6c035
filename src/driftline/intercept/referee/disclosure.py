"""The secrecy contract: the one place where an event becomes reports. An event that is not listed tells nobody."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from typing import Any

from msgspec.structs import replace

from driftline.core.game import REFEREE
from driftline.intercept.messages import reports as r
from driftline.intercept.messages.view import Track, VolleyTrack
from driftline.intercept.referee import events as e
from driftline.intercept.referee.briefing import briefing_for, goals_told
from driftline.intercept.referee.state import State
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.sensors import why_no_scan
from driftline.intercept.rules.ship import Volley
from driftline.intercept.rules.tasks import degree_of

Telling = Iterable[tuple[str, r.Report]]


def _everyone(state: State) -> list[str]:
    return [*state.sides, REFEREE] if state.setup.referee else list(state.sides)


def _all(state: State, report: r.Report) -> Telling:
    return zip(_everyone(state), repeat(report))


def _own(state: State, side: str, report: r.Report) -> list[tuple[str, r.Report]]:
    """To one side, and to the referee, who sees everything."""
    return [(side, report), (REFEREE, report)] if state.setup.referee else [(side, report)]


def _ended(state: State, event: e.Ended) -> Telling:
    for seat in _everyone(state):
        shown = seat == REFEREE or not state.setup.lasting_secrets
        yield seat, r.Ended(event.result, tuple(state.ships.values()) if shown else (), event.scores)


def _trackers(state: State, target: str) -> list[tuple[str, str]]:
    return [(name, side.tracks[target]) for name, side in state.sides.items() if target in side.tracks]


def _began(state: State, _: e.Began) -> Telling:
    for seat in _everyone(state):
        ships = tuple(ship for ship in state.ships.values() if seat in (ship.side, REFEREE))
        yield seat, r.Briefed(seat, briefing_for(seat, state.setup, state.space, state.story.fired), ships)


def _ship_changed(state: State, event: e.ShipChanged) -> Telling:
    ship = state.ships[event.change.ship]
    told = _own(state, ship.side, event.change)
    if event.shows:
        for name, side in state.sides.items():
            if ship.id in side.tracks:
                label, surrendered = side.tracks[ship.id], ship.record.out == "surrendered"
                if event.change.design:
                    told.append((name, r.TrackRefitted(label, ship.design)))
                told.append((name, r.TrackChanged(label, ship.course, ship.stance, surrendered)))
    return told


def _volley_seen(label: str, volley: Volley) -> r.VolleySeen:
    return r.VolleySeen(
        VolleyTrack(label=label, missile=volley.missile, count=len(volley.weapons), course=volley.course)
    )


def _volley_changed(state: State, event: e.VolleyChanged) -> Telling:
    yield from _own(state, event.volley.side, r.VolleyChanged(event.volley))
    for side, label in _trackers(state, event.volley.id) if event.shows else ():
        yield side, _volley_seen(label, event.volley)


def _ranked(state: State, event: e.Ranked) -> Telling:
    ships = state.ships
    told: list[tuple[str, r.Report]] = []
    for name, side in state.sides.items():
        known: tuple[str, ...] = ()
        for ship in event.order:
            if ship in side.tracks:
                known += (side.tracks[ship],)
            elif ships[ship].side == name:
                known += (ship,)
        if len(known) > 1:
            told.append((name, r.Ranked(known)))
    if state.setup.referee:
        told.append((REFEREE, r.Ranked(event.order)))
    return told


def _radars_heard(state: State, event: e.RadarsHeard) -> Telling:
    # In order of squares, since the order of sides would say whose radar each was.
    ships = sorted((state.ships[name] for name in event.ships), key=lambda ship: ship.course.at)
    return [(side, r.RadarHeard(ship.course.at)) for side in state.sides for ship in ships if ship.side != side]


def _track_gained(state: State, event: e.TrackGained) -> Telling:
    if event.target in state.volleys:
        return [(event.side, _volley_seen(event.label, state.volleys[event.target]))]
    ship = state.ships[event.target]
    track = Track(
        label=event.label,
        design=ship.design,
        course=ship.course,
        stance=ship.stance,
        trail=(ship.course.last,),
        surrendered=ship.record.out == "surrendered",
        sells=ship.sells,
    )
    return [(event.side, r.Tracked(track))]


def _as_attacker_knows(state: State, attacker: str, target: str) -> Iterator[tuple[str, str]]:
    """The seats that see an attack in full, each with its own name for the target."""
    side = state.ships[attacker].side
    if label := state.sides[side].tracks.get(target):
        yield side, label
    if state.setup.referee:
        yield REFEREE, target


def _sees_attacker(state: State, target: str, attacker: str) -> bool:
    """A track on its volley alone is not enough: the dice and the degree together would give away its gunner."""
    return attacker in state.sides[state.ships[target].side].tracks


def _attacked(state: State, event: e.Attacked) -> Telling:
    for seat, target in _as_attacker_knows(state, event.attacker, event.target):
        fired = r.Fired(
            ship=event.attacker,
            target=target,
            weapon=event.weapon,
            weapon_kind=event.weapon_kind,
            count=event.count,
            pen=event.pen,
            dam=event.dam,
            working=event.working,
        )
        yield seat, fired
    defender, kind, degree = state.ships[event.target].side, event.weapon_kind, degree_of(event.working)
    by = state.sides[defender].tracks.get(event.volley or event.attacker)
    fired_on = r.FiredOn(ship=event.target, weapon_kind=kind, degree=degree, by=by, nuclear=event.nuclear)
    if _sees_attacker(state, event.target, event.attacker):
        fired_on = replace(fired_on, dice=event.working.dice, typed=event.working.typed, pen=event.pen, dam=event.dam)
    yield defender, fired_on
    for side, label in _trackers(state, event.attacker) if event.volley is None else ():
        if side != defender:
            yield side, r.TrackAttacks(label)


def _defended(state: State, event: e.Defended) -> Telling:
    strike = event.strike
    for seat, target in _as_attacker_knows(state, strike.attacker, strike.target):
        yield seat, r.HitLowered(target, event.hit)
    yield state.ships[strike.target].side, r.HitLowered(strike.target, event.hit)


def _struck(state: State, event: e.Struck) -> Telling:
    strike = event.strike
    for seat, target in _as_attacker_knows(state, strike.attacker, strike.target):
        yield seat, r.HitLanded(target=target, part=event.part, level=event.level, workings=event.workings)
    hurt = r.Hurt(
        ship=strike.target,
        cause="attack",
        part=event.part,
        level=event.level,
        passed_on=event.passed_on,
        workings=event.workings if _sees_attacker(state, strike.target, strike.attacker) else (),
    )
    yield state.ships[strike.target].side, hurt


def _overridden(state: State, event: e.Overridden) -> Telling:
    owner = None if event.ship is None else state.ships[event.ship].side
    for seat in _everyone(state):
        yield seat, r.Overridden(event.what if owner in (None, seat) or seat == REFEREE else None)
        if owner is None:
            yield seat, r.Rebriefed(briefing_for(seat, state.setup, state.space, state.story.fired))


def _goals_set(state: State, event: e.GoalsSet) -> Telling:
    story, fired = story_of(state.setup), state.story.fired
    kept = story.goals_after(fired[:-1], event.side).keys() & story.goals_after(fired, event.side).keys()
    return ((event.side, r.GoalsSet(goals_told(event.side, state.setup, fired), len(kept))),)


def _message_sent(state: State, event: e.MessageSent) -> Telling:
    yield from ((side, r.MessageHeard(event.text)) for side in event.to)
    if state.setup.referee:
        yield REFEREE, r.MessageHeard(event.text, event.to)


def _jumped_in(state: State, event: e.JumpedIn) -> Telling:
    ships = sorted((state.ships[name] for name in event.ships), key=lambda ship: ship.course.at)
    feeling = {ship.side for ship in state.ships.values() if why_no_scan(ship, "mass") is None}
    sides = [side for side in state.sides if side in feeling]
    return [(side, r.JumpFelt(ship.course.at)) for side in sides for ship in ships if ship.side != side]


def _real_dice_used(state: State, event: e.RealDiceUsed) -> Telling:
    # Its name, with the mark on its dice, would say whose a tracked ship is.
    others = [seat for seat in _everyone(state) if seat != event.side]
    return [(seat, r.RealDiceUsed(event.on, event.side if seat == REFEREE else None)) for seat in others]


# Who is told what of each kind of event. The state already holds the event's effects.
TELLERS: dict[type, Callable[[State, Any], Telling]] = {
    e.Began: _began,
    e.TurnBegan: lambda state, event: _all(state, r.TurnBegan(event.turn)),
    e.Prompted: lambda _, event: ((event.seat, r.Asked(event.step, event.prompt)),),
    e.PromptClosed: lambda _, event: ((event.seat, r.PromptClosed()),),
    e.StandingSet: lambda _, event: ((event.seat, r.StandingSet(event.standing)),),
    e.ShipChanged: _ship_changed,
    e.Aboard: lambda state, event: _own(state, state.ships[event.report.ship].side, event.report),
    e.VolleyChanged: _volley_changed,
    e.VolleyEnded: lambda state, event: _own(state, event.volley.side, r.VolleyEnded(event.volley.id, event.why)),
    e.Ranked: _ranked,
    e.Scanned: lambda state, event: _own(state, state.ships[event.sweep.scan.ship].side, r.Scanned(event.sweep)),
    e.RadarsHeard: _radars_heard,
    e.TrackGained: _track_gained,
    e.TrackDropped: lambda _, event: ((event.side, r.TrackEnded(event.label, event.why)),),
    e.Attacked: _attacked,
    e.Defended: _defended,
    e.Struck: _struck,
    e.Held: lambda _, event: ((event.side, r.Held(event.turns)),),
    e.Scored: lambda _, event: ((event.side, event.report),),
    e.Progressed: lambda _, event: ((event.side, event.report),),
    e.GoalsSet: _goals_set,
    e.MessageSent: _message_sent,
    e.Arrived: lambda state, event: _own(state, event.ship.side, r.Arrived(event.ship)),
    e.JumpedIn: _jumped_in,
    e.Taught: lambda state, event: _all(state, event.report),
    e.Overridden: _overridden,
    e.RealDiceUsed: _real_dice_used,
    e.Ended: _ended,
}
