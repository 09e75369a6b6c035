"""What a game is told when its seats change hands."""

from contextlib import suppress

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.core.jsonable import to_plain
from driftline.core.mappings import without
from driftline.table.codec import read_message
from driftline.table.crew import Crew
from driftline.table.messages import HUMAN
from driftline.table.revision import NextRevision


def hand_over(revision: NextRevision, side: str, player: str) -> None:
    """A bot plays by standing orders of its own, so a person's are kept for their return."""
    seating, was_person = revision.seating, revision.seating.players[side] == HUMAN
    habits = revision.before.kind.habits(revision.before.view(side) if was_person else None)
    kept = {side: to_plain(habits)} | seating.habits if habits else seating.habits
    revision.seating = replace(seating, players=seating.players | {side: player}, habits=kept)
    catch_up(revision)


def catch_up(revision: NextRevision) -> None:
    """Tell the game who holds each seat and station. One that is over takes no commands, so a rewind does this too."""
    kind, game = revision.before.kind, revision.before.kind.game
    for seat, player in without(revision.seating.players, REFEREE).items():
        if game.result(revision.state):
            return
        if player == HUMAN and (kept := revision.seating.habits.get(seat)):
            revision.seating = replace(revision.seating, habits=without(revision.seating.habits, seat))
            habits = read_message(kept, game.types.command, "command")
            # They may name a ship that a rewind has taken away, which must not keep the side from its player.
            with suppress(IllegalError):
                revision.take(game.command(revision.state, seat, habits, revision.dice))
        held = revision.seating.crews.get(seat, Crew()).held()
        if kind.stations and (manning := kind.stations.manning(game.view(revision.state, seat), held)):
            revision.take(game.command(revision.state, seat, manning, revision.dice))
