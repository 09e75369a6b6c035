"""Try again from here: a finished battle, played on from one of its turns against bots."""

from hashlib import sha256

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.core.mappings import without
from driftline.debrief.account import finished_side, keeps_secrets
from driftline.intercept.referee.state import State
from driftline.table import HUMAN, Started, Table
from driftline.table.branching import branch
from driftline.table.sitting import Sitting

STAND_IN = "captain"
_AGAIN = ", again from "


def why_no_retry(sitting: Sitting) -> str | None:
    if keeps_secrets(sitting):
        return "This battle is part of a story that goes on, and playing it again would give away the enemy's secrets."
    if sitting.state.setup.rules.options.stop_at_hit:
        return "This battle's hits were settled by its referee, and a practice game has none."
    return None


def try_again(table: Table, game_id: str, seat: str, turn: int, key: str) -> Started:
    """Turn 0 or 1 starts from the set-up. The same `key` again gives another link to the same game."""
    with table.store.database.writing():
        seat = finished_side(source := table.sitting(game_id), seat)
        if reason := why_no_retry(source):
            raise IllegalError(reason)
        new_id = sha256(source.record.secret + f"{game_id}/{seat}/{turn}/{key}".encode()).hexdigest()[:12]
        if all(head.id != new_id for head in table.store.games.heads()):
            players = {
                side: HUMAN if side == seat else STAND_IN if player == HUMAN else player
                for side, player in without(source.seating.players, REFEREE).items()
            }
            title = source.record.title.partition(_AGAIN)[0] + _AGAIN + (f"turn {turn}" if turn > 1 else "the start")
            branch(table, source, new_id, max(1, turn), players, title=title, recast=_without_referee)
        return Started(new_id, {seat: table.store.tokens.issue(new_id, seat)}, hot_seat=False)


def _without_referee(state: State) -> State:
    return replace(state, setup=replace(state.setup, referee=False), views=without(state.views, REFEREE))
