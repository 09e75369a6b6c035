"""A calculator's question is a struct. Each field says how it is asked for, and is read here from typed text."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from msgspec.structs import fields, replace

from driftline.core.answer import Answer
from driftline.core.dice import Roll
from driftline.core.errors import MalformedError, naming, pick, quote
from driftline.intercept.rules.tables import Rules

_NUMBER = {int: re.compile(r"[+-]?\d{1,15}", re.ASCII), float: re.compile(r"[+-]?(\d{1,15}\.?|\d{,15}\.\d+)", re.ASCII)}


class Ask(NamedTuple):
    """`example` fills a form at first. A `rare` field is folded away there. `aliases` are other names for an option."""

    label: str
    help: str = ""
    least: float = -99
    most: float = 99
    example: str = ""
    rare: bool = False
    positional: bool = False
    aliases: tuple[str, ...] = ()


class Field(NamedTuple):
    name: str
    ask: Ask
    kind: type
    choices: tuple[str, ...]
    required: bool
    default: object

    @property
    def whole(self) -> bool:
        return self.kind is int

    @property
    def numeric(self) -> bool:
        return self.kind in _NUMBER


class Desk(NamedTuple):
    """Without a `roll`, only the odds are wanted. `label` turns a field's name into what the asker calls it."""

    rules: Rules
    roll: Roll | None
    label: Callable[[str], str]

    def field(self, name: str) -> AbstractContextManager[None]:
        """Name this field in any refusal."""
        return naming(self.label(name))


class Calculator(NamedTuple):
    """`dice` states the order in which it takes real dice, and is empty if it rolls none."""

    name: str
    summary: str
    question: type
    answer: Callable[[Any, Desk], Answer]
    dice: str = ""


@cache
def fields_of(question: type) -> tuple[Field, ...]:
    hints, found = get_type_hints(question, include_extras=True), []
    for field in fields(question):
        kind, ask = get_args(hints[field.name])
        if get_origin(kind) in (Union, UnionType):
            [kind] = [member for member in get_args(kind) if member is not NoneType]
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        default = None if field.required else field.default
        found.append(Field(field.name, ask, str if choices else kind, choices, field.required, default))
    return tuple(found)


def read_question(calculator: Calculator, typed: Mapping[str, object], desk: Desk) -> Any:
    """A field that is missing or blank takes its default. Any value ticks a flag."""
    values = {}
    for field in fields_of(calculator.question):
        text = str(typed.get(field.name) or "").strip()
        with desk.field(field.name):
            if text:
                values[field.name] = _value(field, text)
            elif field.required:
                raise MalformedError("this is needed.")
    return calculator.question(**values)


def ask(calculator: Calculator, question: Any, desk: Desk) -> Answer:
    if getattr(question, "diceless", False):
        desk = desk._replace(rules=replace(desk.rules, options=replace(desk.rules.options, diceless=True)))
    return calculator.answer(question, desk)


def _value(field: Field, text: str) -> object:
    if field.choices:
        return pick(text, field.choices, "value")
    if field.kind not in _NUMBER:
        return field.kind(text)
    text, least, most = text.replace("−", "-"), field.ask.least, field.ask.most
    if not (_NUMBER[field.kind].fullmatch(text) and least <= field.kind(text) <= most):
        number = "a whole number" if field.kind is int else "a number"
        raise MalformedError(f"give {number} from {least:g} to {most:g}, not {quote(text)}.")
    return field.kind(text)
