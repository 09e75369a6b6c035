"""The referee's override form: every value that can be set, with what it is now."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from driftline.core.jsonable import to_json, to_plain
from driftline.core.words import capitalised
from driftline.intercept.messages.view import View
from driftline.intercept.rules.damage import UNHARMED, parts_of

_OF_A_SHIP = ("course", "stance", "stores", "helm", "duty", "record", "crew", "design", "name")
# These follow from play, or are fixed when the game starts.
_FIXED = ("course.turn", "course.docked", "design.sections", "options")
# The keys that a referee most often wants, in a player's words.
_LABELS = {
    "course.at": "Square",
    "course.vector": "Last move",
    "stores.hydrogen": "Jump fuel, %",
    "turns": "Turn limit",
    "sun": "Sun factor",
}


class Editor(NamedTuple):
    """`values` holds each key of the chosen target with its value as JSON."""

    targets: dict[str, str]
    target: str
    values: dict[str, str]
    key: str

    def groups(self) -> dict[str, list[tuple[str, str]]]:
        """Each key with its label, under the heading of its first part."""
        groups: dict[str, list[tuple[str, str]]] = {}
        for key in self.values:
            head, _, rest = key.partition(".")
            heading = _spoken(head) if rest else "General"
            groups.setdefault(heading, []).append((key, _LABELS.get(key) or _spoken(rest or head)))
        return groups


def _spoken(key: str) -> str:
    return capitalised(key.replace("_", " ").replace(".", ", "))


def editor(view: View, options: Mapping[str, str]) -> Editor:
    targets = {key: f"{ship.name}, side {ship.side}" for key, ship in view.ships.items()}
    targets |= {"rules": "The rules' tables", "scenario": "The scenario"}
    target = options["target"] if options.get("target") in targets else next(iter(targets))
    document: dict[str, object]
    if target == "scenario":
        document = {"turns": view.briefing.turns, "sun": view.space.sun}
    elif target == "rules":
        document = to_plain(view.rules)
    else:
        ship = view.ships[target]
        plain = to_plain(ship)
        document = {part: plain[part] for part in _OF_A_SHIP}
        damage = {part: ship.damage.parts.get(part, UNHARMED).level for part in parts_of(ship.design)}
        document = {"course": plain["course"], "damage": damage, **document}
    values = dict(_leaves(document, ""))
    return Editor(targets, target, values, options["key"] if options.get("key") in values else next(iter(values)))


def _leaves(value: object, path: str) -> Iterator[tuple[str, str]]:
    if path in _FIXED or path.endswith("origins"):
        return
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        value = dict(enumerate(value))
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}" if path else key)
    else:
        yield path, value if isinstance(value, str) else to_json(value).decode()
