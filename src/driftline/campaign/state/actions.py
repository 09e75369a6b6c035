"""What the referee and the players may ask of a campaign."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from driftline.campaign.state.calls import Trial
from driftline.core.game import Message
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square
from driftline.personal.classic.wounds import Care
from driftline.personal.strangers.making import Group
from driftline.shipyard.specification import Specification
from driftline.voyage.jump_routes import Aim, Policy
from driftline.voyage.misjump import Outcome

Values = Annotated[dict[str, str], Meta(max_length=200)]
Ids = Annotated[tuple[str, ...], Meta(max_length=100)]
Price = Annotated[int, Meta(ge=0, le=10**15)]
Amount = Annotated[int, Meta(ge=1, le=10**9)]
Until = Literal["turn", "stage", "stop", "arrived", "healed", "repaired", "fuelled"]
JobKind = Literal["journey", "task", "fight", "battle"]
Trait = Literal["combat", "starships", "worlds"]


class Asked(Message, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class AddCharacter(Asked, frozen=True, kw_only=True, tag="add-character"):
    """`values` are fields of the sheet. Only the referee may add several, or add them `hidden`."""

    values: Values
    hidden: bool = False
    count: Annotated[int, Meta(ge=1, le=30)] = 1


class Edit(Asked, frozen=True, kw_only=True, tag="edit"):
    """Change fields of a sheet. `was` has what the editor saw in each, and it must still be so."""

    target: str
    was: Values
    values: Values


class Write(Asked, frozen=True, kw_only=True, tag="write"):
    text: str
    hidden: bool = False


class Remove(Asked, frozen=True, kw_only=True, tag="remove"):
    target: str


class Roll(Asked, frozen=True, kw_only=True, tag="roll"):
    """The real dice that are wanted. With no `faces` the table rolls, and with `rest` it does to the move's end."""

    key: str
    faces: Annotated[tuple[int, ...], Meta(max_length=1000)] = ()
    rest: bool = False


class AddPlayer(Asked, frozen=True, kw_only=True, tag="add-player"):
    name: str


class AddShip(Asked, frozen=True, kw_only=True, tag="add-ship"):
    card: str
    name: str = ""
    hidden: bool = False


class Refit(Asked, frozen=True, kw_only=True, tag="refit"):
    """Change on a ship what differs between two of the shipyard's designs. `after` is that of the `specification`."""

    target: str
    before: Design
    after: Design
    specification: Specification


class Transfer(Asked, frozen=True, kw_only=True, tag="transfer"):
    """Move a character or a ship from behind the screen into the party, or the other way."""

    target: str


class ClearFallen(Asked, frozen=True, tag="clear-fallen"):
    """Remove the dead and the lost ships from behind the screen."""


class Put(Asked, frozen=True, kw_only=True, tag="put"):
    """Set the party down at a world, in no time."""

    world: str
    planet: str = ""


class Advance(Asked, frozen=True, kw_only=True, tag="advance"):
    """Let a `span` pass, or time `until` something is done. `regardless` runs on through dangers already known."""

    span: str = ""
    until: Until | None = None
    regardless: bool = False


class Setting(Asked, frozen=True, kw_only=True):
    """It begins something that takes time. With `wait`, the clock then runs until that is done."""

    wait: bool = True


class Fly(Setting, frozen=True, kw_only=True, tag="fly"):
    """To a planet of this system, by the square of each turn's end, or else by the fastest route."""

    planet: str
    path: Annotated[tuple[Square, ...], Meta(max_length=300)] = ()


class JumpTo(Setting, frozen=True, kw_only=True, tag="jump"):
    """`parsecs` is for a world whose sector is not joined to the party's. `at_once` is from inside the jump limit."""

    world: str
    planet: str = ""
    parsecs: Annotated[int, Meta(ge=1, le=6)] | None = None
    at_once: bool = False


class FollowRoute(Setting, frozen=True, kw_only=True, tag="route"):
    """Jump after jump to a world, refuelling on the way. `avoid` has `red`, `amber` or worlds."""

    world: str
    aim: Aim = "best"
    fuel: Policy = "wilderness"
    avoid: Ids = ()


class Overrule(Asked, frozen=True, kw_only=True, tag="overrule"):
    """Say how the risky jump that the party is in will end, whatever was rolled."""

    outcome: Outcome


class Refuel(Setting, frozen=True, kw_only=True, tag="refuel"):
    """A `price` stands in for the port's own. A port restocks the magazines too, unless told not to."""

    method: str
    ship: str = ""
    price: Price | None = None
    ammunition: bool = True


class Repair(Setting, frozen=True, kw_only=True, tag="repair"):
    ship: str = ""
    price: Price | None = None


