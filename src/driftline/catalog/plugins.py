"""Users' own bots, as `module:Class` or a URL. Only the command line and the library load them, never the server."""

import inspect
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from driftline.catalog.battles import make_bot
from driftline.core.documents import convert, parse_json
from driftline.core.errors import DriftlineError, MalformedError, quote
from driftline.core.game import Bot, Message
from driftline.core.jsonable import to_json
from driftline.intercept.messages.orders import Order
from driftline.intercept.messages.view import View

_PATIENCE_SECONDS = 30
_LARGEST_REPLY = 1024 * 1024
# The same few orders come again and again, and they are frozen.
_exact_order: Callable[[bytes], Order] = lru_cache(maxsize=4096)(msgspec.json.Decoder(Order).decode)


class Unreadable(Message, frozen=True, tag="unreadable"):
    """Stands for an answer that is no order at all, so that the referee refuses it like any other."""


def read_order(sent: object) -> Order:
    """An order from outside, checked: building a struct by hand checks nothing."""
    try:
        text = to_json(sent)
    except (NotImplementedError, TypeError, RecursionError):
        raise MalformedError(f"The order: {type(sent).__name__} is not an order.") from None
    try:
        return _exact_order(text)
    except msgspec.ValidationError:
        # Fifty times slower, but it forgives spelling, and says what is wrong.
        return convert(msgspec.json.decode(text), Order, "The order")  # type: ignore[arg-type]


class Guest:
    """A user's bot. A bad order is refused and counted; a failure stops the run, naming the bot."""

    def __init__(self, name: str, answer: Callable[[View], object]) -> None:
        self._name, self._answer = name, answer

    def order(self, view: View) -> Message:
        try:
            sent = self._answer(view)
        except Exception as error:
            raise _failure(self._name, f"on turn {view.turn}", error) from error
        try:
            return read_order(sent)
        except MalformedError:
            return Unreadable()


def load_bot(name: str, seed: int = 0) -> Bot:
    """A built-in bot by its name, a class as `module:Class`, or a server at an http URL."""
    if name.startswith(("http://", "https://")):
        return Guest(name, lambda view: _post(name, view))
    if ":" not in name:
        return make_bot(name, seed)
    factory = _factory(name)
    try:
        return Guest(name, (factory(seed) if inspect.signature(factory).parameters else factory()).order)
    except Exception as error:
        raise _failure(name, "to start", error) from error


def _failure(name: str, when: str, error: Exception) -> DriftlineError:
    return MalformedError(f"The bot {quote(name)} failed {when}: {type(error).__name__}: {str(error)[:300]}")


@cache
def _factory(name: str) -> Any:
    module, _, attribute = name.rpartition(":")
    # A console script leaves the current folder off the path, and that is where a user's bot usually is.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return getattr(import_module(module.removesuffix(".py").replace("/", ".")), attribute)
    except Exception as error:
        raise _failure(name, "to load", error) from error


def _post(url: str, view: View) -> object:
    from urllib.request import ProxyHandler, Request, build_opener

    request = Request(url, to_json(view), {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=_PATIENCE_SECONDS) as reply:
        return parse_json(reply.read(_LARGEST_REPLY), "its reply")
