"""Intercept's rules, ship cards and scenarios: ours by name, and users' from their files."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from driftline.catalog.files import built_in, built_in_names, read_file
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.core.documents import Document, parse_toml
from driftline.core.errors import DriftlineError, MalformedError, fold, naming, pick, quote
from driftline.core.tables import Marked, build, marked, overridden, values
from driftline.core.text import built_in_text, decode_text
from driftline.formats.card_file import card_document
from driftline.formats.gurps.conversion import Conversion, convert_ship
from driftline.formats.gurps.ship import is_gurps, read_ship
from driftline.formats.gurps.tables import Tables
from driftline.intercept.rules.checking import check_setup, problems_of
from driftline.intercept.rules.consistency import check_rules
from driftline.intercept.rules.design import Card, Crew, Design, check_design
from driftline.intercept.rules.problems import Problem, Problems, problem_in
from driftline.intercept.rules.scenario import Scenario, Setup, ShipEntry
from driftline.intercept.rules.tables import Options, Rules
from driftline.puzzles.book import book
from driftline.puzzles.puzzle import setup_of
from driftline.shipyard.assessment import assess, built
from driftline.shipyard.guess import specification_from
from driftline.shipyard.specification import (
    Specification,
    changes_a_specification,
    is_card,
    is_specification,
    read_specification,
    shipyard_keys,
)
from driftline.shipyard.tables import Yard, YardTables
from driftline.voyage.tables import Tables as VoyageTables
from driftline.voyage.tables import with_fuel

_FOLDERS = {"cards": ("intercept/data/cards", "shipyard/data/designs"), "scenarios": ("intercept/data/scenarios",)}
_LONGEST_NAME = 80
# Our scenarios in the order that a newcomer should meet them.
_FIRST = (
    "flight-school",
    "advanced-school",
    "duel",
    "traders-quarrel",
    "blockade",
    "skim-and-run",
    "jump-point",
    "convoy",
    "long-shadow",
    "two-moons",
    "anacron",
    "station-raid",
    "dry-tanks",
)


def intercept_rules(overrides: Overrides) -> Rules:
    rules = overrides.load("intercept", Rules)
    with naming(overrides.source):
        check_rules(rules)
        if any(key.startswith("fuel.") for key in rules.origins):
            raise MalformedError("key 'intercept.fuel': battles use 'voyage.stores' and 'voyage.refuelling'.")
    return with_fuel(rules, overrides.load("voyage", VoyageTables))


class Library:
    """The built-in data with a user's overrides laid over it, and any cards and scenarios added since."""

    def __init__(self, overrides: Overrides = NO_OVERRIDES) -> None:
        self._overrides = overrides
        self.rules = intercept_rules(overrides)
        self._gurps = overrides.load("gurps", Tables)
        self.yard = Yard(self.rules, overrides.load("shipyard", YardTables))
        self._cards: dict[str, Card] = {}
        # What each designed card was built from.
        self._specifications: list[tuple[Card, Specification]] = []
        self._setups: dict[str, Setup] = {}
        # Each added scenario's file name and text.
        self._files: dict[str, tuple[str, str]] = {}
        # Load what the user changed now, so that a slip in it is refused before play.
        for section, load in (("cards", self.card), ("scenarios", self.scenario)):
            for name in overrides.sections.get(section, {}):
                with naming(overrides.source, f"key '{section}'"):
                    pick(name, _ours(section), section.removesuffix("s"))
                load(name)

    def card_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*_ours("cards"), *self._cards]))

    def cards(self) -> dict[str, Card]:
        """Each card once, although a user's is known by two names."""
        found: dict[int, tuple[str, Card]] = {}
        for name in self.card_names():
            found.setdefault(id(self.card(name)), (name, self.card(name)))
        return dict(found.values())

    def scenario_names(self) -> tuple[str, ...]:
        ours = _ours("scenarios")
        return tuple(dict.fromkeys([*(name for name in _FIRST if name in ours), *ours, *self._setups]))

    def tree(self, section: str, name: str) -> Document:
        """A built-in card or scenario as a marked tree, with its overrides."""
        changes = overridden({name: built_in(_ours(section)[name])}, self._changes(section))[name]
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
            self._cards[name] = self._our_card(name)
        return self._cards[name]

    def _our_card(self, name: str) -> Card:
        """A design of ours stays on offer where other tables would leave it over a budget."""
        tree, changed = self.tree("cards", name), fold(name) in map(fold, self._changes("cards"))
        return self._card(tree, name, self._source("cards", name), must_fit=changed)

    def specification(self, name: str) -> tuple[Specification, bool]:
        """What a ship was built from, or the nearest to its card; and whether it is such a guess."""
        card = self.card(name)
        own = next((spec for made, spec in self._specifications if made is card), None)
        return own or specification_from(self.yard, card), own is None

    def specification_or_file(self, name: str) -> tuple[Specification, bool]:
        """For the command line. A file's design need not fit."""
        if not _is_file(name, self.card_names()):
            return self.specification(name)
        data = read_file(Path(name))
        document = parse_toml(data, name)
        if is_gurps(document) or is_card(tree := self._based(marked(document, name), _named_for(name), name)):
            return self.specification(self.add_card(data, name))
        return read_specification(values(tree), name), False

    def scenario(self, name: str) -> Scenario:
        return self.setup(name).scenario

    def setup(self, name: str, *, referee: bool = False, diceless: bool = False, stop_at_hit: bool = False) -> Setup:
        """What `start` needs to begin a game of a scenario."""
        if puzzle := self._puzzle_called(name):
            return self.with_options(puzzle_setup(puzzle), referee=referee, diceless=True, stop_at_hit=False)
        name = pick(name, self.scenario_names(), "scenario")
        if name not in self._setups:
            self._setups[name] = self._setup(self.tree("scenarios", name), name, self._source("scenarios", name), None)
        return self.with_options(self._setups[name], referee=referee, diceless=diceless, stop_at_hit=stop_at_hit)

    def _puzzle_called(self, name: str) -> str | None:
        """A puzzle's name will do for a scenario's, unless a scenario has it."""
        if fold(name) in map(fold, self.scenario_names()):
            return None
        return next((puzzle for puzzle in book() if fold(puzzle) == fold(name)), None)

    def with_options(self, setup: Setup, *, referee: bool, diceless: bool, stop_at_hit: bool) -> Setup:
        if setup.puzzle:
            return replace(setup, referee=True) if referee else setup
        options = self.rules.options
        rules = replace(self.rules, options=Options(diceless or options.diceless, stop_at_hit or options.stop_at_hit))
        return replace(setup, rules=rules, referee=referee or rules.options.stop_at_hit)

    def add_card(self, data: bytes | str, source: str) -> str:
        """Read a user's card, specification or GURPS design, and return its name here: its file's, less the ending."""
        name = _named_for(source)
        self._cards[name] = self._read_card(data, source)
        return name

    def _read_card(self, data: bytes | str, source: str) -> Card:
        """It is known from now on by its file's name and its own, except where that is a built-in ship's."""
        name, document = _named_for(source), parse_toml(data, source)
        if is_gurps(document):
            card = self.convert_gurps(document, source).card
        else:
            card = self._card(marked(document, source), name, source)
        if name not in _ours("cards"):
            self._cards[name] = card
        if card.design.name not in _ours("cards"):
            self._cards.setdefault(card.design.name, card)
        return card

    def convert_gurps(self, document: Document, source: str, sun: int | None = None) -> Conversion:
        return convert_ship(self.rules, self._gurps, read_ship(document, source), _named_for(source), sun)

    def add_scenario(self, data: bytes | str, source: str, folder: Path | None = None) -> str:
        """Read a user's scenario, and return its name. Only with a `folder` may it name card files."""
        setup = self.read_scenario(data, source, folder)
        self._setups[setup.scenario.name] = setup
        self._files[setup.scenario.name] = Path(source).name, decode_text(data, source)
        return setup.scenario.name

    def read_scenario(self, data: bytes | str, source: str, folder: Path | None = None) -> Setup:
        """A user's scenario, without adding it."""
        return self._setup(marked(parse_toml(data, source), source), _named_for(source), source, folder)

    def scenario_file(self, name: str) -> tuple[str, str]:
        """A scenario's file name and text. One of ours has any overrides written into it."""
        name = pick(name, self.scenario_names(), "scenario")
        if name in self._files:
            return self._files[name]
        text = built_in_text(_ours("scenarios")[name])
        if fold(name) in map(fold, self._changes("scenarios")):
            # Imported late, since most commands never need it.
            from driftline.core.toml_edits import rewritten

            text = rewritten(text, values(self.tree("scenarios", name)))
        return f"{name}.toml", text

    def scenario_problems(self, data: bytes | str, source: str, folder: Path | None = None) -> list[Problem]:
        """All that is wrong with a user's scenario, or doubtful. A fault in its TOML or its shape hides the rest."""
        try:
            setup, unknown = self._unchecked(
                marked(parse_toml(data, source), source), _named_for(source), source, folder
            )
        except DriftlineError as error:
            return [problem_in(str(error).removeprefix(f"{source}: "))]
        return [*unknown, *(it for it in problems_of(setup) if it.key not in {known.key for known in unknown})]

    def card_or_file(self, name: str) -> Card:
        """For the command line, where a card is a name or a path."""
        return self._read_card(read_file(Path(name)), name) if _is_file(name, self.card_names()) else self.card(name)

    def scenario_or_file(self, name: str) -> str:
        """For the command line, where a scenario is a name or a path. Returns its name."""
        if _is_file(name, self.scenario_names()):
            return self.add_scenario(read_file(Path(name)), name, Path(name).parent)
        return self._puzzle_called(name) or pick(name, self.scenario_names(), "scenario")

    def _based(self, tree: Document, name: str, source: str) -> Document:
        """With a name, and laid over the built-in ship that is its `base`."""
        tree = dict(tree)
        if (base := _take(tree, "base")) is not None:
            with naming(source, "key 'base'"):
                word = str(base.value) if isinstance(base, Marked) else ""
                word = pick(word, _ours("cards"), "ship card")
            ours = self.tree("cards", word)
            if is_card(ours) and (keys := shipyard_keys(tree)):
                raise MalformedError(
                    f"{source}: Unknown key {quote(keys[0])}. It is a specification's, and the base {quote(word)} is a "
                    f"card. Start from `driftline design {word} --toml`, or from that ship in the shipyard."
                )
            if is_specification(ours) and not changes_a_specification(tree):
                ours = marked(card_document(self._our_card(word)), source)
            tree = overridden({**ours, "name": Marked(name, "house")}, tree)
        return overridden({"name": Marked(name, "house")}, tree)

    def _card(self, tree: Document, name: str, source: str, path: str = "", *, must_fit: bool = True) -> Card:
        tree = self._based(tree, name, source)
        if is_specification(tree):
            spec = read_specification(values(tree), source, path)
            with naming(source, *filter(None, [path])):
                card = (built if must_fit else assess)(self.yard, spec).card
            self._specifications.append((card, spec))
            return card
        crew = _table(tree, "crew", source)
        design = build(tree, Design, source, path)
        with naming(source):
            check_design(self.rules, design)
        return Card(design, build(crew, Crew, source, f"{path}.crew".lstrip(".")))

    def _setup(self, tree: Document, name: str, source: str, folder: Path | None) -> Setup:
        setup, unknown = self._unchecked(tree, name, source, folder)
        with naming(source):
            if unknown:
                raise MalformedError(str(unknown[0]))
            check_setup(setup)
        return setup

    def _unchecked(self, tree: Document, name: str, source: str, folder: Path | None) -> tuple[Setup, Problems]:
        """With the cards that could not be found."""
        tree = overridden({"name": Marked(name, "house")}, tree)
        own = dict(_table(tree, "cards", source))
        scenario = build(tree, Scenario, source)
        cards = {key: self._card(_table(own, key, source, "cards."), key, source, f"cards.{key}") for key in list(own)}
        lists: dict[str, Sequence[ShipEntry]] = {f"sides.{side}": it.ships for side, it in scenario.sides.items()}
        lists |= {f"triggers[{index}]": trigger.ships for index, trigger in enumerate(scenario.triggers)}
        unknown = Problems()
        for key, entries in lists.items():
            for index, entry in enumerate(entries):
                with unknown.at(f"{key}.ships[{index}].card"):
                    cards[entry.card] = self._card_for(entry.card, cards, folder)
        for index, lesson in enumerate(scenario.lessons):
            for card in filter(None, (start.card for start in (*lesson.starts.values(), *lesson.restarts.values()))):
                with unknown.at(f"lessons[{index}]"):
                    cards[card] = self._card_for(card, cards, folder)
        return Setup(rules=self.rules, scenario=scenario, cards=cards, referee=self.rules.options.stop_at_hit), unknown

    def _card_for(self, name: str, own: Mapping[str, Card], folder: Path | None) -> Card:
        if name.lower().endswith(".toml"):
            if folder is not None:
                return self._read_card(read_file(folder / name), str(folder / name))
            # Uploaded beside the scenario, it is known by its file's name.
            name = Path(name).stem
        name = pick(name, [*own, *self.card_names()], "ship card")
        return own.get(name) or self.card(name)


@cache
def puzzle_setup(name: str) -> Setup:
    """With our own rules and ships, whatever a user has overridden, since its answer was proved with those."""
    return setup_of(book()[name], _unchanged().rules, _unchanged().card)


@cache
def _unchanged() -> Library:
    return Library()


@cache
def _ours(section: str) -> dict[str, str]:
    """Our data files, by name."""
    return {name: f"{folder}/{name}.toml" for folder in _FOLDERS[section] for name in built_in_names(folder)}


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
