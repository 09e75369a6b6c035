"""The table's own commands: undo, and the referee's powers over seats."""

from collections.abc import Callable

from msgspec.structs import replace

from driftline.core.errors import IllegalError, StaleError, pick
from driftline.core.game import REFEREE
from driftline.core.words import capitalised
from driftline.store.records import TurnRecord
from driftline.table.handing import catch_up, hand_over
from driftline.table.messages import HUMAN, HandOver, PendingUndo, PlayDefault, RefuseUndo, TableCommand, Undo, whose
from driftline.table.revision import NextRevision

FindTurn = Callable[[int], TurnRecord | None]


def carry_out(revision: NextRevision, seat: str, command: TableCommand, find_turn: FindTurn) -> None:
    if isinstance(command, Undo):
        _undo(revision, seat, command.turn, find_turn)
    elif isinstance(command, RefuseUndo):
        _refuse_undo(revision, seat)
    elif seat != REFEREE:
        raise IllegalError("Only the referee may do that.")
    elif isinstance(command, HandOver):
        _hand_over(revision, command)
    else:
        _play_default(revision, command)


def _undo(revision: NextRevision, seat: str, turn: int | None, find_turn: FindTurn) -> None:
    seating, view = revision.seating, revision.before.view(seat)
    if revision.before.sealed:
        raise IllegalError("In a career, what is done stands.")
    if view.over and revision.before.record.owner:
        raise IllegalError("This game is over and its result has gone to its campaign, so it cannot be rewound.")
    named = turn is not None
    if turn is None:
        turn = seating.undo.turn if seating.undo else max(view.turn, seating.first_turn)
    last = max(view.turn, seating.first_turn, seating.undo.turn if seating.undo else 0)
    start = find_turn(turn) if seating.first_turn <= turn <= last else None
    if start is None:
        raise IllegalError(f"There is no turn {turn} to go back to: choose from {seating.first_turn} to {last}.")
    if named and start.turn != turn:
        raise IllegalError(f"The game did not pause in turn {turn}. The nearest turn to go back to is {start.turn}.")
    if late := [joined for joined in seating.players if joined not in start.cursors]:
        raise IllegalError(f"{late[0]} has joined since then, so the game cannot go back so far.")
    turn = start.turn
    agreed = seating.undo.agreed if seating.undo and seating.undo.turn == turn else ()
    if {*agreed, seat} >= set(seating.deciders()):
        how = "The referee rewound the game" if seat == REFEREE else "By consent, the game went back"
        alone = f"You went back to the start of turn {turn}." if len(seating.players) == 1 else None
        revision.rewind(start, alone or f"{how} to the start of turn {turn}. The dice are new.")
        catch_up(revision)
    elif seat not in agreed:
        revision.seating = replace(seating, undo=PendingUndo(turn, (*agreed, seat)))
        revision.announce(
            f"{capitalised(whose(seat))} {'agrees' if agreed else 'asks'} to go back to the start of turn {turn}."
        )


def _refuse_undo(revision: NextRevision, seat: str) -> None:
    pending = revision.seating.undo
    if pending is None:
        raise IllegalError("Nobody has asked for an undo.")
    revision.seating = replace(revision.seating, undo=None)
    revision.announce(
        f"{capitalised(whose(seat))} {'withdrew' if seat in pending.agreed else 'refused'} the undo. Play goes on."
    )


def _side(revision: NextRevision, name: str) -> str:
    return pick(name, [seat for seat in revision.seating.players if seat != REFEREE], "side")


def _hand_over(revision: NextRevision, command: HandOver) -> None:
    side, player = _side(revision, command.seat), pick(command.player, (HUMAN, *revision.before.kind.bots), "player")
    if revision.seating.players[side] != player:
        hand_over(revision, side, player)
        revision.announce(
            f"The referee handed side {side} to {'a person' if player == HUMAN else f'the bot {player}'}."
        )


def _play_default(revision: NextRevision, command: PlayDefault) -> None:
    side, before = _side(revision, command.seat), revision.before
    prompt = before.view(side).prompt
    if prompt is None or command.prompt not in (None, before.prompt_id(side)):
        raise StaleError(f"Side {side} has answered already.")
    # The other sides are not told, since that would show them who was awaited.
    revision.announce(f"The referee played side {side}'s default.", (side, REFEREE))
    default = before.watch(side).default() if side in before.seating.crews else prompt.default
    revision.take(before.kind.game.apply(before.state, side, default, revision.dice))
