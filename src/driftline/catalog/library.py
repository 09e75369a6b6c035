"""Intercept's rules, ship cards and scenarios: ours by name, and users' from their files."""

import os
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from driftline.catalog.files import built_in, built_in_names, read_file
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.core.documents import Document, parse_toml
from driftline.core.errors import MalformedError, fold, naming, pick, quote
from driftline.core.tables import Marked, build, marked, overridden
from driftline.formats.gurps.conversion import Conversion, convert_ship
from driftline.formats.gurps.ship import is_gurps, read_ship
from driftline.formats.gurps.tables import Tables
from driftline.intercept.rules.consistency import check_rules
from driftline.intercept.rules.deployment import check_setup
from driftline.intercept.rules.design import Card, Crew, Design, check_design
from driftline.intercept.rules.scenario import Scenario, Setup
from driftline.intercept.rules.tables import Options, Rules

_FOLDERS = {"cards": "intercept/data/cards", "scenarios": "intercept/data/scenarios"}
_LONGEST_NAME = 80
# Our scenarios in the order that a newcomer should meet them.
_FIRST = ("flight-school", "duel", "traders-quarrel", "blockade", "skim-and-run", "jump-point", "convoy")


def intercept_rules(overrides: Overrides) -> Rules:
    rules = overrides.load("intercept", Rules)
    with naming(overrides.source):
        check_rules(rules)
    return rules


