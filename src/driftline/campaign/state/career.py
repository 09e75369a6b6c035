"""A career as it is stored, with the shape of `data/career.toml`. The players may know all of it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from driftline.campaign.state.business import Count, Credits
from driftline.campaign.state.stored import Seconds, Stored
from driftline.core.tables import Origins
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.ship import Damage

Outcome = Literal["paid", "wrecked", "dead", "foreclosed"]
_Share = Annotated[float, Meta(ge=0, le=100)]
_Span = Annotated[int, Meta(ge=1, le=10**8)]
_Trait = Annotated[int, Meta(ge=0, le=20)]
_Many = Annotated[int, Meta(ge=1, le=10**9)]
_Odds = Annotated[float, Meta(ge=-5, le=5)]


class Hand(Struct, frozen=True):
    combat: _Trait
    starships: _Trait
    worlds: _Trait
    stations: tuple[str, ...]
    weapon: str


class ShipRow(Struct, frozen=True):
    debt: _Many
    summary: str


class DebtRow(Struct, frozen=True):
    title: str
    times: Annotated[int, Meta(ge=1, le=1000)]
    months: Annotated[int, Meta(ge=1, le=120)]
    odds: _Odds


class CareerTables(Struct, frozen=True):
    cash: Credits
    interest: _Share
    grace: _Span
    longest_wait: _Span
    first_mission: str
    zone_odds: _Odds
    job_xp: _Trait
    battle_xp: _Trait
    point_xp: _Many
    best_trait: _Trait
    hiring_fee: Credits
    award: _Share
    best_award: Credits
    tow_fee: Credits
    tow_time: _Span
    refit_ports: tuple[str, ...]
    refit_share: _Share
    refit_fee: Credits
    refit_a_day: _Many
    ambush: dict[str, _Trait]
    ambush_zones: dict[str, _Trait]
    toll: Credits
    toll_share: _Share
    bounty: Credits
    names: Annotated[tuple[str, ...], Meta(min_length=1)]
    crew: Annotated[dict[str, Hand], Meta(min_length=1)]
    ships: dict[str, ShipRow]
    debts: dict[str, DebtRow]
    origins: Origins


class Prize(Stored, frozen=True, kw_only=True):
    """A beaten ship that waits to be sold or kept."""

    id: str
    name: str
    card: Card
    damage: Damage


class Ending(Stored, frozen=True, kw_only=True):
    outcome: Outcome
    text: str


class Career(Stored, frozen=True, kw_only=True):
    """What is `owed` must be paid by the time that it is `due`. The account has been `overdrawn` since that moment.

    Enemies are matched to the `yardstick`, the flagship as it came, so that refits and training tell. Raiders were last
    rolled for in the `system`, and the `ambush` is what has come of them.
    """

    tables: CareerTables
    began: Seconds
    borrowed: Credits
    owed: Credits
    due: Seconds
    odds: _Odds
    yardstick: Card
    system: str
    overdrawn: Seconds | None = None
    ambush: Literal["waiting", "run", "hunt"] | None = None
    prizes: tuple[Prize, ...] = ()
    jobs: Count = 0
    battles: Count = 0
    victories: Count = 0
    taken: Count = 0
    ending: Ending | None = None
