"""Step 6. A side hears its own answers at once, but no track starts until every side has chosen its scans."""

from typing import assert_never

from msgspec.structs import replace

from driftline.core.working import Modifier, total_of
from driftline.intercept.messages import prompts
from driftline.intercept.messages.orders import Scans
from driftline.intercept.messages.view import Contact, Sweep, View
from driftline.intercept.planning.plans import review
from driftline.intercept.planning.scans import (
    NO_SCANS,
    check_scans,
    default_scans,
    repeated_scans,
    strength_of,
    worth_scanning,
)
from driftline.intercept.planning.scripts import scripted_scans
from driftline.intercept.referee import events
from driftline.intercept.referee.instructors import lesson_scans
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.state import BattleJob, Findings, State
from driftline.intercept.referee.tracking import drop_unseen, gain_tracks, on_map, tell_the_tracked
from driftline.intercept.rules.debris import dimming
from driftline.intercept.rules.sensors import INSTRUMENT, Scan, bounds, can_see, finding, sense_task
from driftline.intercept.rules.ship import Ship, Volley
from driftline.intercept.rules.signatures import signature_of
from driftline.intercept.rules.tasks import attempt, degree_of

_NOTHING = Findings()
_DETECT = (BattleJob("detect"),)


def scan_step(play: Play, _: BattleJob) -> None:
    play.together([BattleJob("scan", side) for side in play.state.sides])
    play.next(_DETECT)


def scan(play: Play, job: BattleJob) -> None:
    view, order = play.views[job.seat], answer(job, Scans)
    if order is None and view.briefing.lessons:
        order = lesson_scans(play, view)
    if order is None:
        order = unasked(play, job, view) if worth_scanning(view) else NO_SCANS
    if order and view.standing.plan:
        play.emit(events.StandingSet(job.seat, replace(view.standing, plan=None)))
    if order and order.scans:
        check_scans(view, order)
        for each in order.scans:
            _sweep(play, job.seat, each)


def unasked(play: Play, job: BattleJob, view: View) -> Scans | None:
    """The scans that a script, a plan or Repeat gives. Failing those, the seat is asked."""
    if script := play.script_of(job.seat):
        return scripted_scans(view, script)
    planned, why = review(view, view.standing.plan) if view.standing.plan else (None, "")
    if planned and not why:
        return planned
    if view.standing.repeat and (repeated := repeated_scans(view, radar=True)):
        return repeated
    return play.ask(job, "scans", prompts.ScanPrompt, planned or default_scans(view), why=why)


def signals(state: State, ship: Ship, scan: Scan, strength: tuple[Modifier, ...]) -> list[tuple[Ship | Volley, int]]:
    """Each untracked thing that gives a signal of 0 or more."""
    rules, space, known = state.setup.rules, state.space, state.sides[ship.side].tracks
    area, found = bounds(scan.area, scan.at), []
    for item in on_map(state):
        if item.side == ship.side or item.id in known or not area.holds(item.course.at):
            continue
        if (signature := signature_of(rules, space, item, scan.sensor)) is None:
            continue
        signal = signature + total_of(strength)
        if space.debris:
            signal += dimming(rules, space, ship.course.at, item.course.at)
        if signal >= 0 and can_see(rules, space, ship.course, item.course):
            found.append((item, signal))
    return found


def _sweep(play: Play, side: str, scan: Scan) -> None:
    state = play.state
    ship, rules, own = state.ships[scan.ship], state.setup.rules, state.sides[side]
    strength = strength_of(play.views[side], scan)
    heard = signals(state, ship, scan, strength)
    sweep = Sweep(turn=state.turn, scan=scan, scanner=ship.course, strength=strength)
    if not heard:
        play.emit(events.Scanned(sweep))
        return
    sense = None
    if scan.sensor != "radar":
        roll = play.roller(ship, f"Sense task:{INSTRUMENT[scan.sensor]}")
        sense = attempt(rules, sense_task(rules, ship), scan.pool, roll)
        play.change(ship.id, duty=replace(ship.duty, pool=ship.duty.pool + scan.pool, sensed=True))
    tracks, contacts, indication = own.findings.tracks, own.findings.contacts, False
    seen = []
    for item, signal in heard:
        match finding(rules, degree_of(sense), signal, own.contacts.get(item.id, 0)) if sense else "track":
            case "track":
                tracks += (item.id,)
            case "contact":
                contacts += (item.id,)
                seen.append((item.course.at, signal))
            case "indication":
                indication = True
            case unknown:
                assert_never(unknown)
    radars = own.findings.radars if sense else (*own.findings.radars, ship.id)
    play.update_side(side, findings=Findings(tracks, contacts, radars))
    told = tuple([Contact(state.turn, at, signal) for at, signal in sorted(seen)])
    locks = len(tracks) - len(own.findings.tracks)
    play.emit(events.Scanned(replace(sweep, sense=sense, indication=indication, contacts=told, locks=locks)))


def detect(play: Play, _: BattleJob) -> None:
    sides = play.state.sides
    radars: tuple[str, ...] = ()
    quiet = True
    for side in sides.values():
        if side.tracks or side.contacts or side.findings != _NOTHING:
            radars, quiet = radars + side.findings.radars, False
    if quiet:
        return
    if radars:
        play.emit(events.RadarsHeard(radars))
    for name, side in sides.items():
        if radars or side.contacts or side.findings != _NOTHING:
            contacted = side.findings.contacts
            if radars:
                contacted += tuple(ship for ship in radars if play.state.ships[ship].side != name)
            contacts = {target: side.contacts.get(target, 0) + 1 for target in contacted}
            play.update_side(name, findings=_NOTHING, contacts=contacts)
        if side.findings.tracks:
            gain_tracks(play, name, side.findings.tracks)
        if play.state.sides[name].tracks:
            drop_unseen(play, name)
    tell_the_tracked(play)
