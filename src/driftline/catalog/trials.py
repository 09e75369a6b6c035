"""Sea trials: the battle in which designs are tried."""

import re
from typing import NamedTuple

from driftline.catalog.files import built_in
from driftline.catalog.library import Library
from driftline.core.errors import IllegalError, MalformedError, naming
from driftline.core.tables import values
from driftline.intercept.calculators.card import title_of
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import ZERO, Facing
from driftline.intercept.rules.scenario import Goal, Scenario, Setup, ShipEntry, SideEntry
from driftline.shipyard.assessment import built
from driftline.shipyard.specification import read_specification

MOST_A_SIDE = 12
_APART = 24
_RING = 8
_TURNS = 20
_FIELD = "shipyard/data/field.toml"


class Entrant(NamedTuple):
    """A side: so many `ships` of one card."""

    name: str
    card: Card
    ships: int = 1

    @property
    def price(self) -> float | None:
        return None if self.card.design.price is None else round(self.ships * self.card.design.price, 3)


def entrant_named(library: Library, typed: str) -> Entrant:
    """For the command line: a name or a file, or several ships as `4xfighter`."""
    several = re.fullmatch(r"([0-9]{1,9})[x×](.+)", typed)
    ships, name = (int(several[1]), several[2]) if several else (1, typed)
    if not 1 <= ships <= MOST_A_SIDE:
        raise MalformedError(f"{typed}: a side has from 1 to {MOST_A_SIDE} ships.")
    return Entrant(typed, library.card_or_file(name), ships)


def the_field(library: Library) -> tuple[list[Entrant], Entrant]:
    """The designs of one price by which the shipyard's prices are tuned, and their challenger at twice as much."""

    def entrant(name: str, table: dict[str, object]) -> Entrant:
        ships = int(str(table.pop("ships", 1)))
        with naming(f"The design {name}"):
            return Entrant(name, built(library.yard, read_specification({"name": name, **table}, _FIELD)).card, ships)

    *entrants, challenger = (entrant(*each) for each in values(built_in(_FIELD)).items())
    return entrants, challenger


def trial_setup(library: Library, first: Card, second: Card, counts: tuple[int, int] = (1, 1)) -> Setup:
    """Side A has `first`. The sides mirror each other east and west, so that the sun favours neither.

    Each knows where the other starts and must still gain its track, so sensors and stealth count. Holding the
    centre settles a game in which one side runs away.
    """
    cards = {"first": first, "second": second}
    sides = {
        "A": _side("first", first, counts[0], -_APART // 2, "e"),
        "B": _side("second", second, counts[1], _APART // 2, "w"),
    }
    scenario = Scenario(
        name="sea-trials",
        title="Sea trials",
        summary=f"{sides['A'].title} against {sides['B'].title}, in open space.",
        turns=_TURNS,
        open_forces=True,
        split_movement=True,
        sides=sides,
    )
    return Setup(rules=library.rules, scenario=scenario, cards=cards)


def _side(key: str, card: Card, count: int, x: int, facing: Facing) -> SideEntry:
    if card.design.unmanned:
        raise IllegalError(f"{title_of(card.design.name)} is unmanned, and a trial has no friend to fly it.")
    closing = (1 if x < 0 else -1) * bool(card.design.drive.g)
    ships = tuple(
        ShipEntry(card=key, at=(x, index - count // 2), vector=(closing, 0), facing=facing) for index in range(count)
    )
    brief = f"Put the other side out of the fight. Failing that, end more turns within {_RING} squares of the centre."
    goals = (Goal(kind="hold", at=ZERO, within=_RING),)
    return SideEntry(title=title_of(card.design.name), brief=brief, goals=goals, ships=ships)
