"""A `--rules` file: a user's values, laid over ours."""

from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from driftline.catalog.files import built_in, read_file
from driftline.core.documents import Document, parse_toml
from driftline.core.errors import MalformedError, fold, pick, quote
from driftline.core.tables import build, marked, overridden

T = TypeVar("T")

SECTIONS = (
    "intercept",
    "cards",
    "scenarios",
    "shipyard",
    "gurps",
    "micro",
    "classic",
    "strangers",
    "voyage",
    "campaign",
    "commerce",
    "career",
)
FILES = {
    "intercept": "intercept/data/rules.toml",
    "shipyard": "shipyard/data/rules.toml",
    "gurps": "formats/gurps/rules.toml",
    "micro": "personal/data/micro.toml",
    "classic": "personal/data/classic.toml",
    "strangers": "personal/data/strangers.toml",
    "voyage": "voyage/data/rules.toml",
    "campaign": "campaign/data/rules.toml",
    "commerce": "campaign/data/commerce.toml",
    "career": "campaign/data/career.toml",
}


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
                raise MalformedError(f"{source}: {_misplaced(key) or error}") from None
            if not isinstance(tree, dict):
                raise MalformedError(f"{source}: key {quote(key)} must be a table, such as [{section}].")
            sections[section] = tree
        return cls(source, sections)

    def tree(self, section: str) -> Document:
        """One of our data files, as a marked tree, with this section laid over it."""
        return overridden(built_in(FILES[section]), self.sections.get(section, {}))

    def load(self, section: str, into: type[T]) -> T:
        """The same as a struct, which must have an `origins` field."""
        source = self.source if section in self.sections else FILES[section]
        return build(self.tree(section), into, source, section)


def _misplaced(key: str) -> str | None:
    """The commonest slip is a table without its section's name."""
    homes = [
        f"'{section}.{name}'" for section, file in FILES.items() for name in built_in(file) if fold(name) == fold(key)
    ]
    return f"Unknown section {quote(key)}. Did you mean {' or '.join(homes)}?" if homes else None


NO_OVERRIDES = Overrides("", {})


def read_overrides(path: Path | None) -> Overrides:
    return NO_OVERRIDES if path is None else Overrides.parse(read_file(path), str(path))
