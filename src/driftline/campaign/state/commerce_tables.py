"""The shape of `data/commerce.toml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from driftline.campaign.state.actions import Gang, JobKind, Trait
from driftline.core import notation
from driftline.core.errors import MalformedError
from driftline.core.tables import Origins
from driftline.intercept.rules.terms import Level

Digit = Literal["size", "atmosphere", "hydrographics", "population", "government", "law_level", "tech_level"]
PriceKey = Literal[
    "freight", "mail", "high", "middle", "low",
    "pilot", "navigator", "engineer", "steward", "medic", "hand", "stateroom", "low-berth", "berth",
]  # fmt: skip
_Price = Annotated[int, Meta(ge=0, le=10**12)]
_Span = Annotated[int, Meta(ge=86_400, le=10**9)]
_Many = Annotated[int, Meta(ge=1, le=10**6)]
_Few = Annotated[int, Meta(ge=0, le=20)]
_Share = Annotated[float, Meta(ge=0, le=100)]
_Shift = Annotated[int, Meta(ge=-50, le=50)]
_Target = Annotated[int, Meta(ge=2, le=30)]


def _check_dice(*texts: str) -> None:
    try:
        for text in filter(None, texts):
            notation.parse(text)
    except MalformedError as error:
        raise ValueError(str(error).rstrip(".")) from None


class PortRow(Struct, frozen=True):
    """Dice for each destination, and the throw for mail. `goods` and `jobs` are how many are on offer."""

    freight: str = ""
    high: str = ""
    middle: str = ""
    low: str = ""
    mail: str = ""
    goods: _Few = 0
    jobs: _Few = 0

    def __post_init__(self) -> None:
        _check_dice(self.freight, self.high, self.middle, self.low, self.mail)


class Good(Struct, frozen=True):
    name: str
    price: _Price
    tons: str
    cheap: tuple[str, ...] = ()
    dear: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_dice(self.tons)


class JobRow(Struct, frozen=True, omit_defaults=True):
    kind: JobKind
    title: str
    patron: str
    brief: str
    pay: str
    days: _Many
    away: bool = False
    tons: Annotated[int, Meta(ge=0, le=10**6)] = 0
    hours: Annotated[int, Meta(ge=0, le=10**4)] = 0
    target: _Target = 8
    trait: Trait = "worlds"
    skills: tuple[str, ...] = ()
    gang: Gang = Gang()
    mission: str = ""

    def __post_init__(self) -> None:
        _check_dice(self.pay)


class MarketTable(Struct, frozen=True):
    cheap: _Shift
    dear: _Shift
    swing: _Few
    spread: _Shift
    targets: Annotated[tuple[_Target, ...], Meta(min_length=1, max_length=10)]
    edges: tuple[_Shift, ...]
    snub: _Shift
    skills: tuple[str, ...]

    def __post_init__(self) -> None:
        if not len(set(self.targets)) == len(self.targets) == len(self.edges):
            raise ValueError("Give one of the edges for each of the targets, and no target twice")


class RepairTable(Struct, frozen=True):
    levels: dict[Level, _Share]
    spares: _Share


class Unstated(Struct, frozen=True):
    hold: _Share
    price: _Price
    stateroom: _Many


class CommerceTables(Struct, frozen=True):
    month: _Span
    offers_last: _Span
    mail_tons: _Many
    lot_parts: Annotated[int, Meta(ge=1, le=30)]
    danger: dict[str, _Many]
    subsidy: _Share
    mortgage_parts: _Many
    mortgage_months: _Many
    maintenance: _Share
    berth_covers: _Span
    classic_easier: _Few
    prices: dict[PriceKey, _Price]
    repairs: RepairTable
    unstated: Unstated
    ports: dict[str, PortRow]
    market: MarketTable
    goods: dict[str, Good]
    codes: dict[str, dict[Digit, tuple[int, int]]]
    jobs: dict[str, JobRow]
    origins: Origins
