"""The referee's forms: every value that can be set, with what it is now, and the ships that can be added."""

from collections.abc import Mapping
from typing import NamedTuple

from driftline.catalog.library import Library
from driftline.intercept.calculators.card import title_of
from driftline.intercept.messages.view import View
from driftline.intercept.planning.overrides import Setting, settings
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import FACINGS, Facing
from driftline.web.battle.words import COMPASS

_HEADINGS = {facing: COMPASS[facing].capitalize() for facing in FACINGS}


class Newcomer(NamedTuple):
    designs: dict[str, str]
    chosen: str
    card: Card
    headings: dict[Facing, str]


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


def newcomer(view: View, options: Mapping[str, str], library: Library) -> Newcomer:
    """Any of the library's designs, or another like a ship that is in the battle."""
    here = {ship.design.name: Card(ship.design, ship.crew) for ship in view.ships.values()}
    designs = {name: title_of(name) for name in dict.fromkeys([*here, *library.card_names()])}
    chosen = options["adding"] if options.get("adding") in designs else next(iter(designs))
    return Newcomer(designs, chosen, here.get(chosen) or library.card(chosen), _HEADINGS)
