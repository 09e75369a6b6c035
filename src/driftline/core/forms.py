"""A field is declared once. Its option, its help, its control on a page, its reading and its refusals all follow.

A `Form` is fields by key. Make one from a struct with `form_of`, or by hand where it depends on what is being edited.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from inspect import get_annotations
from typing import Any, Literal, NamedTuple, TypeVar, assert_never, cast, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct, inspect

from driftline.core.ehex import from_ehex
from driftline.core.errors import MalformedError, naming, pick, quote
from driftline.core.words import phrase

Q = TypeVar("Q")

Kind = Literal["line", "text", "whole", "number", "flag", "choice"]
# Values, each with its label.
Choices = tuple[tuple[str, str], ...]

YES = "yes"

_KINDS: dict[type, Kind] = {str: "line", int: "whole", float: "number", bool: "flag"}
_TICKED, _UNTICKED = (YES, "on", "true", "checked", "1"), ("no", "off", "false", "0")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)
_WHOLE = re.compile(r"[+-]?\d{1,18}", re.ASCII)
_NUMBER = re.compile(r"[+-]?(\d{1,18}(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?", re.ASCII)


class Field(NamedTuple):
    """In a struct, write `Annotated[int, Field(...)]`: the type and default then give its kind, and `required`."""

    label: str
    help: str = ""
    least: float = -99
    most: float = 99
    kind: Kind = "line"
    required: bool = False
    longest: int | None = None
    # A `choice` takes nothing else. Any other kind only offers them. `offers` finds them in the rules that are in use.
    choices: Choices = ()
    offers: Callable[[Any], Choices] | None = None
    # A whole number that may also be one digit of extended hex, as a tech level is.
    ehex: bool = False
    # Reads a line or a text into something better.
    parse: Callable[[str], object] | None = None
    # A list, which is `parted` by commas, or whose option is `repeated`. `each` labels a control for every item.
    many: Literal["", "parted", "repeated"] = ""
    each: tuple[str, ...] = ()
    # The form of a nested struct, or with `many` of each row. `core.drafts` fills and reads these.
    parts: Mapping[str, Any] | None = None
    rows: tuple[Mapping[str, Any], ...] = ()
    most_rows: int = 100
    new_row: Mapping[str, object] | None = None
    # The field applies `only` while the one that `switches` has one of these values, or `unless` it has.
    switches: bool = False
    only: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    # On a page: its text at first, a `hint` while it is empty, and whether it is folded away or left out.
    value: str = ""
    hint: str = ""
    wide: bool = False
    rare: bool = False
    hidden: bool = False
    # In a draft, a control holds any text, so that none is lost. `problem` says why that cannot be read.
    drafted: bool = False
    problem: str = ""

    # In a command: an argument's name in place of an option, with `...` if it is several words; and other names.
    positional: str = ""
    aliases: tuple[str, ...] = ()
    default: str = ""

    def applies(self, switch: str) -> bool:
        return switch not in self.unless and (switch in self.only or not self.only)


Form = dict[str, Field]


def choices_of(words: Iterable[str]) -> Choices:
    """Labels for fixed words. The shortest are points of the compass."""
    return tuple((word, word.upper() if len(word) < 3 else phrase(word)) for word in words)


def form_of(question: type, described: Mapping[str, Field] | None = None) -> Form:
    """The members that are annotated with a field, in the order that they are written, and those inherited last.

    A file's struct has its fields `described` instead, in their order, by paths such as `turrets.mount`.
    """
    hints = get_type_hints(question, include_extras=True)
    members = {one.name: one for one in cast(inspect.StructType, inspect.type_info(question)).fields}
    order = [key for ancestor in question.__mro__ for key in get_annotations(ancestor)]
    found = {key: note for key in order for note in get_args(hints[key]) if isinstance(note, Field)}
    found |= {path: field for path, field in (described or {}).items() if "." not in path}
    return {
        key: _completed(field, members[key], hints[key], _within(described or {}, key)) for key, field in found.items()
    }


def _within(described: Mapping[str, Field], key: str) -> Form:
    return {path.partition(".")[2]: field for path, field in described.items() if path.startswith(f"{key}.")}


def _completed(field: Field, member: inspect.Field, hint: object, described: Form) -> Field:
    field = field._replace(choices=field.choices or choices_of(_words(hint)))
    usual = "" if member.default is NODEFAULT or isinstance(member.default, Struct) else text_of(member.default)
    shown = field.value or ("" if field.hint else usual)
    return _typed(field, member.type, described)._replace(required=member.required, default=usual, value=shown)


def _words(hint: object) -> list[str]:
    """A type's fixed words in the order that they are written, which `inspect` loses."""
    parts = get_args(hint)
    return list(map(str, parts)) if get_origin(hint) is Literal else [word for part in parts for word in _words(part)]


