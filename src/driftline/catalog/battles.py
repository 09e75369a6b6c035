"""Intercept, and the bots that play it."""

from collections.abc import Callable

from driftline.bots.cadet import Cadet
from driftline.bots.drifter import Drifter
from driftline.core.errors import pick
from driftline.core.game import Bot, Kind
from driftline.intercept.referee.game import INTERCEPT

_BOTS: dict[str, Callable[[int], Bot]] = {"drifter": Drifter, "cadet": Cadet}


def make_bot(name: str, seed: int) -> Bot:
    return _BOTS[pick(name, _BOTS, "bot")](seed)


KIND = Kind(INTERCEPT, tuple(_BOTS), make_bot)
