"""Intercept, and the bots that play it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from driftline.bots.cadet import Cadet
from driftline.bots.drifter import Drifter
from driftline.core.errors import pick
from driftline.core.game import Bot, Kind, Message
from driftline.intercept.messages.orders import Move, Place, SetStanding, Standing
from driftline.intercept.messages.view import View
from driftline.intercept.planning.stations import STATIONS
from driftline.intercept.referee.game import INTERCEPT


def _captain(seed: int, *, stealth: bool) -> Bot:
    # Imported late, since it brings NumPy and most commands never need it.
    from driftline.bots.captain.bot import Captain
    from driftline.bots.captain.doctrine import Doctrine

    return Captain(seed, Doctrine(stealth=stealth))


def _admiral(seed: int) -> Bot:
    from driftline.bots.admiral.bot import Admiral

    return Admiral(seed)


_OFFERED: dict[str, Callable[[int], Bot]] = {
    "drifter": Drifter,
    "cadet": Cadet,
    "captain": partial(_captain, stealth=True),
    "admiral": _admiral,
}
# Only simulations use the captain that never hides, to measure what hiding is worth.
_BOTS = _OFFERED | {"captain-overt": partial(_captain, stealth=False)}


def make_bot(name: str, seed: int) -> Bot:
    return _BOTS[pick(name, _BOTS, "bot")](seed)


def _without_standing(order: Message) -> Message:
    return replace(order, standing=None) if isinstance(order, Move | Place) else order


def _habits(view: View | None) -> SetStanding:
    """A jump, a plan and Repeat belong to their moment, the stations to the crew, and no bot touches real dice."""
    standing = asdict(view.standing if view else Standing())
    return SetStanding(**standing | dict.fromkeys(("jump", "plan", "repeat", "stations", "real_dice")))


KIND = Kind(INTERCEPT, tuple(_OFFERED), make_bot, STATIONS, bare=_without_standing, habits=_habits)
