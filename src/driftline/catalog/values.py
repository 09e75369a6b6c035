"""Every value of every table, with its origin and the key that overrides it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from driftline.catalog.campaigns import commerce_rules, house_rules
from driftline.catalog.careers import career_rules
from driftline.catalog.library import Library
from driftline.catalog.overrides import FILES, NO_OVERRIDES, SECTIONS, Overrides
from driftline.catalog.people import people_rules
from driftline.catalog.voyages import rulebook
from driftline.core.documents import Document
from driftline.core.tables import Marked
from driftline.core.toml import toml_key, toml_value
from driftline.core.working import Origin

RULE_SETS = SECTIONS
_PROSE = ("name", "title", "summary", "brief", "lessons")


class Value(NamedTuple):
    path: tuple[str, ...]
    value: Any
    origin: Origin

    @property
    def key(self) -> str:
        return toml_key(self.path)


def table_values(overrides: Overrides = NO_OVERRIDES) -> list[Value]:
    """A slip in any section of the overrides is refused."""
    library = Library(overrides)
    people_rules(overrides)
    rulebook(overrides)
    house_rules(overrides)
    commerce_rules(overrides)
    career_rules(overrides)
    trees = {section: overrides.tree(section) for section in FILES}
    for section, names in (("cards", library.card_names()), ("scenarios", library.scenario_names())):
        trees[section] = {name: library.tree(section, name) for name in names}
    found = (value for section in RULE_SETS for value in _walk(trees[section], (section,)))
    return [value for value in found if value.path[0] in FILES or value.path[-1] not in _PROSE]


def _walk(tree: Document, path: tuple[str, ...]) -> Iterator[Value]:
    for key, item in tree.items():
        yield from [Value((*path, key), *item)] if isinstance(item, Marked) else _walk(item, (*path, key))


def rules_file(values: Iterable[Value]) -> Iterator[str]:
    """The lines of a `--rules` file that changes nothing until it is edited."""
    yield "# Change what you like, delete the rest, and give this file to --rules."
    yield "# Where you type in a value from the rulebook, change its mark to `published`."
    table = None
    for value in values:
        if table != (table := value.path[: 1 if value.path[0] in FILES else 2]):
            yield from ("", f"[{toml_key(table)}]")
        yield f"{toml_key(value.path[len(table) :])} = {toml_value({value.origin: value.value})}"
