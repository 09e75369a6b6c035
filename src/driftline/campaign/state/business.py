"""Work and money as they are stored: the ledger, what a port offers, what a ship carries, and the party's terms."""

from typing import Annotated, Literal, assert_never

from msgspec import Meta

from driftline.campaign.state.actions import Gang, JobKind, Trait
from driftline.campaign.state.stored import Seconds, Stored

Heading = Literal[
    "balance", "referee", "freight", "passage", "mail", "goods", "job", "prize", "subsidy",
    "mortgage", "wages", "life support", "maintenance", "berth", "fuel", "ammunition", "repairs", "refit", "other",
]  # fmt: skip
Carriage = Literal["freight", "mail", "high", "middle", "low"]
Space = Literal["ton", "stateroom", "low berth"]
SPACES: tuple[Space, ...] = ("ton", "stateroom", "low berth")
HARDEST = 30
Credits = Annotated[int, Meta(ge=0, le=10**18)]
Count = Annotated[int, Meta(ge=0, le=10**9)]


class LedgerLine(Stored, frozen=True, kw_only=True):
    """Money in, or with a minus out."""

    id: str
    at: Seconds
    amount: int
    heading: Heading
    text: str


class Load(Stored, frozen=True, kw_only=True, omit_defaults=True):
    """So many tons or passengers, on offer or aboard. Each pays `price` at the world that it is bound `to`.

    Goods are the party's own: `name` is their key in the table, and `price` is what a ton cost. A job's load has the
    job's id.
    """

    id: str
    kind: Carriage | Literal["goods", "job"]
    count: Count
    price: Credits = 0
    to: str = ""
    name: str = ""

    @property
    def space(self) -> Space:
        match self.kind:
            case "high" | "middle":
                return "stateroom"
            case "low":
                return "low berth"
            case "freight" | "mail" | "goods" | "job":
                return "ton"
            case _:
                assert_never(self.kind)


class Job(Stored, frozen=True, kw_only=True, omit_defaults=True):
    """A patron's job. It is done at `world` by the time that it is `due`, and then it pays.

    A journey carries `tons` there. A task takes `hours` and a roll of `target`, with Micro's `trait` or the best of
    Classic's `skills`. A fight is against the `gang`, and a battle is a generated `mission` of that kind.
    """

    id: str
    kind: JobKind
    title: str
    patron: str
    brief: str
    world: str
    pay: Credits
    due: Seconds
    tons: Count = 0
    hours: Count = 0
    target: Annotated[int, Meta(ge=2, le=HARDEST)] = 8
    trait: Trait = "worlds"
    skills: tuple[str, ...] = ()
    gang: Gang = Gang()
    mission: str = ""


class Port(Stored, frozen=True, kw_only=True):
    """What was on offer at a `world` from the moment `at`, less what has been taken.

    `market` is each good's price for a ton, and `stock` the tons for sale. `edge` is what haggling has won, in percent.
    """

    world: str
    at: Seconds
    loads: tuple[Load, ...] = ()
    # The ids of all its loads, taken or not.
    offered: tuple[str, ...] = ()
    market: dict[str, Credits] = {}
    stock: dict[str, Count] = {}
    edge: Annotated[int, Meta(ge=-50, le=50)] | None = None
    jobs: tuple[Job, ...] = ()


class Mortgage(Stored, frozen=True, kw_only=True):
    payment: Credits = 0
    months: Count = 0


class Business(Stored, frozen=True, kw_only=True, omit_defaults=True):
    """Ports offer work while the party is `trading`. Bills are on while there is a date that they are next `due`.

    `prices` are those that the referee has changed. The berth is paid for until `berthed`, and `doing` is the job
    whose scene is being played.
    """

    trading: bool = False
    players_deal: bool = True
    due: Seconds | None = None
    subsidy: bool = False
    mortgage: Mortgage | None = None
    prices: dict[str, Credits] = {}
    berthed: Seconds | None = None
    port: Port | None = None
    jobs: tuple[Job, ...] = ()
    doing: str = ""

    @property
    def bills(self) -> bool:
        return self.due is not None
