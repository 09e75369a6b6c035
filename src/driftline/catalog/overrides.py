"""A `--rules` file: a user's values, laid over ours."""

from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from driftline.catalog.files import built_in, read_file
from driftline.core.documents import Document, parse_toml
from driftline.core.errors import MalformedError, pick, quote
from driftline.core.tables import build, marked, overridden

T = TypeVar("T")

SECTIONS = ("intercept", "cards", "scenarios", "gurps", "micro", "classic", "voyage")


class Overrides(NamedTuple):
    """`sections` holds a marked tree for each of the `SECTIONS` that the file has."""

    source: str
    sections: dict[str, Document]

    @classmethod
    def parse(cls, data: bytes | str, source: str) -> Self:
        sections = {}
        for key, tree in marked(parse_toml(data, source), source).items():
            try:
                section = pick(key, SECTIONS, "section")
            except MalformedError as error:
                raise MalformedError(f"{source}: {error}") from None
            if not isinstance(tree, dict):
                raise MalformedError(f"{source}: key {quote(key)} must be a table, such as [{section}].")
            sections[section] = tree
        return cls(source, sections)

    def tree(self, section: str, data_file: str) -> Document:
        """One of our data files, as a marked tree, with this section laid over it."""
        return overridden(built_in(data_file), self.sections.get(section, {}))

    def load(self, section: str, data_file: str, into: type[T]) -> T:
        """The same as a struct, which must have an `origins` field."""
        source = self.source if section in self.sections else data_file
        return build(self.tree(section, data_file), into, source, section)


NO_OVERRIDES = Overrides("", {})


def read_overrides(path: Path | None) -> Overrides:
    return NO_OVERRIDES if path is None else Overrides.parse(read_file(path), str(path))
