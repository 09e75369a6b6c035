"""A card as a file that scenarios and the lobby load."""

import re
import tomllib

from msgspec import to_builtins

from driftline.core.documents import Document
from driftline.core.toml import toml_lines
from driftline.intercept.rules.design import Card

_HEADING = "# An Intercept ship card."
_CONVERTED = " It is converted from GURPS Spaceships: add a jump drive, missiles or sand as you please."


def card_file_name(card: Card) -> str:
    return (re.sub(r"\W+", "-", card.design.name.lower()).strip("-") or "card") + ".toml"


def card_document(card: Card) -> Document:
    """As its file reads."""
    return tomllib.loads(card_file(card))


def card_file(card: Card) -> str:
    document: Document = {**to_builtins(card.design), "crew": to_builtins(card.crew)}
    # A file marks origins value by value, and has no table of them.
    del document["origins"], document["crew"]["origins"]
    heading = _HEADING + _CONVERTED * card.design.converted
    tables = {key: document.pop(key) for key in list(document) if isinstance(document[key], dict)}
    lines = [heading, *toml_lines(document, rows="weapons")]
    for key, table in tables.items():
        lines += ["", f"[{key}]", *toml_lines(table)] if table else []
    return "\n".join(lines) + "\n"
