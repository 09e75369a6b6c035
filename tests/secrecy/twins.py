"""Pairs of games that differ only in what side A may not know, built so that they stay alike after contact.

Every name that A must never hear begins with MARKER.
"""

from typing import NamedTuple

from driftline.intercept.messages.orders import Attack, Fire, Move, Scans
from driftline.intercept.rules.sensors import Scan
from tests.intercept.scene import EVERY_PLACE, PLANET, seen, ship

MARKER = "Zqx"

CARDS = f"""
# Tough enough to be shot at for a whole game, and easy to find.
[cards.tank]
base = "scout"
dab = 28
weapons = [
  {{ mount = "top", kind = "laser", rating = "20MW" }}, {{ mount = "bottom", kind = "laser", rating = "20MW" }},
  {{ mount = "top", kind = "snap", magazine = 40 }}, {{ mount = "left", kind = "sand", magazine = 40 }},
  {{ mount = "right", kind = "regular", magazine = 40 }},
]
[cards.fort]
base = "scout"
arm = {{ hull = 60, crew = 60, core = 60, surface_out = 60, power_on = 60, thrust = 60 }}
# Nothing hears it, and it can neither scan nor shoot.
[cards.{MARKER}-ghost]
base = "free-trader"
stealth = {{ hull = 40, neutrino = 40, mass = 40 }}
weapons = []
[cards.{MARKER}-sniper]
base = "scout"
stealth.hull = 40
weapons = [{{ mount = "top", kind = "snap", magazine = 40 }}]
"""


class Pair(NamedTuple):
    """Each twin maps a side to its ships. A side with a `routine` gives fixed orders, and not random ones."""

    name: str
    one: dict
    other: dict
    routine: dict = {}  # noqa: RUF012 - a default of a named tuple
    head: str = ""
    seeds: int = 1
    # Over all its seeds.
    least_turns: int = 8
    turns: int = 12
    # Each side's goals, alike in both twins, and each twin's own triggers.
    goals: dict = {}  # noqa: RUF012
    triggers: tuple[str, str] = ("", "")

    def scenarios(self):
        for twin, triggers in zip((self.one, self.other), self.triggers, strict=True):
            sides = "".join(
                f"[sides.{side}]\ngoals = [{self.goals.get(side, '')}]\nships = [{', '.join(ships)}]\n"
                for side, ships in twin.items()
            )
            yield f'name = "twin"\nturns = {self.turns}\n{self.head}\n{sides}{CARDS}{triggers}'


def named(name, more=""):
    return f'name = "{MARKER} {name}"' + (more and ", " + more)


def ghost(at, name="ghost", **course):
    return ship(f"{MARKER}-ghost", at, more=named(name), **course)


def lurker(at, card="scout", more="", **course):
    return ship(card, at, more=named(f"at {at}", more), **course)


STILL = {"move": Move(), "scan": Scans()}
# The other sides' ships sit where they are.
ALL_STILL = dict.fromkeys("BC", STILL)


def watching(sensor, area, at, **move):
    return {"A": {"move": Move(**move), "scan": Scans(scans=(Scan("A1", sensor, area, at),))}} | ALL_STILL


def unheard(name, near, routine, observer=(-10, 10), head="", **more):
    """A ship that the scan only just misses, against none at all."""
    watcher, far = [ship(at=observer, **more)], lurker((17, -27), "corsair")
    return Pair(name, {"A": watcher, "B": near}, {"A": watcher, "B": [far]}, routine, head, least_turns=3, turns=4)


def rival(name, more, tracked=True):
    return (seen if tracked else ship)("tank", (3, 2), more=named(name, more))


def sniper(at, name, crew):
    return ship(f"{MARKER}-sniper", at, facing="s", more=named(name, f"crew = {crew}"))


_BOX = (10, 0)
_EDGES = [(7, 0), (13, 0), (10, 3), (10, -3)]
_TANK = [ship("tank", (-3, -2))]
# A gunner is asked only if some shot could do harm, so the fort has a scout beside it.
_FORT = [seen("fort"), seen(at=(1, 0))]
_SHOOTING = STILL | {"attack": Fire(attacks=(Attack(target="T-1", weapons=(0,)),))}
_HOLDING = STILL | {"attack": Fire()}
_FAINT = 'sun = 0\n[cards.faint]\nbase = "scout"\nsize = 7'
_BELT = 'bodies = [{ kind = "belt", zones = [[[8, -2], [12, 2]]] }]\nsun = 0'
_COMET = 'bodies = [{ kind = "comet", at = [-10, 4], vector = [0, -1] }]'
_PLACES = EVERY_PLACE.partition("\n")[2]


def craft(card, name, more=""):
    return f'{{ card = "{card}", aboard = "B1", {named(name, more)} }}'


