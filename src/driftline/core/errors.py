"""Refusals. Each names its cause in words that are safe to show to whoever gave the input."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import chain, count
from typing import ClassVar
from unicodedata import normalize

_LONGEST_QUOTE = 60
_MOST_LISTED = 12


class DriftlineError(Exception):
    """Input was refused, and nothing has changed."""

    code: ClassVar[str] = "refused"


class MalformedError(DriftlineError):
    """The input cannot be understood."""

    code = "malformed"


class IllegalError(DriftlineError):
    """The input is understood, and the rules forbid it."""

    code = "illegal"


class StaleError(DriftlineError):
    """The input answers a prompt, or edits a revision, that is no longer the current one."""

    code = "stale"


class TooManyError(DriftlineError):
    """The same input may be taken later."""

    code = "too-many"


@contextmanager
def naming(*places: str) -> Iterator[None]:
    """Put an option, file or key in front of any refusal."""
    try:
        yield
    except DriftlineError as error:
        raise type(error)(": ".join([*places, str(error)])) from None


def quote(text: object) -> str:
    """A user's text for a message: short, and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "...")


def fold(word: str) -> str:
    """A name without the differences that typing makes: case, spaces or underscores for hyphens, Unicode's forms."""
    return "-".join(normalize("NFKC", word).casefold().replace("_", " ").replace("-", " ").split())


def unused(taken: Iterable[str], stem: str, *wanted: str) -> str:
    """The first wanted name that is free, or else `stem 2`, `stem 3` and so on. With none wanted, from `stem 1`."""
    used, numbered = set(map(fold, taken)), (f"{stem} {number}" for number in count(2 if wanted else 1))
    return next(name for name in chain(wanted, numbered) if fold(name) not in used)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the valid words nearest to `word`, or lists them if none is near."""
    valid = {fold(choice): choice for choice in choices}
    if near := get_close_matches(fold(word[:_LONGEST_QUOTE]), valid, n=3):
        return f"Did you mean {' or '.join(quote(valid[choice]) for choice in near)}?"
    if not valid:
        return "There are none to choose from."
    more = ", ..." if len(valid) > _MOST_LISTED else "."
    return f"Choose from: {', '.join(list(valid.values())[:_MOST_LISTED])}{more}"


def pick(word: str, choices: Iterable[str], what: str) -> str:
    """The choice that `word` names, however it was typed."""
    valid = list(choices)
    if word in valid:
        return word
    folded = fold(word)
    for choice in valid:
        if fold(choice) == folded:
            return choice
    raise MalformedError(f"Unknown {what} {quote(word)}. {suggestion(word, valid)}")
