"""An Intercept ship outside a battle, so that a voyage reads and marks the same card."""

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Roll
from driftline.core.working import Working
from driftline.intercept.rules.damage import harmed, location_of
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.hazards import Hazard, roll_hazard
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.ship import Course, Ship, full_stores
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Level
from driftline.voyage.routes import Craft, craft_of

# The card whose crew and hull size stand behind bare numbers.
STAND_IN = "scout"


class Hurt(Struct, frozen=True):
    """One roll of a hazard: where it struck and how hard, before it is added to the damage already there."""

    location: str
    level: Level
    workings: tuple[Working, ...]


def new_ship(rules: Rules, card: Card) -> Ship:
    """Unharmed, with full stores."""
    design = card.design
    stores = full_stores(rules, design)
    return Ship(id="", side="", name=design.name, design=design, crew=card.crew, course=Course(at=ZERO), stores=stores)


def craft_now(rules: Rules, ship: Ship) -> Craft:
    """What the ship can do with its damage and with what is in its tank."""
    craft = craft_of(ship.design)
    return replace(craft, g=rated_g(rules, ship), reaction_mass=ship.stores.reaction_mass if craft.rocket else None)


def refitted(card: Card, craft: Craft) -> Card:
    """The card with a craft's numbers in place of its own."""
    design = card.design
    tank = 0 if not craft.rocket else 1_000_000 if craft.reaction_mass is None else craft.reaction_mass
    drive = replace(design.drive, kind=craft.drive, g=craft.g, reaction_mass=tank)
    plant = replace(design.plant, radiators=craft.radiators)
    return replace(card, design=replace(design, hull=craft.hull, drive=drive, plant=plant))


def suffer(rules: Rules, ship: Ship, hazard: Hazard, roll: Roll) -> tuple[Ship, Hurt]:
    harm, located = roll_hazard(rules, hazard, roll, ship.design)
    record = ship.record
    if location_of(ship.design, harm.part) == "crew" and harm.level != "none":
        record = replace(record, crew_hits=(*record.crew_hits, harm.level))
    after = replace(ship, damage=harmed(ship.design, ship.damage, harm), record=record)
    return after, Hurt(harm.part, harm.level, (located, harm.working) if located else (harm.working,))
