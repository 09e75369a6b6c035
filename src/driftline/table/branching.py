"""A practice game that begins as a copy of a finished one, cut off at the start of a turn."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from driftline.core.dice import new_secret
from driftline.core.errors import IllegalError
from driftline.core.jsonable import to_plain
from driftline.store.records import Change, TurnRecord
from driftline.table.codec import decode, encode
from driftline.table.handing import catch_up
from driftline.table.messages import HUMAN, Seating
from driftline.table.overview import legible
from driftline.table.revision import NextRevision
from driftline.table.sitting import Sitting
from driftline.table.table import HOST, Table
from driftline.table.talk import hushed

# Any seat may ask for one, so there must be an end to them.
MOST_BRANCHES = 100


def _people(players: Mapping[str, str]) -> set[str]:
    return {seat for seat, player in players.items() if player == HUMAN}


def family_with_room(table: Table, source: Sitting) -> str:
    """Retries and rematches share one count, or each would renew the other's."""
    family = source.seating.family or source.record.id
    if sum(legible(head)[1].family == family for head in table.store.games.heads()) >= MOST_BRANCHES:
        raise IllegalError(f"This game has led to {MOST_BRANCHES} retries and rematches. The host can delete some.")
    return family


def branch(
    table: Table,
    source: Sitting,
    game_id: str,
    turn: int,
    players: Mapping[str, str],
    *,
    title: str,
    recast: Callable[[Any], Any],
) -> None:
    """Call it inside a transaction. Seats that are not in `players` are left out, which `recast` does to a state."""
    games, game, old = table.store.games, source.kind.game, source.record
    origin, first = source.seating.branch_of or old.id, source.seating.first_turn
    if not old.over:
        raise IllegalError("Only a finished game can be tried again.")
    start = games.turn(old.id, turn) if turn <= old.turn else None
    if start is None:
        raise IllegalError(f"There is no turn {turn} to start from: choose from {first} to {old.turn}.")
    family = family_with_room(table, source)

    def copied(record: TurnRecord) -> TurnRecord:
        state = encode(recast(decode(record.state, game.types.state)))
        return replace(record, cursors={seat: record.cursors[seat] for seat in players}, state=state)

    rows = games.rows(old.id)
    turns = tuple(copied(record) for record in rows["turns"] if record.turn <= start.turn)
    cursors, state = turns[-1].cursors, decode(turns[-1].state, game.types.state)
    crewed = any(crew.members for crew in source.seating.crews.values())
    from_bots = _people(players) - _people(source.seating.players)
    habits = dict.fromkeys(from_bots, to_plain(source.kind.habits(None))) | source.seating.habits
    seating = Seating(
        players=dict(players),
        cursors=cursors,
        seeded=True,
        first_turn=first,
        # It is never on the record, but its rematch may be, unless a guest could have asked for it.
        on_record=source.seating.on_record and _people(source.seating.players) == _people(players) and not crewed,
        series=source.seating.series,
        branch_of=origin,
        family=family,
        listed=source.seating.listed,
        habits=habits,
    )
    record = replace(
        old,
        id=game_id,
        title=title,
        created=int(time.time()),
        revision=start.revision,
        turn=start.turn,
        secret=new_secret(),
    )
    revision = NextRevision(Sitting(replace(record, over=False), source.kind, seating, state))
    revision.announce(f"This is a practice game, from the start of turn {start.turn}. The dice are new.")
    revision.take(game.rewind(recast(source.state), state, revision.dice))
    catch_up(revision)
    _, change = revision.finish("", HOST, None)
    steps = [step for step in rows["steps"] if step.revision <= start.revision]
    feeds = [told for told in rows["feeds"] if told.cursor <= cursors.get(told.seat, 0)]
    # Whoever a bot has replaced would never be told that their seat was opened here.
    feeds = [told if players[told.seat] == HUMAN else hushed(told) for told in feeds]
    games.insert(Change(change.game, (*steps, *change.steps), (*feeds, *change.feeds), (*turns, *change.turns)))
    table.store.database.after_commit(lambda: table.sitting(game_id))
