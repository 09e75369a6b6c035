"""Intercept as a `Game`."""

from msgspec.structs import asdict, replace

from driftline.core.dice import Dice, check_faces
from driftline.core.errors import IllegalError, StaleError, naming
from driftline.core.game import REFEREE, Result, Step, Types
from driftline.intercept.messages.folding import fold
from driftline.intercept.messages.orders import (
    AddShip,
    Command,
    End,
    Move,
    Order,
    Override,
    Place,
    Rolls,
    ScanList,
    SetStanding,
    TakeLesson,
)
from driftline.intercept.messages.prompts import RollPrompt
from driftline.intercept.messages.reports import Report
from driftline.intercept.messages.view import View
from driftline.intercept.planning.lookup import own_ship
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.planning.plans import check_plan, foreseen, why_no_planning
from driftline.intercept.referee import events
from driftline.intercept.referee.agenda import run
from driftline.intercept.referee.arrivals import add_ship
from driftline.intercept.referee.ending import end_game
from driftline.intercept.referee.flight import set_standing
from driftline.intercept.referee.goals import verdict
from driftline.intercept.referee.harm import set_out
from driftline.intercept.referee.lessons import begin_lesson, take_lesson
from driftline.intercept.referee.override import override
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import BattleJob, Side, State
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.jump import why_no_jump
from driftline.intercept.rules.scenario import Setup


class Intercept:
    kind = "intercept"
    types = Types(setup=Setup, state=State, view=View, order=Order, command=Command, report=Report)

    def start(self, setup: Setup, dice: Dice) -> Step[State]:
        space, berths = check_setup(setup)
        ships = {name: berth.ship for name, berth in berths.items()}
        play = Play(
            State(setup=setup, space=space, ships=ships, sides=dict.fromkeys(setup.scenario.sides, Side())), dice
        )
        play.emit(events.Began())
        if setup.scenario.lessons:
            begin_lesson(play, 0, turn=1)
        play.together([BattleJob("place", berth.ship.side, name) for name, berth in berths.items() if berth.zones])
        play.next([BattleJob("deploy"), BattleJob("helm-step")])
        run(play)
        return play.finish()

    def apply(self, state: State, seat: str, order: Order, dice: Dice) -> Step[State]:
        prompt = state.views[seat].prompt
        if prompt is None:
            raise StaleError("The game is over." if state.result else "You have nothing to decide just now.")
        if type(order) is not type(prompt.default):
            raise IllegalError(f"This prompt takes an order of kind '{prompt.kind}', not '{order.kind}'.")
        play = Play(state, dice)
        play.emit(events.PromptClosed(seat))
        queue = state.queues[seat]
        job = queue[0]
        if type(order) is Rolls and type(prompt) is RollPrompt:
            if order.dice:
                check_faces(order.dice, prompt.count)
            play.update(typed={**state.typed, job.roll: order.dice})
        else:
            play.queues[seat] = (replace(job, order=order), *queue[1:])
        if (type(order) is Move or type(order) is Place) and order.standing:
            _change_standing(play, seat, order.standing, order)
        run(play)
        return play.finish()

    def command(self, state: State, seat: str, command: Command, dice: Dice) -> Step[State]:
        if state.result:
            raise StaleError("The game is over.")
        if isinstance(command, Override | AddShip | End) != (seat == REFEREE):
            raise IllegalError("That is for a side to order." if seat == REFEREE else "Only the referee may do that.")
        play = Play(state, dice)
        if isinstance(command, Override | AddShip):
            # Every seat is asked again, so that being asked again says nothing of what changed.
            for waiting in state.queues:
                _ask_again(play, waiting)
            if isinstance(command, Override):
                override(play, command)
            else:
                add_ship(play, command)
        elif isinstance(command, End):
            end_game(play, Result((), "The referee ended the battle."))
        elif isinstance(command, TakeLesson):
            take_lesson(play, command.lesson)
        elif isinstance(command, SetStanding):
            _change_standing(play, seat, command)
            prompt = state.views[seat].prompt
            if command.repeat and prompt and prompt.kind in ("move", "scan"):
                _ask_again(play, seat)
                run(play)
                again = replace(prompt, number=prompt.number + 1)
                if play.state.turn == state.turn and play.views[seat].prompt == again:
                    # Nothing could be repeated. The prompt stands, and with it any deadline.
                    return self.command(state, seat, replace(command, repeat=False), dice)
        else:
            _surrender(play, seat)
        run(play)
        return play.finish()

    def rewind(self, state: State, start: State, dice: Dice) -> Step[State]:
        play = Play(start, dice)
        for seat in start.setup.scenario.seats:
            then, now = start.views[seat].standing, state.views[seat]
            # A surrender has cleared the side's standing orders.
            kept = then if any(ship.record.out == "surrendered" for ship in now.ships.values()) else now.standing
            # A jump is a move like any other, and Repeat would play the undone turns over again.
            kept = replace(kept, jump=then.jump, repeat=False, plan=None, stations=now.standing.stations)
            if kept != then:
                _set_standing_openly(play, seat, SetStanding(**asdict(kept)))
        run(play)
        return play.finish()

    def seats(self, state: State) -> tuple[str, ...]:
        seats = state.setup.scenario.seats
        return (*seats, REFEREE) if state.setup.referee else seats

    def view(self, state: State, seat: str) -> View:
        return state.views[seat]

    def fold(self, view: View | None, report: Report) -> View:
        return fold(view, report)

    def turn(self, state: State) -> int:
        return state.turn

    def result(self, state: State) -> Result | None:
        return state.result


