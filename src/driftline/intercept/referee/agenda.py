"""Running jobs until somebody has to decide."""

from collections.abc import Callable

from msgspec.structs import replace

from driftline.core.dice import DiceNeeded
from driftline.intercept.messages.orders import Rolls
from driftline.intercept.messages.prompts import RollPrompt
from driftline.intercept.referee import combat, docking, ending, flight, scanning, volleys
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import BattleJob, JobKind

_WORK: dict[JobKind, Callable[[Play, BattleJob], None]] = {
    "place": flight.place,
    "deploy": flight.deploy,
    "helm-step": flight.helm_step,
    "helm": flight.helm,
    "tracked-moves": flight.tracked_moves,
    "hidden-moves": flight.hidden_moves,
    "move": flight.move,
    "docking-step": docking.docking_step,
    "consent": docking.consent,
    "dock": docking.dock,
    "missile-step": volleys.missile_step,
    "missiles": volleys.missiles,
    "fly": volleys.fly,
    "scan-step": scanning.scan_step,
    "scan": scanning.scan,
    "detect": scanning.detect,
    "combat-step": combat.combat_step,
    "attack": combat.attack,
    "shoot": combat.shoot,
    "defend": combat.defend,
    "roll-location": combat.roll_location,
    "locate": combat.locate,
    "damage": combat.damage,
    "effects": combat.effects,
    "reveal-firers": combat.reveal_firers,
    "end-step": ending.end_step,
    "heat": ending.heat,
    "burn": ending.burn,
    "repair-step": ending.repair_step,
    "repair": ending.repair,
    "close-turn": ending.close_turn,
}


def run(play: Play) -> None:
    """Returns with the game over, or with at least one prompt open."""
    while play.state.result is None:
        if play.queues:
            _work_through_queues(play)
            if play.queues:
                return
        job = play.agenda[0]
        if job.kind == "helm-step":
            play.mark_turn_start()
        play.agenda = play.agenda[1:]
        if not job.seat:
            _WORK[job.kind](play, job)
        elif play.views[job.seat].standing.real_dice:
            play.queues[job.seat] = (job,)
        else:
            # Most jobs ask nothing, and never need a place in a queue.
            _WORK[job.kind](play, job)
            if play.views[job.seat].prompt:
                play.queues[job.seat] = (job,)
                return


def _work_through_queues(play: Play) -> None:
    """A job that prompts its seat stays at the head of that seat's queue."""
    for seat in [*play.queues]:
        view = play.views[seat]
        if view.prompt:
            continue
        for job in play.queues[seat]:
            if view.standing.real_dice:
                _work_with_real_dice(play, job)
            else:
                _WORK[job.kind](play, job)
            view = play.views[seat]
            if view.prompt:
                break
            play.queues[seat] = play.queues[seat][1:]
        else:
            del play.queues[seat]


def _work_with_real_dice(play: Play, job: BattleJob) -> None:
    take_back = play.checkpoint()
    try:
        _WORK[job.kind](play, job)
    except DiceNeeded as needed:
        take_back()
        name, view = needed.name, play.views[job.seat]
        if job.kind == "scan" and job.order is None and view.standing.repeat:
            # Being asked for dice ends Repeat, and shows that the scan hears something: it is too late to choose again.
            job = replace(job, order=scanning.unasked(play, job, view))
        play.queues[job.seat] = (replace(job, roll=name.key()), *play.queues[job.seat][1:])
        facts = {"ship": name.actor, "purpose": name.purpose.partition(":")[0], "exploding": name.repeat > 0}
        play.ask(job, view.step, RollPrompt, Rolls(), count=needed.count, **facts)