_QUIET = {"A": _TANK, "B": [ghost((9, 9))], "C": [ghost((-9, 9), "second")]}
_FEELING = _QUIET | {"A": [ship("mercenary-cruiser")]}
_NEWS = '[[triggers]]\nwhen.turn = 2\nmessages = [{ to = ["A"], text = "Stand by." }]\n'
_ALL_AT_REST = dict.fromkeys("ABC", STILL)


def reinforcing(turn, *ships):
    """A trigger that tells B alone, sets it a new goal, and brings these ships."""
    message = f'{{ to = ["B"], text = "{MARKER} on turn {turn}" }}'
    effects = f'messages = [{message}]\ngoals = [{{ side = "B", kind = "deny" }}]\nships = [{", ".join(ships)}]'
    return f"{_NEWS}[[triggers]]\nwhen.turn = {turn}\n{effects}\n"


def jumping(side, at, card=f"{MARKER}-ghost"):
    return ship(card, at, more=named(f"from jump {at}", f'side = "{side}", by_jump = true'))


def quarry(at):
    return _QUIET | {"B": [ghost((9, 9)), ship(at=at, more=named("quarry"))]}


def prize(at):
    own = [*_TANK, ship("free-trader", (12, 12), more="prize = true")]
    return {"A": own, "B": [ship(f"{MARKER}-ghost", it, more=named(it, "prize = true")) for it in (at, (-9, -9))]}


STORIES = [
    Pair(
        "messages, goals and ships for another side",
        _QUIET,
        _QUIET,
        triggers=(reinforcing(3, jumping("B", (4, 4))), reinforcing(5, jumping("C", (0, 2)), jumping("B", (7, 1)))),
        seeds=2,
        least_turns=12,
        turns=8,
    ),
    Pair(
        "other ships that jump in on the same squares",
        _FEELING,
        _FEELING,
        _ALL_AT_REST,
        triggers=(
            reinforcing(3, jumping("B", (4, 4)), jumping("C", (7, 1))),
            reinforcing(3, jumping("B", (7, 1), "corsair"), jumping("B", (4, 4), "yacht")),
        ),
        least_turns=4,
        turns=5,
    ),
    Pair(
        "a quarry that is lost where A cannot see",
        quarry((15, 20)),
        quarry((0, -20)),
        _ALL_AT_REST,
        'bodies = [{ kind = "small-gas-giant", earth_masses = 17, at = [0, -24] }]',
        goals={"A": f'{{ steps = [{{ kind = "put-out", ship = "{MARKER} quarry" }}, {{ kind = "survive" }}] }}'},
        least_turns=3,
        turns=4,
    ),
    Pair(
        "another side's prize that has landed",
        prize((12, 12)),
        prize((-12, 20)),
        _ALL_AT_REST,
        'bodies = [{ kind = "small-planet", size = 2, at = [12, 12] }]',
        goals=dict.fromkeys("AB", '{ kind = "points", landed = 1 }'),
        least_turns=3,
        turns=4,
    ),
]

