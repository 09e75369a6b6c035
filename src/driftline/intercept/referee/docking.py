"""Docking, once every ship has moved, and the launch and recovery of carried craft."""

from msgspec.structs import replace

from driftline.intercept.messages import prompts, reports
from driftline.intercept.messages.orders import Consent
from driftline.intercept.planning.standing import standing_pilot_pool
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.state import BattleJob, State
from driftline.intercept.referee.tracking import by_appearance, drop_everywhere
from driftline.intercept.rules.attack import as_hit
from driftline.intercept.rules.hangars import craft_aboard, fits_aboard, launched
from driftline.intercept.rules.helm import can_pull_away, docking_task, matched, steerable
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tasks import attempt, degree_of


def _matched(state: State, one: str, other: str) -> bool:
    a, b = state.ships[one], state.ships[other]
    return not (a.record.gone or b.record.gone) and matched(a.course, b.course)


def docking_step(play: Play, _: BattleJob) -> None:
    state = play.state
    if not (state.docked or state.asking_to_dock):
        return
    holding = [
        pair for pair in state.docked if _matched(state, *pair) and all(state.ships[it].course.drifting for it in pair)
    ]
    play.update(asking_to_dock=())
    _keep_docked(play, holding)
    # By what the other ship looks like: neither the scenario's list nor who answered first may show.
    asking = sorted(state.asking_to_dock, key=lambda pair: [by_appearance(state.ships[it]) for it in pair[::-1]])
    play.next([BattleJob("consent", state.ships[other].side, other, asker) for asker, other in asking])


def _keep_docked(play: Play, holding: list[tuple[str, str]]) -> None:
    """Every other pair parts."""
    parted = {name for pair in play.state.docked for name in pair} - {name for pair in holding for name in pair}
    play.update(docked=tuple(holding))
    _set_docked(play, parted, docked=False)


def _set_docked(play: Play, names: set[str], docked: bool) -> None:
    ships = [ship for ship in play.state.ships.values() if ship.id in names and not ship.record.gone]
    held = any(ship.course.anchored for ship in ships)
    for ship in sorted(ships, key=by_appearance):
        # A station that keeps its square holds a docked ship there too.
        anchored = held if docked else ship.course.anchored and not ship.design.drive.g
        if (ship.course.docked, ship.course.anchored) != (docked, anchored):
            play.change(ship.id, course=replace(ship.course, docked=docked, anchored=anchored))
        play.aboard(reports.Docking(ship.id, "docked" if docked else "undocked"))


def _out_of_reach(play: Play, asker: Ship, other: Ship) -> bool:
    """Tells the asker, if so."""
    apart = not (_matched(play.state, asker.id, other.id) and steerable(asker))
    if apart:
        play.aboard(reports.Docking(asker.id, "unmatched"))
    return apart


def consent(play: Play, job: BattleJob) -> None:
    state = play.state
    ship, asker = state.ships[job.ship], state.ships[job.subject]
    if any({ship.id, asker.id} == set(pair) for pair in state.docked) or _out_of_reach(play, asker, ship):
        return
    order, policy = answer(job, Consent), play.views[job.seat].standing.docking
    if order is None and ship.side != asker.side:
        play.aboard(reports.Docking(ship.id, "asked"))
    if ship.side == asker.side or ship.sells or not can_pull_away(state.setup.rules, state.space, ship):
        order = Consent(agree=True)
    elif order is None and policy != "ask":
        order = Consent(agree=policy == "agree")
    order = order or play.ask(job, "movement", prompts.DockPrompt, Consent(), ship=ship.id)
    if order and order.agree:
        play.next([BattleJob("dock", asker.side, asker.id, ship.id)])
    elif order:
        play.aboard(reports.Docking(asker.id, "refused"))


def dock(play: Play, job: BattleJob) -> None:
    state = play.state
    ship, other, rules = state.ships[job.ship], state.ships[job.subject], state.setup.rules
    if _out_of_reach(play, ship, other):
        return
    task = docking_task(rules, ship, both_drift=ship.course.drifting and other.course.drifting)
    pool = standing_pilot_pool(play.views[job.seat].standing, ship)
    working = attempt(rules, task, pool, play.roller(ship, "docking"))
    if pool:
        play.change(ship.id, duty=replace(ship.duty, pool=ship.duty.pool + pool))
    play.aboard(reports.Rolled(ship.id, working))
    if not as_hit(degree_of(working)):
        play.aboard(reports.Docking(ship.id, "failed"))
        return
    for craft, carrier in ((ship, other), (other, ship)):
        if fits_aboard(craft, carrier, state.ships.values()):
            _recover(play, craft, carrier)
            return
    play.update(docked=(*state.docked, (ship.id, other.id)))
    boarded = state.sides[ship.side].boarded
    if other.side != ship.side and other.id not in boarded:
        play.update_side(ship.side, boarded=(*boarded, other.id))
    _set_docked(play, {ship.id, other.id}, docked=True)


def _recover(play: Play, craft: Ship, carrier: Ship) -> None:
    play.change(craft.id, record=replace(craft.record, gone="aboard", carrier=carrier.id), tracked=False)
    drop_everywhere(play, craft.id, "recovered")
    play.aboard(reports.Docking(craft.id, "recovered"))
    _keep_docked(play, [pair for pair in play.state.docked if craft.id not in pair])


def launch(play: Play, name: str, wanted: tuple[str, ...]) -> None:
    """A craft comes out untracked. One whose carrier did not survive the move has gone with it."""
    carrier = play.state.ships[name]
    for craft in craft_aboard(carrier, play.state.ships.values()):
        if craft.id in wanted and not carrier.record.out:
            out = launched(craft, carrier)
            play.change(craft.id, course=out.course, leg=out.leg, duty=out.duty, record=out.record)
            play.aboard(reports.Docking(craft.id, "launched"))
