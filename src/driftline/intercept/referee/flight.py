"""Set-up and steps 1 to 4: the Helm step, and the moves."""

from operator import attrgetter

from msgspec.structs import replace

from driftline.intercept.messages import prompts, reports
from driftline.intercept.messages.orders import Declare, Move, Place, SetStanding
from driftline.intercept.planning.moves import COAST, check_place, default_move, only_drifts, plot_move, repeated_move
from driftline.intercept.planning.scripts import scripted_move
from driftline.intercept.planning.standing import check_helm, standing_helm
from driftline.intercept.referee import events
from driftline.intercept.referee.docking import launch
from driftline.intercept.referee.fuelling import skim
from driftline.intercept.referee.goals import wants_to_leave
from driftline.intercept.referee.harm import depart, suffer
from driftline.intercept.referee.instructors import lesson_move
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.puzzles import missile_in_flight
from driftline.intercept.referee.state import BattleJob, State
from driftline.intercept.referee.story import carry_on
from driftline.intercept.referee.tracking import gain_tracks, put_volley, tell_the_tracked, true_id
from driftline.intercept.rules.aerobrake import aerobrake_hazard
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.control import in_control
from driftline.intercept.rules.debris import debris_hazard
from driftline.intercept.rules.deployment import default_square, facing_inward, muster, zones_of
from driftline.intercept.rules.feats import SOLVER
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.hazards import crash
from driftline.intercept.rules.helm import default_result, most_drag, pilot_task, rated_g, steps_of_turn, under_power
from driftline.intercept.rules.initiative import by_initiative
from driftline.intercept.rules.movement import Plot
from driftline.intercept.rules.scenario import ShipEntry
from driftline.intercept.rules.ship import FRESH, Duty, Helm, Ship
from driftline.intercept.rules.space import on_turn
from driftline.intercept.rules.tasks import attempt, degree_of

_ID = attrgetter("id")
_TURN = tuple(
    BattleJob(kind)
    for kind in (
        "tracked-moves",
        "hidden-moves",
        "docking-step",
        "missile-step",
        "scan-step",
        "combat-step",
        "end-step",
    )
)


def set_standing(play: Play, seat: str, change: SetStanding | None) -> None:
    if change is None:
        return
    play.emit(events.StandingSet(seat, change.applied_to(play.views[seat].standing)))
    if change.jump is not None and play.state.turn == 1:
        # A ship with a fixed start is asked nothing before the first Helm step, so it may declare until it moves.
        for ship in play.views[seat].ships.values():
            if ship.crewed and not ship.course.turn and (jump := ship.id in change.jump) != ship.helm.jump:
                play.change(ship.id, helm=replace(ship.helm, jump=jump))


def place(play: Play, job: BattleJob) -> None:
    ship = play.state.ships[job.ship]
    entry, space = _entry(play, ship), play.state.space
    if not ship.fighting:
        return
    zones = zones_of(space, entry)
    default = Place(at=default_square(space, zones))
    order = answer(job, Place) or play.ask(job, "setup", prompts.PlacePrompt, default, ship=ship.id, zones=zones)
    if order is None:
        return
    check_place(play.views[job.seat], zones, order)
    facing = order.facing or entry.facing or facing_inward(order.at)
    play.change(ship.id, course=replace(ship.course, at=order.at, facing=facing), leg=replace(ship.leg, drift=order.at))


def deploy(play: Play, _: BattleJob) -> None:
    in_sight = [berth.ship for berth in muster(play.state.setup, play.state.space).values() if berth.entry.tracked]
    for side in play.state.sides:
        gain_tracks(play, side, [ship.id for ship in in_sight if ship.side != side])
    if missile := missile_in_flight(play.state):
        put_volley(play, missile, shows=True)
        gain_tracks(play, SOLVER, ())
    tell_the_tracked(play)
    if story_of(play.state.setup).moves:
        carry_on(play, coming=1)


def _entry(play: Play, ship: Ship) -> ShipEntry:
    return play.state.setup.scenario.sides[ship.side].ships[int(ship.id.removeprefix(ship.side)) - 1]


def helm_step(play: Play, _: BattleJob) -> None:
    if play.state.space.turn is not None:
        play.update(space=on_turn(play.state.space, play.state.turn))
    play.emit(events.TurnBegan(play.state.turn))
    jobs = []
    for ship in play.state.ships.values():
        if not ship.record.gone:
            if ship.duty != FRESH:
                play.change(ship.id, duty=Duty(fought_last_turn=ship.duty.fought))
            jobs.append(BattleJob("helm", ship.side, ship.id))
    play.together(jobs)
    play.next(_TURN)


