"""The referee's override form: every value that can be set, with what it is now."""

from collections.abc import Mapping
from typing import NamedTuple

from driftline.intercept.messages.view import View
from driftline.intercept.planning.overrides import Setting, settings


class Editor(NamedTuple):
    """`groups` holds the chosen target's settings under their headings."""

    targets: dict[str, str]
    target: str
    groups: dict[str, list[Setting]]
    chosen: Setting


def editor(view: View, options: Mapping[str, str]) -> Editor:
    targets = {key: f"{ship.name}, side {ship.side}" for key, ship in view.ships.items()}
    targets |= {"rules": "The rules' tables", "scenario": "The scenario"}
    target = options["target"] if options.get("target") in targets else next(iter(targets))
    offered = settings(view, target)
    groups: dict[str, list[Setting]] = {}
    for setting in offered.values():
        groups.setdefault(setting.heading, []).append(setting)
    return Editor(targets, target, groups, offered.get(options.get("key", "")) or next(iter(offered.values())))
