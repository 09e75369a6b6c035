"""The shape of `data/rules.toml`."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from driftline.core.tables import Origins
from driftline.core.working import Origin, Source
from driftline.intercept.rules.tables import FuelTable, Rules
from driftline.intercept.rules.terms import FEEDS, Count, Percent, Positive, Store

Map = Literal["inner", "outer"]
STORES: tuple[Store, ...] = get_args(Store)
Orbit = Annotated[int, Meta(ge=0, le=20)]

_Measure = Annotated[float, Meta(ge=0.001, le=100_000)]
_Price = Annotated[int, Meta(ge=0, le=10**9)]
_Throw = Annotated[int, Meta(ge=-99, le=99)]


class MapRow(Struct, frozen=True):
    au: _Measure
    hours: Positive
    burn: Positive


class FlightTable(Struct, frozen=True):
    replot_turns: Annotated[int, Meta(ge=0, le=20)]


class JumpTable(Struct, frozen=True):
    days: _Measure
    fuel_within_system: Percent
    diameters: _Measure
    km_per_size: _Measure
    acceleration: _Measure
    stop_days: _Measure = 0.5


class StoreRow(Struct, frozen=True):
    hydrogen: _Measure
    mass: _Measure


class RefuellingTable(Struct, frozen=True):
    fill_hours: _Measure
    turns_to_come_round: Count
    fastest_pass: Annotated[int, Meta(ge=1, le=12)]


class HydrogenTable(Struct, frozen=True):
    refined: _Price = 500
    unpurified: _Price = 100
    refined_at: tuple[str, ...] = ("A", "B")
    unpurified_at: tuple[str, ...] = ("A", "B", "C", "D")


class RiskyJumpTable(Struct, frozen=True):
    unpurified: _Throw = -2
    core: _Throw = -2
    inside_limit: _Throw = -8
    clean: _Throw = 4
    rough: _Throw = 1


class Tables(Struct, frozen=True):
    orbits: dict[Orbit, _Measure]
    maps: dict[Map, MapRow]
    flight: FlightTable
    jump: JumpTable
    stores: dict[Store, StoreRow]
    refuelling: RefuellingTable
    plant_fuel_days: dict[Literal["fusion", "fission"], Positive]
    origins: Origins
    hydrogen: HydrogenTable = HydrogenTable()
    risky_jump: RiskyJumpTable = RiskyJumpTable()

    def origin(self, key: str) -> Origin:
        return self.origins.get(key, "house")

    def source(self, name: str, key: str) -> Source:
        return Source(name, self.origin(key))


def with_fuel(rules: Rules, tables: Tables) -> Rules:
    """A battle refuels at the voyage's rates, and keeps its own copy of them."""
    fuel = FuelTable(**{feed: tables.stores[feed].hydrogen for feed in FEEDS}, fill_hours=tables.refuelling.fill_hours)
    origins = {f"fuel.{feed}": tables.origin(f"stores.{feed}.hydrogen") for feed in FEEDS}
    origins["fuel.fill_hours"] = tables.origin("refuelling.fill_hours")
    return replace(rules, fuel=fuel, origins=rules.origins | origins)


class Rulebook(Struct, frozen=True):
    """A voyage is played on its own tables and on Intercept's."""

    intercept: Rules
    voyage: Tables
