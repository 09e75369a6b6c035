"""A card as a file that scenarios and the lobby load."""

import re
import tomllib

from msgspec import to_builtins

from driftline.core.documents import Document
from driftline.core.toml import toml_value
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
    weapons = document.pop("weapons")
    # A file marks origins value by value, and has no table of them.
    del document["origins"], document["crew"]["origins"]
    heading = _HEADING + _CONVERTED * card.design.converted
    lines = [heading, *_pairs(document), "weapons = [", *(f"  {toml_value(weapon)}," for weapon in weapons), "]"]
    for key, table in document.items():
        if isinstance(table, dict) and table:
            lines += ["", f"[{key}]", *_pairs(table)]
    return "\n".join(lines) + "\n"


def _pairs(table: Document) -> list[str]:
    plain = {key: value for key, value in table.items() if value is not None and not isinstance(value, dict)}
    return [f"{key} = {toml_value(value)}" for key, value in plain.items()]
