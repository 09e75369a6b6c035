"""Other people's ships: Cepheus Engine paragraphs and twodsix actors, told apart by their content.

Either kind becomes a `survey` of facts, by way of one table of `phrases`. `fitting` makes that a specification.
"""

from itertools import islice
from typing import Literal, NamedTuple

from driftline.core.errors import quote
from driftline.formats.foundry import find_start
from driftline.formats.reading import Unreadable, Warnings, text_of
from driftline.formats.ships import actors, paragraphs
from driftline.formats.ships.fitting import specification_of
from driftline.formats.ships.survey import Survey
from driftline.intercept.rules.design import Card
from driftline.shipyard.assessment import assess
from driftline.shipyard.specification import Specification
from driftline.shipyard.tables import Yard

__all__ = ["Imported", "ImportedShip", "read_ships"]

MOST_SHIPS = 200


class ImportedShip(NamedTuple):
    """`assumed` are sentences, and `left_out` the source's own words."""

    spec: Specification
    card: Card
    assumed: tuple[str, ...]
    left_out: tuple[str, ...]
    # What `design` would say of it, for programs.
    facts: dict[str, object]

    @property
    def notes(self) -> list[str]:
        return [*self.assumed, *[f"Left out: {'; '.join(self.left_out)}."] * bool(self.left_out)]


class Imported(NamedTuple):
    format: Literal["cepheus", "twodsix"]
    ships: tuple[ImportedShip, ...]
    warnings: tuple[str, ...]


def read_ships(yard: Yard, data: bytes | str, source: str) -> Imported:
    """A ship that cannot be read is a warning; no ships at all is an error."""
    warnings, text, ships = Warnings(), text_of(data, source), []
    start = find_start(text)
    surveys = paragraphs.read(text, source, warnings) if start is None else actors.read(text, start, source, warnings)
    for survey in islice(surveys, MOST_SHIPS):
        try:
            ships.append(_fitted(yard, survey))
        except Unreadable as cause:
            warnings.add(survey.line, f"{quote(survey.name) if survey.name else 'a ship'} skipped, because {cause}.")
    if extra := next(surveys, None):
        warnings.add(extra.line, f"skipped, with all below it, because the limit is {MOST_SHIPS} ships.")
    if not ships:
        hint = "A ship is a Cepheus Engine paragraph, beginning like 'Using a 200-ton hull', or a twodsix ship actor."
        raise warnings.nothing_read(source, "ships", hint)
    return Imported("cepheus" if start is None else "twodsix", tuple(ships), warnings.listed())


def _fitted(yard: Yard, survey: Survey) -> ImportedShip:
    found = assess(yard, specification_of(yard, survey))
    if found.faults:
        raise Unreadable(f"it cannot be flown: {found.faults[0].message.rstrip('.')}")
    assumed, left_out = (tuple(dict.fromkeys(each)) for each in ([*survey.assumed, *found.notes], survey.left_out))
    return ImportedShip(found.spec, found.card, assumed, left_out, found.facts)
