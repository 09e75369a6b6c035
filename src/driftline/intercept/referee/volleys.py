"""Step 5: missiles launch and move, all sides at once."""

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.messages import prompts
from driftline.intercept.messages.orders import Missiles
from driftline.intercept.planning.volleys import needs_missile_order, plan_missiles
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.state import BattleJob
from driftline.intercept.referee.tracking import by_appearance, end_volleys, gain_tracks, put_volley, tell_the_tracked
from driftline.intercept.rules.missiles import why_lost
from driftline.intercept.rules.ship import Volley
from driftline.intercept.rules.weapons import spent

_NOTHING_NEW = Missiles()


def missile_step(play: Play, _: BattleJob) -> None:
    deciding = [BattleJob("missiles", side) for side in play.state.sides if needs_missile_order(play.views[side])]
    if deciding or play.state.volleys:
        play.together(deciding)
        play.next([BattleJob("fly")])


def missiles(play: Play, job: BattleJob) -> None:
    view = play.views[job.seat]
    if not any(ship.crewed for ship in view.ships.values()):
        return
    order = answer(job, Missiles) or play.ask(job, "missiles", prompts.MissilePrompt, _NOTHING_NEW)
    if order is not None:
        plan_missiles(view, order)
        play.update_side(job.seat, missiles=order)


def fly(play: Play, _: BattleJob) -> None:
    moved: list[Volley] = []
    for name, side in play.state.sides.items():
        try:
            planned = plan_missiles(play.views[name], side.missiles)
        except IllegalError:
            # A surrender or an override has come between the order and the move.
            planned = plan_missiles(play.views[name], _NOTHING_NEW)
        play.update_side(name, missiles=_NOTHING_NEW)
        moved += [volley if volley.id else _launched(play, volley) for volley in planned]
    for volley in sorted(moved, key=by_appearance):
        put_volley(play, volley, shows=True)
    state = play.state
    fates = [(volley, why_lost(state.setup.rules, state.space, state.ships[volley.ship], volley)) for volley in moved]
    end_volleys(play, [(volley, why) for volley, why in fates if why])
    for name in state.sides:
        gain_tracks(play, name, ())
    tell_the_tracked(play)


def _launched(play: Play, volley: Volley) -> Volley:
    ship, number = play.state.ships[volley.ship], play.state.sides[volley.side].launches + 1
    stores, duty = spent(ship, volley.weapons, 0)
    play.change(ship.id, stores=stores, duty=replace(duty, fought=ship.duty.fought))
    play.update_side(volley.side, launches=number)
    return replace(volley, id=f"{volley.side}:M{number}")
