"""Checks on options that a type alone does not make."""

from typing import Any, TypeVar, cast, get_args

from driftline.core.errors import MalformedError, naming, pick

N = TypeVar("N", int, float)


def option_within(value: N, option: str, least: float, most: float) -> N:
    """Refuses `nan` too, which Typer's own bounds let through."""
    if not least <= value <= most:
        raise MalformedError(f"{option}: {str(value)[:20]} is out of range. It may be from {least:g} to {most:,.15g}.")
    return value


def word(typed: str, option: str, words: Any) -> Any:
    """One of a `Literal`'s words, however it was typed."""
    with naming(option):
        return pick(typed, cast(tuple[str, ...], get_args(words)), "value")


def one_of(**options: object) -> str:
    """The name of the one option that was given."""
    given = [name for name, value in options.items() if value is not None]
    if len(given) != 1:
        names = ", ".join(f"--{name.replace('_', '-')}" for name in options)
        raise MalformedError(f"Give {'only ' if given else ''}one of {names}.")
    return given[0]
