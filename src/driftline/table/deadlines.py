"""A game's deadline: the host's choice, the warning, and what is played when time runs out.

Only the seat whose time it is, and a referee, hear of it. To every other side it is as if the player had answered.
"""

import logging
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from driftline.core.errors import IllegalError, StaleError
from driftline.core.words import counted
from driftline.store.errors import NotFoundError, StorageError
from driftline.table.crew import SEAT_HOLDER
from driftline.table.messages import DEADLINE, DEFAULT, Deadline
from driftline.table.sitting import Sitting
from driftline.table.table import HOST, Table

WARN_AT = 4 / 5
_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def span(seconds: float) -> str:
    """`1 day 12 hours`, `4 hours 48 minutes`: the largest unit and the next, and never nothing."""
    left = max(1, round(seconds))
    parts: list[str] = []
    for unit, size in _UNITS:
        count, left = divmod(left, size)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(parts[:2]).strip()


def sequel(deadline: Deadline) -> str:
    return "the default is played" if deadline.then == DEFAULT else f"the bot {deadline.then} decides"


def terms(deadline: Deadline) -> str:
    return f"Each decision may take {span(deadline.seconds)}. Then {sequel(deadline)}."


def warning(deadline: Deadline, left: float) -> str:
    return f"Time is short: {span(left)} left to decide. Then {sequel(deadline)}."


def set_deadline(table: Table, game_id: str, deadline: Deadline | None) -> None:
    """Every seat is told, awaited or not."""
    with table.amending(game_id, "", HOST) as revision:
        if revision.before.record.over:
            raise IllegalError("The game is over.")
        if deadline != revision.seating.deadline:
            revision.seating = replace(revision.seating, deadline=deadline)
            revision.announce(
                f"The host set a deadline. {terms(deadline)}" if deadline else "The host lifted the deadline."
            )


def stand_in(sitting: Sitting, seat: str, bot: str) -> object | None:
    """A bot's answer to what the seat has left unanswered, or None if it has none."""
    try:
        order = sitting.kind.make_bot(bot, sitting.bot_seed(seat)).order(_unanswered(sitting, seat))
        return sitting.kind.bare(order)
    except Exception as error:
        # Its own words could tell the host what the seat knows.
        logging.getLogger("driftline").warning("The bot %s failed to stand in (%s).", bot, type(error).__name__)
        return None


def time_out(table: Table, sitting: Sitting, seat: str, bots_order: object | None) -> None:
    """Answer the seat's prompt in `sitting`, unless its player gets there first."""
    deadline, prompt_id = sitting.seating.deadline, sitting.prompt_id(seat)
    assert deadline and prompt_id

    def play(order: object, outcome: str) -> None:
        notice = f"Side {seat} ran out of time, so {outcome}."
        with suppress(StaleError):
            table.order(sitting.record.id, seat, prompt_id, order, by=DEADLINE, notice=notice)

    if bots_order is not None:
        try:
            return play(bots_order, f"the bot {deadline.then} made that decision")
        except (StorageError, NotFoundError):
            raise
        except Exception as error:
            logging.getLogger("driftline").warning("A stand-in's order was refused (%s).", type(error).__name__)
    return play(_unanswered(sitting, seat).prompt.default, "its default was played")


def _unanswered(sitting: Sitting, seat: str) -> Any:
    """The seat's view. Where a crew shares its prompt, the parts that have been given stand."""
    if seat not in sitting.seating.crews:
        return sitting.view(seat)
    watch = sitting.watch(seat)
    return watch.view_of(watch.asked_of(SEAT_HOLDER, whole=True))
