"""The table: it starts games, takes orders once each, and tells every seat only its own part."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakValueDictionary

from msgspec import Raw

from driftline.core.dice import new_secret
from driftline.core.errors import DriftlineError, IllegalError, MalformedError, StaleError, pick, quote
from driftline.core.game import REFEREE, Kind, Message
from driftline.store import Store
from driftline.store.database import new_id
from driftline.store.records import FeedRecord, GameRecord
from driftline.store.tokens import Grant
from driftline.table import crewing, talk
from driftline.table.bots import BotSeats
from driftline.table.codec import decode, digest, read_message
from driftline.table.commands import carry_out
from driftline.table.crew import SEAT_HOLDER, Crew, CrewCommand
from driftline.table.messages import (
    DEADLINE,
    HUMAN,
    Deadline,
    FeedEntry,
    Logged,
    Notice,
    Receipt,
    Say,
    Seating,
    Seen,
    TableCommand,
    whose,
)
from driftline.table.overview import History, Started, Summary, summarise
from driftline.table.revision import NextRevision
from driftline.table.sitting import LoggedDice, Sitting

HOST = "host"
# Each is a whole state, so these are most of the server's memory. Any other game is read from the disk again.
_MOST_KEPT_OPEN = 128


class Table:
    """Every method may be called from any thread, and may wait for the disk.

    Each of `listeners` is called after a commit with the game and the seats that were told something, and each of
    `on_over` with a game that has just ended.
    """

    def __init__(self, store: Store, kind_named: Callable[[str], Kind]) -> None:
        self.store, self.kind_named = store, kind_named
        self.listeners: list[Callable[[str, Iterable[str]], None]] = []
        self.on_over: list[Callable[[str], None]] = []
        self.pace = talk.Pace()
        self._guard = threading.Lock()
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._open: dict[str, Sitting] = {}
        self._bots = BotSeats(self.sitting, self.order)

    def start(
        self,
        kind_name: str,
        setup: object,
        players: Mapping[str, str],
        *,
        title: str,
        seed: int | None = None,
        owner: str | None = None,
        deadline: Deadline | None = None,
        roles: Mapping[str, str] | None = None,
        hot_seat: bool = False,
        crews: Mapping[str, Crew] | None = None,
        listed: bool = True,
        on_record: bool = True,
        series: int = 0,
        family: str | None = None,
    ) -> Started:
        """`players` gives each side `human` or a bot's name. `roles` lets the owning document's tokens open seats.

        `crews` puts a seat's roles at stations. It may be called inside a transaction, which it joins.
        """
        kind = self.kind_named(kind_name)
        secret = new_secret(seed)
        dice = LoggedDice(secret, 0)
        step = kind.game.start(setup, dice)
        seats = dict.fromkeys([*kind.game.seats(step.state), *([REFEREE] if step.reports.get(REFEREE) else [])], 0)
        turn = kind.game.turn(step.state)
        seating = Seating(
            players=_seat(players, seats, kind.bots),
            cursors=seats,
            roles={role: pick(seat, seats, "seat") for role, seat in (roles or {}).items()},
            seeded=seed is not None,
            deadline=deadline,
            first_turn=turn,
            hot_seat=hot_seat,
            listed=listed,
            on_record=on_record,
            series=series,
            family=family,
        )
        blank = GameRecord(
            id=new_id(),
            kind=kind_name,
            title=title,
            owner=owner,
            created=int(time.time()),
            revision=0,
            turn=turn,
            over=False,
            secret=secret,
            seating=Raw(),
            state=Raw(),
        )
        revision = NextRevision(Sitting(blank, kind, seating, None))
        revision.dice = dice
        revision.take(step)
        for seat, crew in (crews or {}).items():
            crewing.set_crew(revision, seat, crew)
        sitting, change = revision.finish("", HOST, None)
        with self.store.database.writing():
            self.store.games.insert(change)
            tokens = self.issue_links(blank.id, seating)
            self.store.database.after_commit(lambda: self._bots.notice(sitting))
        return Started(blank.id, tokens, hot_seat)

    def issue_links(self, game_id: str, seating: Seating) -> dict[str, str]:
        people = [seat for seat, player in seating.players.items() if player == HUMAN]
        return {seat: self.store.tokens.issue(game_id, seat) for seat in people}

    def resume(self) -> None:
        """Set going the bots that were awaited when the table last closed. A damaged game stops no other."""
        for head in self.store.games.heads():
            with suppress(DriftlineError):
                if not head.over and set(decode(head.seating, Seating).players.values()) != {HUMAN}:
                    self.sitting(head.id)

    def close(self) -> None:
        self._bots.stop()

    def sitting(self, game_id: str) -> Sitting:
        """The whole truth of a game, as it is stored now. Never show it to a seat."""
        sitting = self._open.get(game_id)
        if sitting is not None and sitting.record.revision == self.store.games.revision(game_id):
            return sitting
        record = self.store.games.load(game_id)
        kind = self.kind_named(record.kind)
        sitting = Sitting(record, kind, decode(record.seating, Seating), decode(record.state, kind.game.types.state))
        self._keep(sitting)
        return sitting

    def seat_of(self, game_id: str, grant: Grant) -> tuple[str, str] | None:
        """The seat of this game that a token opens, if any, and as which member of its crew."""
        if grant.subject == game_id:
            crewed = crewing.crew_roles(self.sitting(game_id).seating) if "/" in grant.role else {}
            return crewed.get(grant.role, (grant.role, SEAT_HOLDER))
        with suppress(DriftlineError):
            sitting = self.sitting(game_id)
            if grant.subject == sitting.record.owner and (seat := sitting.seating.roles.get(grant.role)):
                return seat, grant.role if seat in sitting.seating.crews else SEAT_HOLDER
        return None

    def seen(self, game_id: str, seat: str, *, by: str | None = None, member: str = SEAT_HOLDER) -> Seen:
        """`by` is the referee, when the referee looks through this seat's eyes."""
        return self.sitting(game_id).seen(seat, by or seat, member)

    def tail(self, game_id: str, seat: str, cursor: int, most: int = -1) -> list[FeedEntry]:
        """The seat's last entries up to a cursor, oldest first, without those that were undone."""
        report = self.sitting(game_id).kind.game.types.report
        return [_entry(record, report) for record in self.store.games.tail(game_id, seat, cursor, most)]

    def history(self, game_id: str) -> History:
        with self._lock(game_id):
            sitting, rows = self.sitting(game_id), self.store.games.rows(game_id)
            if not sitting.record.over:
                raise IllegalError("The whole record is secret until the game is over.")
            feeds = {seat: self.tail(game_id, seat, cursor) for seat, cursor in sitting.seating.cursors.items()}
            steps = (decode(step.body, Logged) for step in rows["steps"] if not step.undone)
            return History(
                {seat: [entry for entry in feed if not talk.talk_in(entry.report)] for seat, feed in feeds.items()},
                [step for step in steps if not talk.is_talk(step)],
                [*(decode(turn.state, sitting.kind.game.types.state) for turn in rows["turns"]), sitting.state],
            )

    def summary(self, game_id: str) -> Summary:
        return summarise(self.store.games.load(game_id))

    def summaries(self) -> list[Summary]:
        """Newest first."""
        return [summarise(head) for head in self.store.games.heads()]

    def order(
        self,
        game_id: str,
        seat: str,
        prompt_id: str,
        order: object,
        *,
        by: str | None = None,
        member: str = SEAT_HOLDER,
        notice: str = "",
    ) -> Receipt:
        """Answer a prompt. `by` is the referee, the deadline or a bot, when the seat's own player is not the sender.

        Any `notice` is for the seat and the referee alone.
        """
        with self._lock(game_id):
            sitting = self.sitting(game_id)
            game, by = sitting.kind.game, by or seat
            key = f"order/{sitting.seating.rewinds}/{prompt_id}"
            # A bot that is handed a side answers for all of it.
            watch = sitting.watch(seat) if seat in sitting.seating.crews and by in (seat, REFEREE, DEADLINE) else None
            if prompt_id not in (sitting.prompt_id(seat), watch and watch.id_of(member)):
                return self._first_receipt(sitting, seat, key, order)
            _check_player(sitting, seat, by)
            message = read_message(order, game.types.order, "order")
            revision = NextRevision(sitting)
            if by == REFEREE != seat:
                notice = f"The referee gave an order for side {seat}."
            for told in (seat, REFEREE) if notice else ():
                if told in revision.cursors:
                    revision.tell(told, Notice(notice, lapsed=by == DEADLINE))
            whole = crewing.answer(revision, seat, watch, member, prompt_id, message) if watch else message
            if whole is not None:
                revision.take(game.apply(sitting.state, seat, whole, revision.dice))
            return self._commit(revision, seat, by, message, key)

    def _first_receipt(self, sitting: Sitting, seat: str, key: str, order: object) -> Receipt:
        receipt = self.store.games.receipt(sitting.record.id, seat, key)
        if receipt is None:
            raise StaleError("That prompt is not open. Look at the game again.")
        with suppress(MalformedError):
            if receipt.digest == digest(read_message(order, sitting.kind.game.types.order, "order")):
                return Receipt(receipt.cursor)
        raise StaleError("That prompt has had a different answer already.")

    def command(
        self,
        game_id: str,
        seat: str,
        command_id: str,
        command: object,
        *,
        by: str | None = None,
        cursor: int | None = None,
        member: str = SEAT_HOLDER,
    ) -> Receipt:
        """One of the game's commands or the table's. Sent again under the same id, it does nothing more.

        With the `cursor` of the view that it was chosen from, it is refused if the seat has had any news since.
        """
        with self._lock(game_id):
            sitting = self.sitting(game_id)
            game, by = sitting.kind.game, by or seat
            message = read_message(command, game.types.command | TableCommand | CrewCommand | Say, "command")
            ours, key = isinstance(message, TableCommand | Say), f"command{member and f'/{member}'}/{command_id}"
            actor = by if ours else seat
            if receipt := self.store.games.receipt(game_id, actor, key):
                if receipt.digest != digest(message):
                    raise StaleError(f"The id {quote(command_id)} was used for a different command.")
                return Receipt(receipt.cursor)
            revision = NextRevision(sitting)
            if isinstance(message, Say):
                talk.say(revision, seat, by, member, message)
                self.pace.spend(game_id, by, member)
                return self._commit(revision, by, by, message, key)
            if cursor is not None and self._has_news(sitting, seat, cursor):
                raise StaleError("The game has changed since you chose that, so it was not done. Look at it again.")
            _check_player(sitting, seat, by)
            watch = sitting.watch(seat) if seat in sitting.seating.crews else None
            if isinstance(message, CrewCommand):
                crewing.carry_out(revision, seat, member, message)
            elif ours:
                if watch:
                    watch.check_commands(member)
                carry_out(revision, actor, message, lambda turn: self.store.games.turn(game_id, turn))
            else:
                if watch:
                    watch.check(member, message)
                if by != seat:
                    revision.announce(f"The referee gave a command for side {seat}.", (seat, REFEREE))
                revision.take(game.command(sitting.state, seat, message, revision.dice))
            return self._commit(revision, actor, by, message, key)

    def _has_news(self, sitting: Sitting, seat: str, cursor: int) -> bool:
        if cursor == sitting.seating.cursors[seat]:
            return False
        return not talk.only_talk(self.store.games.feed(sitting.record.id, seat, cursor))

    def link(self, game_id: str, seat: str, *, replace: bool = False) -> str:
        """Another token for a seat. Since it opens that seat's secrets, the table is told."""
        with self._lock(game_id):
            sitting = self.sitting(game_id)
            seat = pick(seat, sitting.seating.players, "seat")
            if sitting.sealed:
                raise IllegalError("In a career, each player's own link opens its games, and no other does.")
            if sitting.seating.players[seat] != HUMAN and not sitting.record.over:
                raise IllegalError(f"A bot plays side {seat}, so it has no link until the game is over.")
            revision = NextRevision(sitting)
            revision.announce(
                f"The host made a new link for {whose(seat)}.{' Its old links no longer work.' * replace}"
            )
            # The links of its stations open the same secrets, so they end too.
            ended = [seat, *crewing.crew_roles(sitting.seating, seat)] if replace else []
            if len(ended) > 1 and not sitting.record.owner:
                crewing.disband(revision, seat)
            return self._commit_link(revision, seat, HOST, seat, ended)

    def station_link(
        self, game_id: str, seat: str, station: str, name: str = "", *, replace: bool = False, member: str = SEAT_HOLDER
    ) -> str:
        """A token for whoever is to hold one of a seat's stations. With `replace`, their earlier ones stop working."""
        with self._lock(game_id):
            sitting = self.sitting(game_id)
            if sitting.record.owner:
                raise IllegalError("In a campaign, each player's own link opens their stations.")
            if member != SEAT_HOLDER:
                raise IllegalError("Only the side's own link can make a link for a station.")
            _check_player(sitting, seat, seat)
            revision = NextRevision(sitting)
            role = crewing.token_role(seat, key := crewing.enlist(revision, seat, station, name))
            # Somebody who has given up their last station does not get it back with a newcomer's link.
            newcomer = not sitting.watch(seat).crew.held_by(key)
            return self._commit_link(revision, seat, seat, role, [role] if replace or newcomer else [])

    def _commit_link(self, revision: NextRevision, seat: str, by: str, role: str, ended: Iterable[str]) -> str:
        after, change = revision.finish(seat, by, None)
        with self.store.database.writing():
            self.store.games.commit(change)
            for old in ended:
                self.store.tokens.revoke(after.record.id, old)
            token = self.store.tokens.issue(after.record.id, role)
        self._publish(revision.before, after)
        return token

    def announce_visit(self, game_id: str, seat: str) -> None:
        """The host is about to open a link that was made for somebody else."""
        with self._lock(game_id):
            revision = NextRevision(self.sitting(game_id))
            seat = pick(seat, revision.seating.players, "seat")
            revision.announce(f"The host opened the link for {whose(seat)}, and can see all that it shows.")
            self._commit(revision, seat, HOST, None)

    @contextmanager
    def amending(self, game_id: str, seat: str, by: str) -> Iterator[NextRevision]:
        """Change a game's seating or give a notice, in one transaction with whatever else the block stores."""
        with self._lock(game_id):
            revision = NextRevision(self.sitting(game_id))
            with self.store.database.writing():
                yield revision
                if revision.seating is revision.before.seating and revision.cursors == revision.seating.cursors:
                    return
                after, change = revision.finish(seat, by, None)
                self.store.games.commit(change)
            self._publish(revision.before, after)

    def delete(self, subject: str) -> None:
        """Delete a game, or a document with its games."""
        games = [summary for summary in self.summaries() if subject in (summary.id, summary.owner)]
        self.store.delete(subject)
        for game in games:
            self._open.pop(game.id, None)
            self._bots.dismiss(game.id)
            for listener in self.listeners:
                listener(game.id, game.players)

    def _commit(
        self, revision: NextRevision, seat: str, by: str, message: Message | None, key: str | None = None
    ) -> Receipt:
        after, change = revision.finish(seat, by, message, key)
        self.store.games.commit(change, revision.rewound_to)
        self._publish(revision.before, after)
        return Receipt(revision.before.seating.cursors[seat])

    def _publish(self, before: Sitting, after: Sitting) -> None:
        self._keep(after)
        if after.record.over and not before.record.over:
            for finished in self.on_over:
                try:
                    finished(after.record.id)
                except Exception:
                    # The order is saved, so its sender must not be told that it failed.
                    logging.getLogger("driftline").exception("The end of game %s was not passed on.", after.record.id)
        told = [seat for seat, cursor in after.seating.cursors.items() if cursor != before.seating.cursors.get(seat)]
        for listener in self.listeners:
            listener(after.record.id, told)

    def _keep(self, sitting: Sitting) -> None:
        with self._guard:
            self._open.pop(sitting.record.id, None)
            self._open[sitting.record.id] = sitting
            if len(self._open) > _MOST_KEPT_OPEN:
                del self._open[next(iter(self._open))]
        self._bots.notice(sitting)

    def _lock(self, game_id: str) -> threading.RLock:
        with self._guard:
            return self._locks.setdefault(game_id, threading.RLock())


def _seat(players: Mapping[str, str], seats: Iterable[str], bots: Iterable[str]) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for name, player in players.items():
        seat = pick(name, seats, "seat")
        if seat in chosen:
            raise MalformedError(f"Seat {quote(seat)} is given twice.")
        chosen[seat] = pick(player, (HUMAN,) if seat == REFEREE else (HUMAN, *bots), f"player for seat {seat}")
    for seat in seats:
        if seat not in chosen and seat != REFEREE:
            raise MalformedError(f"Seat {quote(seat)} needs a player: {', '.join((HUMAN, *bots))}.")
    return {seat: chosen.get(seat, HUMAN) for seat in seats}


def _check_player(sitting: Sitting, seat: str, by: str) -> None:
    player = sitting.seating.players[seat]
    if by == seat and player != HUMAN:
        raise IllegalError(f"The bot {player} plays side {seat} now. The referee can hand it back.")
    if by not in (seat, REFEREE, player) and (by, player) != (DEADLINE, HUMAN):
        raise StaleError(f"Side {seat} has changed hands.")


def _entry(record: FeedRecord, report: Any) -> FeedEntry:
    return FeedEntry(record.cursor, decode(record.body, Notice if record.notice else report))
