"""A set-up as a scenario file that a person might have written: nothing is said that goes without saying."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from driftline.core.documents import Document
from driftline.core.jsonable import int_if_whole, non_defaults
from driftline.core.toml_edits import rewritten
from driftline.formats.card_file import card_document, card_file_name
from driftline.intercept.rules.design import Card, Crew
from driftline.intercept.rules.scenario import Setup, ShipEntry

# A ship is easier to read with these first.
_FIRST = ("side", "card", "name")


def scenario_file(setup: Setup, known: Mapping[str, Card], comment: str = "") -> str:
    """A card that is among the `known` goes by its name there. Any other is written out in the file."""
    own: dict[str, Card] = {}

    def card_name(entry: ShipEntry) -> str:
        card = setup.cards[entry.card]
        for name, other in (*known.items(), *own.items()):
            if other.design == card.design and (entry.crew or other.crew == card.crew):
                return name
        name = card_file_name(card).removesuffix(".toml")[:60]
        while name in known or name in own:
            name = f"{name}-refit" if name in known else f"{name}-{len(own)}"
        own[name] = card
        return name

    def plain(value: Any) -> Any:
        if isinstance(value, ShipEntry):
            said = _said(value) | {"card": card_name(value)}
            return plain({key: said[key] for key in _FIRST if key in said} | said)
        if isinstance(value, Crew):
            return plain({"skill": value.skill} | _said(value))
        if isinstance(value, Struct):
            return plain(_said(value))
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return int_if_whole(value)

    document: Document = plain(setup.scenario)
    if own:
        document["cards"] = {name: card_document(card) for name, card in own.items()}
    return "".join(f"# {line}\n" for line in comment.splitlines()) + rewritten("", document)


def _said(struct: Struct) -> Document:
    return {key: value for key, value in non_defaults(struct).items() if key != "origins"}
