"""A deadline as the host gives it, for a new game or one in play."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from driftline.core.errors import MalformedError, pick
from driftline.table.messages import DEFAULT, LONGEST_DEADLINE_HOURS, Deadline

Amount = Annotated[float, Meta(ge=0)]


class DeadlineBody(Struct, forbid_unknown_fields=True):
    """Each decision may take `days` and `hours` together. `then` is `default`, or the bot that stands in."""

    days: Amount = 0
    hours: Amount = 0
    then: str = DEFAULT

    def read(self, bots: Iterable[str]) -> Deadline:
        hours = 24 * self.days + self.hours
        if not 0 < hours <= LONGEST_DEADLINE_HOURS:
            raise MalformedError(
                f"A deadline needs 'days' or 'hours' above 0, and at most {LONGEST_DEADLINE_HOURS // 24} days in all."
            )
        return Deadline(hours, pick(self.then, (DEFAULT, *bots), "stand-in"))