PAIRS = [
    *STORIES,
    unheard("dimmed by debris", [lurker(_BOX)], watching("visual", "box", _BOX, thrust=(0, 1)), head=_BELT),
    unheard("behind a drifting comet", [lurker((-10, -5))], watching("radar", "box", (-10, -5)), head=_COMET),
    Pair(
        "a tracked ship that refuels, and one that is full",
        {"A": [ship(at=(3, 4))], "B": [seen("raider", (3, -3), more=named("one", "hydrogen = 0"))]},
        {"A": [ship(at=(3, 4))], "B": [seen("raider", (3, -3), more=named("other", "methane = 8"))]},
        ALL_STILL | {"A": {"attack": Fire()}},
        _PLACES,
        least_turns=6,
    ),
    Pair(
        "a tracked carrier with a craft that takes its hydrogen, and one with none",
        {
            "A": [ship(at=(3, -3))],
            "B": [seen("mother", (8, -8), more=named("one", "sells = true")), craft("shuttle", "a", "hydrogen = 0")],
        },
        {"A": [ship(at=(3, -3))], "B": [seen("mother", (8, -8), more=named("other", "sells = true"))]},
        ALL_STILL | {"A": {"attack": Fire()}},
        _PLACES,
        least_turns=6,
    ),
    Pair(
        "a carrier that launches and takes back what A cannot hear",
        {"A": _TANK, "B": [seen("hive", (3, 2), more=named("one")), craft(f"{MARKER}-ghost", "a")]},
        {"A": _TANK, "B": [seen("hive", (3, 2), more=named("other")), craft(f"{MARKER}-ghost", "b"), ghost((9, 9))]},
        head='split_movement = true\ncards.hive = { base = "scout", dab = 28, hangar = 500 }',
        seeds=2,
        least_turns=12,
    ),
    unheard("one square outside the area", [lurker(at) for at in _EDGES], watching("radar", "box", _BOX)),
    unheard("behind the planet", [lurker((10, -10))], watching("visual", "box", (10, -10)), head=PLANET),
    unheard("one square out of range", [lurker((-10, -21))], watching("visual", "box", (-10, -20))),
    unheard("on the aft centerline", [lurker((-10, 0))], watching("ir", "box", (-10, 0), thrust=(0, 1))),
    unheard("one point too faint", [lurker(_BOX, "faint")], watching("visual", "3x3-boxes", _BOX), head=_FAINT),
    Pair(
        "the same contacts from different ships",
        {
            "A": [ship(at=(-10, 10), more="crew.skill = 1")],
            "B": [lurker((9, 1)), lurker((11, 0))],
            "C": [ghost((0, 9))],
        },
        {"A": [ship(at=(-10, 10), more="crew.skill = 1")], "B": [lurker((11, 0))], "C": [lurker((9, 1))]},
        watching("visual", "5x5-boxes", _BOX),
        seeds=4,
        least_turns=16,
        turns=6,
    ),
    Pair(
        "the same track on another side's ship",
        {"A": _TANK, "B": [seen(at=(4, 4), more=named("one")), ghost((9, 9))], "C": [ghost((-9, 0))]},
        {"A": _TANK, "B": [ghost((0, -9))], "C": [ghost((5, 5)), seen(at=(4, 4), more=named("other"))]},
        ALL_STILL | {"A": {"attack": Fire(), "move": Move()}},
        turns=10,
    ),
    Pair(
        "a tracked gunner with another skill",
        {"A": [seen("tank")], "B": [seen("tank", (0, 1), facing="s", more=named("one", "crew.skill = 11"))]},
        {"A": [seen("tank")], "B": [seen("tank", (0, 1), facing="s", more=named("other", "crew.skill = 12"))]},
        {"A": _HOLDING, "B": _SHOOTING},
        turns=10,
    ),
    Pair(
        "an untracked sniper somewhere else",
        {"A": [seen("tank")], "B": [sniper((0, 2), "one", "{ skill = 12 }")]},
        {"A": [seen("tank")], "B": [sniper((-2, 1), "other", "{ skill = 12, tactics = 2 }")]},
        {"A": {"move": Move()}, "B": _SHOOTING},
        seeds=3,
        least_turns=24,
    ),
    Pair(
        "a track that is lost behind the planet",
        {"A": [ship(at=(0, 12))], "B": [seen(at=(-9, -12), vector=(3, 0), more=named("one"))]},
        {"A": [ship(at=(0, 12))], "B": [seen(at=(-9, -12), vector=(3, 0), more=named("other")), ghost((9, 9))]},
        {"A": _HOLDING} | ALL_STILL,
        head=PLANET,
        least_turns=6,
        turns=8,
    ),
    Pair(
        "an untracked sniper whose missiles strike harder, and still do nothing",
        {"A": _FORT, "B": [sniper((0, 1), "one", "{ skill = 12 }")]},
        {"A": _FORT, "B": [sniper((0, 2), "other", "{ skill = 12 }")]},
        {"A": {"move": Move()}, "B": _SHOOTING},
    ),
    Pair(
        "a war that A cannot see",
        {"A": [ship(at=(0, 24))], "B": [lurker((-4, -22))], "C": [lurker((4, -22), "system-defence-boat")]},
        {"A": [ship(at=(0, 24))], "B": [lurker((-15, -26), "corsair"), ghost((0, 20))], "C": [ghost((3, 22))]},
        head=PLANET,
        seeds=8,
        least_turns=30,
    ),
    Pair(
        "a hunt among ghosts",
        {"A": _TANK, "B": [rival("one", "hydrogen = 3", False)], "C": [ghost((0, 8))]},
        {"A": _TANK, "B": [rival("other", "hydrogen = 9", False)], "C": [ghost((-3, -2)), ghost((6, -7), "second")]},
        head=PLANET.replace("size", "at = [-9, 9], size"),
        seeds=8,
        least_turns=70,
    ),
    Pair(
        "a duel with another crew, stores and scars",
        {"A": _TANK, "B": [rival("one", "crew = { skill = 4, engineer = 1 }")], "C": [ghost((9, 0))]},
        {
            "A": _TANK,
            "B": [rival("other", 'crew.skill = 4, ammunition = [0, 0, 30, 35, 25], damage.core = "scratch"')],
            "C": [ghost((0, 0)), ghost((-12, 20), "second")],
        },
        seeds=8,
        least_turns=70,
    ),
]
