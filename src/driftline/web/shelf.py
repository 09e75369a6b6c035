"""The host's own scenario and card files, kept in the store beside the games."""

from collections.abc import Iterable
from copy import deepcopy
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from driftline.catalog.library import Library
from driftline.core.documents import convert, parse_json, parse_toml
from driftline.core.errors import DriftlineError, IllegalError, fold, quote
from driftline.core.jsonable import to_json
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.terms import Name
from driftline.store.errors import NotFoundError
from driftline.web.errors import ForbiddenError, TakenError, UnauthorizedError
from driftline.web.limits import MOST_FILES
from driftline.web.room import Access, admit
from driftline.web.site import Site
from driftline.web.visit import Visit

KIND = "file"


class OwnFile(Struct, frozen=True):
    """`name` is what its scenario or card is called. `problem` says why it no longer loads."""

    id: str
    file: str
    scenario: bool
    name: str = ""
    problem: str = ""


class ScenarioFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A scenario that need not be on the shelf: its file's name, and its TOML."""

    file: Name
    text: str


class Shelf(NamedTuple):
    library: Library
    files: list[OwnFile]


# A file's id in the store, its name and its text.
_Stored = tuple[str, str, str]


def open_shelf(site: Site) -> Shelf:
    """The built-in scenarios and cards, with the host's own."""
    return _load(site.library, _stored(site))


def library_for(visit: Visit) -> Library:
    """On a public route. The host's own cards and scenarios may be a game's secrets, so only the host gets them."""
    try:
        admit(visit, Access.HOST)
    except (UnauthorizedError, ForbiddenError):
        return Library(visit.site.overrides)
    return open_shelf(visit.site).library


@cache
def _built_in_ships() -> frozenset[str]:
    return frozenset(map(fold, Library().card_names()))


def is_built_in(ship: str) -> bool:
    return fold(ship) in _built_in_ships()


def ship_groups(library: Library) -> dict[str, dict[str, Card]]:
    """Every ship to choose from, by name, under headings. `ui.ship_options` draws them."""
    groups: dict[str, dict[str, Card]] = {"Your ships": {}, "Built in": {}}
    for name, card in library.cards().items():
        groups["Built in" if is_built_in(name) else "Your ships"][name] = card
    return {title: cards for title, cards in groups.items() if cards}


def shelved_text(site: Site, file_id: str) -> ScenarioFile:
    """Whether or not it still loads."""
    for stored_id, file, text in _stored(site):
        if stored_id == file_id:
            return ScenarioFile(file, text)
    raise NotFoundError("The lobby no longer has that file.")


def check_stored(body: bytes) -> Iterable[str]:
    parse_toml(_text(body), "The file")
    return ()


def _text(body: bytes) -> str:
    return convert(parse_json(body, "The file"), str, "The file")


def _stored(site: Site) -> tuple[_Stored, ...]:
    documents = site.store.documents
    headings = [heading for heading in reversed(documents.headings()) if heading.kind == KIND]
    return tuple((heading.id, heading.title, _text(documents.load(heading.id).body)) for heading in headings)


def _is_scenario(file: str, text: str) -> bool:
    return not {"sides", "bodies", "turns"}.isdisjoint(map(fold, parse_toml(text, file)))


@lru_cache(maxsize=2)
def _load(base: Library, stored: tuple[_Stored, ...]) -> Shelf:
    library, files = deepcopy(base), []
    # Cards come first, since scenarios name them.
    for file_id, file, text in sorted(stored, key=lambda each: _is_scenario(*each[1:])):
        scenario = _is_scenario(file, text)
        try:
            name = library.add_scenario(text, file) if scenario else library.add_card(text, file)
            files.append(OwnFile(file_id, file, scenario, name))
        except DriftlineError as error:
            files.append(OwnFile(file_id, file, scenario, problem=str(error)))
    return Shelf(library, files)


def _check_free(site: Site, added: OwnFile) -> None:
    what = "scenario" if added.scenario else "ship"
    if fold(added.name) in map(fold, Library().scenario_names()) if added.scenario else is_built_in(added.name):
        raise TakenError(f"{quote(added.name)} is a built-in {what}. Yours would take its place until you remove it.")
    for own in open_shelf(site).files:
        if own.file == added.file or (own.scenario, fold(own.name)) == (added.scenario, fold(added.name)):
            raise TakenError(f"The lobby has a {what} called {quote(added.name)} already. This one would replace it.")


def add_to_shelf(site: Site, file: str, text: str, *, replace: bool = False) -> OwnFile:
    """A name that is taken, even by a built-in ship or scenario, is refused without `replace`."""
    store, stored = site.store, _stored(site)
    others = tuple(each for each in stored if each[1] != file)
    if len(others) >= MOST_FILES:
        raise IllegalError(f"The lobby holds {MOST_FILES} files already. Remove one first.")
    added = next(each for each in _load(site.library, (*others, ("", file, text))).files if not each.id)
    if added.problem:
        raise IllegalError(added.problem)
    if not replace and (file, text) not in (each[1:] for each in stored):
        _check_free(site, added)
    with store.database.writing():
        for replaced, _, _ in set(stored) - set(others):
            store.delete(replaced)
        return OwnFile(store.documents.create(KIND, file, to_json(text)).id, file, added.scenario, added.name)
