"""Playing a finished game again. It has one rematch at a time, and each of its links leads to one seat of that."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from driftline.core.errors import IllegalError, TooManyError
from driftline.core.game import REFEREE
from driftline.core.words import capitalised
from driftline.store.errors import NotFoundError
from driftline.store.post import AlertAddress
from driftline.store.tokens import Grant
from driftline.table.branching import family_with_room
from driftline.table.codec import decode
from driftline.table.crew import SEAT_HOLDER, Crew, Member
from driftline.table.crewing import crew_roles, token_role
from driftline.table.messages import HUMAN, Rematch, whose
from driftline.table.overview import Started
from driftline.table.revision import NextRevision
from driftline.table.sitting import Sitting
from driftline.table.table import HOST, Table

# A link must not be able to fill the host's disk.
LONGEST_SERIES = 20

# A game's set-up, from its first state.
SetupOf = Callable[[Any], object]


def start_rematch(
    table: Table, game_id: str, setup_of: SetupOf, *, swap: bool, by: str = HOST, member: str = SEAT_HOLDER
) -> Started:
    """One that was started already is given again, with no tokens. The host may replace it once it is over or gone."""
    with table.amending(game_id, "" if by == HOST else by, by) as revision:
        old = revision.before
        if old.seating.rematch and (by != HOST or _goes_on(table, old.seating.rematch.game)):
            return Started(old.seating.rematch.game, {}, old.seating.hot_seat)
        _check(old, by, member)
        return _start(table, revision, setup_of, swap, by)


def join_rematch(table: Table, rematch_id: str, token: str) -> tuple[str, str]:
    """The seat that an old link's holder has in the rematch, and their token for it."""
    follower = table.store.tokens.follow(token, rematch_id)
    grant = table.store.tokens.find(follower)
    seat = table.seat_of(rematch_id, grant) if grant else None
    if not seat:
        raise IllegalError("This link has no seat in the rematch, or the rematch was deleted. Ask the host for a link.")
    return seat[0], follower


def _goes_on(table: Table, game_id: str) -> bool:
    try:
        return not table.sitting(game_id).record.over
    except NotFoundError:
        return False


def _check(old: Sitting, by: str, member: str) -> None:
    if old.record.owner:
        raise IllegalError("A campaign's game has no rematch.")
    if not old.seating.listed:
        raise IllegalError("This game has no rematch.")
    if not old.record.over:
        raise IllegalError("A rematch must wait until this game is over.")
    if by == HOST:
        return
    if old.seating.players[by] != HUMAN:
        raise IllegalError(f"A bot played side {by}, so its link cannot start a rematch.")
    if by in old.seating.crews:
        old.watch(by).check_commands(member)
    if old.seating.series >= LONGEST_SERIES:
        raise TooManyError(f"That makes {LONGEST_SERIES} rematches running. The host must start the next.")


def _start(table: Table, revision: NextRevision, setup_of: SetupOf, swap: bool, by: str) -> Started:
    old, seating = revision.before, revision.seating
    first = table.store.games.turn(old.record.id, seating.first_turn)
    state = decode(first.state, old.kind.game.types.state) if first else old.state
    sides = [seat for seat in old.kind.game.seats(state) if seat != REFEREE]
    swap = swap and len(sides) > 1
    seats = dict(zip(sides, sides[swap:] + sides[:swap], strict=True))
    seats |= {REFEREE: REFEREE} if REFEREE in seating.players else {}
    started = table.start(
        old.record.kind,
        setup_of(state),
        {new: seating.players[seat] for seat, new in seats.items()},
        title=_title(table, old),
        deadline=seating.deadline,
        hot_seat=seating.hot_seat,
        crews={seats[seat]: _moved(old, state, seat, seats[seat]) for seat in seating.crews if seat in seats},
        on_record=seating.on_record,
        series=0 if by == HOST else seating.series + 1,
        family=None if by == HOST else family_with_room(table, old),
    )
    roles = {seat: new for seat, new in seats.items() if new in started.tokens}
    roles |= {role: token_role(roles[seat], key) for role, (seat, key) in crew_roles(seating).items() if seat in roles}
    for role, new in roles.items():
        table.store.tokens.lead_on(Grant(old.record.id, role), Grant(started.id, new))
    # The deadline goes on, so those who are away must still hear of it.
    for seat, address in table.store.addresses.of(old.record.id).items():
        if seat in roles:
            table.store.addresses.put(AlertAddress(started.id, roles[seat], address.url, address.service))
    revision.seating = replace(seating, rematch=Rematch(started.id, seats))
    who = "The host" if by == HOST else capitalised(whose(by))
    others = [seat for seat in seating.players if seat != by or seat in seating.crews]
    revision.announce(f"{who} has started a rematch{', with sides swapped' * swap}.", others)
    return started


def _title(table: Table, old: Sitting) -> str:
    """A game that was tried again is named for the turn where it began, and its rematch begins at the start."""
    try:
        return table.summary(old.seating.branch_of or old.record.id).title
    except NotFoundError:
        return "Rematch"


def _moved(old: Sitting, first_state: Any, seat: str, new_seat: str) -> Crew:
    """A crew keeps those of its stations that its new side has, which it knows by their titles."""
    crew, game, stations = old.seating.crews[seat], old.kind.game, old.kind.stations
    assert stations is not None
    before, after = (stations.titles(game.view(first_state, each)) for each in (seat, new_seat))
    same = {key: new for key, title in before.items() for new in after if after[new] == title}
    members = {
        key: Member(member.name, tuple(same[station] for station in member.stations if station in same))
        for key, member in crew.members.items()
    }
    return Crew(members=members, commander=crew.commander)
