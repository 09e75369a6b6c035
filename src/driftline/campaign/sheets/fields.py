"""A field of a sheet, and reading what was typed in it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from driftline.campaign.state.model import LONGEST_NOTE
from driftline.core.errors import MalformedError, naming, pick, quote
from driftline.core.text import printable
from driftline.personal.calendar import format_span, parse_span
from driftline.personal.limits import MOST_CREDITS, within

T = TypeVar("T")

YES = "yes"


class Field(NamedTuple):
    """`choices` are values with their labels. `several` of them are parted by commas, and a `flag` is `yes` or empty.

    A field that is `rare` can be folded away. Only the referee has those that are not for `players`.
    """

    key: str
    label: str
    value: str
    kind: Literal["line", "short", "text", "choice", "several", "flag"] = "line"
    choices: Sequence[tuple[str, str]] = ()
    hint: str = ""
    rare: bool = False
    players: bool = False


class Typed:
    """The fields of a sheet, with the `changes` that were typed over them."""

    def __init__(self, fields: Iterable[Field], changes: Mapping[str, str]) -> None:
        self._fields = {field.key: field for field in fields}
        self.changes = {key: value for key, value in changes.items() if value != self._fields[key].value}

    def read(self, key: str, parse: Callable[[str], T], unchanged: T) -> T:
        """A refusal names the field."""
        if key not in self.changes:
            return unchanged
        field, text = self._fields[key], self.changes[key]
        with naming(field.label):
            if field.kind in ("choice", "several"):
                allowed = [value for value, _ in field.choices]
                words = [text] if field.kind == "choice" else items(text)
                text = ",".join(dict.fromkeys(pick(word, allowed, "choice") for word in words))
            return parse(text)


def items(text: str) -> list[str]:
    return [item.strip() for item in re.split("[,;\n]", text) if item.strip()]


def whole(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        digits = re.sub(r"^cr|,(?=\d{3})|\s", "", text.strip().lower().replace("−", "-"))
        if not re.fullmatch(r"[+-]?[0-9]{1,18}", digits):
            raise MalformedError(f"{quote(text)} is not a whole number.")
        return within(int(digits), lowest, highest, "It")

    return parse


money = whole(-MOST_CREDITS, MOST_CREDITS)


def share(highest: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        digits = text.strip().removesuffix("%").strip().replace(",", ".")
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{0,9})?|\.[0-9]{1,9}", digits):
            raise MalformedError(f"{quote(text)} is not a number from 0 up.")
        return within(float(digits), 0, highest, "It")

    return parse


def flag(text: str) -> bool:
    return bool(text.strip()) and pick(text, (YES, "no"), "answer") == YES


def span(text: str) -> int:
    return 0 if text.strip() == "0" else parse_span(text)


def span_text(seconds: int) -> str:
    return format_span(seconds) if seconds else "0"


def note(text: str) -> str:
    kept = printable(text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    if len(kept) > LONGEST_NOTE:
        raise MalformedError(f"A note may be at most {LONGEST_NOTE:,} characters long, and this is {len(kept):,}.")
    return kept