def _typed(field: Field, kind: inspect.Type, described: Form) -> Field:
    """With the kind of its type, and any limits that the type has."""
    match kind:
        case inspect.UnionType():
            return _typed(field, next(one for one in kind.types if not isinstance(one, inspect.NoneType)), described)
        case inspect.CollectionType():
            listed = field._replace(many=field.many or "parted", most_rows=kind.max_length or field.most_rows)
            return _typed(listed, kind.item_type, described)
        case inspect.StructType():
            return field._replace(parts=form_of(kind.cls, described))
        case inspect.LiteralType():
            return field._replace(kind="choice")
        case inspect.IntType() | inspect.FloatType():
            least = next(limit for limit in (kind.ge, kind.gt, field.least) if limit is not None)
            most = field.most if kind.le is None else kind.le
            return field._replace(kind="whole" if type(kind) is inspect.IntType else "number", least=least, most=most)
        case inspect.BoolType():
            return field._replace(kind="flag")
        case inspect.StrType():
            return field._replace(longest=field.longest or kind.max_length)
        case _:
            return field


def field_for(label: str, value: bool | float, least: float = 0, most: float = 0, rare: bool = False) -> Field:
    """A tick or a number that is being edited. Its kind is that of its `value`."""
    kind = _KINDS[type(value)]
    return Field(label, "", least, most, kind, required=kind != "flag", value=text_of(value), rare=rare)


def with_offers(form: Form, rules: object) -> Form:
    return {key: field._replace(choices=field.offers(rules)) if field.offers else field for key, field in form.items()}


def text_of(value: object) -> str:
    """A value as it would be typed."""
    if value is None or isinstance(value, bool):
        return YES if value else ""
    if isinstance(value, tuple | list):
        return ", ".join(map(text_of, value))
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def read_question(question: type[Q], typed: Mapping[str, object], label: Callable[[str], str]) -> Q:
    """A field that is missing or blank takes its default. `label` turns a key into what a refusal calls it."""
    form, values = form_of(question), {}
    typed = {pick(key, form, "field"): value for key, value in typed.items()}
    for key, field in form.items():
        with naming(label(key)):
            if (value := read_field(field, typed.get(key))) not in (None, "", ()):
                values[key] = value
    return question(**values)


def read_field(field: Field, typed: object) -> Any:
    """What was typed, or sent as JSON. A blank number is None, and in a list it needs a `hint` that explains it."""
    value: Any
    if not field.many:
        value = _read(field, typed)
    elif isinstance(typed, list | tuple):
        value = tuple(_read(field, item) for item in typed)
    else:
        parting = r"[,;\s]" if field.kind == "whole" else "[,;\n]" if field.many == "parted" else "\n"
        value = tuple(_read(field, item) for item in re.split(parting, text_of(typed)) if item.strip())
    if field.required and value in (None, "", ()):
        raise MalformedError("this is needed.")
    if field.many and None in value and not field.hint:
        raise MalformedError("an item of this list is empty.")
    return value


def _read(field: Field, typed: object) -> object:
    if isinstance(typed, dict | list) or (isinstance(typed, bool) and field.kind != "flag"):
        raise MalformedError(f"{quote(typed)} is not one word or number.")
    text = text_of(typed).strip()
    match field.kind:
        case "line" | "text":
            if field.longest and len(text) > field.longest:
                raise MalformedError(f"give at most {field.longest:,} characters, not {len(text):,}.")
            return field.parse(text) if field.parse else text
        case "whole" | "number":
            if field.ehex and len(text) == 1 and (digit := from_ehex(text)):
                text = str(digit)
            return read_number(text, field.least, field.most, whole=field.kind == "whole") if text else None
        case "flag":
            return read_flag(text)
        case "choice":
            return text and pick(text, dict(field.choices), "value")
        case _:
            assert_never(field.kind)


def read_flag(text: str) -> bool:
    return pick(text or "no", _TICKED + _UNTICKED, "answer") in _TICKED


def read_number(text: str, least: float, most: float, *, whole: bool) -> Any:
    """People write `Cr1,500`, `−3`, `12,5` and `20%`."""
    digits = re.sub(r"^cr|\s|%$", "", text.lower()).replace("−", "-")
    digits = digits.replace(",", "" if _THOUSANDS.fullmatch(digits) else ".")
    number = (int if whole else float)(digits) if (_WHOLE if whole else _NUMBER).fullmatch(digits) else None
    if number is None or not least <= number <= most:
        wanted = "a whole number" if whole else "a number"
        # A limit in the millions is no help to someone who has not typed a number at all.
        wanted += "" if number is None and most >= 10**6 else f" from {least:,.16g} to {most:,.16g}"
        raise MalformedError(f"give {wanted}, not {quote(text)}.")
    return number