def _change_standing(play: Play, seat: str, change: SetStanding, order: Order | None = None) -> None:
    view = play.views[seat]
    if change.plan is not None:
        _check_plan(play, view, change.plan, order)
    for name in change.jump or ():
        if name not in view.standing.jump and (reason := why_no_jump(own_ship(view, name))):
            raise IllegalError(reason)
    for name in change.hand_over or ():
        if name not in view.ships:
            own_ship(view, name)
    _set_standing_openly(play, seat, change)


def _check_plan(play: Play, view: View, plan: ScanList | str, order: Order | None) -> None:
    """With a move, the plan is judged from where that ends."""
    if reason := why_no_planning(view):
        raise IllegalError(reason)
    if isinstance(order, Move):
        ship = view.ships[play.queues[view.seat][0].ship]
        view = foreseen(view, ship, plot_move(view, ship, order))
    with naming("The planned scan"):
        check_plan(view, () if isinstance(plan, str) else plan)


def _set_standing_openly(play: Play, seat: str, change: SetStanding) -> None:
    """Typed dice are taken on trust, so the other sides are told of them."""
    if change.real_dice is not None and change.real_dice != play.views[seat].standing.real_dice:
        play.emit(events.RealDiceUsed(seat, change.real_dice))
    set_standing(play, seat, change)


def _ask_again(play: Play, seat: str) -> None:
    """Withdraw the seat's prompt, and any order that was waiting on its dice."""
    if play.views[seat].prompt is not None:
        play.emit(events.PromptClosed(seat))
        job, *rest = play.queues[seat]
        play.queues[seat] = (replace(job, order=None, roll=""), *rest)


def _surrender(play: Play, seat: str) -> None:
    ships = [ship for ship in play.views[seat].ships.values() if ship.fighting]
    if not ships:
        raise IllegalError("You have no ship left in the fight.")
    # Nothing more is asked of a side that has given up, not even its dice.
    set_standing(play, seat, SetStanding(ask=(), real_dice=False))
    _ask_again(play, seat)
    # Tracked ships strike their colours in order of squares, which says nothing of the scenario's list.
    for ship in sorted(ships, key=lambda ship: ship.course.at):
        set_out(play, ship.id, "surrendered")
    if result := verdict(play.state, turn_ended=False):
        end_game(play, result)


INTERCEPT = Intercept()
