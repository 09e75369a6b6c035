"""The voyage's tables, and star systems: ours by name, and users' from their files."""

from pathlib import Path

from driftline.catalog.files import built_in, built_in_names, read_file
from driftline.catalog.library import intercept_rules
from driftline.catalog.overrides import NO_OVERRIDES, Overrides
from driftline.core.documents import Document, parse_toml
from driftline.core.errors import naming, pick
from driftline.core.tables import build, marked
from driftline.voyage.system import System
from driftline.voyage.tables import Rulebook, Tables

_SYSTEMS = "voyage/data/systems"


def rulebook(overrides: Overrides = NO_OVERRIDES) -> Rulebook:
    return Rulebook(intercept_rules(overrides), overrides.load("voyage", Tables))


def system_names() -> tuple[str, ...]:
    return built_in_names(_SYSTEMS)


def system_named(name: str) -> System:
    name = pick(name, system_names(), "system")
    return _system(built_in(f"{_SYSTEMS}/{name}.toml"), f"{name}.toml")


def systems() -> dict[str, System]:
    return {name: system_named(name) for name in system_names()}


def read_system(data: bytes | str, source: str) -> System:
    return _system(marked(parse_toml(data, source), source), source)


def system_or_file(name: str) -> System:
    """For the command line, where a system is a name or a path."""
    return read_system(read_file(Path(name)), name) if any(mark in name for mark in "./\\") else system_named(name)


def _system(tree: Document, source: str) -> System:
    system = build(tree, System, source)
    for key, planet in (("start", system.start), ("destination", system.destination)):
        if planet is not None:
            with naming(source, f"key '{key}'"):
                pick(planet, system.planets, "planet")
    return system
