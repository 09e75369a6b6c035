"""The shape of `data/rules.toml`, and every table that a campaign keeps its own copy of."""

from functools import cache, partial
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from driftline.campaign.state.commerce_tables import CommerceTables
from driftline.core.documents import parse_toml
from driftline.core.tables import Origins, build, marked
from driftline.core.text import built_in_text
from driftline.intercept.rules.design import Skill
from driftline.personal.rules import PeopleRules
from driftline.personal.strangers.tables import StrangerTables
from driftline.shipyard.tables import Yard, YardTables
from driftline.voyage.tables import Rulebook

_Span = Annotated[int, Meta(ge=1, le=10**9)]
_Range = Annotated[int, Meta(ge=1, le=20)]
_Orbit = Annotated[int, Meta(ge=0, le=10)]


class SystemTable(Struct, frozen=True):
    habitable: _Orbit
    giants_from: _Orbit
    giant_earth_masses: Annotated[float, Meta(gt=0, le=100_000)]
    planet_size: Annotated[int, Meta(ge=1, le=33)]
    giant_moons: Annotated[int, Meta(ge=1, le=4)] = 3
    moon_size: Annotated[int, Meta(ge=1, le=4)] = 2
    moon_range: Annotated[int, Meta(ge=12, le=20)] = 14


class HouseTables(Struct, frozen=True):
    air_reserve: _Span
    plant_warning: _Span
    untrained: Skill
    hands: Skill
    fuel_ports: tuple[str, ...]
    yard_ports: tuple[str, ...]
    sickbay_tl: Annotated[int, Meta(ge=0, le=33)]
    face_to_face: _Range
    ambush_range: _Range
    search_range: _Range
    battle_turns: Annotated[int, Meta(ge=1, le=1000)]
    system: SystemTable
    stations: dict[str, tuple[str, ...]]
    origins: Origins


@cache
def _as_shipped(name: str, into: type) -> Any:
    """A campaign that is older than a set of tables takes today's, and keeps them from then on."""
    return build(marked(parse_toml(built_in_text(name), name), name), into, name)


class CampaignRules(Struct, frozen=True):
    ships: Rulebook
    people: PeopleRules
    house: HouseTables
    yard: YardTables = field(default_factory=partial(_as_shipped, "shipyard/data/rules.toml", YardTables))
    commerce: CommerceTables = field(
        default_factory=partial(_as_shipped, "campaign/data/commerce.toml", CommerceTables)
    )
    strangers: StrangerTables = field(
        default_factory=partial(_as_shipped, "personal/data/strangers.toml", StrangerTables)
    )

    @property
    def shipyard(self) -> Yard:
        return Yard(self.ships.intercept, self.yard)

    @property
    def load_weight(self) -> float:
        return self.yard.card.load_weight
