"""Each kind of mission: its place, its goals and its words. The enemy is chosen afterwards, to suit it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, assert_never, get_args

from driftline.intercept.rules.design import Card, hydrogen_tank
from driftline.intercept.rules.scenario import Aim, Goal, ShipEntry, ZoneEntry
from driftline.intercept.rules.tables import Rules
from driftline.missions.lots import Lots
from driftline.missions.theatres import Theatre, Zones, settings_for, theatre

Kind = Literal["hunt", "escort", "run", "raid", "refuel", "rescue", "shadow"]
KINDS: tuple[Kind, ...] = get_args(Kind)
# The player cannot win these without firing.
FIGHTS: tuple[Kind, ...] = ("hunt", "escort", "raid")
# The first enemy ship.
LEADER = "B1"
# The step after which the player is told to go on.
MIDWAY = "halfway"

_DENY = Goal(kind="deny")
_ESCAPE = Aim(kind="escape")
_WARDS = ("Fair Dealing", "Late Harvest", "Modest Return", "Second Helping", "Sunday Best", "Thin Margin")
_CARGOES = ("vaccine", "seed grain", "reactor parts", "the miners' pay", "water filters", "a year's mail")
_PATRONS = ("The port warden", "A shipping agent", "The miners' guild", "An insurer", "The governor's office")
_MOST_SKIMMED = 10


class Plot(NamedTuple):
    """In the brief, `{enemy}` stands for the enemy's ships. The `cause` opens it, unless a campaign has its own.

    A `ward` is the player's too, and a `mark` the enemy's.
    """

    theatre: Theatre
    title: str
    summary: str
    brief: str
    goal: Goal
    roles: tuple[str, str]
    their_brief: str
    their_zones: Zones
    their_goals: tuple[Goal, ...] = (_DENY,)
    turns: int = 24
    zones: Mapping[str, ZoneEntry] = {}
    ward: ShipEntry | None = None
    mark: ShipEntry | None = None
    hydrogen: float | None = None
    midway: str = ""
    cause: str = ""


def plot_of(kind: Kind, lots: Lots, rules: Rules, player: Card) -> Plot:
    setting = lots.pick("setting", settings_for(player.design))
    match kind:
        case "hunt":
            return _hunt(lots, theatre(lots, setting))
        case "escort":
            return _escort(lots, theatre(lots, setting), player)
        case "run":
            return _run(lots, theatre(lots, setting))
        case "raid":
            # A landed ship is seen only from its own half of the sheet.
            return _raid(lots, theatre(lots, setting, bearings=(90, 270)))
        case "refuel":
            tank = hydrogen_tank(rules, player.design)
            if tank and player.design.fuel.scoops and "moon" in settings_for(player.design):
                return _skim(lots, theatre(lots, "giant"), min(tank, _MOST_SKIMMED))
            return _cache(lots, theatre(lots, setting))
        case "rescue":
            return _rescue(lots, theatre(lots, setting))
        case "shadow":
            return _shadow(lots, theatre(lots, setting))
        case _:
            assert_never(kind)


def _guarding(place: Theatre) -> Zones:
    return place.band(5, 8, 8)


def _hunt(lots: Lots, place: Theatre) -> Plot:
    crime = lots.pick("crime", ("has taken three freighters this year", "fired on a lifeboat", "is running guns"))
    return Plot(
        place,
        title=f"The hunt at {place.name}",
        summary=f"A wanted ship has gone to ground at {place.described}.",
        cause=f"{lots.pick('patron', _PATRONS)} has put a price on a ship that {crime}.",
        brief=f"The ship is lying low at {place.described}. Expect {{enemy}}. "
        "Find it and put it out of the fight before the warrant runs out.",
        goal=Goal(kind="put-out", ship=LEADER),
        roles=("Hunter", "Quarry"),
        their_brief="Someone has come for the price on your head. Outlast them, or see them off.",
        their_zones=place.band(-5, 5, 10),
        turns=28,
    )


def _escort(lots: Lots, place: Theatre, player: Card) -> Plot:
    name = lots.ship_name(lots.pick("ward", _WARDS))
    card = lots.pick("trader", [it for it in ("free-trader", "far-trader") if it != player.design.name])
    return Plot(
        place,
        title=f"Safe passage to {place.name}",
        summary=f"A trader must be seen safely down on {place.name}, and raiders know that it is coming.",
        brief=f"The trader {name} is carrying {lots.pick('cargo', _CARGOES)} to {place.described}, and someone has "
        f"sold its flight plan. Expect {{enemy}}. You fly both ships: get the trader down in one piece.",
        goal=Goal(kind="land", body=place.name, hull="severe", ship=name),
        roles=("Escort", "Raiders"),
        their_brief=f"A trader is bound for {place.name} with an escort. It must not land.",
        their_zones=_guarding(place),
        their_goals=(Goal(kind="put-out", ship=name), _DENY),
        ward=ShipEntry(card=card, name=name, prize=True),
    )


def _run(lots: Lots, place: Theatre) -> Plot:
    return Plot(
        place,
        title=f"The run to {place.name}",
        summary=f"One ship must get through the blockade of {place.name}.",
        cause=f"Nothing has got through for a month, and you have {lots.pick('cargo', _CARGOES)} aboard.",
        brief=f"The way to {place.described} is barred by {{enemy}}. "
        "Land without a crash, and with your Hull no worse than Light.",
        goal=Goal(kind="land", body=place.name),
        roles=("Runner", "Blockade"),
        their_brief=f"Let nothing land on {place.name}.",
        their_zones=_guarding(place),
    )


def _raid(lots: Lots, place: Theatre) -> Plot:
    face: Literal["sunside", "darkside"] = "sunside" if place.bearing == 90 else "darkside"
    name = lots.ship_name("Magpie")
    mark = ShipEntry(
        card="free-trader", name=name, at=(0, 0), landed=face, tracked=True, damage={"thrust": "destroyed"}
    )
    return Plot(
        place,
        title=f"The raid on {place.name}",
        summary=f"The pirates' tender is laid up on {place.name}, under guard.",
        brief=f"{lots.pick('patron', _PATRONS)} has found the pirates' tender, a free trader. It is on the ground at "
        f"{place.described}, with its drive in pieces and its guns still manned. Its guard is {{enemy}}. "
        "Put the tender out of the fight, then leave the sheet.",
        goal=Goal(steps=(Aim(kind="put-out", ship=name), _ESCAPE)),
        roles=("Raider", "Guard"),
        their_brief="Your tender cannot lift until its drive is rebuilt. Keep it alive, or see that nobody gets away.",
        their_zones=place.band(3, 7, 8),
        turns=30,
        mark=mark,
    )


def _skim(lots: Lots, place: Theatre, percent: float) -> Plot:
    return Plot(
        place,
        title=f"Dry tanks at {place.name}",
        summary=f"A ship with no fuel must skim {place.name}, past those who claim it.",
        brief=f"{lots.pick('dry', ('A misjump has', 'A leak has', 'A cheating chandler has'))} left you dry, and "
        f"the only fuel in reach is {place.described}. It is claimed by {{enemy}}. "
        f"Skim {percent:g}%, then leave the sheet.",
        goal=Goal(kind="skim", percent=percent),
        roles=("Dry ship", "Picket"),
        their_brief=f"Nobody skims {place.name} without paying, and this one has not paid.",
        their_zones=place.band(9, 12, 8),
        turns=28,
        hydrogen=0,
    )


def _cache(lots: Lots, place: Theatre) -> Plot:
    """For a ship that cannot skim."""
    at = place.square(-1, lots.pick("cache", (-8, 8)))
    return Plot(
        place,
        title=f"The cache at {place.name}",
        summary=f"A ship that is short of fuel must reach a cache off {place.name}.",
        brief=f"You are running short of fuel, and a friend once left some drop tanks off {place.described}. "
        "They are now watched by {enemy}. Lie beside them for 2 turns to pump them out, then leave the sheet.",
        goal=Goal(steps=(Aim(kind="reach", name=MIDWAY, zone="the tanks", turns=2), _ESCAPE)),
        roles=("Dry ship", "Picket"),
        their_brief="Someone will come for those drop tanks. See that they do not leave with the fuel.",
        their_zones=_guarding(place),
        turns=28,
        zones={"the tanks": ZoneEntry(at=at, within=1)},
        midway="The tanks are empty and yours are full. Time to go.",
    )


def _rescue(lots: Lots, place: Theatre) -> Plot:
    who = lots.pick(
        "who", ("a survey team", "the crew of an ore barge", "a witness and her guard", "two customs officers")
    )
    return Plot(
        place,
        title=f"The lifeboat off {place.name}",
        summary=f"A lifeboat is calling off {place.name}, and those who wrecked its ship are listening.",
        brief=f"A lifeboat with {who} aboard is calling off {place.described}. Its ship was wrecked by "
        "{enemy}, still close by. Lie beside it for 2 turns to take them off, then leave the sheet.",
        goal=Goal(steps=(Aim(kind="reach", name=MIDWAY, zone="the lifeboat", turns=2), _ESCAPE)),
        roles=("Rescuer", "Wreckers"),
        their_brief="There were survivors, and someone is coming for them. Nobody must get away to tell of it.",
        their_zones=_guarding(place),
        turns=28,
        zones={"the lifeboat": ZoneEntry(at=place.square(-1, lots.pick("lifeboat", (-8, 8))), within=1)},
        midway="They are aboard, cold and alive. Get them out of here.",
    )


def _shadow(lots: Lots, place: Theatre) -> Plot:
    turns = lots.between("watch", 4, 6)
    relay = Aim(kind="reach", zone="the relay", turns=2)
    return Plot(
        place,
        title=f"A shadow at {place.name}",
        summary=f"A stranger is loitering at {place.name}. Someone wants to know why.",
        cause=f"{lots.pick('patron', _PATRONS)} wants a stranger watched.",
        brief=f"The ship is loitering at {place.described}. Expect {{enemy}}. "
        f"Track it for {turns} turns, then lie beside the relay for 2 to send what you have. You need not fire a shot.",
        goal=Goal(steps=(Aim(kind="track", name=MIDWAY, ship=LEADER, turns=turns), relay)),
        roles=("Shadow", "Stranger"),
        their_brief="You are being watched. Whoever it is must not get word to the relay.",
        their_zones=place.band(-5, 5, 10),
        turns=28,
        zones={"the relay": ZoneEntry(at=place.square(-3, lots.pick("relay", (-8, 8))), within=1)},
        midway="You have seen enough. Now send it.",
    )