class Rest(Setting, frozen=True, kw_only=True, tag="rest"):
    """Care for the party's wounded: Micro's at the carer's `tl`, or with none; Classic's of a kind."""

    tl: int | None = None
    care: Care = "rest"


class Abandon(Asked, frozen=True, tag="abandon"):
    """Give up the journey."""


class LeaveBehind(Asked, frozen=True, kw_only=True, tag="leave-behind"):
    """Go on without a ship. Whoever is aboard moves to the flagship."""

    ship: str


class Aid(Asked, frozen=True, kw_only=True, tag="aid"):
    """First aid, round after round, until it works or it is too late."""

    patient: str
    helper: str


class Harm(Asked, frozen=True, kw_only=True, tag="harm"):
    """`damage` is points or dice. Micro may give a `hazard` in its place, with a fall's metres and the like."""

    target: str
    damage: str = ""
    hazard: str = ""
    amount: float = 0
    stop: bool = False


class Gang(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """People made on the spot. `skill` is Micro's Combat, or Classic's bonus to hit."""

    name: str = "Pirate"
    count: Annotated[int, Meta(ge=0, le=30)] = 0
    skill: Annotated[int, Meta(ge=0, le=99)] = 1
    weapon: str = "automatic-pistol"
    armor: str = "none"


class Battle(Asked, frozen=True, kw_only=True, tag="battle"):
    """Against hidden `ships`, and a new one of this `card`. `player` is `human` or a bot.

    The `crew` goes aboard the new ship, or with none aboard each of the others. The battle is staged where the party
    is, `grounded` or not. With a saved `scenario`, or one as TOML `text`, the party takes that one's `side` instead.
    With `stations`, each player gets only the decisions of their own characters' stations.
    """

    ships: Ids = ()
    card: str = ""
    name: str = ""
    crew: Gang = Gang()
    opening: Literal["ambush", "search", "face-to-face"] = "ambush"
    player: str = "human"
    grounded: bool | None = None
    scenario: str = ""
    text: str = ""
    side: str = ""
    stations: bool = False


class Fight(Asked, frozen=True, kw_only=True, tag="fight"):
    """Some of the `party`, or all, against hidden `foes`, a `gang` and `strangers`, whom the referee may `play`."""

    party: Ids | None = None
    foes: Ids = ()
    gang: Gang = Gang()
    strangers: Group | None = None
    metres: float = 10
    play: bool = False


class OpenBusiness(Asked, frozen=True, kw_only=True, tag="open-business"):
    """Ports begin to offer work. `credits` are added to the party's."""

    bills: bool = True
    players_deal: bool = True
    subsidy: bool = False
    credits: Price = 0


class Take(Asked, frozen=True, kw_only=True, tag="take"):
    """A lot of freight, the mail, or a `count` of the passengers on offer."""

    offer: str
    count: Amount | None = None


class Fill(Asked, frozen=True, kw_only=True, tag="fill"):
    """Take the best paid of all that is on offer for a world, until the ships are full."""

    world: str


class Unload(Asked, frozen=True, kw_only=True, tag="unload"):
    loads: Ids


class Buy(Asked, frozen=True, kw_only=True, tag="buy"):
    """With the `price` that was shown for a ton, it is refused if that has moved."""

    good: str
    tons: Amount
    price: Price | None = None


class Sell(Asked, frozen=True, kw_only=True, tag="sell"):
    good: str
    tons: Amount
    price: Price | None = None


class Haggle(Asked, frozen=True, kw_only=True, tag="haggle"):
    """By the best at it, unless a `character` is named."""

    character: str = ""


class OfferJob(Asked, frozen=True, kw_only=True, tag="offer-job"):
    """The referee's own job joins the port's. It is at `world`, or else here, and lapses after so many `days`.

    Its `work` is a journey with `tons`; a task of `hours` and a `target`, on Micro's `trait` or Classic's `skill`; a
    fight against the `gang`; or a battle, generated as a `mission` of that kind or of any.
    """

    work: JobKind
    title: str
    patron: str = ""
    brief: str = ""
    world: str = ""
    pay: Price
    days: Annotated[int, Meta(ge=1, le=3650)]
    tons: Annotated[int, Meta(ge=0, le=10**6)] = 0
    hours: Annotated[int, Meta(ge=0, le=10**4)] = 0
    target: Annotated[int, Meta(ge=2, le=20)] = 8
    trait: Trait = "worlds"
    skill: str = ""
    gang: Gang = Gang()
    mission: str = ""


class TakeJob(Asked, frozen=True, kw_only=True, tag="take-job"):
    job: str


class EndJob(Asked, frozen=True, kw_only=True, tag="end-job"):
    """Give a job up. The referee may rule that it is done and `paid`."""

    job: str
    paid: bool = False


class DoJob(Asked, frozen=True, kw_only=True, tag="do-job"):
    """A `character` rolls a job's task, or its fight opens, or its battle against that `player`."""

    job: str
    character: str = ""
    player: str = "captain"


class CallRoll(Asked, frozen=True, kw_only=True, tag="call"):
    """Of those `who` are named, or of every player. It may accept an `offer`. A `secret` one is rolled at once."""

    trial: Trial
    who: Ids | None = None
    offer: str = ""
    secret: bool = False


class Throw(Asked, frozen=True, kw_only=True, tag="throw"):
    """A character's roll for a call. With no `faces` the table rolls."""

    call: str
    character: str
    faces: Annotated[tuple[int, ...], Meta(max_length=1000)] = ()


class Pay(Asked, frozen=True, kw_only=True, tag="pay"):
    """Pay the price of the outcome that was rolled, or else fail."""

    call: str
    character: str
    pay: bool = True


class CallOff(Asked, frozen=True, kw_only=True, tag="call-off"):
    call: str


class OfferRoll(Asked, frozen=True, kw_only=True, tag="offer-roll"):
    trial: Trial
    character: str


class Decline(Asked, frozen=True, kw_only=True, tag="decline"):
    """The referee declines an offered roll, or its player withdraws it."""

    offer: str


class ReachGoal(Asked, frozen=True, kw_only=True, tag="reach-goal"):
    """`goal` is its text."""

    character: str
    goal: str


class AddStrangers(Asked, frozen=True, kw_only=True, tag="add-strangers"):
    """Behind the screen."""

    strangers: Group


class KeepTemplate(Asked, frozen=True, kw_only=True, tag="keep-template"):
    """Of `strangers`, or else of a `character` as their sheet stands."""

    strangers: Group | None = None
    character: str = ""


class DropTemplate(Asked, frozen=True, kw_only=True, tag="drop-template"):
    template: str


class Repay(Asked, frozen=True, kw_only=True, tag="repay"):
    amount: Amount


class Train(Asked, frozen=True, kw_only=True, tag="train"):
    character: str
    trait: Trait


class Hire(Asked, frozen=True, kw_only=True, tag="hire"):
    replacing: str


class SettlePrize(Asked, frozen=True, kw_only=True, tag="settle-prize"):
    """Sell it, or `keep` it."""

    prize: str
    keep: bool = False


class SellShip(Asked, frozen=True, kw_only=True, tag="sell-ship"):
    ship: str


class Hoist(Asked, frozen=True, kw_only=True, tag="hoist"):
    """Move the flag and the crew to another of the party's ships."""

    ship: str


class MeetRaiders(Asked, frozen=True, kw_only=True, tag="meet-raiders"):
    answer: Literal["run", "hunt", "pay"]


class Tow(Asked, frozen=True, tag="tow"):
    """Have a stranded ship brought in, on the bank's money."""


class PlayBeat(Asked, frozen=True, kw_only=True, tag="play-beat"):
    """Do the adventure's open `beat`, which is counted from 0."""

    beat: int


class LeaveBeat(Asked, frozen=True, kw_only=True, tag="leave-beat"):
    """Turn to the next beat, whether or not this one was played."""

    beat: int


class Undo(Asked, frozen=True, tag="undo"):
    """Take back the last move, or call off one that is waiting for dice."""


# An arrangement takes no time and no dice. A move may wait for real dice, and can be taken back.
Casting = AddStrangers | KeepTemplate | DropTemplate
Offering = OfferRoll | Decline
Arrangement = (
    Casting | Offering | AddCharacter | Edit | Write | Remove | AddPlayer | AddShip | Refit | Transfer | ClearFallen
)
Undertaking = Fly | JumpTo | FollowRoute | Refuel | Repair | Rest
Deal = Take | Fill | Unload | Buy | Sell | Haggle | TakeJob | EndJob
Trade = OpenBusiness | Deal | OfferJob | DoJob
Rolling = CallRoll | Throw | Pay | CallOff | ReachGoal
Staging = Put | Battle | Fight | Harm | PlayBeat | LeaveBeat
Move = Rolling | Trade | Advance | Undertaking | Abandon | Overrule | LeaveBehind | Aid | Staging
CareerMove = Repay | Train | Hire | SettlePrize | SellShip | Hoist | MeetRaiders | Tow
Action = CareerMove | Arrangement | Move | Roll | Undo
PlayerAction = Offering | Throw | Pay | ReachGoal | Deal | AddCharacter | Edit | Write | Remove | Roll
