from driftline.catalog.library import Library
from driftline.catalog.overrides import Overrides
from driftline.catalog.voyages import rulebook
from driftline.voyage.routes import Craft, Passage, Trip
from driftline.voyage.ships import new_ship

BOOK = rulebook()
LIBRARY = Library()
BOAT = Craft(g=3, hull="streamlined", radiators="fragile")


def passage(start=(16, 0), destination=(-7, 0), craft=BOAT, habitable=4, book=BOOK, **trip):
    return Passage(book, Trip(start=start, destination=destination, habitable=habitable, **trip), craft)


def ship(name):
    return new_ship(BOOK.intercept, LIBRARY.card(name))


def book_with(toml):
    return rulebook(Overrides.parse(toml, "mine.toml"))