class Library:
    """The built-in data with a user's overrides laid over it, and any cards and scenarios added since."""

    def __init__(self, overrides: Overrides = NO_OVERRIDES) -> None:
        self._overrides = overrides
        self.rules = intercept_rules(overrides)
        self._gurps = overrides.load("gurps", Tables)
        self._cards: dict[str, Card] = {}
        self._setups: dict[str, Setup] = {}
        # Load what the user changed now, so that a slip in it is refused before play.
        for section, load in (("cards", self.card), ("scenarios", self.scenario)):
            for name in overrides.sections.get(section, {}):
                with naming(overrides.source, f"key '{section}'"):
                    pick(name, built_in_names(_FOLDERS[section]), section.removesuffix("s"))
                load(name)

    def card_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*built_in_names(_FOLDERS["cards"]), *self._cards]))

    def cards(self) -> dict[str, Card]:
        """Each card once, although a user's is known by two names."""
        found: dict[int, tuple[str, Card]] = {}
        for name in self.card_names():
            found.setdefault(id(self.card(name)), (name, self.card(name)))
        return dict(found.values())

    def scenario_names(self) -> tuple[str, ...]:
        ours = built_in_names(_FOLDERS["scenarios"])
        return tuple(dict.fromkeys([*(name for name in _FIRST if name in ours), *ours, *self._setups]))

    def tree(self, section: str, name: str) -> Document:
        """A built-in card or scenario as a marked tree, with its overrides."""
        changes = overridden({name: built_in(f"{_FOLDERS[section]}/{name}.toml")}, self._changes(section))[name]
        if not isinstance(changes, dict):
            raise MalformedError(f"{self._overrides.source}: key '{section}.{name}' must be a table.")
        return changes

    def _changes(self, section: str) -> Document:
        return self._overrides.sections.get(section, {})

    def _source(self, section: str, name: str) -> str:
        changed = fold(name) in map(fold, self._changes(section))
        return f"{self._overrides.source}, [{section}.{name}]" if changed else f"{name}.toml"

    def card(self, name: str) -> Card:
        name = pick(name, self.card_names(), "ship card")
        if name not in self._cards:
            self._cards[name] = self._card(self.tree("cards", name), name, self._source("cards", name))
        return self._cards[name]

    def scenario(self, name: str) -> Scenario:
        return self.setup(name).scenario

    def setup(self, name: str, *, referee: bool = False, diceless: bool = False, stop_at_hit: bool = False) -> Setup:
        """What `start` needs to begin a game of a scenario."""
        name = pick(name, self.scenario_names(), "scenario")
        if name not in self._setups:
            self._setups[name] = self._setup(self.tree("scenarios", name), name, self._source("scenarios", name), None)
        options = self.rules.options
        rules = replace(self.rules, options=Options(diceless or options.diceless, stop_at_hit or options.stop_at_hit))
        return replace(self._setups[name], rules=rules, referee=referee or rules.options.stop_at_hit)

    def add_card(self, data: bytes | str, source: str) -> str:
        """Read a user's card or GURPS design, and return the name that it is known by: its file's, less the ending."""
        name, document = _named_for(source), parse_toml(data, source)
        if is_gurps(document):
            card = self.convert_gurps(document, source).card
        else:
            card = self._card(marked(document, source), name, source)
        self._cards[name] = card
        self._cards.setdefault(card.design.name, card)
        return name

    def convert_gurps(self, document: Document, source: str, sun: int | None = None) -> Conversion:
        return convert_ship(self.rules, self._gurps, read_ship(document, source), _named_for(source), sun)

    def add_scenario(self, data: bytes | str, source: str, folder: Path | None = None) -> str:
        """Read a user's scenario, and return its name. Only with a `folder` may it name card files."""
        tree = marked(parse_toml(data, source), source)
        setup = self._setup(tree, _named_for(source), source, folder)
        self._setups[setup.scenario.name] = setup
        return setup.scenario.name

    def card_or_file(self, name: str) -> Card:
        """For the command line, where a card is a name or a path."""
        return self.card(self.add_card(read_file(Path(name)), name) if _is_file(name, self.card_names()) else name)

    def scenario_or_file(self, name: str) -> str:
        """For the command line, where a scenario is a name or a path. Returns its name."""
        if _is_file(name, self.scenario_names()):
            return self.add_scenario(read_file(Path(name)), name, Path(name).parent)
        return pick(name, self.scenario_names(), "scenario")

    def _card(self, tree: Document, name: str, source: str, path: str = "") -> Card:
        tree = dict(tree)
        if (base := _take(tree, "base")) is not None:
            with naming(source, "key 'base'"):
                word = str(base.value) if isinstance(base, Marked) else ""
                ours = self.tree("cards", pick(word, built_in_names(_FOLDERS["cards"]), "ship card"))
            tree = overridden({**ours, "name": Marked(name, "house")}, tree)
        crew = _table(tree, "crew", source)
        tree = overridden({"name": Marked(name, "house")}, tree)
        design = build(tree, Design, source, path)
        with naming(source):
            check_design(self.rules, design)
        return Card(design, build(crew, Crew, source, f"{path}.crew".lstrip(".")))

    def _setup(self, tree: Document, name: str, source: str, folder: Path | None) -> Setup:
        tree = overridden({"name": Marked(name, "house")}, tree)
        own = dict(_table(tree, "cards", source))
        scenario = build(tree, Scenario, source)
        cards = {key: self._card(_table(own, key, source, "cards."), key, source, f"cards.{key}") for key in list(own)}
        for side, listed in scenario.sides.items():
            for index, entry in enumerate(listed.ships):
                with naming(source, f"key 'sides.{side}.ships[{index}].card'"):
                    cards[entry.card] = self._card_for(entry.card, cards, folder)
        setup = Setup(rules=self.rules, scenario=scenario, cards=cards, referee=self.rules.options.stop_at_hit)
        with naming(source):
            check_setup(setup)
        return setup

    def _card_for(self, name: str, own: Mapping[str, Card], folder: Path | None) -> Card:
        if name.lower().endswith(".toml"):
            if folder is not None:
                return self.card(self.add_card(read_file(folder / name), str(folder / name)))
            # Uploaded beside the scenario, it is known by its file's name.
            name = Path(name).stem
        name = pick(name, [*own, *self.card_names()], "ship card")
        return own.get(name) or self.card(name)


def _named_for(source: str) -> str:
    return Path(source).stem[:_LONGEST_NAME] or "untitled"


def _is_file(name: str, known: tuple[str, ...]) -> bool:
    return fold(name) not in map(fold, known) and (any(mark in name for mark in "./\\") or os.path.isfile(name))  # noqa: PTH113 - never raises


def _take(tree: Document, key: str) -> object:
    return next((tree.pop(typed) for typed in list(tree) if fold(typed) == fold(key)), None)


def _table(tree: Document, key: str, source: str, path: str = "") -> Document:
    """Remove a table from the tree, and return it."""
    table = _take(tree, key) or {}
    if not isinstance(table, dict):
        raise MalformedError(f"{source}: key {quote(path + key)} must be a table.")
    return table
