"""What was typed over a sheet, and the kinds of field that several sheets have."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from driftline.campaign.state.model import LONGEST_NOTE
from driftline.core.errors import MalformedError, naming
from driftline.core.forms import Field, Form, read_field, read_number
from driftline.core.text import printable
from driftline.personal.calendar import format_span, parse_span
from driftline.personal.limits import MOST_CREDITS, name_of

Changes = dict[str, Any]

money = partial(read_number, least=-MOST_CREDITS, most=MOST_CREDITS, whole=True)


def changes_to(form: Form, typed: Mapping[str, str]) -> Changes:
    """The new value of each field that is not as it was."""
    changes = {}
    for key, text in typed.items():
        if text != form[key].value:
            with naming(form[key].label):
                changes[key] = read_field(form[key], text)
    return changes


def among(changes: Changes, *keys: str) -> Changes:
    return {key: changes[key] for key in keys if key in changes}


def note(text: str) -> str:
    kept = printable(text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    if len(kept) > LONGEST_NOTE:
        raise MalformedError(f"A note may be at most {LONGEST_NOTE:,} characters long, and this is {len(kept):,}.")
    return kept


def name_field(name: str, label: str = "Name") -> Field:
    return Field(label, value=name, parse=name_of, required=True, wide=True)


def note_field(label: str, text: str, rare: bool = False) -> Field:
    return Field(label, kind="text", value=text, parse=note, rare=rare)


def span_field(label: str, seconds: int) -> Field:
    shown = format_span(seconds) if seconds else "0"
    return Field(label, value=shown, parse=lambda text: 0 if text == "0" else parse_span(text), wide=True, rare=True)