def helm(play: Play, job: BattleJob) -> None:
    view, ship, rules = play.views[job.seat], play.state.ships[job.ship], play.state.setup.rules
    if ship.design.unmanned and in_control(rules, ship, view.ships.values()) == ship.record.uncontrolled:
        ship = play.change(ship.id, record=replace(ship.record, uncontrolled=not ship.record.uncontrolled))
    if not ship.crewed:
        play.change(ship.id, helm=Helm(result="very-bad"))
        return
    order, task = answer(job, Declare), pilot_task(rules, ship)
    if order is None:
        order, drag = standing_helm(view, ship, task), most_drag(play.state.space, ship)
        if drag or ("pilot" in view.standing.ask and not view.standing.repeat):
            order = play.ask(job, "helm", prompts.HelmPrompt, order, ship=ship.id, most_drag=drag)
        if order is None:
            return
    else:
        check_helm(view, ship, order)
        if order.jump != (ship.id in view.standing.jump):
            others = tuple(name for name in view.standing.jump if name != ship.id)
            set_standing(play, job.seat, SetStanding(jump=(*others, ship.id) if order.jump else others))
    if order.roll:
        working = attempt(rules, task, order.pool, play.roller(ship, "Pilot task"))
        play.aboard(reports.Rolled(ship.id, working))
        result = degree_of(working)
    else:
        result = default_result(rules, task)
    declared = Helm(result=result, steps=steps_of_turn(rules, ship, result), drag=order.drag, jump=order.jump)
    if order.pool:
        play.change(ship.id, helm=declared, duty=replace(ship.duty, pool=order.pool))
    elif declared != ship.helm:
        play.change(ship.id, helm=declared)


def ranked(play: Play) -> list[Ship]:
    """Work out initiative afresh, and tell each side the order of the ships that it knows.

    Empty where it would decide nothing and tell nobody anything, as on most turns of a hunt.
    """
    state = play.state
    if not state.setup.referee and _each_alone(state):
        return []
    ships = by_initiative(state.ships.values(), [*state.sides], state.turn)
    play.emit(events.Ranked(tuple(map(_ID, ships))))
    return ships


def _each_alone(state: State) -> bool:
    """No ship has a consort, a track or a tracker."""
    sides: set[str] = set()
    for ship in state.ships.values():
        if ship.tracked or state.sides[ship.side].tracks or ship.side in sides:
            return False
        sides.add(ship.side)
    return True


def tracked_moves(play: Play, _: BattleJob) -> None:
    play.next([BattleJob("move", ship.side, ship.id) for ship in reversed(ranked(play)) if ship.tracked])


def hidden_moves(play: Play, _: BattleJob) -> None:
    state = play.state
    # A craft that is launched in this step has no move of its own.
    play.together(
        [
            BattleJob("move", ship.side, ship.id)
            for ship in state.ships.values()
            if ship.course.turn < state.turn and ship.record.gone != "aboard"
        ]
    )


def move(play: Play, job: BattleJob) -> None:
    view, ship = play.views[job.seat], play.state.ships[job.ship]
    if ship.record.gone:
        return
    order = answer(job, Move) if ship.crewed else COAST
    if order is None and view.briefing.lessons:
        order = lesson_move(view, ship, play.state.setup.scenario)
    if order is None and (script := play.script_of(job.seat)):
        story = play.state.story
        order, mark = scripted_move(view, ship, script, story.marks.get(ship.id))
        play.update(story=replace(story, marks={**story.marks, ship.id: mark}))
    if order is None and view.standing.repeat:
        order = repeated_move(view, ship)
    if order is None and only_drifts(view, ship):
        order = COAST
    order = order or play.ask(job, "movement", prompts.MovePrompt, default_move(view, ship), ship=ship.id)
    if order is None:
        return
    planned = plot_move(view, ship, order)
    if order.dock:
        other = order.dock if order.dock in view.ships else true_id(play.state, job.seat, order.dock)
        play.update(asking_to_dock=(*play.state.asking_to_dock, (ship.id, other)))
    play.change(ship.id, course=planned.course, stance=planned.stance, leg=planned.leg)
    if planned.burn:
        play.change(ship.id, stores=replace(ship.stores, reaction_mass=ship.stores.reaction_mass - planned.burn))
    if planned.ending != "flying" or planned.aerobrake or play.state.space.debris:
        _consequences(play, ship, planned)
    if order.launch:
        launch(play, ship.id, order.launch)


def _consequences(play: Play, ship: Ship, planned: Plot) -> None:
    rules, space = play.state.setup.rules, play.state.space
    if planned.ending == "swallowed":
        depart(play, ship.id, "destroyed", self_inflicted=rated_g(rules, ship) > 0)
        return
    if planned.aerobrake:
        skim(play, ship.id, ship.course.at, planned.skimmed)
        hazard = aerobrake_hazard(rules, space.scale, ship.design.hull, planned.aerobrake, ship.helm.result)
        suffer(play, ship.id, hazard, "aerobrake")
    start, end = ship.course.at, planned.course.at
    suffer(play, ship.id, debris_hazard(rules, space, ship.design.hull, start, end, ship.helm.result), "debris")
    ship = play.state.ships[ship.id]
    if ship.record.gone:
        return
    if planned.ending == "crashed":
        for each in (ship, *craft_aboard(ship, play.state.ships.values())):
            play.change(each.id, record=replace(each.record, crashed=True))
        suffer(play, ship.id, crash(rules, planned.crash_speed), "crash")
    elif planned.ending == "off-sheet":
        able = under_power(rules, ship)
        depart(play, ship.id, "escaped" if able else "adrift", able and not wants_to_leave(play.state, ship))
