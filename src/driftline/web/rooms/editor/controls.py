"""One key as a field: how its value is shown, and what is written for what was typed."""

import re
from contextlib import suppress
from typing import Any, assert_never, cast, get_args

from driftline.catalog.library import Library
from driftline.core.documents import parse_toml
from driftline.core.errors import DriftlineError, MalformedError, fold
from driftline.core.forms import Choices, Field, choices_of, read_field, read_number, text_of
from driftline.core.toml import toml_value
from driftline.intercept.rules.grid import parse_vector
from driftline.intercept.rules.layout import offers_of
from driftline.intercept.rules.scenario import Aim, BodyEntry, Goal, Scenario, StepKind
from driftline.web.rooms.editor.manuscript import Manuscript
from driftline.web.rooms.editor.names import choices_named, design_words
from driftline.web.rooms.editor.parts import Member, Part, kind_of

_UNBOUNDED = 10**18


def card_choices(script: Manuscript, library: Library) -> Choices:
    own = tuple((script.key(path), f"{design_words(script.key(path))} (refit)") for path in script.items(("cards",)))
    shelved = (name for name in library.cards() if name not in dict(own))
    return own + tuple((name, design_words(name)) for name in shelved)


def kind_choices(member: Member, *, step: bool) -> Choices:
    allowed = get_args(StepKind)
    return tuple(it for it in member.field.choices if it[0] != "steps" and (it[0] in allowed or not step))


def control_of(script: Manuscript, library: Library, part: Part, key: str) -> Field:
    """With the file's value, and with why that cannot be read if it cannot."""
    member, value = part.members[key], script.get(part.at(key))
    field = member.field._replace(drafted=True, required=member.field.required and not part.is_a(Scenario))
    text = field.value if value is None else _shown(member, value)
    if member.names == "card":
        field = field._replace(choices=card_choices(script, library))
    elif member.names and member.shape == "plain":
        field = field._replace(
            choices=choices_named(script, member.names, text, part), kind="choice" if field.many else "line"
        )
        field = field._replace(hidden=not field.choices and value is None and not field.required)
        if key == "body" and part.is_a(Aim) and kind_of(script, part) == "land":
            field = field._replace(hint="any")
    elif key == "kind" and "steps" in dict(field.choices):
        field = field._replace(choices=kind_choices(member, step=not part.is_a(Goal)))
    elif key == "offers" and part.is_a(BodyEntry):
        field = field._replace(choices=choices_of(offers_of(cast(Any, kind_of(script, part)))))
    if member.shape != "plain":
        field = field._replace(kind="line", many="")
    if field.kind == "choice" and not (field.required or field.hint or field.default or field.many):
        field = field._replace(hint="none")
    spellings = {fold(word): word for word, _ in field.choices}
    words = text.split(", ") if field.many else [text]
    field = field._replace(value=", ".join(spellings.get(fold(word), word) for word in words))
    try:
        if value is not None or field.required:
            _read(member, text)
    except DriftlineError as error:
        return field._replace(problem=str(error))
    return field


def _shown(member: Member, value: object) -> str:
    if isinstance(value, str):
        return value
    if member.shape == "toml" or isinstance(value, dict):
        return toml_value(value)
    if member.shape == "areas" and isinstance(value, list):
        return "; ".join(" to ".join(map(text_of, it)) if isinstance(it, list) else str(it) for it in value)
    return "; ".join(map(text_of, value)) if member.shape == "places" and isinstance(value, list) else text_of(value)


def value_of(member: Member, typed: object) -> object:
    """What to write in the file, or None for nothing. What cannot be read is written all the same, and so is kept."""
    try:
        value = _read(member, typed)
    except DriftlineError:
        value = text_of(typed).strip()
        if member.field.kind in ("whole", "number") and not member.field.many:
            with suppress(DriftlineError):
                value = read_number(value, -_UNBOUNDED, _UNBOUNDED, whole=False)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    usual = isinstance(value, bool) and value == member.default
    return None if usual or value in ("", []) else value


def _read(member: Member, typed: object) -> object:
    if member.shape == "plain":
        value = read_field(member.field, typed)
        return list(value) if member.field.many else value
    if not (text := text_of(typed).strip()):
        return None
    items = [item for item in text.split(";") if item.strip()]
    match member.shape:
        case "pair":
            return list(parse_vector(text))
        case "place":
            return _place(text)
        case "places":
            return list(map(_place, items))
        case "areas":
            areas = [re.split(r"(?i)\sto\s", item) for item in items]
            if any(len(corners) != 2 for corners in areas):
                raise MalformedError("give opposite corners, such as -5, 20 to 5, 25, with a semicolon before more.")
            return [list(map(_place, corners)) for corners in areas]
        case "toml" | "struct" | "table" | "rows" | "named":
            return parse_toml(f"value = {text}", "as a file has it")["value"]
        case _:
            assert_never(member.shape)


def _place(text: str) -> object:
    """A pair of numbers, or else a name, which the scenario's check looks up."""
    with suppress(DriftlineError):
        return list(parse_vector(text))
    return text.strip()
