"""Hydrogen in its four forms. Volumes are in percent of the hull's.

A displacement ton of liquid hydrogen weighs a tonne, so masses are tonnes for each 100 tons of hull.
"""

from typing import Literal

from msgspec import Struct

from driftline.intercept.rules.design import Design
from driftline.intercept.rules.terms import Store
from driftline.voyage.tables import Tables

Grade = Literal["refined", "unpurified"]

UNPURIFIED = "Wilderness fuel is unpurified, which makes a jump risky: it may damage the Core, or misjump."


class Conversion(Struct, frozen=True, kw_only=True):
    make_percent: float
    feed_percent: float
    make_mass: float
    feed_mass: float
    hours: float


def conversion(tables: Tables, store: Store, make: float, rating: float) -> Conversion:
    """Making liquid hydrogen with a converter or purifier that needs `rating` hours to deliver 1%."""
    feed = make / tables.stores[store].hydrogen
    return Conversion(
        make_percent=make,
        feed_percent=feed,
        make_mass=make * tables.stores["hydrogen"].mass,
        feed_mass=feed * tables.stores[store].mass,
        hours=make * rating,
    )


def plant_fuel_days(tables: Tables, design: Design) -> int | None:
    """How long a power plant's fuel lasts, used or not. None for a plant that needs none."""
    return None if design.plant.kind == "other" else tables.plant_fuel_days[design.plant.kind]


def hydrogen_prices(tables: Tables, starport: str | None) -> dict[Grade, int]:
    """What a class of starport sells, in credits a ton, the best first."""
    table, prices = tables.hydrogen, dict[Grade, int]()
    if starport in table.refined_at:
        prices["refined"] = table.refined
    if starport in table.unpurified_at:
        prices["unpurified"] = table.unpurified
    return prices
