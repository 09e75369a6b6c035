"""A star system on the travel map: orbits, heat, and the squares that its planets stand on."""

from bisect import bisect_right
from fractions import Fraction
from math import ceil, cos, dist, floor, radians, sin
from typing import Annotated

from msgspec import Meta, Struct, field

from driftline.core.errors import IllegalError, MalformedError, pick
from driftline.core.tables import Origins
from driftline.intercept.rules.grid import ZERO, Facing, Square, octant
from driftline.intercept.rules.terms import Name
from driftline.voyage.tables import Map, Orbit, Tables

STAR: Square = ZERO
MOST_PLANETS = 40
# From the east towards the north.
Degrees = Annotated[float, Meta(ge=-360, le=360)]


class Planet(Struct, frozen=True):
    orbit: Orbit
    degrees: Degrees = 0


class System(Struct, frozen=True, kw_only=True):
    """`start`, `destination` and `ship` are the trip that it offers first."""

    name: Name
    habitable: Orbit
    planets: Annotated[dict[Name, Planet], Meta(max_length=MOST_PLANETS)]
    map: Map = "inner"
    start: Name | None = None
    destination: Name | None = None
    ship: Name | None = None
    origins: Origins = field(default_factory=dict)


# What a trip has for a system when it is given only squares.
SOL = System(name="Sol", habitable=3, planets={})


class Chart:
    """One map of one system."""

    def __init__(self, tables: Tables, map: Map, habitable: int) -> None:
        self.map, self.habitable, self.scale = map, habitable, tables.maps[map]
        # In squares, innermost first. Through `str`, so that 0.7 AU is exactly 7 squares.
        orbits = sorted(tables.orbits.items(), key=lambda orbit: orbit[1])
        self.radii = {orbit: Fraction(str(au)) / Fraction(str(self.scale.au)) for orbit, au in orbits}
        self.radius(habitable)
        # The least x² + y² that is outside each orbit, and the heat below each of those bounds and beyond the last.
        self.bounds = [ceil((2 * radius + 1) ** 2 / 4) for radius in self.radii.values()]
        self.heats = [max(habitable - orbit, 0) for orbit in self.radii] + [0]

    def radius(self, orbit: int) -> Fraction:
        if orbit not in self.radii:
            raise MalformedError(f"There is no orbit {orbit}: they run from {min(self.radii)} to {max(self.radii)}.")
        return self.radii[orbit]

    def heat(self, square: Square) -> int:
        return self.heats[bisect_right(self.bounds, square[0] ** 2 + square[1] ** 2)]

    def square_of(self, planet: Planet) -> Square | None:
        """The square nearest to it that is inside its orbit. None where that is the star's own."""
        radius, angle = self.radius(planet.orbit), radians(planet.degrees)
        x, y = float(radius) * cos(angle), float(radius) * sin(angle)
        bound = self.bounds[list(self.radii).index(planet.orbit)]
        corners = [(i, j) for i in (floor(x), ceil(x)) for j in (floor(y), ceil(y)) if i * i + j * j < bound]
        return min((corner for corner in corners if corner != STAR), default=None, key=lambda at: dist(at, (x, y)))

    def place(self, system: System, name: str) -> Square:
        name = pick(name, system.planets, "planet")
        square = self.square_of(system.planets[name])
        if square is None:
            raise IllegalError(f"{name} shares the star's square on the {self.map} map. Use the inner map.")
        return square


def sunward(square: Square) -> Facing:
    return octant((-square[0], -square[1]))
