"""What may be printed, as the command line and the table both ask for it."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import Annotated, Literal

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.catalog.library import Library
from driftline.catalog.overrides import Overrides
from driftline.catalog.people import people_rules
from driftline.catalog.voyages import rulebook
from driftline.core.errors import MalformedError, naming
from driftline.draw.paper import maps
from driftline.draw.paper.card import card_pages
from driftline.draw.paper.counters import Piece, counter_pages
from driftline.draw.paper.page import InkName, PaperSize, Press, Printout
from driftline.draw.paper.people import Classic, classic_sheet, micro_sheet
from driftline.formats.characters import read_characters
from driftline.formats.characters.character import Character
from driftline.intercept.calculators.card import title_of
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.layout import lay_out
from driftline.intercept.rules.space import Space, make_body
from driftline.intercept.rules.terms import PlanetKind, Scale
from driftline.personal.classic.stats import parse_stats
from driftline.personal.micro import characters as micro
from driftline.voyage.system import Chart, System
from driftline.voyage.tables import Map

MOST_CHARACTERS = 200


class Order(Struct, frozen=True, kw_only=True):
    paper: PaperSize = "a4"
    ink: InkName = "black-on-white"

    @property
    def press(self) -> Press:
        return Press(self.paper, self.ink)

    def printout(self, title: str, pages: Iterable[Markup]) -> Printout:
        return Printout(title, self.paper, list(pages))


class MapOrder(Order, frozen=True, kw_only=True):
    """A `scenario` has its own bodies, scale and sheet."""

    layout: Literal["large", "whole", "page"] = "large"
    body: Literal["none", PlanetKind] = "none"
    airless: bool = False
    scale: Scale = "normal"
    scenario: str = ""


class SystemOrder(Order, frozen=True, kw_only=True):
    system: str = ""
    map: Map = "inner"
    habitable: Annotated[int, Meta(ge=0, le=99)] | None = None


class CountersOrder(Order, frozen=True, kw_only=True):
    ships: Annotated[int, Meta(ge=1, le=len(ascii_uppercase))] = 8
    scenario: str = ""


class MicroOrder(Order, frozen=True, kw_only=True):
    name: str = ""
    combat: int | None = None
    starships: int | None = None
    worlds: int | None = None
    species: str = ""
    service: str = ""
    goal: tuple[str, ...] = ()


class ClassicOrder(Order, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=80)] = ""
    upp: str = ""


def battle_map(library: Library, order: MapOrder) -> Printout:
    if order.scenario:
        setup = library.setup(order.scenario)
        title, space = setup.scenario.title or setup.scenario.name, lay_out(setup)
    elif order.body == "none":
        title, space = "Empty space", Space(scale=order.scale)
    else:
        body = make_body(library.rules, order.scale, "", order.body, ZERO, not order.airless, 0)
        title, space = title_of(order.body), Space(scale=order.scale, bodies=(body,))
    if order.layout == "page":
        sun = space.sun if order.scenario else None
        return order.printout(title, [maps.plotting_sheet(order.press, space, title, sun)])
    return order.printout(title, maps.large_map(order.press, space, title, order.layout == "whole"))


def system_map(overrides: Overrides, order: SystemOrder, system: System | None) -> Printout:
    """Without a system, the orbits are left empty."""
    system = system or System(name="Star system", habitable=3, planets={})
    with naming("habitable"):
        habitable = system.habitable if order.habitable is None else order.habitable
        chart = Chart(rulebook(overrides).voyage, order.map, habitable)
    return order.printout(system.name, [maps.system_sheet(order.press, chart, system)])


def counters(library: Library, order: CountersOrder) -> Printout:
    pieces = [Piece(letter, side) for side, letter in enumerate(ascii_uppercase[: order.ships])]
    return order.printout(
        "Counters", counter_pages(order.press, list(_forces(library, order.scenario)) if order.scenario else pieces)
    )


def _forces(library: Library, scenario: str) -> Iterator[Piece]:
    setup = library.setup(scenario)
    for number, (name, side) in enumerate(setup.scenario.sides.items()):
        for index, entry in enumerate(side.ships, start=1):
            design = setup.cards[entry.card].design
            yield Piece(f"{name}{index}", number, entry.name or title_of(design.name), design)


def ship_cards(library: Library, order: Order, cards: Sequence[Card]) -> Printout:
    title = title_of(cards[0].design.name) if len(cards) == 1 else "Ship cards"
    return order.printout(title, (page for card in cards for page in card_pages(order.press, library.rules, card)))


def micro_character(overrides: Overrides, order: MicroOrder) -> Printout:
    rules, character = people_rules(overrides).micro, None
    traits = [trait for trait in (order.combat, order.starships, order.worlds) if trait is not None]
    if traits or any(words.strip() for words in (order.name, order.species, order.service, *order.goal)):
        if len(traits) < len(micro.TRAITS):
            raise MalformedError("Give Combat, Starships and Worlds, or nothing at all for a blank sheet.")
        character = micro.new_character(
            order.name.strip() or "Traveller",
            micro.Traits(*traits),
            rules,
            species=order.species.strip() or "Human",
            service=order.service,
            goals=order.goal,
            any_traits=True,
        )
    return order.printout("Character", micro_sheet(order.press, rules, character))


def classic_character(overrides: Overrides, order: ClassicOrder) -> Printout:
    if upp := order.upp.strip().upper():
        with naming("UPP"):
            parse_stats(upp)
    return _classic(overrides, order, [Classic(order.name, upp)])


def classic_roster(overrides: Overrides, order: Order, data: bytes, source: str) -> Printout:
    """A sheet for everybody in a file of characters."""
    roster = read_characters(data, source)
    if len(roster.characters) > MOST_CHARACTERS:
        raise MalformedError(f"{source}: at most {MOST_CHARACTERS} characters are printed at once.")
    return _classic(overrides, order, map(_as_read, roster.characters))._replace(warnings=roster.warnings)


def _classic(overrides: Overrides, order: Order, people: Iterable[Classic]) -> Printout:
    rules = people_rules(overrides).classic
    return order.printout("Characters", (page for each in people for page in classic_sheet(order.press, rules, each)))


def _as_read(character: Character) -> Classic:
    credits = "" if character.credits is None else f"{character.credits:,}"
    counts = {"Age": character.age, "Terms": character.terms}
    return Classic(
        character.name + (" (dead)" if character.dead else ""),
        character.upp,
        character.wounds,
        character.career or "",
        {**{label: "" if count is None else count for label, count in counts.items()}, "Credits": credits},
        ", ".join(f"{skill}-{level}" for skill, level in character.skills.items()),
        ", ".join(character.gear),
        "; ".join(character.notes),
    )
