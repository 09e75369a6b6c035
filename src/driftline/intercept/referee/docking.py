"""Docking, once every ship has moved."""

from msgspec.structs import replace

from driftline.intercept.messages import prompts, reports
from driftline.intercept.messages.orders import Consent
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.state import Job, State
from driftline.intercept.rules.attack import as_hit
from driftline.intercept.rules.helm import docking_task, rated_g, steerable
from driftline.intercept.rules.tasks import attempt, degree_of


def _matched(state: State, one: str, other: str) -> bool:
    a, b = state.ships[one], state.ships[other]
    return not (a.record.gone or b.record.gone) and (a.course.at, a.course.vector) == (b.course.at, b.course.vector)


def docking_step(play: Play, _: Job) -> None:
    state = play.state
    if not (state.docked or state.asking_to_dock):
        return
    holding = [
        pair for pair in state.docked if _matched(state, *pair) and all(state.ships[it].course.drifting for it in pair)
    ]
    play.update(docked=tuple(holding), asking_to_dock=())
    for name, ship in state.ships.items():
        if any(name in pair for pair in state.docked) and not any(name in pair for pair in holding):
            _set_docked(play, name, docked=False)
        elif ship.course.docked and not any(name in pair for pair in holding):
            play.change(name, course=replace(ship.course, docked=False))
    asking = sorted(state.asking_to_dock, key=lambda pair: list(state.ships).index(pair[1]))
    play.next([Job("consent", state.ships[other].side, other, asker) for asker, other in asking])


def _set_docked(play: Play, name: str, docked: bool) -> None:
    ship = play.state.ships[name]
    if ship.record.gone:
        return
    if ship.course.docked != docked:
        play.change(name, course=replace(ship.course, docked=docked))
    play.aboard(reports.Docking(name, "docked" if docked else "undocked"))


def consent(play: Play, job: Job) -> None:
    state = play.state
    ship, asker = state.ships[job.ship], state.ships[job.subject]
    if any({ship.id, asker.id} == set(pair) for pair in state.docked):
        return
    if not (_matched(state, ship.id, asker.id) and steerable(asker)):
        play.aboard(reports.Docking(asker.id, "unmatched"))
        return
    order, policy = answer(job, Consent), play.views[job.seat].standing.docking
    if order is None and ship.side != asker.side:
        play.aboard(reports.Docking(ship.id, "asked"))
    if ship.side == asker.side or not (ship.crewed and rated_g(state.setup.rules, ship)):
        order = Consent(agree=True)
    elif order is None and policy != "ask":
        order = Consent(agree=policy == "agree")
    order = order or play.ask(job, "movement", prompts.DockPrompt, Consent(), ship=ship.id)
    if order and order.agree:
        play.next([Job("dock", asker.side, asker.id, ship.id)])
    elif order:
        play.aboard(reports.Docking(asker.id, "refused"))


def dock(play: Play, job: Job) -> None:
    state = play.state
    ship, other, rules = state.ships[job.ship], state.ships[job.subject], state.setup.rules
    task = docking_task(rules, ship, both_drift=ship.course.drifting and other.course.drifting)
    working = attempt(rules, task, 0, play.roller(ship, "docking"))
    play.aboard(reports.Rolled(ship.id, working))
    if not as_hit(degree_of(working)):
        play.aboard(reports.Docking(ship.id, "failed"))
        return
    play.update(docked=(*state.docked, (ship.id, other.id)))
    boarded = state.sides[ship.side].boarded
    if other.side != ship.side and other.id not in boarded:
        play.update_side(ship.side, boarded=(*boarded, other.id))
    _set_docked(play, ship.id, docked=True)
    _set_docked(play, other.id, docked=True)
